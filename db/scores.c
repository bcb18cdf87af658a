#include "db/scores.h"

#include "base/profiles.h"
#include "base/unix_time.h"
#include "db/scores/generations.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"

#include <errno.h>
#include <inttypes.h>

enum { UID_WORDS = 4 };

char *scores_default_path(void) {
    return profile_data_path("scores.db");
}

Database *scores_open_prepared(const char *path, int wait_ms, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_FAILED, "its folder cannot be made (%s)",
                    g_strerror(errno));
        return NULL;
    }
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, wait_ms, error);
    if (!db)
        return NULL;
    integrity_check_before_migration(db);
    schema_prepare(db, false);
    // So that no salvage can find what was forgotten.
    database_script(db, "PRAGMA secure_delete = ON");
    return database_check(db, error) ? g_steal_pointer(&db) : NULL;
}

static Database *open_unless_lost(const char *path, int wait_ms, GError **error) {
    if (!condition_is_missing(path))
        return scores_open_prepared(path, wait_ms, error);
    g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_MISSING,
                "the database is %s, but there is a backup of it",
                g_file_test(path, G_FILE_TEST_EXISTS) ? "empty" : "missing");
    return NULL;
}

ScoreDb *scores_open(const char *path, GError **error) {
    Database *db = open_unless_lost(path, SCORES_OPEN_WAIT_MS, error);
    if (!db)
        return NULL;
    if (condition_is_known_damaged(path))
        database_mark_damaged(db);
    rescue_take_in(db);
    ScoreDb *scores = g_new(ScoreDb, 1);
    scores->db = db;
    return scores;
}

ScoreDb *scores_open_own(GError **error) {
    g_autofree char *path = scores_default_path();
    return scores_open(path, error);
}

ScoreDb *scores_open_own_if_any(GError **error) {
    g_autofree char *path = scores_default_path();
    bool has_had_one = g_file_test(path, G_FILE_TEST_EXISTS) || generations_exist(path);
    return has_had_one ? scores_open(path, error) : NULL;
}

void scores_close(ScoreDb *scores) {
    if (scores)
        database_close(scores->db);
    g_free(scores);
}

bool scores_look_sound(Database *db, GError **error) {
    ScoresCondition condition = SCORES_SOUND;
    return condition_allows_writing(db, &condition, error);
}

static int64_t store(const char *path, const RecordTable *table, const void *record,
                     GError **error) {
    g_autoptr(Database) db = open_unless_lost(path, SCORES_SAVE_WAIT_MS, error);
    ScoresCondition condition = SCORES_SOUND;
    if (!db || !condition_allows_writing(db, &condition, error))
        return 0;
    rescue_take_in(db);
    database_begin(db);
    int64_t id = record_insert(db, table, record, true);
    if (!id)
        database_fail(db, DATABASE_ERROR_FAILED, "this result is in the database already");
    if (!database_commit(db, error))
        return 0;
    condition_note(path, condition);
    generations_add_recent(path, table, record);
    rescue_reserve_room(path);
    return id;
}

static const char *when_taken_in(const GError *failure) {
    switch ((DatabaseError)failure->code) {
    case DATABASE_ERROR_FULL:
        return "will be taken in once there is room";
    case DATABASE_ERROR_DAMAGED:
    case DATABASE_ERROR_MISSING:
        return "will be taken in by `beatfall scores restore`";
    case DATABASE_ERROR_NEWER:
        return "will be taken in when the newer version starts";
    default:
        return "will be taken in at the next start that can write to the database";
    }
}

// Two results with one uid would count as one. So it comes from a generator that the system has
// just seeded, and not from GLib's shared one, whose state other code can set and a fork copies.
char *scores_new_uid(void) {
    g_autoptr(GRand) generator = g_rand_new();
    GString *uid = g_string_new(NULL);
    for (int word = 0; word < UID_WORDS; word++)
        g_string_append_printf(uid, "%08x", g_rand_int(generator));
    return g_string_free(uid, FALSE);
}

static SaveOutcome save(const char *path, const RecordTable *table, const void *original) {
    g_autofree char *uid = scores_new_uid();
    g_autofree void *record = g_memdup2(original, table->record_size);
    RecordHead head;
    memcpy(&head, record, sizeof head);
    head.uid = head.uid ? head.uid : uid;
    head.played_at = head.played_at ? head.played_at : unix_now();
    memcpy(record, &head, sizeof head);

    g_autoptr(GError) failure = NULL;
    int64_t id = store(path, table, record, &failure);
    if (!failure)
        return (SaveOutcome){.status = SAVE_STORED, .id = id};

    const char *cause = failure->message;
    g_autoptr(GError) rescue_failure = NULL;
    g_autofree char *rescue = rescue_write(path, table, record, &rescue_failure);
    if (rescue_failure)
        return (SaveOutcome){
            .status = SAVE_FAILED,
            .message = g_strdup_printf("%s, and this result could not be kept anywhere else: %s",
                                       cause, rescue_failure->message)};
    return (SaveOutcome){.status = SAVE_RESCUED,
                         .message = g_strdup_printf("%s; this result is kept in %s and %s", cause,
                                                    rescue, when_taken_in(failure))};
}

void save_outcome_clear(SaveOutcome *outcome) {
    g_clear_pointer(&outcome->message, g_free);
}

SaveOutcome scores_save_play(const char *path, const PlayRecord *play) {
    return save(path, &PLAY_TABLE, play);
}

SaveOutcome scores_save_run(const char *path, const RunRecord *run) {
    return save(path, &RUN_TABLE, run);
}

SaveOutcome scores_save_course(const char *path, const CourseRecord *course) {
    return save(path, &COURSE_TABLE, course);
}

SaveOutcome scores_save_pass(const char *path, const PassRecord *pass) {
    return save(path, &PASS_TABLE, pass);
}

SaveOutcome scores_save_tour(const char *path, const TourRecord *tour) {
    return save(path, &TOUR_TABLE, tour);
}

GPtrArray *scores_passes(ScoreDb *scores, const char *sha256, const char *stage, int limit,
                         GError **error) {
    return scores_select(
        scores, &PASS_TABLE,
        "WHERE sha256 = ?1 AND stage IS ?2 ORDER BY played_at DESC, record.id DESC LIMIT ?3",
        DB_VALUES(db_text(sha256), db_text(stage), db_int(limit)), error);
}

static void *load(ScoreDb *scores, const RecordTable *table, const char *noun, int64_t id,
                  GError **error) {
    void *record = record_load(scores->db, table, WITH_BLOBS, id);
    if (!record)
        database_fail(scores->db, DATABASE_ERROR_FAILED, "there is no %s with the id %" PRId64,
                      noun, id);
    database_check(scores->db, error);
    return record;
}

PlayRecord *scores_load_play(ScoreDb *scores, int64_t id, GError **error) {
    return load(scores, &PLAY_TABLE, "play", id, error);
}

RunRecord *scores_load_run(ScoreDb *scores, int64_t id, GError **error) {
    return load(scores, &RUN_TABLE, "shmup run", id, error);
}

GPtrArray *scores_select(ScoreDb *scores, const RecordTable *table, const char *clause,
                         const DbValue *values, GError **error) {
    g_autoptr(GPtrArray) records = record_select(scores->db, table, WITHOUT_BLOBS, clause, values);
    return database_check(scores->db, error) ? g_steal_pointer(&records) : NULL;
}
