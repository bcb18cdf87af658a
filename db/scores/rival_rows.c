#include "db/scores/rival_rows.h"

#include "base/hash.h"
#include "db/scores/internal.h"

#include <inttypes.h>

#define HIGHEST_COUNT 100000000

enum { LONGEST_TEXT = 4096 };

static bool is_hash(const char *text, size_t size_with_nul) {
    return text && strlen(text) + 1 == size_with_nul && !text[strspn(text, "0123456789abcdef")];
}

static void pass_on_failure(const RivalCopy *copy) {
    g_autoptr(GError) error = NULL;
    if (!database_check(copy->from, &error))
        database_fail(copy->to, (DatabaseError)error->code, "%s", error->message);
}

// ---- Bests ----

static bool is_one_of(const char *text, const char *const *names) {
    return text && g_strv_contains(names, text);
}

static DbValue count_value(int count) {
    return count >= 0 && count <= HIGHEST_COUNT ? db_int(count) : db_null();
}

// clang-format off
#define KEEP_THE_BETTER                                                                            \
    " ON CONFLICT DO UPDATE SET " BETTER("max", "md5") ", " BETTER("max", "lamp_rank") ", "        \
    BETTER("max", "ex_score") ", " BETTER("max", "max_ex_score") ", " BETTER("min", "bp") ", "     \
    BETTER("max", "max_combo")
// clang-format on

void rival_rows_add_best(Database *db, int64_t rival_id, const char *origin,
                         const RivalBest *best) {
    static const char *const RULES[] = {"lr2", "beatoraja", NULL};
    static const char *const LN_MODES[] = {"ln", "cn", "hcn", NULL};
    static const char *const ORIGINS[] = {RIVAL_ORIGIN_BEATFALL, RIVAL_ORIGIN_TACHI, "lr2",
                                          "beatoraja", NULL};
    const char *md5 = is_hash(best->md5, MD5_HEX_SIZE) ? best->md5 : NULL;
    const char *hash = is_hash(best->sha256, SHA256_HEX_SIZE) ? best->sha256 : md5;
    if (!hash || !is_one_of(best->rules, RULES) || !is_one_of(best->ln, LN_MODES) ||
        !is_one_of(origin, ORIGINS) || (!best->lamp && best->ex_score <= 0))
        return;
    database_run(
        db,
        "INSERT INTO rival_best VALUES (?1, ?2, ?3, ?4, ?5, ?6,"
        " ifnull((SELECT rank FROM lamp WHERE name = ?7), 0), ?8, ?9, ?10, ?11)" KEEP_THE_BETTER,
        DB_VALUES(db_text(hash), db_int(rival_id), db_text(best->rules), db_text(best->ln),
                  db_text(origin), db_text(md5), db_text(best->lamp), count_value(best->ex_score),
                  count_value(best->max_ex_score), count_value(best->bp),
                  count_value(best->max_combo)));
}

void rival_rows_join_hashes(Database *db, const char *sha256, const char *md5) {
    const DbValue *hashes = DB_VALUES(db_text(sha256), db_text(md5));
    database_run(
        db,
        "INSERT INTO rival_best SELECT ?1, rival_id, rules, ln, origin, md5, lamp_rank,"
        " ex_score, max_ex_score, bp, max_combo FROM rival_best WHERE hash = ?2" KEEP_THE_BETTER,
        hashes);
    database_run(db, "DELETE FROM rival_best WHERE hash = ?2", hashes);
    database_run(db, "UPDATE rival_best SET md5 = ?2 WHERE hash = ?1", hashes);
}

static int count_in(const Query *row, int column) {
    DbValue value = query_value(row, column);
    bool is_sane = value.type == DB_INT && value.integer >= 0 && value.integer <= HIGHEST_COUNT;
    return is_sane ? (int)value.integer : SCORE_NONE;
}

void rival_rows_copy_bests(const RivalCopy *copy, const char *source) {
    g_autofree char *sql = g_strdup_printf("SELECT origin, hash, md5, rules, ln, lamp_rank,"
                                           " ex_score, max_ex_score, bp, max_combo FROM (%s)",
                                           source);
    g_autoptr(Query) row = database_query(copy->from, sql, DB_VALUES(db_int(copy->from_rival)));
    while (!database_failed(copy->to) && query_next(row))
        rival_rows_add_best(copy->to, copy->to_rival, query_text(row, 0),
                            &(RivalBest){query_text(row, 1), query_text(row, 2), query_text(row, 3),
                                         query_text(row, 4), lamp_name_of_rank(query_int(row, 5)),
                                         count_in(row, 6), count_in(row, 7), count_in(row, 8),
                                         count_in(row, 9)});
    pass_on_failure(copy);
}

