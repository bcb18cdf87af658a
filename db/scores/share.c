#include "db/scores/share.h"

#include "base/error.h"
#include "base/limits.h"
#include "db/scores/integrity.h"
#include "db/scores/internal.h"
#include "db/scores/rival_rows.h"

#include <inttypes.h>

void share_free(Share *share) {
    if (!share)
        return;
    scores_close(share->scores);
    g_free(share->name);
    g_free(share);
}

// Empty, in an open transaction.
static Share *share_begin(const char *name, const char *origin, bool is_whole, GError **error) {
    Database *db = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
    if (!db)
        return NULL;
    Share *share = g_new(Share, 1);
    *share = (Share){g_memdup2(&(ScoreDb){db}, sizeof(ScoreDb)), rival_name_clean(name), origin,
                     .is_whole = is_whole};
    schema_lay_out_share(db);
    database_begin(db);
    database_run(db, "INSERT INTO rival VALUES (?1, ifnull(?2, ''), NULL, 0, 0)",
                 DB_VALUES(db_int(SHARE_RIVAL_ID), db_text(share->name)));
    database_run(db, "INSERT INTO share VALUES (?1)", DB_VALUES(db_int(is_whole)));
    return share;
}

static bool share_commit(Share *share, GError **error) {
    Database *db = share->scores->db;
    share->bests = database_number(db, "SELECT count(*) FROM rival_best", NULL);
    share->plays = database_number(db, "SELECT count(*) FROM rival_play", NULL);
    share->runs = database_number(db, "SELECT count(*) FROM rival_run", NULL);
    return database_commit(db, error);
}

GBytes *share_to_bytes(const Share *share, GError **error) {
    GBytes *bytes = database_to_bytes(share->scores->db);
    return database_check(share->scores->db, error) ? bytes : NULL;
}

// ---- From a player's own tables ----

#define OWN_BESTS(origin)                                                                  \
    "SELECT " origin " AS origin, ifnull(sha256, md5) AS hash, md5, rules, ln, lamp_rank," \
    " ex_score, max_ex_score, bp, max_combo FROM best JOIN chart ON chart.id = chart_id"

#define OWN_PLAYS "SELECT play.*, sha256, md5 FROM play JOIN chart ON chart.id = chart_id"
#define OWN_RUNS "SELECT run.*, sha256, md5 FROM stage_run AS run JOIN chart ON chart.id = chart_id"

// Of the plays that reach a part of a best, the one with the highest score: so that is the same
// play for each part, where one play set them all.
#define SETTER(condition)                                                                          \
    "SELECT (SELECT id FROM play WHERE chart_id = best.chart_id AND rules = best.rules"            \
    " AND ln = best.ln AND replay_id NOT NULL AND NOT " PLAY_IS_UNTOUCHED                          \
    " AND NOT " PLAY_IS_MISREAD " AND " condition " ORDER BY assisted, ex_score DESC, id LIMIT 1)" \
    " FROM best"

static void add_own_bests(const RivalCopy *copy) {
    // clang-format off
    static const char PLAYS[] = OWN_PLAYS " WHERE play.id IN ("
        SETTER("NOT assisted AND ex_score = best.ex_score") " UNION "
        SETTER("NOT assisted AND bp = best.bp") " UNION "
        SETTER("NOT assisted AND max_combo = best.max_combo") " UNION "
        SETTER("lamp = (SELECT name FROM lamp WHERE rank = lamp_rank)") ")";
    // clang-format on
    rival_rows_copy_bests(copy, OWN_BESTS("'beatfall'"));
    rival_rows_copy_replays(copy, &RIVAL_PLAY_TABLE, PLAYS);
    rival_rows_copy_replays(copy, &RIVAL_RUN_TABLE,
                            OWN_RUNS " WHERE run.id IN (SELECT id FROM (SELECT id, max(score)"
                                     " FROM stage_run WHERE NOT no_fail AND replay_id NOT NULL"
                                     " GROUP BY chart_id, stage_hash, engine_version))");
}

static void add_own_play(const RivalCopy *copy) {
    rival_rows_copy_bests(
        copy, "SELECT 'beatfall' AS origin, sha256 AS hash, md5, rules, ln, max_ex_score,"
              " (SELECT rank FROM lamp WHERE name = lamp) AS lamp_rank,"
              " iif(assisted, NULL, ex_score) AS ex_score, iif(assisted, NULL, bp) AS bp,"
              " iif(assisted, NULL, max_combo) AS max_combo FROM (" OWN_PLAYS
              " WHERE play.id = ?1 AND NOT " PLAY_IS_MISREAD ")");
    rival_rows_copy_replays(copy, &RIVAL_PLAY_TABLE, OWN_PLAYS " WHERE play.id = ?1");
}

