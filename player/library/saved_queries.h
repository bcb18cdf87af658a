// The queries that the player keeps as folders: queries.txt in the data folder, with a line
// `QUERY` or `NAME | QUERY` for each.
#pragma once

#include "library/library_config.h"

typedef struct {
    char *name; // the query itself, unless its line gives one
    char *query;
} SavedQuery;

// Every SavedQuery, in the file's order. It is empty if there is no file.
GArray *saved_queries_load(const LibraryConfig *config);

// Adds a query that is not there, or removes its lines, and keeps the rest of the file.
bool saved_queries_set(const LibraryConfig *config, const char *query, bool is_saved,
                       GError **error);
