// Reads one file of a song folder into the records of library.db.
#pragma once

#include "library/library_config.h"

typedef struct {
    LibraryFile file;
    LibraryChart chart; // if `file.kind` says so, with `search_text`
    const char *search_text;
    LibraryStage stage;   // likewise
    Place problem_place;  // of a broken file
    const char *garbling; // as in Chart
    GStringChunk *strings;
} FileFacts;

// `encoding` is the player's choice for the file, or NULL.
FileFacts *file_facts_new(const char *path, FileStamp stamp, const char *encoding);
void file_facts_free(FileFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileFacts, file_facts_free)

// Reads the file. Any thread may call it. `read_stage` may be NULL.
void file_facts_read(FileFacts *facts, StageReader *read_stage);
