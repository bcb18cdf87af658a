// A difficulty table: levels that a community has given to charts, and its courses.
#pragma once

#include "library/catalog.h"

#include <glib.h>
#include <stdbool.h>

// Strings are never NULL. Hashes are in lower case. Only a course's chart can have "" for both.
typedef struct {
    const char *sha256, *md5;
    const char *title, *artist;
    const char *url;      // of the song; http or https, or ""
    const char *url_diff; // of this chart; likewise
    const char *comment;
    bool is_repeat; // its chart is also under an earlier level
} TableEntry;

typedef struct {
    const char *name;  // as in the table: "3"
    const char *title; // with the table's prefix: "sl3"
    GArray *entries;   // of TableEntry; never empty
} TableLevel;

// Earned when 100 BP / notes <= miss_rate and 100 EX / (2 notes) >= score_rate.
typedef struct {
    const char *name;
    double miss_rate;
    double score_rate;
} TableTrophy;

typedef struct {
    const char *name;
    const char *key;        // for CourseRecord: a hash of its charts and constraints
    GArray *charts;         // of TableEntry, in play order; never empty
    GPtrArray *constraints; // of strings, for course_constraints_add()
    GArray *trophies;       // of TableTrophy
} TableCourse;

// Where a chart stands in a table.
typedef struct {
    const TableLevel *level;
    const TableEntry *entry;
} TablePosition;

typedef struct {
    const char *source; // its address, or the file:// address of its file
    const char *id;     // from the source; safe as a file name
    const char *name;
    const char *symbol;
    int64_t fetched_at;    // Unix seconds
    GArray *levels;        // of TableLevel, in display order
    GArray *courses;       // of TableCourse
    size_t entry_count;    // a chart under several levels counts once
    size_t skipped_rows;   // without a level or a hash
    bool is_from_internet; // so its links may not lead to the player's own network

    // Private.
    GStringChunk *strings;
    GHashTable *positions; // by hash: a GArray of TablePosition, in the order of the levels
} Table;

void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

// Every TableLevel that lists a chart, in display order. Either hash may be NULL or "".
GPtrArray *table_find_levels(const Table *table, const char *sha256, const char *md5);

// A row that lists it, or NULL.
const TableEntry *table_find_entry(const Table *table, const char *sha256, const char *md5);

// The hash to look an entry up by: its SHA-256 if it has one.
const char *table_entry_hash(const TableEntry *entry);

// Its chart in the library, or NULL. The MD5 is tried too, since a table may have a SHA-256 wrong.
const LibraryChart *table_entry_chart(const TableEntry *entry, const Catalog *catalog);

// Whether each of its charts has a hash. If not, it is listed but cannot be played.
bool table_course_is_whole(const TableCourse *course);

bool table_trophy_is_earned(const TableTrophy *trophy, int notes, int ex_score, int bp);

// The hardest trophy that a result earns, or NULL.
const TableTrophy *table_course_trophy(const TableCourse *course, int notes, int ex_score, int bp);

// Whether an address begins with http:// or https://.
bool table_is_web_address(const char *address);
