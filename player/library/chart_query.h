// The query language of the search, the filter, saved folders and `songs`:
//
//     table:sl5 lamp<hard bp<=30 夜桜
//
// A query is words and terms, and all must hold. docs/song-select.md lists the fields.
#pragma once

#include "db/scores/rival_summaries.h"
#include "db/scores/stage_summaries.h"
#include "library/chances.h"

// In the order of the setting library.sort.
typedef enum {
    LISTING_SORT_TITLE,
    LISTING_SORT_ARTIST,
    LISTING_SORT_LEVEL,
    LISTING_SORT_BPM,
    LISTING_SORT_LENGTH,
    LISTING_SORT_LAMP,
    LISTING_SORT_BP,     // the lowest first
    LISTING_SORT_RATE,   // the highest first
    LISTING_SORT_PLAYED, // the latest first
    LISTING_SORT_PLAYS,  // the most first
    LISTING_SORT_DENSITY,
    LISTING_SORT_ADDED,  // the newest first
    LISTING_SORT_CHANCE, // of the next lamp, the highest first
    LISTING_SORT_RATING, // of the chart's shmup stage
} ListingSort;

// A shmup stage at one difficulty.
typedef struct {
    int rating; // 1 to 12; 0 if it is not known
    bool is_estimate;
    const StageSummary *best; // NULL if it has never been flown
} StageFacts;

// What a query is asked about. A table's chart that is not in the library has only an `entry`.
typedef struct {
    const LibraryChart *chart; // one of the catalog's
    const TableEntry *entry;
    const ChartSummary *best;    // NULL if it has no score
    const ChartChances *chances; // or NULL
    StageFacts stage;
    const char *stage_title; // of a stage file, in which words are found too; or NULL
    bool is_flown;           // the level, the lamp and the other bests are then those of `stage`
} ChartFacts;

typedef struct ChartQuery ChartQuery;

// Borrows the catalog and the Tables. Days are counted from `now`, in Unix seconds.
//
// Titles hold colons too, so a term that makes no sense, such as Re:Start, is a word if any chart
// has it. Otherwise it is the error.
ChartQuery *chart_query_parse(const char *text, const Catalog *catalog, const GPtrArray *tables,
                              int64_t now, GError **error);
void chart_query_free(ChartQuery *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChartQuery, chart_query_free)

// Borrows the rivals that its rival: terms ask about, which may be NULL.
void chart_query_set_rivals(ChartQuery *query, const RivalSummaries *rivals);
bool chart_query_asks_rivals(const ChartQuery *query);

// A term never holds for what is unknown, such as the BP of a chart that has not been played.
bool chart_query_matches(const ChartQuery *query, ChartFacts facts);

// Whether any of its words is in this title of a stage file.
bool chart_query_names_stage(const ChartQuery *query, const char *title);

// Whether it has neither words nor terms.
bool chart_query_is_blank(const ChartQuery *query);
// Why a valid query can match nothing, as when no table has its level; or NULL.
const char *chart_query_warning(const ChartQuery *query);
// Whether it asks for any level of a table, and for this one.
bool chart_query_names_levels(const ChartQuery *query);
bool chart_query_names_level(const ChartQuery *query, const TableLevel *level);
// Whether it needs the facts' `chances`.
bool chart_query_asks_chances(const ChartQuery *query);
// Whether it names the shmup's own fields.
bool chart_query_asks_stages(const ChartQuery *query);
// The order that its sort: term gives, or else `usual`.
ListingSort chart_query_sort(const ChartQuery *query, ListingSort usual);

// Where a chart stands in an order by number: lower comes first, and the unknown last.
double chart_sort_key(ChartFacts facts, ListingSort sort);
