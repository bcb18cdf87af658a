#include "db/scores/rivals.h"

#include "base/limits.h"
#include "db/scores/internal.h"
#include "db/scores/rival_rows.h"

enum { LONGEST_NAME = 32 };

char *rival_name_clean(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    int length = 0;
    for (const char *at = valid; *at && length < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_blank = g_unichar_isspace(character);
        if (is_blank ? length == 0 : !g_unichar_isprint(character))
            continue;
        g_string_append_unichar(line, is_blank ? ' ' : character);
        length++;
    }
    return *g_strchomp(line->str) ? g_strdup(line->str) : NULL;
}

// ---- Adding ----

// The id of the rival, who is listed if need be, and counts as changed now.
static int64_t rivals_enter(Database *db, const char *name, const char *address) {
    g_autofree char *clean = rival_name_clean(name);
    if (!clean)
        database_fail(db, DATABASE_ERROR_FAILED, "a rival needs a name");
    const DbValue *values = DB_VALUES(db_text(clean), db_text(address), db_int(g_get_real_time()));
    database_run(db,
                 "INSERT INTO rival (name, address, changed_us, is_removed) VALUES (?1, ?2, ?3, 0)"
                 " ON CONFLICT (name) DO UPDATE SET name = iif(is_removed, ?1, name),"
                 "  address = ifnull(?2, address), changed_us = max(?3, changed_us + 1),"
                 "  is_removed = 0",
                 values);
    if (database_number(db, "SELECT count(*) FROM rival WHERE NOT is_removed", NULL) > LIMIT_RIVALS)
        database_fail(db, DATABASE_ERROR_FAILED, "there is room for %d rivals; remove one first",
                      LIMIT_RIVALS);
    return database_number(db, "SELECT id FROM rival WHERE name = ?1", values);
}

bool scores_put_rival(ScoreDb *scores, const char *name, const char *address, const char *origin,
                      const RivalBest *bests, size_t count, GError **error) {
    Database *db = scores->db;
    if (!scores_look_sound(db, error))
        return false;
    database_begin(db);
    int64_t id = rivals_enter(db, name, address);
    database_run(db, "DELETE FROM rival_best WHERE rival_id = ?1 AND origin = ?2",
                 DB_VALUES(db_int(id), db_text(origin)));
    for (size_t i = 0; i < count; i++)
        rival_rows_add_best(db, id, origin, &bests[i]);
    return database_commit(db, error);
}

// Foreign keys are off meanwhile, for blobs_remove_unused().
static bool begin_change(Database *db, GError **error) {
    if (!scores_look_sound(db, error))
        return false;
    database_script(db, "PRAGMA foreign_keys = OFF");
    database_begin(db);
    return true;
}

static bool commit_change(Database *db, GError **error) {
    blobs_remove_unused(db);
    bool done = database_commit(db, error);
    database_script(db, "PRAGMA foreign_keys = ON");
    return done;
}

// Of one origin, or all for NULL. Only our own files have replays.
static void delete_scores(Database *db, int64_t id, const char *origin) {
    const DbValue *values = DB_VALUES(db_int(id), db_text(origin));
    database_run(db, "DELETE FROM rival_best WHERE rival_id = ?1 AND origin = ifnull(?2, origin)",
                 values);
    if (origin && !g_str_equal(origin, RIVAL_ORIGIN_BEATFALL))
        return;
    database_run(db, "DELETE FROM rival_play WHERE rival_id = ?1", values);
    database_run(db, "DELETE FROM rival_run WHERE rival_id = ?1", values);
}

static int64_t latest_replay_at(Database *db, int64_t id) {
    return database_number(db,
                           "SELECT max(unixepoch(played_at)) FROM"
                           " (SELECT played_at FROM rival_play WHERE rival_id = ?1 UNION ALL"
                           "  SELECT played_at FROM rival_run WHERE rival_id = ?1)",
                           DB_VALUES(db_int(id)));
}

