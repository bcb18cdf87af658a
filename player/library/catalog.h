// All of library.db in memory, with each folder's charts grouped into songs. A catalog never
// changes, so threads may share it. Loading 70,000 charts takes a fraction of a second: in the
// window, leave that to library.h.
#pragma once

#include "library/library_config.h"

// The difficulties of one song: charts of one folder whose titles agree. A folder usually holds one
// song, but loose charts of many pile up in some.
typedef struct {
    const char *folder;
    const char *title;
    const LibraryChart *charts; // by mode, difficulty, level and notes
    size_t chart_count;
    GPtrArray *stages; // the LibraryStages on any of them; NULL if none
} Song;

typedef struct {
    LibraryChart *charts; // song by song
    size_t chart_count;
    Song *songs; // by title
    size_t song_count;
    LibraryStage *stages; // by title
    size_t stage_count;

    // Private.
    GStringChunk *strings;
    GHashTable *by_hash;
    size_t *first_copies;
    const Song **song_of_chart;
    const LibraryChart **chart_of_stage;
} Catalog;

// A damaged library.db is discarded. If library_db_is_damage(error), scan and load again.
Catalog *catalog_load(const LibraryConfig *config, GError **error);
Catalog *catalog_new_empty(void);
Catalog *catalog_ref(Catalog *catalog);
void catalog_unref(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_unref)

// The chart with that SHA-256 or MD5, an available copy if there is one. NULL if there is none,
// or if `hash` is NULL.
const LibraryChart *catalog_find_chart(const Catalog *catalog, const char *hash);

const Song *catalog_song_of(const Catalog *catalog, const LibraryChart *chart);

// NULL if the stage's chart is not in the library.
const LibraryChart *catalog_chart_of_stage(const Catalog *catalog, const LibraryStage *stage);

// The index of the copy of this chart that catalog_find_chart() gives.
size_t catalog_first_copy(const Catalog *catalog, const LibraryChart *chart);

// Without loading a catalog: the path of the chart with that SHA-256 or MD5, or NULL.
char *catalog_find_path(const LibraryConfig *config, const char *hash);