// ---- Replays ----

#define HEAD(Record)                                                                         \
    COLUMN(Record, uid, FIELD_TEXT), {"sha256", FIELD_TEXT, offsetof(Record, chart.sha256)}, \
        {"md5", FIELD_TEXT, offsetof(Record, chart.md5)}, COLUMN(Record, played_at, FIELD_TIME)

enum { UID_FIELD, SHA256_FIELD };

static const Field PLAY_FIELDS[] = {
    HEAD(PlayRecord),
    COLUMN(PlayRecord, rules, FIELD_TEXT),
    COLUMN(PlayRecord, ln, FIELD_TEXT),
    COLUMN(PlayRecord, options, FIELD_TEXT),
    COLUMN(PlayRecord, assisted, FIELD_FLAG),
    COLUMN(PlayRecord, lamp, FIELD_TEXT),
    COLUMN(PlayRecord, ex_score, FIELD_COUNT),
    COLUMN(PlayRecord, max_ex_score, FIELD_COUNT),
    COLUMN(PlayRecord, pgreat, FIELD_COUNT),
    COLUMN(PlayRecord, great, FIELD_COUNT),
    COLUMN(PlayRecord, good, FIELD_COUNT),
    COLUMN(PlayRecord, bad, FIELD_COUNT),
    COLUMN(PlayRecord, poor, FIELD_COUNT),
    COLUMN(PlayRecord, empty_poor, FIELD_COUNT),
    COLUMN(PlayRecord, bp, FIELD_COUNT),
    COLUMN(PlayRecord, max_combo, FIELD_COUNT),
    COLUMN(PlayRecord, fast, FIELD_COUNT),
    COLUMN(PlayRecord, slow, FIELD_COUNT),
    COLUMN(PlayRecord, abandoned, FIELD_FLAG),
    COLUMN(PlayRecord, ended_us, FIELD_INT64),
    REFERENCE(PlayRecord, replay, FIELD_BLOB),
    REFERENCE(PlayRecord, chart_snapshot, FIELD_BLOB),
};

static const Field RUN_FIELDS[] = {
    HEAD(RunRecord),
    COLUMN(RunRecord, stage, FIELD_TEXT),
    COLUMN(RunRecord, stage_hash, FIELD_TEXT),
    COLUMN(RunRecord, difficulty, FIELD_TEXT),
    COLUMN(RunRecord, engine_version, FIELD_COUNT),
    COLUMN(RunRecord, options, FIELD_TEXT),
    COLUMN(RunRecord, seed, FIELD_INT64),
    COLUMN(RunRecord, random_branches, FIELD_TEXT),
    COLUMN(RunRecord, no_fail, FIELD_FLAG),
    COLUMN(RunRecord, ship, FIELD_TEXT),
    COLUMN(RunRecord, grade, FIELD_TEXT),
    COLUMN(RunRecord, lamp, FIELD_TEXT),
    COLUMN(RunRecord, score, FIELD_INT64),
    COLUMN(RunRecord, hits, FIELD_COUNT),
    COLUMN(RunRecord, grazes, FIELD_COUNT),
    COLUMN(RunRecord, kills, FIELD_COUNT),
    COLUMN(RunRecord, bombs, FIELD_COUNT),
    COLUMN(RunRecord, bullets_fired, FIELD_INT64),
    COLUMN(RunRecord, cleared, FIELD_FLAG),
    COLUMN(RunRecord, abandoned, FIELD_FLAG),
    COLUMN(RunRecord, ended_us, FIELD_INT64),
    COLUMN(RunRecord, state_hash, FIELD_TEXT),
    REFERENCE(RunRecord, replay, FIELD_BLOB),
    REFERENCE(RunRecord, chart_snapshot, FIELD_BLOB),
    REFERENCE(RunRecord, stage_snapshot, FIELD_BLOB),
};

const RecordTable RIVAL_PLAY_TABLE = {
    .name = "rival_play",
    .record_size = sizeof(PlayRecord),
    .fields = PLAY_FIELDS,
    .field_count = G_N_ELEMENTS(PLAY_FIELDS),
    .free = (GDestroyNotify)play_record_free,
};

const RecordTable RIVAL_RUN_TABLE = {
    .name = "rival_run",
    .record_size = sizeof(RunRecord),
    .fields = RUN_FIELDS,
    .field_count = G_N_ELEMENTS(RUN_FIELDS),
    .free = (GDestroyNotify)run_record_free,
};

