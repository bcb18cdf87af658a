// Brings library.db up to date with the song folders. It reads only files whose size, time or
// chosen encoding has changed, on every core, and commits as it goes: a scan that is killed loses
// a moment's work.
//
// Charts in a folder that cannot be reached, as on an unplugged drive, stay in the library as
// unavailable, unless they turn up somewhere else.
#pragma once

#include "base/diagnostics.h"
#include "library/catalog.h"

#include <stdatomic.h>

// Shared with another thread while a scan runs. Start from all zeros.
typedef struct {
    atomic_size_t found;   // new or changed files so far
    atomic_size_t read;    // how many of those are done
    atomic_size_t commits; // rises whenever library.db has changed
    atomic_bool has_found_all;
    atomic_bool cancelled; // set it to end the scan early
} ScanProgress;

typedef struct {
    bool includes_bundled;  // else the bundled songs are left as they are
    bool is_low_priority;   // the threads that read give way to drawing and sound
    ScanProgress *progress; // may be NULL
    // Called now and then on the scanning thread; may be NULL.
    void (*on_progress)(const ScanProgress *progress, void *data);
    void *data;
} ScanOptions;

typedef struct {
    size_t charts; // now in the library
    size_t added;
    size_t updated;
    size_t removed;
    size_t failed;      // files that cannot be read
    size_t unavailable; // charts in folders that cannot be reached
} ScanResult;

// Files and folders that cannot be read are warnings in `diagnostics`, which may be NULL. It
// fails only if library.db cannot be written.
bool scan_run(const LibraryConfig *config, ScanOptions options, ScanResult *result,
              Diagnostics *diagnostics, GError **error);

// Loads the catalog for a command, scanning first if library.db is new, unfinished or damaged.
Catalog *scan_load_catalog(const LibraryConfig *config, GError **error);