bool scores_take_share(ScoreDb *scores, const Share *share, const char *name, GError **error) {
    Database *db = scores->db, *source = share->scores->db;
    if (!begin_change(db, error))
        return false;
    int64_t id = rivals_enter(db, name, NULL);
    bool is_outdated = g_str_equal(share->origin, RIVAL_ORIGIN_BEATFALL) &&
                       latest_replay_at(source, SHARE_RIVAL_ID) < latest_replay_at(db, id);
    if (share->is_whole && !is_outdated)
        delete_scores(db, id, share->origin);
    rival_rows_copy(&(RivalCopy){source, db, SHARE_RIVAL_ID, id, .keeps_verdicts = true});
    // A replay's MD5 has been checked, and a best's is only a claim.
    database_run(db,
                 "UPDATE rival_best SET md5 = play.md5 FROM rival_play AS play"
                 " WHERE play.rival_id = ?1 AND verdict >= 2 AND rival_best.rival_id = ?1"
                 " AND hash = sha256 AND rival_best.md5 IS NOT play.md5",
                 DB_VALUES(db_int(id)));
    return commit_change(db, error);
}

void rivals_merge(Database *db, Database *source, bool follows_removals) {
    g_autoptr(Query) theirs =
        database_query(source, "SELECT name, address, changed_us, is_removed, id FROM rival", NULL);
    while (query_next(theirs)) {
        g_autofree char *name = rival_name_clean(query_text(theirs, 0));
        bool is_removed = query_int(theirs, 3) != 0;
        if (!name || (is_removed && !follows_removals))
            continue;
        int64_t id = database_number(
            db,
            "INSERT INTO rival (name, address, changed_us, is_removed) VALUES (?1, ?2, ?3, ?4)"
            " ON CONFLICT (name) DO UPDATE SET address = ?2, changed_us = ?3, is_removed = ?4"
            " WHERE changed_us < ?3 RETURNING id",
            DB_VALUES(db_text(name), db_text(query_text(theirs, 1)),
                      db_int(MIN(query_int(theirs, 2), g_get_real_time())), db_int(is_removed)));
        if (!id)
            continue;
        delete_scores(db, id, NULL);
        rival_rows_copy(&(RivalCopy){source, db, query_int(theirs, 4), .to_rival = id});
    }
}

// ---- Removing ----

bool scores_remove_rival(ScoreDb *scores, const char *name, GError **error) {
    Database *db = scores->db;
    if (!begin_change(db, error))
        return false;
    g_autofree char *clean = rival_name_clean(name);
    int64_t id =
        database_number(db,
                        "UPDATE rival SET is_removed = 1, address = NULL,"
                        " changed_us = max(?2, changed_us + 1) WHERE name = ?1 AND NOT is_removed"
                        " RETURNING id",
                        DB_VALUES(db_text(clean), db_int(g_get_real_time())));
    if (!id)
        database_fail(db, DATABASE_ERROR_FAILED, "there is no rival named '%s'",
                      clean ? clean : "");
    delete_scores(db, id, NULL);
    return commit_change(db, error);
}

// ---- Replays ----

static const RecordTable *table_of(bool is_run) {
    return is_run ? &RIVAL_RUN_TABLE : &RIVAL_PLAY_TABLE;
}

static void *load_replay(ScoreDb *scores, bool is_run, int64_t id, GError **error) {
    void *record = record_load(scores->db, table_of(is_run), WITH_BLOBS, id);
    if (!record)
        database_fail(scores->db, DATABASE_ERROR_FAILED, "the rival's replay is gone");
    database_check(scores->db, error);
    return record;
}

PlayRecord *scores_load_rival_play(ScoreDb *scores, int64_t id, GError **error) {
    return load_replay(scores, false, id, error);
}

RunRecord *scores_load_rival_run(ScoreDb *scores, int64_t id, GError **error) {
    return load_replay(scores, true, id, error);
}

static void replay_clear(void *data) {
    RivalReplay *replay = data;
    g_free(replay->rival);
    g_free(replay->sha256);
    g_free(replay->stage);
    g_free(replay->difficulty);
    g_free(replay->uid);
}

