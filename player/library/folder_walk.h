// Finds the charts and stages under song folders. Links are followed, but each folder is listed
// once however many ways lead to it, so loops end.
#pragma once

#include "db/library.h"

typedef struct {
    // Returns false to end the walk.
    bool (*on_file)(const char *path, FileStamp stamp, void *data);
    // A folder that cannot be listed, with the errno value; or a link to nowhere, with 0.
    void (*on_unreachable)(const char *path, int cause, void *data);
    void *data;
} FolderVisitor;

void folder_walk(const char *const *roots, FolderVisitor visitor);

// The device that a folder is on, or 0 if it cannot be listed.
int64_t folder_device(const char *path, bool *is_empty);