// A filter may have changed what a stage's hash goes by.
static void renew_stage_hashes(Database *db) {
    g_autoptr(GPtrArray) runs = record_select(db, &RIVAL_RUN_TABLE, WITH_BLOBS, "", NULL);
    for (guint i = 0; i < runs->len && !database_failed(db); i++) {
        const RunRecord *run = runs->pdata[i];
        g_autofree char *hash = run_record_stage_hash(run);
        database_run(db, "UPDATE rival_run SET stage_hash = ?2 WHERE id = ?1",
                     DB_VALUES(db_int(run->id), db_text(hash)));
    }
}

static void require_row(const RivalCopy *copy, const char *table, const char *noun) {
    g_autofree char *sql = g_strdup_printf("SELECT 1 FROM %s WHERE id = ?1", table);
    if (!database_number(copy->from, sql, DB_VALUES(db_int(copy->from_rival))) &&
        !database_failed(copy->from))
        database_fail(copy->to, DATABASE_ERROR_FAILED, "there is no %s with the id %" PRId64, noun,
                      copy->from_rival);
}

Share *share_new(ScoreDb *scores, const char *name, ShareChoice choice,
                 const SnapshotFilters *filters, GError **error) {
    bool is_whole = !choice.play_id && !choice.run_id;
    g_autoptr(Share) share = share_begin(name, RIVAL_ORIGIN_BEATFALL, is_whole, error);
    if (!share)
        return NULL;
    RivalCopy copy = {scores->db, share->scores->db,
                      choice.play_id ? choice.play_id : choice.run_id, SHARE_RIVAL_ID,
                      .filters = filters};
    if (is_whole) {
        add_own_bests(&copy);
    } else if (choice.play_id) {
        require_row(&copy, "play", "play");
        add_own_play(&copy);
    } else {
        require_row(&copy, "stage_run", "shmup run");
        rival_rows_copy_replays(&copy, &RIVAL_RUN_TABLE, OWN_RUNS " WHERE run.id = ?1");
    }
    renew_stage_hashes(copy.to);
    return share_commit(share, error) ? g_steal_pointer(&share) : NULL;
}

// ---- From a stranger's file ----

G_GNUC_PRINTF(3, 4) static void refuse_if(Database *file, bool is_bad, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = is_bad ? g_strdup_vprintf(format, arguments) : NULL;
    va_end(arguments);
    if (cause)
        database_fail(file, DATABASE_ERROR_FAILED, "%s", cause);
}

static void limit_work(Database *db, int64_t file_bytes) {
    enum { STEPS_PER_BYTE = 40, SPARE_STEPS = 5000000 };
    database_limit(db, SPARE_STEPS + STEPS_PER_BYTE * file_bytes,
                   (int)(LIMIT_RIVAL_SNAPSHOT_BYTES + MEGABYTES(1)));
}

static bool is_our_view(Database *model, const Query *view) {
    return database_number(model, "SELECT 1 FROM sqlite_master WHERE name = ?1 AND sql = ?2",
                           DB_VALUES(query_value(view, 0), query_value(view, 1)));
}

// A scores.db has the views of its version. No other file has any.
static bool has_foreign_view(Database *file) {
    g_autoptr(Database) model = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, NULL);
    int64_t version = database_number(file, "PRAGMA user_version", NULL);
    if (model && schema_is_ours(file) && version > schema_newest_version())
        integrity_check(file); // refuses it, in the usual words
    else if (model && schema_is_ours(file) && version > 0)
        schema_lay_out(model, (int)version);
    g_autoptr(Query) view = database_query(
        file, "SELECT name, sql FROM sqlite_master WHERE type NOT IN ('table', 'index')", NULL);
    while (query_next(view))
        if (!model || !is_our_view(model, view))
            return true;
    return false;
}

