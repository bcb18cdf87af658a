// Reads one file of a song folder into the records of library.db.
#pragma once

#include "library/library_config.h"

typedef struct {
    LibraryFile file;
    LibraryChart chart;   // if it is one
    LibraryStage stage;   // likewise
    Place problem_place;  // of a broken file
    const char *garbling; // as in Chart
    GStringChunk *strings;
} ScannedFile;

// `encoding` is the player's choice for the file, or NULL.
ScannedFile *scanned_file_new(const char *path, FileStamp stamp, const char *encoding);
void scanned_file_free(ScannedFile *scanned);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScannedFile, scanned_file_free)

// Reads the file. Any thread may call it. `read_stage` may be NULL.
void scanned_file_read(ScannedFile *scanned, StageReader *read_stage);