static SnapshotFilter *filter_of(const RivalCopy *copy, const Field *field) {
    if (!copy->filters || g_str_equal(field->column, "replay_id"))
        return NULL;
    return g_str_equal(field->column, "chart_snapshot_id") ? copy->filters->chart
                                                           : copy->filters->stage;
}

// 0 if it is lost.
static int64_t copy_blob(const RivalCopy *copy, const Field *field, int64_t id) {
    SnapshotFilter *filter = filter_of(copy, field);
    if (!filter || !id)
        return blobs_copy(copy->from, id, copy->to);
    g_autoptr(GBytes) stored = blobs_load(copy->from, id);
    g_autoptr(GBytes) filtered = stored ? filter(stored) : NULL;
    return filtered ? blobs_intern(copy->to, filtered) : 0;
}

// Fills `values` but for the uid, and returns one that goes by them: so the same replay is kept
// once. NULL if the row is of no use.
static char *read_replay(const RivalCopy *copy, const RecordTable *table, const Query *row,
                         DbValue *values) {
    g_autoptr(GString) content = g_string_new(NULL);
    for (int i = SHA256_FIELD; i < (int)table->field_count; i++) {
        const Field *field = &table->fields[i];
        bool is_text = field->type == FIELD_TEXT || field->type == FIELD_TIME;
        values[i] = is_text || query_is_null(row, i) ? db_text(query_text(row, i))
                                                     : db_int(query_int(row, i));
        const char *text = values[i].type == DB_TEXT ? values[i].text : NULL;
        if ((text && strlen(text) > LONGEST_TEXT) ||
            (i == SHA256_FIELD && !is_hash(text, SHA256_HEX_SIZE)))
            return NULL;
        if (field->type == FIELD_BLOB) {
            values[i] = db_int(copy_blob(copy, field, query_int(row, i)));
            if (!values[i].integer)
                return NULL;
        }
        g_string_append_printf(content, "%s %" PRId64 "\n", text ? text : "",
                               values[i].type == DB_INT ? values[i].integer : 0);
    }
    char digest[SHA256_HEX_SIZE];
    hash_sha256(content->str, content->len, digest);
    return g_strdup_printf("%" PRId64 "-%.32s", copy->to_rival, digest);
}

void rival_rows_copy_replays(const RivalCopy *copy, const RecordTable *table, const char *source) {
    int count = (int)table->field_count;
    g_autoptr(GString) columns = g_string_new(NULL);
    g_autoptr(GString) marks = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(columns, "%s, ", table->fields[i].column);
        g_string_append(marks, "?, ");
    }
    g_autofree char *select = g_strdup_printf("SELECT %s%s FROM (%s)", columns->str,
                                              copy->keeps_verdicts ? "verdict" : "0", source);
    g_autofree char *insert =
        g_strdup_printf("INSERT OR IGNORE INTO %s (%sverdict, rival_id) VALUES (%s?, ?)",
                        table->name, columns->str, marks->str);
    g_autofree DbValue *values = g_new0(DbValue, count + 3);
    g_autoptr(Query) row = database_query(copy->from, select, DB_VALUES(db_int(copy->from_rival)));
    while (!database_failed(copy->to) && query_next(row)) {
        g_autofree char *uid = read_replay(copy, table, row, values);
        values[UID_FIELD] = db_text(uid);
        values[count] = db_int(query_int(row, count));
        values[count + 1] = db_int(copy->to_rival);
        if (uid)
            database_run(copy->to, insert, values);
    }
    pass_on_failure(copy);
}

#define IS_COUNT(column)                                                \
    "(" column " IS NULL OR typeof(" column ") = 'integer' AND " column \
    " BETWEEN 0 AND " G_STRINGIFY(HIGHEST_COUNT) ")"

void rival_rows_copy(const RivalCopy *copy) {
    // We write no other counts. Taken as unknown, an edited one would leave its best verified.
    // clang-format off
    rival_rows_copy_bests(copy, "SELECT * FROM rival_best WHERE rival_id = ?1"
        " AND " IS_COUNT("ex_score") " AND " IS_COUNT("max_ex_score")
        " AND " IS_COUNT("bp") " AND " IS_COUNT("max_combo")
        " AND (lamp_rank = 0 OR lamp_rank IN (SELECT rank FROM lamp))");
    // clang-format on
    rival_rows_copy_replays(copy, &RIVAL_PLAY_TABLE,
                            "SELECT * FROM rival_play WHERE rival_id = ?1");
    rival_rows_copy_replays(copy, &RIVAL_RUN_TABLE, "SELECT * FROM rival_run WHERE rival_id = ?1");
}
