#include "db/scores.h"

#include "base/io/paths.h"
#include "db/scores/internal.h"

#include <errno.h>
#include <inttypes.h>

// Checking reads the whole file, which up to this size takes a few hundredths of a second.
enum { CHECKED_DATABASE_BYTES = 32 * 1024 * 1024 };
enum { UID_WORDS = 4 };

char *scores_default_path(void) {
    return paths_data("scores.db");
}

static Database *open_prepared(const char *path, int wait_ms, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        g_set_error(error, DATABASE_ERROR, DATABASE_ERROR_FAILED, "its folder cannot be made (%s)",
                    g_strerror(errno));
        return NULL;
    }
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, wait_ms, error);
    if (!db)
        return NULL;
    schema_prepare(db, false);
    return database_check(db, error) ? g_steal_pointer(&db) : NULL;
}

ScoreDb *scores_open(const char *path, GError **error) {
    Database *db = open_prepared(path, SCORES_OPEN_WAIT_MS, error);
    if (!db)
        return NULL;
    rescue_take_in(db);
    ScoreDb *scores = g_new(ScoreDb, 1);
    scores->db = db;
    return scores;
}

void scores_close(ScoreDb *scores) {
    if (scores)
        database_close(scores->db);
    g_free(scores);
}

bool scores_look_sound(Database *db, GError **error) {
    int64_t bytes = database_number(
        db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", NULL);
    if (bytes <= CHECKED_DATABASE_BYTES &&
        !database_number(db, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL))
        database_fail(db, DATABASE_ERROR_DAMAGED, "the database is damaged");
    return database_check(db, error);
}

static int64_t store(const char *path, const RecordTable *table, const void *record,
                     GError **error) {
    g_autoptr(Database) db = open_prepared(path, SCORES_SAVE_WAIT_MS, error);
    if (!db || !scores_look_sound(db, error))
        return 0;
    rescue_take_in(db);
    database_begin(db);
    int64_t id = record_insert(db, table, record, true);
    if (!id)
        database_fail(db, DATABASE_ERROR_FAILED, "this result is in the database already");
    if (!database_commit(db, error))
        return 0;
    rescue_reserve_room(path);
    return id;
}

static const char *when_taken_in(const GError *failure) {
    switch ((DatabaseError)failure->code) {
    case DATABASE_ERROR_FULL:
        return "will be taken in once there is room";
    case DATABASE_ERROR_DAMAGED:
        return "will be taken in once you have restored a backup or moved that file away";
    case DATABASE_ERROR_NEWER:
        return "will be taken in when the newer version starts";
    default:
        return "will be taken in at the next start that can write to the database";
    }
}

// Two results with one uid would count as one. So it comes from a generator that the system has
// just seeded, and not from GLib's shared one, whose state other code can set and a fork copies.
static char *new_uid(void) {
    g_autoptr(GRand) generator = g_rand_new();
    GString *uid = g_string_new(NULL);
    for (int word = 0; word < UID_WORDS; word++)
        g_string_append_printf(uid, "%08x", g_rand_int(generator));
    return g_string_free(uid, FALSE);
}

static SaveOutcome save(const char *path, const RecordTable *table, const void *original) {
    g_autofree char *uid = new_uid();
    g_autofree void *record = g_memdup2(original, table->record_size);
    RecordHead head;
    memcpy(&head, record, sizeof head);
    head.uid = head.uid ? head.uid : uid;
    head.played_at = head.played_at ? head.played_at : g_get_real_time() / G_USEC_PER_SEC;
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
