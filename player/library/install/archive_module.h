// The loadable module that holds libarchive (base/module.h).
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// The files of an archive are written into `folder` as "0", "1" and so on. Their own names, which
// may be in any encoding and lead anywhere, are only reported.
typedef struct {
    const char *const *volumes; // the archive, or its parts in order; ends with NULL
    const char *folder;
    uint64_t most_bytes;
    uint64_t free_bytes; // on the folder's disk
    size_t most_files;
    const atomic_bool *cancelled; // may be NULL

    // These add up, so that the limits hold over an archive and those inside it.
    uint64_t bytes;
    size_t entries;

    bool is_over_limit;   // that, or a full disk, is why it failed
    GPtrArray *names;     // the caller's; a string is added for each file
    size_t skipped_count; // links, devices and the like
} Extraction;

typedef struct {
    // Returns NULL, or the cause of its failure.
    char *(*extract)(Extraction *extraction);
} ArchiveModule;
