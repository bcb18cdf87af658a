#include "db/tachi_queue.h"

#include "base/unix_time.h"
#include "db/scores/internal.h"

struct TachiQueue {
    Database *db;
};

enum { VERSION = 1, WAIT_MS = 3000 };

// Which plays came before sending began is told by their uids, as a clock may be put back. Their
// dates only keep out the old plays that a restore brings later.
enum { CLOCK_ERROR_S = 24 * 60 * 60 };

static const char SCHEMA[] =
    "CREATE TABLE IF NOT EXISTS talk (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  sending_since INTEGER, -- NULL while sending is off\n"
    "  batch_size INTEGER, held_until INTEGER, import_id TEXT, import_began INTEGER,\n"
    "  refused_link INTEGER, problem TEXT\n"
    ");"
    "INSERT OR IGNORE INTO talk (id) VALUES (1);"
    "CREATE TABLE IF NOT EXISTS play (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE, fate INTEGER NOT NULL,\n"
    "  tries INTEGER NOT NULL DEFAULT 0, note TEXT\n"
    ");"
    "CREATE INDEX IF NOT EXISTS play_by_fate ON play (fate);"
    "CREATE TABLE IF NOT EXISTS request (made_at INTEGER NOT NULL);"
    "PRAGMA user_version = 1";

TachiQueue *tachi_queue_open(const char *path, GError **error) {
    g_autoptr(Database) db = database_open(path, DATABASE_WRITE, WAIT_MS, error);
    if (!db)
        return NULL;
    int64_t version = database_number(db, "PRAGMA user_version", NULL);
    if (version > VERSION)
        database_fail(db, DATABASE_ERROR_NEWER, "the file is from a newer version of Beatfall");
    if (version == 0) {
        database_begin(db);
        database_script(db, SCHEMA);
    }
    if (!(version == 0 ? database_commit(db, error) : database_check(db, error)))
        return NULL;
    TachiQueue *queue = g_new(TachiQueue, 1);
    queue->db = g_steal_pointer(&db);
    return queue;
}

void tachi_queue_close(TachiQueue *queue) {
    if (queue)
        database_close(queue->db);
    g_free(queue);
}

void tachi_talk_clear(TachiTalk *talk) {
    g_clear_pointer(&talk->import_id, g_free);
    g_clear_pointer(&talk->problem, g_free);
}

// 0 while it is off.
static int64_t sending_since(Database *db) {
    return database_number(db, "SELECT sending_since FROM talk", NULL);
}

bool tachi_queue_read(TachiQueue *queue, bool *is_sending, TachiTalk *talk, GError **error) {
    g_autoptr(Query) row = database_query(queue->db,
                                          "SELECT sending_since, batch_size, held_until, import_id,"
                                          " import_began, refused_link, problem FROM talk",
                                          NULL);
    if (query_next(row)) {
        *is_sending = query_int(row, 0) != 0;
        *talk = (TachiTalk){.batch_size = (int)query_int(row, 1),
                            .held_until = query_int(row, 2),
                            .import_id = g_strdup(query_text(row, 3)),
                            .import_began = query_int(row, 4),
                            .refused_link = query_int(row, 5),
                            .problem = g_strdup(query_text(row, 6))};
    }
    return database_check(queue->db, error);
}

// ---- Plays ----

static PlayRecord *load_play(ScoreDb *scores, const char *uid) {
    int64_t id =
        database_number(scores->db, "SELECT id FROM play WHERE uid = ?1", DB_VALUES(db_text(uid)));
    return id ? record_load(scores->db, &PLAY_TABLE, WITHOUT_BLOBS, id) : NULL;
}

// All are read first, so that a play that is being saved waits for no more than that.
static GPtrArray *own_uids_since(ScoreDb *scores, int64_t since) {
    GPtrArray *uids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Query) row = database_query(
        scores->db,
        "SELECT uid FROM play WHERE played_at >= strftime('%Y-%m-%dT%H:%M:%S', ?1, 'unixepoch')"
        " AND source = '" SCORE_SOURCE_LIVE "' AND uid NOT IN (SELECT uid FROM import_record)"
        " ORDER BY played_at, id",
        DB_VALUES(db_int(since - CLOCK_ERROR_S)));
    while (query_next(row))
        g_ptr_array_add(uids, g_strdup(query_text(row, 0)));
    return uids;
}

// A failure of scores.db fails the queue's transaction too.
static void pass_on_failure(ScoreDb *scores, Database *db) {
    g_autoptr(GError) error = NULL;
    if (!database_check(scores->db, &error))
        database_fail(db, (DatabaseError)error->code, "scores.db: %s", error->message);
}

// With no `takes`, all are left out.
static void enter_new_plays(Database *db, ScoreDb *scores, int64_t since,
                            bool (*takes)(const PlayRecord *play)) {
    g_autoptr(GPtrArray) uids = own_uids_since(scores, since);
    for (guint i = 0; i < uids->len; i++) {
        DbValue uid = db_text(uids->pdata[i]);
        if (database_number(db, "SELECT 1 FROM play WHERE uid = ?1", DB_VALUES(uid)))
            continue;
        g_autoptr(PlayRecord) play = takes ? load_play(scores, uid.text) : NULL;
        database_run(db, "INSERT INTO play (uid, fate) VALUES (?1, ?2)",
                     DB_VALUES(uid, db_int(play && takes(play) ? FATE_WAITING : FATE_LEFT_OUT)));
    }
    pass_on_failure(scores, db);
}

