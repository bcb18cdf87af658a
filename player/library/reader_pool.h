// Threads, one to a core, that run scanned_file_read() on the files they are given.
#pragma once

#include "library/scan.h"
#include "library/scanned_file.h"

typedef struct ReaderPool ReaderPool;

// Counts files in `progress`. The threads start with the first file.
ReaderPool *reader_pool_new(StageReader *read_stage, ScanProgress *progress);
// Drops the files that still wait.
void reader_pool_free(ReaderPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReaderPool, reader_pool_free)

// Takes `scanned`, which is yet to be read.
void reader_pool_add(ReaderPool *pool, ScannedFile *scanned);

// Whether every file that was added has been taken.
bool reader_pool_is_drained(const ReaderPool *pool);

// Waits until all files are read, or for `wait_us`, and returns the ScannedFile read so far.
GPtrArray *reader_pool_take(ReaderPool *pool, int64_t wait_us);