// None of the programs makes any of these, and each is a way to have SQLite compute for ever.
static void refuse_code(Database *file) {
    static const struct {
        const char *sql, *noun;
    } KINDS[] = {
        {"SELECT 1 FROM sqlite_master WHERE type = 'trigger'", "a trigger"},
        {"SELECT 1 FROM sqlite_master WHERE type = 'table' AND ifnull(rootpage, 0) <= 0",
         "a virtual table"},
        {"SELECT 1 FROM sqlite_master AS entry, pragma_table_xinfo(entry.name)"
         " WHERE entry.type = 'table' AND hidden",
         "a generated column"},
        {"SELECT 1 FROM sqlite_master AS entry, pragma_index_list(entry.name) AS list,"
         " pragma_index_xinfo(list.name) WHERE entry.type = 'table' AND (partial OR cid = -2)",
         "an index with a formula"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        refuse_if(file, database_number(file, KINDS[i].sql, NULL),
                  "the file holds %s, which no score file has", KINDS[i].noun);
    refuse_if(file, has_foreign_view(file), "the file holds a view of its own, which is not run");
}

// Counting rows reads only the pages of their tree, and a limit stops that early.
static void refuse_enormous(Database *file) {
    static const char *const TABLES[] = {"score",      "scorelog",   "scoredatalog", "best",
                                         "rival_best", "rival_play", "rival_run"};
    bool is_scores_db = schema_is_ours(file);
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        bool is_unread = is_scores_db && g_str_has_prefix(TABLES[i], "rival_");
        if (is_unread ||
            !database_number(file, "SELECT 1 FROM sqlite_master WHERE lower(name) = ?1",
                             DB_VALUES(db_text(TABLES[i]))))
            continue;
        g_autofree char *sql = g_strdup_printf("SELECT 1 FROM %s LIMIT 1 OFFSET ?1", TABLES[i]);
        refuse_if(file, database_number(file, sql, DB_VALUES(db_int(LIMIT_RIVAL_ROWS))),
                  "the file holds more than %d scores, which is the limit", LIMIT_RIVAL_ROWS);
    }
}

// `sizes` has a row for each time that a blob will be unpacked.
static void refuse_bombs(Database *db, const char *sizes, int64_t file_bytes) {
    g_autofree char *sql = g_strdup_printf(
        "SELECT max(abs(size + 0)) > ?1 OR total(abs(size)) > ?1 + ?2 FROM (%s)", sizes);
    refuse_if(db,
              database_number(db, sql,
                              DB_VALUES(db_int(LIMIT_RIVAL_SNAPSHOT_BYTES),
                                        db_int(LIMIT_RIVAL_UNPACKED_RATIO * file_bytes))),
              "the file unpacks to far more than scores do; the limit is %d MB for a chart, and "
              "%d times its size in all",
              (int)(LIMIT_RIVAL_SNAPSHOT_BYTES >> 20), LIMIT_RIVAL_UNPACKED_RATIO);
}

static void refuse_endless_replays(Database *db, int64_t file_bytes) {
    refuse_if(db,
              database_number(db,
                              "SELECT 1 FROM blob WHERE size > ?1 AND id IN (SELECT replay_id FROM"
                              " rival_play UNION ALL SELECT replay_id FROM rival_run)",
                              DB_VALUES(db_int(LIMIT_RIVAL_REPLAY_BYTES))),
              "the file holds a replay of over %d MB, which is the limit",
              (int)(LIMIT_RIVAL_REPLAY_BYTES >> 20));
    refuse_bombs(
        db,
        "SELECT size FROM rival_play JOIN blob ON blob.id IN (replay_id, chart_snapshot_id)"
        " UNION ALL SELECT size FROM rival_run JOIN blob ON blob.id IN (replay_id,"
        " chart_snapshot_id, stage_snapshot_id)",
        file_bytes);
}

static Share *read_share(Database *file, GError **error) {
    int64_t version = database_number(file, "PRAGMA user_version", NULL);
    refuse_if(file, version > SHARE_VERSION, "the file is from a newer version of Beatfall");
    refuse_bombs(file, "SELECT size FROM blob", database_file_size(file));
    integrity_check_share(file);
    g_autoptr(Query) head =
        database_query(file, "SELECT rival.id, name, is_whole FROM rival, share", NULL);
    if (!query_next(head))
        database_fail(file, DATABASE_ERROR_DAMAGED, "the database is damaged");
    if (!database_check(file, error))
        return NULL;
    Share *share =
        share_begin(query_text(head, 1), RIVAL_ORIGIN_BEATFALL, query_int(head, 2) != 0, error);
    if (!share)
        return NULL;
    rival_rows_copy(
        &(RivalCopy){file, share->scores->db, query_int(head, 0), .to_rival = SHARE_RIVAL_ID});
    database_run(share->scores->db, "UPDATE OR REPLACE rival_best SET origin = ?1",
                 DB_VALUES(db_text(share->origin)));
    return share;
}

// An older one is migrated in memory.
static Share *read_scores_db(Database *file, GError **error) {
    refuse_bombs(file, "SELECT size FROM blob", database_file_size(file));
    integrity_check(file);
    g_autoptr(Database) copy = NULL;
    if (!schema_is_current(file) && !database_failed(file)) {
        copy = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
        if (!copy)
            return NULL;
        database_copy(file, copy);
        limit_work(copy, database_file_size(file));
        refuse_bombs(
            copy,
            "SELECT size FROM blob WHERE id IN (SELECT stage_snapshot_id FROM stage_run)"
            " UNION ALL SELECT size / 16 FROM stage_run JOIN blob ON blob.id = stage_snapshot_id",
            database_file_size(file));
        schema_prepare(copy, true);
    }
    Share *share =
        database_check(file, error) ? share_begin(NULL, RIVAL_ORIGIN_BEATFALL, true, error) : NULL;
    if (share)
        add_own_bests(
            &(RivalCopy){copy ? copy : file, share->scores->db, 0, .to_rival = SHARE_RIVAL_ID});
    return share;
}

// By way of an import into an empty scores.db, which knows these programs' quirks.
static Share *read_foreign(Database *file, const char *rules, GError **error) {
    integrity_check_pages(file);
    ScoreFileKind kind = foreign_kind(file);
    refuse_if(file, kind != SCORE_FILE_LR2 && kind != SCORE_FILE_BEATORAJA,
              "this is not a file of shared scores, nor an LR2, beatoraja or Beatfall score "
              "database");
    // beatoraja's logs lie in files of their own, and lack some bests.
    bool is_whole =
        database_number(file, "SELECT 1 FROM sqlite_master WHERE lower(name) = 'score'", NULL);
    g_autoptr(Database) imported = database_open(DATABASE_IN_MEMORY, DATABASE_WRITE, 0, error);
    if (!imported)
        return NULL;
    schema_prepare(imported, true);
    limit_work(imported, 4 * database_file_size(file));
    database_begin(imported);
    foreign_import(imported, file, rules, &(ImportCounts){0});
    if (!database_check(file, error))
        return NULL;
    bool is_lr2 = kind == SCORE_FILE_LR2;
    Share *share = share_begin(NULL, is_lr2 ? "lr2" : "beatoraja", is_whole, error);
    if (share)
        rival_rows_copy_bests(
            &(RivalCopy){imported, share->scores->db, 0, .to_rival = SHARE_RIVAL_ID},
            is_lr2 ? OWN_BESTS("'lr2'") : OWN_BESTS("'beatoraja'"));
    return share;
}

Share *share_read(const char *path, const char *rules, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        error_set(error, ERROR_NOT_FOUND, "no such file");
        return NULL;
    }
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, SCORES_OPEN_WAIT_MS, error);
    if (!file)
        return NULL;
    int64_t bytes = database_file_size(file);
    refuse_if(file, bytes > (int64_t)LIMIT_RIVAL_FILE_BYTES,
              "the file is larger than %d MB, which is the limit",
              (int)(LIMIT_RIVAL_FILE_BYTES >> 20));
    limit_work(file, bytes);
    database_script(file, "BEGIN"); // so that what was checked is what is read
    refuse_code(file);
    refuse_enormous(file);
    g_autoptr(Share) share = schema_is_share(file)  ? read_share(file, error)
                             : schema_is_ours(file) ? read_scores_db(file, error)
                                                    : read_foreign(file, rules, error);
    if (!share)
        return NULL;
    refuse_endless_replays(share->scores->db, bytes);
    return share_commit(share, error) ? g_steal_pointer(&share) : NULL;
}

bool share_count_overstated_bests(Share *share, int64_t *count, GError **error) {
    Database *db = share->scores->db;
    schema_add_rival_scores(db);
    *count = database_number(db,
                             "SELECT count(*) FROM rival_scores WHERE NOT verified"
                             " AND (hash, rules, ln) IN (SELECT sha256, rules, ln FROM rival_play)",
                             NULL);
    database_script(db, "DROP VIEW rival_scores");
    return database_check(db, error);
}
