// All that shelves are made from. It never changes: a scan, a play, a new table or a favourite
// makes a new one, which shares the other parts with the old.
#pragma once

#include "library/shelf.h"

typedef struct {
    ScoreSummaries *summaries;  // NULL where scores.db is absent or cannot be read
    GPtrArray *recent_plays;    // of PlayRecord
    GPtrArray *course_results;  // of CourseRecord, the best first
    GHashTable *best_by_course; // by key
} ShelfScores;

typedef struct {
    LibraryPlaces *places;
    Catalog *catalog;
    ShelfScores *scores;
    GPtrArray *tables;
    GHashTable *favourites;
    uint8_t *lamp_ranks; // of each of the catalog's charts
} ShelfSources;

typedef enum {
    SOURCE_CATALOG = 1 << 0,
    SOURCE_SCORES = 1 << 1,
    SOURCE_TABLES = 1 << 2,
    SOURCE_FAVOURITES = 1 << 3,
    SOURCE_ALL = (1 << 4) - 1,
} SourceParts;

// Sources with nothing in them. It reads no file.
ShelfSources *shelf_sources_new_empty(const LibraryPlaces *places);

// A copy of `old` with its `stale` parts read again. If the catalog cannot be read, the old one
// stays and `error` is set.
ShelfSources *shelf_sources_refresh(const ShelfSources *old, const LibraryPlaces *places,
                                    SourceParts stale, GError **error);

ShelfSources *shelf_sources_ref(ShelfSources *sources);
void shelf_sources_unref(ShelfSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShelfSources, shelf_sources_unref)

const ChartSummary *shelf_sources_summary(const ShelfSources *sources, const LibraryChart *chart);
