// What the files of db/scores/ share.
#pragma once

#include "db/scores.h"
#include "db/scores/practice.h"
#include "db/scores/record_table.h"
#include "db/scores/summaries.h"
#include "db/scores/tours.h"
#include "db/scores/transfer.h"

struct ScoreDb {
    Database *db;
};

enum {
    SCORES_OPEN_WAIT_MS = 3000,
    SCORES_SAVE_WAIT_MS = 6000,
};

// scores.c

// Looks for damage before a write, which could make it worse.
bool scores_look_sound(Database *db, GError **error);

// Opens the file for writing, laid out or migrated if need be. It takes no rescue file in, and
// starts a missing file anew whatever backups there are.
Database *scores_open_prepared(const char *path, int wait_ms, GError **error);

// record_select() without blobs; NULL on failure.
GPtrArray *scores_select(ScoreDb *scores, const RecordTable *table, const char *clause,
                         const DbValue *values, GError **error);

// schema.c

// Makes `db` a scores.db of today's version: lays out an empty one, migrates an older one, and
// fails, having written nothing, on anything else. Before a migration it copies the file to
// FILE.vN.bak, unless `db` is `disposable`.
void schema_prepare(Database *db, bool disposable);
// The same for a given list of steps, of which step N makes version N + 1.
void schema_migrate(Database *db, const char *const *const *steps, int count, bool disposable);
// Lays out an empty database as that version had it, from 1 to schema_newest_version().
void schema_lay_out(Database *db, int version);
int schema_newest_version(void);
// Whether the file is a scores.db of any version, and whether it needs no migration.
bool schema_is_ours(Database *db);
bool schema_is_current(Database *db);

// The column `grade` as a number: 0 for F to 7 for AAA.
#define GRADE_RANK "(instr('F   E   D   C   B   A   AA  AAA ', grade || ' ') / 4)"

// A share file holds one rival, in the tables that scores.db has for them.
enum { SHARE_VERSION = 1 };
void schema_lay_out_share(Database *db);
// No share file has this view, since a file with a view is refused.
void schema_add_rival_scores(Database *db);
bool schema_is_share(Database *db);

// charts.c

// The row of this chart, added if need be. Rows that turn out to be one chart under its two
// hashes become one. Known details are kept, unless `chart` was read `from_file`.
int64_t charts_intern(Database *db, const ChartRecord *chart, bool from_file);
// Whether the chart has scores, and `chart` knows a hash or a detail that its row lacks or has
// otherwise.
bool charts_has_gaps(Database *db, const ChartRecord *chart);

// bests.c: the table `best`, which follows from plays and imports.

void bests_add_play(Database *db, int64_t play_id);
void bests_add_imported(Database *db, int64_t imported_id);
void bests_rebuild(Database *db, int64_t chart_id);
void bests_rebuild_all(Database *db);

// For an upsert: the `choose` of the stored value and the new one, either of which may be NULL.
#define BETTER(choose, column)                                                                     \
    column " = coalesce(" choose "(" column ", excluded." column "), " column ", excluded." column \
           ")"

// play_record_is_untouched(), for a row of `play`.
#define PLAY_IS_UNTOUCHED "(ex_score = 0 AND pgreat + great + good + bad IS 0)"
// play_record_is_misread(), likewise.
#define PLAY_IS_MISREAD                                                             \
    "(rules_version IS 1 AND source != 'beatoraja' AND EXISTS (SELECT 1 FROM chart" \
    " WHERE chart.id = chart_id AND mode IN " MODES_ONCE_READ_AS_7K "))"
#define MODES_ONCE_READ_AS_7K "('24k', '48k', 'unsupported')"

// imports.c

// The id of the import that a file belongs to, which is listed if need be.
int64_t imports_enter(Database *db, const char *file, ScoreFileKind kind);
// Notes that the import brought a record, which is then no longer forgotten.
void imports_claim(Database *db, int64_t import_id, const char *uid);
// The same for every record that this connection adds, until it is told to stop.
void imports_claim_new_records(Database *db, int64_t import_id);
void imports_stop_claiming(Database *db);

// A table of `uid` and `import_id`, with the ids of ScoreImport.
#define IMPORTED_UIDS                                             \
    "(SELECT uid, import_id FROM import_record UNION ALL"         \
    " SELECT uid, iif(origin = 'lr2', -1, -2) FROM"               \
    "  (SELECT uid, origin FROM imported_score UNION ALL"         \
    "   SELECT uid, source FROM play WHERE source = 'beatoraja')" \
    " WHERE uid NOT IN (SELECT uid FROM import_record))"

// forget.c

// Removes every record whose uid is in the table `forgotten`.
void forget_tombstoned(Database *db);

// records.c

// Gives its `stage_hash` to every run that lacks it.
void stage_hashes_fill(Database *db);

extern const RecordTable PLAY_TABLE, RUN_TABLE, COURSE_TABLE, IMPORTED_TABLE, PASS_TABLE,
    TOUR_TABLE;
extern const RecordTable *const RECORD_TABLES[]; // all of those, and NULL

// record_table.c: compressed bytes, stored once by hash.

int64_t blobs_intern(Database *db, GBytes *bytes);
GBytes *blobs_load(Database *db, int64_t id);
// The blob as it is stored, unchecked. Returns its id in `to`, or 0 if `from` lacks it.
int64_t blobs_copy(Database *from, int64_t id, Database *to);
// Turn foreign keys off first: to check each blob that goes, SQLite would read every play.
void blobs_remove_unused(Database *db);

// foreign.c

ScoreFileKind foreign_kind(Database *file);
// What scores_import_file() does with another program's file, inside the caller's transaction.
void foreign_import(Database *db, Database *file, const char *rules, ImportCounts *counts);

// rivals.c

// Adds the rivals whom `db` lacks, or knows from an earlier time, with their replays not yet
// judged. A restore also `follows_removals`; an import only adds.
void rivals_merge(Database *db, Database *source, bool follows_removals);

// rescue.c

// Writes a record that the database at `path` could not take. Returns where, or NULL.
char *rescue_write(const char *path, const RecordTable *table, const void *record, GError **error);
// Writes such a file into `folder` alone.
bool rescue_write_into(const char *folder, const RecordTable *table, const void *record);
// The paths of those in `folder`, oldest first.
GPtrArray *rescue_files_in(const char *folder);
// Takes in and removes the rescue files of `db`. Any that cannot be taken stay for next time.
void rescue_take_in(Database *db);
// Sets some room aside on the disk, which rescue_write() gives up when the disk is full.
void rescue_reserve_room(const char *path);

// transfer.c

// Adds every record of the scores.db at `path` that `db` lacks, and every replay. A damaged file is
// an error, but only after all that can still be read of it has been added.
bool merge_file(Database *db, const char *path, ImportCounts *counts, GError **error);
// The same for a restore: what was forgotten stays so, and damage is no error. The word of a file
// that `is_newer` than `db` holds as to what is forgotten; otherwise that of `db`.
bool merge_backup(Database *db, const char *path, bool is_newer, ImportCounts *counts,
                  GError **error);
