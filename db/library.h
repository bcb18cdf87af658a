// library.db: what a scan found in the song folders. It is only a cache, so a file that is
// damaged or of another version is thrown away, and the next scan fills a new one.
#pragma once

#include "db/database.h"

enum { DENSITY_BINS = 64 };

// Notes a second, up to 255, in equal parts of the time from 0 to the last note.
typedef struct {
    uint8_t all[DENSITY_BINS];
    uint8_t scratch[DENSITY_BINS]; // the share of `all` on the turntables
} NoteDensity;

// A chart file, read with every #RANDOM as 1. Strings are never NULL.
typedef struct {
    int64_t id;
    const char *path;  // absolute
    bool is_available; // false while its drive is unplugged
    int64_t added_at;  // Unix seconds: see library/chart_dates.h; else the file's own time
    const char *sha256, *md5;
    const char *title, *subtitle, *artist, *subartist, *genre;
    const char *song_title;             // the title without the name of a difficulty
    const char *label;                  // that name, such as "7key Another"; may be ""
    const char *title_key, *artist_key; // folded, for sorting and grouping
    const char *level_text;
    int level;
    int difficulty; // 1 beginner to 5 insane, guessed where the chart does not say
    int mode;       // a Mode
    int rank;       // #RANK
    int notes, long_notes, scratch_notes, mines;
    bool has_random, has_stops, has_pictures;
    double main_bpm, min_bpm, max_bpm;
    double length_s; // to the last note
    double total;    // #TOTAL, or 0
    // As the chart names them, or "": find them beside `path` with base/file_finder.h.
    const char *stage_file, *banner, *preview;
    const char *likely_encoding; // if its text looks garbled; else ""
    const char *search_text;     // folded: its title, and a line for each of its other names
    NoteDensity density;
} LibraryChart;

// The addresses of all its strings but `path`.
enum { LIBRARY_CHART_TEXT_COUNT = 17 };
void library_chart_texts(LibraryChart *chart, const char **texts[LIBRARY_CHART_TEXT_COUNT]);

// A shmup stage file. It names its chart by either or both of the last two.
typedef struct {
    const char *path;
    const char *title;
    const char *chart_path;   // absolute, or ""
    const char *chart_sha256; // or ""
} LibraryStage;

// What tells whether a file has changed.
typedef struct {
    int64_t size;
    int64_t modified_ns;
} FileStamp;

typedef enum {
    LIBRARY_FILE_CHART,
    LIBRARY_FILE_STAGE,
    LIBRARY_FILE_BROKEN,
    LIBRARY_FILE_OTHER, // such as a stage file that only others include
} LibraryFileKind;

typedef struct {
    const char *path;
    FileStamp stamp;
    LibraryFileKind kind;
    bool is_available;
    const char *problem;  // of a broken file; else NULL
    const char *encoding; // the player's choice when it was read, or NULL
} LibraryFile;

// Creates the file and its folder if need be. The calls below follow database.h: a failure waits
// in the connection until it is checked.
Database *library_db_open(const char *path, GError **error);

// Whether an error says that the file is beyond use, and not merely locked or on a full disk.
bool library_db_is_damage(const GError *error);

// Deletes the file. Close it first.
void library_db_discard(const char *path);

// Whether a scan has run to its end since the file was made.
bool library_db_is_complete(Database *db);
void library_db_set_complete(Database *db);
// Likewise for one song folder.
bool library_db_is_folder_complete(Database *db, const char *folder);
void library_db_set_folder_complete(Database *db, const char *folder);

// The device that a song folder was on when it last held anything; 0 if unknown.
int64_t library_db_folder_device(Database *db, const char *folder);
void library_db_set_folder_device(Database *db, const char *folder, int64_t device);

// Replaces what is known of a file. `chart` and `stage` are NULL unless it is one.
void library_db_put(Database *db, const LibraryFile *file, const LibraryChart *chart,
                    const LibraryStage *stage);
void library_db_remove(Database *db, const char *path);
void library_db_set_available(Database *db, const char *path, bool is_available);

// The paths of unavailable charts that are also in an available place, and so have moved.
GPtrArray *library_db_moved_charts(Database *db);

// Each calls `visit` with every record, whose strings last only for the call.
void library_db_each_file(Database *db, void (*visit)(const LibraryFile *, void *), void *data);
void library_db_each_chart(Database *db, void (*visit)(const LibraryChart *, void *), void *data);
void library_db_each_stage(Database *db, void (*visit)(const LibraryStage *, void *), void *data);

// The path of an available chart with that SHA-256 or MD5, or NULL.
char *library_db_find_path(Database *db, const char *hash);

// Ids only grow, so this marks what the library holds now.
int64_t library_db_last_id(Database *db);
// Visits the charts that were put after that mark, unless an earlier one is the same chart.
void library_db_each_arrival(Database *db, int64_t mark,
                             void (*visit)(const char *path, const char *sha256, void *),
                             void *data);
