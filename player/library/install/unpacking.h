// Unpacks archives, and the archives inside them, under safe names and within one set of limits.
#pragma once

#include "base/diagnostics.h"

#include <stdatomic.h>
#include <stdint.h>

// Start from zeros and the first four.
typedef struct {
    const char *source;  // what the player gave, for warnings
    const char *scratch; // a folder to work in, on the disk that the files go to
    const atomic_bool *cancelled;
    Diagnostics *diagnostics;

    uint64_t bytes;
    size_t entries;
    size_t skipped_count; // links, devices and the like
    size_t folder_count;  // made in `scratch`
} Unpacking;

// Unpacks into `folder`. Any part of a split archive stands for the whole.
bool unpacking_run(Unpacking *unpacking, const char *archive, const char *folder, GError **error);

// Replaces each archive under `folder` that holds a chart, a skin or a stage with a folder. Others
// stay as they are, with a warning if they cannot be read.
bool unpacking_open_inner(Unpacking *unpacking, const char *folder, GError **error);

// What to call the content of an archive: "pack" for "a/pack.tar.gz" or "a/pack.7z.001".
char *unpacking_name_of(const char *archive);
