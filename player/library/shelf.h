// One list of the song-select screen, complete in memory: scrolling is indexing an array.
//
// A shelf has an address. The top one lists folders, and each folder's row holds the address that
// opens it; keep a stack of them to go back. A shelf never changes, and keeps alive all that its
// rows point to.
#pragma once

#include "db/scores/summaries.h"
#include "library/catalog.h"
#include "library/tables/table.h"

#define SHELF_TOP ""
#define SHELF_ALL "all"
#define SHELF_FAVOURITES "favourites"
#define SHELF_RECENT "recent" // the charts played last, newest first
#define SHELF_CLOSE "close"   // not yet cleared, fewest misses first
#define SHELF_NEW "new"       // the songs whose files are newest
#define SHELF_LEVELS "levels" // a folder for each #PLAYLEVEL
#define SHELF_STAGES "stages"
#define SHELF_FOLDER_PREFIX "folder:" // and a path

enum {
    SHELF_ANY_MODE = -1,
    SHELF_LAMP_RANKS = 10,  // ChartSummary.lamp_rank: 0 for no play, 1 failed to 9 max
    SHELF_CLEARED_RANK = 3, // the first that counts as a clear; an assisted one does not
};

// In the order of the setting library.sort.
typedef enum {
    SHELF_SORT_TITLE,
    SHELF_SORT_ARTIST,
    SHELF_SORT_LEVEL,
    SHELF_SORT_BPM,
    SHELF_SORT_LENGTH,
    SHELF_SORT_LAMP,
} ShelfSort;

typedef enum {
    SHELF_SHOW_ALL,
    SHELF_SHOW_UNPLAYED,
    SHELF_SHOW_UNCLEARED, // played or not
    SHELF_SHOW_CLEARED,
} ShelfShow;

typedef struct {
    const char *address;
    const char *search; // unless NULL or blank, the whole library is searched instead
    ShelfSort sort;     // lists with an order of their own keep it
    // Filters on charts. A song stays while any of its charts does.
    int mode; // a Mode, or SHELF_ANY_MODE
    ShelfShow show;
    int min_level, max_level; // 0 for no bound
} ShelfQuery;

typedef enum {
    SHELF_ROW_FOLDER,
    SHELF_ROW_SONG,    // a song's difficulties or, in lists of charts, just one of them
    SHELF_ROW_MISSING, // a table's chart that is not in the library
    SHELF_ROW_COURSE,
    SHELF_ROW_STAGE,
} ShelfRowKind;

typedef struct {
    size_t chart_count; // in the library, and past the filters
    size_t missing_count;
    size_t lamp_counts[SHELF_LAMP_RANKS];
    int lamp_rank; // the lowest of them
} ShelfTally;

typedef struct {
    ShelfRowKind kind;
    // The row's identity: find it again with shelf_find_row() when the shelf is replaced. For a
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

    const Song *song;        // of a song or a stage; see its `stages`
    const ShelfTally *tally; // of a folder
    const Table *table;      // of any row that comes from one
    const TableEntry *entry; // likewise, of a song or a missing chart
    const TableCourse *course;
    const CourseRecord *course_best; // NULL if never tried
    const LibraryStage *stage;
} ShelfRow;

typedef struct {
    ShelfQuery query; // what it answers
    const char *title;
    bool title_is_ours;
    ShelfRow *rows;
    size_t row_count;

    const Catalog *catalog;
    const GPtrArray *tables;      // every Table: see table_find_levels()
    struct ShelfStorage *storage; // private
} Shelf;

// Whether the library holds any song besides the bundled ones.
bool shelf_has_own_songs(const Shelf *shelf);

// Whether a row has charts, and every one is in the library and can be reached.
bool shelf_row_has_all_charts(const ShelfRow *row);

// Whether any stored attempt at the course has earned that trophy.
bool shelf_has_trophy(const Shelf *shelf, const TableCourse *course, const TableTrophy *trophy);

bool shelf_is_favourite(const Shelf *shelf, const LibraryChart *chart);

// A chart's bests, or NULL. Two hash look-ups.
const ChartSummary *shelf_summary(const Shelf *shelf, const LibraryChart *chart);

// The index of the row with that key, or `fallback`. One hash look-up.
size_t shelf_find_row(const Shelf *shelf, const char *key, size_t fallback);

// A song row with an available chart, chosen by any `random` number; row_count if there is none.
size_t shelf_random_song(const Shelf *shelf, uint64_t random);
