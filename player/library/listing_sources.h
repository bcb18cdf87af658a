// All that listings are made from. It never changes: a scan, a play, a new table or a favourite
// makes a new one, which shares the other parts with the old.
#pragma once

#include "library/listing.h"
#include "library/saved_queries.h"
#include "library/stage_ratings.h"

typedef struct {
    ScoreSummaries *summaries;  // NULL where scores.db is absent or cannot be read
    GPtrArray *recent_plays;    // of PlayRecord
    GPtrArray *course_results;  // of CourseRecord, the best first
    GHashTable *best_by_course; // by key
    RivalSummaries *rivals;
    StageSummaries *stages; // or NULL
} ListingScores;

// Tonight's picks are made when they are first asked for. They then outlast the plays of a sitting,
// so that the rows stay put.
typedef struct {
    GArray *picks; // or NULL
    int64_t planned_at;
} ListingPlan;

typedef struct {
    LibraryConfig *config;
    Catalog *catalog;
    ListingScores *scores;
    GPtrArray *tables;
    GHashTable *favourites;
    GArray *saved_queries;
    Chances *chances;
    ListingPlan *plan;
    uint8_t *lamp_ranks;                    // of each of the catalog's charts
    const ChartSummary **bests;             // likewise; NULL for one with no score
    const StageSummary **runs;              // likewise, of its generated stage
    uint8_t (*ratings)[STAGE_DIFFICULTIES]; // likewise, as they were known then
    StageRatings *stage_ratings;            // the library's, which outlives these; or NULL
} ListingSources;

typedef enum {
    SOURCE_CATALOG = 1 << 0,
    SOURCE_SCORES = 1 << 1,
    SOURCE_TABLES = 1 << 2,
    SOURCE_FAVOURITES = 1 << 3,
    SOURCE_QUERIES = 1 << 4,
    SOURCE_RATINGS = 1 << 5, // these are taken afresh whatever is stale
    SOURCE_ALL = (1 << 6) - 1,
} SourceParts;

// Sources with nothing in them. It reads no file.
ListingSources *listing_sources_new_empty(const LibraryConfig *config);

// A copy of `old` with its `stale` parts read again. If the catalog cannot be read, the old one
// stays and `error` is set.
ListingSources *listing_sources_refresh(const ListingSources *old, const LibraryConfig *config,
                                        SourceParts stale, GError **error);

ListingSources *listing_sources_ref(ListingSources *sources);
void listing_sources_unref(ListingSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ListingSources, listing_sources_unref)

// The Picks of tonight.h. Only one thread may ask.
const GArray *listing_sources_tonight(const ListingSources *sources);

const ChartSummary *listing_sources_summary(const ListingSources *sources,
                                            const LibraryChart *chart);

// For sorting and filtering, in which a generated stage's rating must not change half-way. Of a
// stage file or, with no `stage`, of the one that is generated from `chart`.
StageFacts listing_sources_stage(const ListingSources *sources, const LibraryChart *chart,
                                 const LibraryStage *stage, int difficulty);