#define REPLAY_COLUMNS "id, is_run, verdict, name, sha256, score, stage, difficulty, uid"
#define REPLAYS(condition)                                                                   \
    "(SELECT replay.*, name FROM"                                                            \
    " (SELECT id, 0 AS is_run, rival_id, verdict, sha256, ex_score AS score, NULL AS stage," \
    "   NULL AS difficulty, uid, assisted, rules, ln FROM rival_play WHERE " condition       \
    "  UNION ALL SELECT id, 1, rival_id, verdict, sha256, score, stage, difficulty, uid,"    \
    "   no_fail, NULL, NULL FROM rival_run WHERE " condition                                 \
    ") AS replay JOIN rival ON rival.id = rival_id)"

static GArray *select_replays(ScoreDb *scores, const char *sql, const DbValue *values,
                              GError **error) {
    g_autoptr(GArray) replays = g_array_new(FALSE, FALSE, sizeof(RivalReplay));
    g_array_set_clear_func(replays, replay_clear);
    g_autoptr(Query) query = database_query(scores->db, sql, values);
    while (query_next(query)) {
        RivalReplay replay = {
            .id = query_int(query, 0),
            .is_run = query_int(query, 1) != 0,
            .verdict = (Verdict)query_int(query, 2),
            .rival = g_strdup(query_text(query, 3)),
            .sha256 = g_strdup(query_text(query, 4)),
            .score = query_int(query, 5),
            .stage = rival_name_clean(query_text(query, 6)),
            .difficulty = g_strdup(query_text(query, 7)),
            .uid = g_strdup(query_text(query, 8)),
        };
        g_array_append_val(replays, replay);
    }
    return database_check(scores->db, error) ? g_steal_pointer(&replays) : NULL;
}

bool scores_rivals_need_review(ScoreDb *scores, bool has_new_charts) {
    return database_number(scores->db,
                           "SELECT 1 FROM rival WHERE ?1 AND NOT is_removed"
                           " UNION ALL SELECT 1 FROM rival_play WHERE verdict = 0"
                           " UNION ALL SELECT 1 FROM rival_run WHERE verdict = 0",
                           DB_VALUES(db_int(has_new_charts)));
}

GArray *scores_open_verdicts(ScoreDb *scores, GError **error) {
    return select_replays(
        scores, "SELECT " REPLAY_COLUMNS " FROM " REPLAYS("verdict IN (0, 2)") " ORDER BY sha256",
        NULL, error);
}

GArray *scores_rival_replays(ScoreDb *scores, const char *sha256, const char *rules, const char *ln,
                             GError **error) {
    return select_replays(
        scores,
        "SELECT " REPLAY_COLUMNS " FROM (SELECT *, row_number() OVER"
        " (PARTITION BY rival_id, is_run, stage, difficulty"
        "  ORDER BY assisted, (rules = ?2 AND ln = ?3) IS NOT TRUE, score DESC, id) AS place"
        " FROM " REPLAYS("sha256 = ?1 AND verdict >= 2") ")"
                                                         " WHERE place = 1 ORDER BY is_run, stage, "
                                                         "difficulty, score DESC, name",
        DB_VALUES(db_text(sha256), db_text(rules), db_text(ln)), error);
}

// A share that is still in memory has no file to look at.
static bool begin_update(Database *db, GError **error) {
    if (database_file_size(db) > 0 && !scores_look_sound(db, error))
        return false;
    database_begin(db);
    database_run(db, "UPDATE rival SET changed_us = changed_us + 1 WHERE NOT is_removed", NULL);
    return true;
}