bool tachi_queue_set_sending(TachiQueue *queue, ScoreDb *scores, bool is_on, GError **error) {
    Database *db = queue->db;
    int64_t now = unix_now();
    database_begin(db);
    if (is_on != (sending_since(db) != 0)) {
        if (is_on && scores)
            enter_new_plays(db, scores, now, NULL);
        database_run(db, "UPDATE talk SET sending_since = ?1",
                     DB_VALUES(is_on ? db_int(now) : db_null()));
    }
    return database_commit(db, error);
}

bool tachi_queue_take_new(TachiQueue *queue, ScoreDb *scores, bool (*takes)(const PlayRecord *play),
                          GError **error) {
    database_begin(queue->db);
    int64_t since = sending_since(queue->db);
    if (since && scores)
        enter_new_plays(queue->db, scores, since, takes);
    return database_commit(queue->db, error);
}

static void queued_play_free(void *data) {
    QueuedPlay *queued = data;
    play_record_free(queued->play);
    g_free(queued->note);
    g_free(queued);
}

GPtrArray *tachi_queue_list(TachiQueue *queue, ScoreDb *scores, PlayFate first, PlayFate last,
                            GError **error) {
    g_autoptr(GPtrArray) plays = g_ptr_array_new_with_free_func(queued_play_free);
    g_autoptr(Query) row = database_query(queue->db,
                                          "SELECT uid, fate, tries, note FROM play"
                                          " WHERE fate BETWEEN ?1 AND ?2 ORDER BY fate, tries, id",
                                          DB_VALUES(db_int(first), db_int(last)));
    while (scores && query_next(row)) {
        PlayRecord *play = load_play(scores, query_text(row, 0));
        if (!play)
            continue;
        QueuedPlay *queued = g_new(QueuedPlay, 1);
        *queued = (QueuedPlay){.play = play,
                               .fate = (PlayFate)query_int(row, 1),
                               .tries = (int)query_int(row, 2),
                               .note = g_strdup(query_text(row, 3))};
        g_ptr_array_add(plays, queued);
    }
    if (scores)
        pass_on_failure(scores, queue->db);
    return database_check(queue->db, error) ? g_steal_pointer(&plays) : NULL;
}

bool tachi_queue_write(TachiQueue *queue, const TachiTalk *talk, const GPtrArray *plays,
                       GError **error) {
    Database *db = queue->db;
    database_begin(db);
    database_run(db,
                 "UPDATE talk SET batch_size = ?1, held_until = ?2, import_id = ?3,"
                 " import_began = ?4, refused_link = ?5, problem = ?6",
                 DB_VALUES(db_int(talk->batch_size), db_int(talk->held_until),
                           db_text(talk->import_id), db_int(talk->import_began),
                           db_int(talk->refused_link), db_text(talk->problem)));
    for (guint i = 0; i < plays->len; i++) {
        const QueuedPlay *queued = plays->pdata[i];
        database_run(
            db, "UPDATE play SET fate = ?2, tries = ?3, note = ?4 WHERE uid = ?1 AND fate != ?5",
            DB_VALUES(db_text(queued->play->uid), db_int(queued->fate), db_int(queued->tries),
                      db_text(queued->note), db_int(FATE_LEFT_OUT)));
    }
    if (!talk->import_id) // one that was forgotten during its import may be restored
        database_run(db, "UPDATE play SET fate = ?1 WHERE fate = ?2",
                     DB_VALUES(db_int(FATE_WAITING), db_int(FATE_IMPORTING)));
    return database_commit(db, error);
}

bool tachi_queue_move(TachiQueue *queue, const char *uid, PlayFate from, PlayFate to,
                      GError **error) {
    database_run(queue->db,
                 "UPDATE play SET fate = ?3, tries = 0, note = NULL"
                 " WHERE fate = ?2 AND (?1 IS NULL OR uid = ?1)",
                 DB_VALUES(db_text(uid), db_int(from), db_int(to)));
    return database_check(queue->db, error);
}

bool tachi_queue_take_turn(TachiQueue *queue, int64_t now, int most, int span_s, int64_t *wait_s,
                           GError **error) {
    Database *db = queue->db;
    database_begin(db);
    // The clock may have been put back.
    database_run(db, "UPDATE request SET made_at = ?1 WHERE made_at > ?1", DB_VALUES(db_int(now)));
    database_run(db, "DELETE FROM request WHERE made_at <= ?1", DB_VALUES(db_int(now - span_s)));
    *wait_s = 0;
    if (database_number(db, "SELECT count(*) FROM request", NULL) < most)
        database_run(db, "INSERT INTO request VALUES (?1)", DB_VALUES(db_int(now)));
    else
        *wait_s = database_number(db, "SELECT min(made_at) FROM request", NULL) + span_s - now;
    return database_commit(db, error);
}
