// One list of the song-select screen, complete in memory: scrolling is indexing an array.
//
// A listing has an address. The top one lists folders, and each folder's row holds the address that
// opens it; keep a stack of them to go back. A listing never changes, and keeps alive all that its
// rows point to.
#pragma once

#include "library/chart_query.h"
#include "library/tonight.h"

#define LISTING_TOP ""
#define LISTING_ALL "all"
#define LISTING_TONIGHT "tonight" // its row counts no charts, since they are picked on opening
#define LISTING_FAVOURITES "favourites"
#define LISTING_RECENT "recent" // the charts played last, newest first
#define LISTING_CLOSE "close"   // not yet cleared, fewest misses first
#define LISTING_NEW "new"       // the songs whose files are newest
#define LISTING_LEVELS "levels" // a folder for each #PLAYLEVEL
#define LISTING_STAGES "stages"
#define LISTING_TOURS "tours" // only flown: the daily one, and the courses that can be one
#define LISTING_FOLDER_PREFIX "folder:" // and a path
#define LISTING_QUERY_PREFIX "query:"   // and a query
#define LISTING_BESIDE_PREFIX "beside:" // and a path: each chart in that very folder

enum {
    LISTING_ANY_MODE = -1,
    LISTING_LAMP_RANKS = 10,  // ChartSummary.lamp_rank: 0 for no play, 1 failed to 9 max
    LISTING_CLEARED_RANK = 3, // the first that counts as a clear; an assisted one does not
};

typedef enum {
    LISTING_SHOW_ALL,
    LISTING_SHOW_UNPLAYED,
    LISTING_SHOW_UNCLEARED, // played or not
    LISTING_SHOW_CLEARED,
} ListingShow;

typedef struct {
    const char *address;
    const char *search; // a query; unless NULL or blank, the whole library is searched instead
    ListingSort sort;   // lists with an order of their own keep it
    // Filters on charts. A song stays while any of its charts does.
    int mode; // a Mode, or LISTING_ANY_MODE
    ListingShow show;
    int min_level, max_level; // 0 for no bound
    const char *filter;       // a query, or NULL
    // For the shmup: a chart stands for its generated stage, with that stage's rating as its level,
    // and its lamp and bests. A course is a tour.
    bool is_flown;
    int difficulty; // of stages, also where the listing is not flown
} ListingQuery;

typedef enum {
    LISTING_ROW_FOLDER,
    LISTING_ROW_SONG,    // a song's difficulties or, in lists of charts, just one of them
    LISTING_ROW_MISSING, // a table's chart that is not in the library
    LISTING_ROW_COURSE,
    LISTING_ROW_STAGE,
} ListingRowKind;

// Three to each ninth of the EX score, and the last for all of it.
enum { LISTING_SCORE_BANDS = 28 };

typedef struct {
    size_t chart_count; // in the library, and past the filters
    size_t missing_count;
    size_t lamp_counts[LISTING_LAMP_RANKS];
    size_t score_counts[LISTING_SCORE_BANDS];
    int lamp_rank; // the lowest of them
} ListingTally;

// A table's level against a rival.
typedef struct {
    int wins, losses, draws; // on the charts that both have played
    int unplayed;            // only the rival has
} RivalTally;

typedef struct {
    ListingRowKind kind;
    // The row's identity: find it again with listing_find_row() when the listing is replaced. For a
    // folder it is also the address to open.
    const char *key;
    const char *title;
    bool title_is_ours; // English, such as "Favourites": pass it through gettext
    const char *artist; // or ""
    int lamp_rank;      // of a song its best chart's, of a folder its worst, of a course its own

    // A song's charts that pass the filters, easiest first. A stage's one chart, if it is in the
    // library. A course's charts in order, with NULL for those that are not.
    const LibraryChart *const *charts;
    size_t chart_count;

    const Song *song;          // of a song or a stage; see its `stages`
    const ListingTally *tally; // of a folder
    const Table *table;        // of any row that comes from one
    const TableEntry *entry;   // likewise, of a song or a missing chart
    const TableLevel *level;   // likewise, of those and of a level's folder
    const TableCourse *course;
    const CourseRecord *course_best; // NULL if never tried
    const StageSummary *tour_best;   // likewise, of a course that is flown
    const char *day;                 // of the daily tour: its date
    bool is_flown;                   // as its query is
    const LibraryStage *stage;
    const char *saved_query; // of a folder that the player has saved
    const Pick *pick;        // of a row of Tonight
    // Of a level's folder, unless there is no rival: one for each, and then one for all as a team.
    const RivalTally *rival_tallies;
    double sort_key; // private
} ListingRow;

typedef struct {
    ListingQuery query; // what it answers
    const char *title;
    bool title_is_ours;
    ListingRow *rows;
    size_t row_count;
    ListingSort sort;    // the query's, unless a sort: term gives another
    bool keeps_order;    // its rows have an order of their own, and are not sorted
    const char *problem; // what is wrong with the search, the filter or the folder's query; or NULL

    const Catalog *catalog;
    const GPtrArray *tables; // every Table: see table_find_levels()
    const Chances *chances;
    const RivalSummaries *rivals;
    struct ListingStorage *storage; // private
} Listing;

// False for a listing that only the other game has.
bool listing_is_in_game(const char *address, bool is_flown);

// Whether the library holds any song besides the bundled ones.
bool listing_has_own_songs(const Listing *listing);

// Whether a row has charts, and every one is in the library and can be reached.
bool listing_row_has_all_charts(const ListingRow *row);

// Whether any stored attempt at the course has earned that trophy.
bool listing_has_trophy(const Listing *listing, const TableCourse *course,
                        const TableTrophy *trophy);

// Whether a row is a course that the player has made.
bool listing_is_own_course(const Listing *listing, const ListingRow *row);

bool listing_is_favourite(const Listing *listing, const LibraryChart *chart);

// A chart's bests, or NULL. Two hash look-ups.
const ChartSummary *listing_summary(const Listing *listing, const LibraryChart *chart);

// Of a stage file or, with no `stage`, of the one that is generated from `chart`. It never waits: a
// file's facts are unknown for a moment after they are first asked for.
StageFacts listing_stage_facts(const Listing *listing, const LibraryChart *chart,
                               const LibraryStage *stage, int difficulty);
// The same of a course as a tour, which is rated as its hardest stage.
StageFacts listing_tour_facts(const Listing *listing, const ListingRow *row, int difficulty);

// The title of a table's entry, of which courses mostly give only a hash: its own, or else the one
// that the library, any table or scores.db has. NULL if none does. It lasts as long as the listing.
const char *listing_entry_title(const Listing *listing, const TableEntry *entry);

// The index of the row with that key, or `fallback`. One hash look-up.
size_t listing_find_row(const Listing *listing, const char *key, size_t fallback);

// A song row with an available chart, chosen by any `random` number; row_count if there is none.
size_t listing_random_song(const Listing *listing, uint64_t random);