bool scores_set_verdicts(ScoreDb *scores, const RivalReplay *replays, size_t count,
                         GError **error) {
    if (!begin_update(scores->db, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *sql =
            g_strdup_printf("UPDATE %s SET verdict = ?2 WHERE id = ?1 AND uid = ?3",
                            table_of(replays[i].is_run)->name);
        database_run(
            scores->db, sql,
            DB_VALUES(db_int(replays[i].id), db_int(replays[i].verdict), db_text(replays[i].uid)));
    }
    return database_commit(scores->db, error);
}

// ---- Charts ----

char *scores_played_chart_path(ScoreDb *scores, const char *sha256) {
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT chart_path FROM (SELECT chart_id, chart_path, played_at FROM play UNION ALL"
        "  SELECT chart_id, chart_path, played_at FROM stage_run) WHERE chart_path NOT NULL"
        " AND chart_id = (SELECT id FROM chart WHERE sha256 = ?1) ORDER BY played_at DESC LIMIT 1",
        DB_VALUES(db_text(sha256)));
    char *path = query_next(query) ? g_strdup(query_text(query, 0)) : NULL;
    database_check(scores->db, NULL);
    return path;
}

// Both hashes in turn, of each chart that a rival knows by one and somebody here by both.
static GPtrArray *find_hash_pairs(Database *db, HashFinder *find, void *data) {
    GPtrArray *pairs = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Query) half =
        database_query(db,
                       "SELECT hash, sha256, chart.md5 FROM (SELECT DISTINCT hash FROM rival_best"
                       "  WHERE md5 IS NULL OR md5 = hash) LEFT JOIN chart ON chart.id ="
                       " (SELECT id FROM chart WHERE (sha256 = hash OR md5 = hash)"
                       "  AND +sha256 NOT NULL AND +md5 NOT NULL)",
                       NULL);
    while (query_next(half)) {
        ChartRecord chart = {.sha256 = query_text(half, 1), .md5 = query_text(half, 2)};
        if (!chart.sha256 && !(find && find(data, query_text(half, 0), &chart)))
            continue;
        g_ptr_array_add(pairs, g_strdup(chart.sha256));
        g_ptr_array_add(pairs, g_strdup(chart.md5));
    }
    return pairs;
}

// beatoraja files a chart that fixes its kind of long note under LN.
#define IS_MISFILED                                                                          \
    "origin = 'beatoraja' AND rules = 'beatoraja' AND ln = 'ln' AND hash IN (SELECT sha256 " \
    "FROM chart WHERE fixed_ln NOT NULL)"

bool scores_identify_rival_charts(ScoreDb *scores, HashFinder *find, void *data, GError **error) {
    Database *db = scores->db;
    g_autoptr(GPtrArray) pairs = find_hash_pairs(db, find, data);
    if (pairs->len == 0 &&
        !database_number(db, "SELECT 1 FROM rival_best WHERE " IS_MISFILED, NULL))
        return database_check(db, error);
    if (!database_check(db, error) || !begin_update(db, error))
        return false;
    for (guint i = 0; i < pairs->len; i += 2)
        rival_rows_join_hashes(db, pairs->pdata[i], pairs->pdata[i + 1]);
    database_run(db,
                 "UPDATE OR REPLACE rival_best SET ln = (SELECT fixed_ln FROM chart"
                 " WHERE sha256 = hash) WHERE " IS_MISFILED,
                 NULL);
    return database_commit(db, error);
}

// ---- Listing ----

static void rival_free(void *data) {
    Rival *rival = data;
    g_free(rival->name);
    g_free(rival->address);
    g_free(rival);
}

GPtrArray *scores_list_rivals(ScoreDb *scores, GError **error) {
    g_autoptr(GPtrArray) rivals = g_ptr_array_new_with_free_func(rival_free);
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT id, name, address, changed_us / 1000000, bests, verified_bests,"
        "  (SELECT count(*) FROM rival_run WHERE rival_id = rival.id),"
        "  (SELECT count(*) FROM rival_run WHERE rival_id = rival.id AND verdict >= 2),"
        "  (SELECT count(*) FROM rival_play WHERE rival_id = rival.id AND verdict = 1)"
        "  + (SELECT count(*) FROM rival_run WHERE rival_id = rival.id AND verdict = 1)"
        " FROM rival LEFT JOIN (SELECT rival AS whose, count(*) AS bests,"
        "  sum(verified) AS verified_bests FROM rival_scores GROUP BY rival) ON whose = name"
        " WHERE NOT is_removed ORDER BY name",
        NULL);
    while (query_next(query)) {
        Rival rival = {
            .id = query_int(query, 0),
            .name = g_strdup(query_text(query, 1)),
            .address = g_strdup(query_text(query, 2)),
            .changed_at = query_int(query, 3),
            .bests = query_int(query, 4),
            .verified_bests = query_int(query, 5),
            .runs = query_int(query, 6),
            .verified_runs = query_int(query, 7),
            .refuted = query_int(query, 8),
        };
        g_ptr_array_add(rivals, g_memdup2(&rival, sizeof rival));
    }
    return database_check(scores->db, error) ? g_steal_pointer(&rivals) : NULL;
}
