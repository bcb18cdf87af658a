// How each kind of record lies in its table.
#include "db/scores/internal.h"

#include <inttypes.h>

static const Field PLAY_FIELDS[] = {
    COLUMN(PlayRecord, uid, FIELD_TEXT),
    COLUMN(PlayRecord, played_at, FIELD_TIME),
    COLUMN(PlayRecord, source, FIELD_TEXT),
    REFERENCE(PlayRecord, chart, FIELD_CHART),
    COLUMN(PlayRecord, chart_path, FIELD_TEXT),
    COLUMN(PlayRecord, encoding, FIELD_TEXT),
    COLUMN(PlayRecord, rules, FIELD_TEXT),
    COLUMN(PlayRecord, rules_version, FIELD_COUNT),
    COLUMN(PlayRecord, ln, FIELD_TEXT),
    COLUMN(PlayRecord, gauge_type, FIELD_TEXT),
    COLUMN(PlayRecord, lanes, FIELD_TEXT),
    COLUMN(PlayRecord, lane_order, FIELD_TEXT),
    COLUMN(PlayRecord, options, FIELD_TEXT),
    COLUMN(PlayRecord, seed, FIELD_INT64),
    COLUMN(PlayRecord, random_branches, FIELD_TEXT),
    COLUMN(PlayRecord, assisted, FIELD_FLAG),
    COLUMN(PlayRecord, offset_ms, FIELD_REAL),
    COLUMN(PlayRecord, device, FIELD_TEXT),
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
    COLUMN(PlayRecord, mean_error_ms, FIELD_REAL),
    COLUMN(PlayRecord, gauge, FIELD_REAL),
    COLUMN(PlayRecord, finished, FIELD_FLAG),
    COLUMN(PlayRecord, abandoned, FIELD_FLAG),
    COLUMN(PlayRecord, ended_us, FIELD_INT64),
    REFERENCE(PlayRecord, replay, FIELD_BLOB),
    REFERENCE(PlayRecord, chart_snapshot, FIELD_BLOB),
};

static const Field RUN_FIELDS[] = {
    COLUMN(RunRecord, uid, FIELD_TEXT),
    COLUMN(RunRecord, played_at, FIELD_TIME),
    COLUMN(RunRecord, source, FIELD_TEXT),
    REFERENCE(RunRecord, chart, FIELD_CHART),
    COLUMN(RunRecord, chart_path, FIELD_TEXT),
    COLUMN(RunRecord, encoding, FIELD_TEXT),
    COLUMN(RunRecord, stage, FIELD_TEXT),
    COLUMN(RunRecord, stage_path, FIELD_TEXT),
    COLUMN(RunRecord, difficulty, FIELD_TEXT),
    COLUMN(RunRecord, engine_version, FIELD_COUNT),
    COLUMN(RunRecord, options, FIELD_TEXT),
    COLUMN(RunRecord, seed, FIELD_INT64),
    COLUMN(RunRecord, random_branches, FIELD_TEXT),
    COLUMN(RunRecord, no_fail, FIELD_FLAG),
    COLUMN(RunRecord, device, FIELD_TEXT),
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
    COLUMN(RunRecord, ship, FIELD_TEXT),
    COLUMN(RunRecord, grade, FIELD_TEXT),
    COLUMN(RunRecord, lamp, FIELD_TEXT),
    COLUMN(RunRecord, tour, FIELD_TEXT),
    REFERENCE(RunRecord, replay, FIELD_BLOB),
    REFERENCE(RunRecord, chart_snapshot, FIELD_BLOB),
    REFERENCE(RunRecord, stage_snapshot, FIELD_BLOB),
    COLUMN(RunRecord, stage_hash, FIELD_TEXT),
};

static const Field COURSE_FIELDS[] = {
    COLUMN(CourseRecord, uid, FIELD_TEXT),
    COLUMN(CourseRecord, played_at, FIELD_TIME),
    COLUMN(CourseRecord, source, FIELD_TEXT),
    COLUMN(CourseRecord, course_key, FIELD_TEXT),
    COLUMN(CourseRecord, name, FIELD_TEXT),
    COLUMN(CourseRecord, table_name, FIELD_TEXT),
    COLUMN(CourseRecord, rules, FIELD_TEXT),
    COLUMN(CourseRecord, gauge_type, FIELD_TEXT),
    COLUMN(CourseRecord, lamp, FIELD_TEXT),
    COLUMN(CourseRecord, trophy, FIELD_TEXT),
    COLUMN(CourseRecord, ex_score, FIELD_COUNT),
    COLUMN(CourseRecord, max_ex_score, FIELD_COUNT),
    COLUMN(CourseRecord, bp, FIELD_COUNT),
    COLUMN(CourseRecord, max_combo, FIELD_COUNT),
    COLUMN(CourseRecord, gauge, FIELD_REAL),
    COLUMN(CourseRecord, charts, FIELD_COUNT),
    COLUMN(CourseRecord, charts_cleared, FIELD_COUNT),
};

static const Field IMPORTED_FIELDS[] = {
    COLUMN(ImportedRecord, uid, FIELD_TEXT),
    COLUMN(ImportedRecord, played_at, FIELD_TIME),
    REFERENCE(ImportedRecord, chart, FIELD_CHART),
    COLUMN(ImportedRecord, origin, FIELD_TEXT),
    COLUMN(ImportedRecord, is_log_entry, FIELD_FLAG),
    COLUMN(ImportedRecord, rules, FIELD_TEXT),
    COLUMN(ImportedRecord, ln, FIELD_TEXT),
    COLUMN(ImportedRecord, lamp, FIELD_TEXT),
    COLUMN(ImportedRecord, ex_score, FIELD_COUNT),
    COLUMN(ImportedRecord, max_ex_score, FIELD_COUNT),
    COLUMN(ImportedRecord, bp, FIELD_COUNT),
    COLUMN(ImportedRecord, max_combo, FIELD_COUNT),
    COLUMN(ImportedRecord, play_count, FIELD_COUNT),
};

bool play_record_is_untouched(const PlayRecord *play) {
    return play->ex_score == 0 && play->pgreat == 0 && play->great == 0 && play->good == 0 &&
           play->bad == 0;
}

bool play_record_is_misread(const PlayRecord *play) {
    static const char *const MODES[] = {"24k", "48k", "unsupported", NULL};
    return play->rules_version == 1 && g_strcmp0(play->source, SCORE_SOURCE_BEATORAJA) != 0 &&
           play->chart.mode && g_strv_contains(MODES, play->chart.mode);
}

void play_record_free(PlayRecord *play) {
    record_free(&PLAY_TABLE, play);
}

const RecordTable PLAY_TABLE = {
    .name = "play",
    .record_size = sizeof(PlayRecord),
    .fields = PLAY_FIELDS,
    .field_count = G_N_ELEMENTS(PLAY_FIELDS),
    .free = (GDestroyNotify)play_record_free,
    .after_insert = bests_add_play,
};

void run_record_free(RunRecord *run) {
    record_free(&RUN_TABLE, run);
}

// NULL where it is lost, which is no reason to fail the transaction that this is part of.
static GBytes *snapshot_if_readable(Database *db, int64_t blob_id) {
    if (!blob_id || database_failed(db))
        return NULL;
    GBytes *snapshot = blobs_load(db, blob_id);
    g_autoptr(GError) error = NULL;
    if (!database_check(db, &error) && error->code != DATABASE_ERROR_DAMAGED)
        database_fail(db, (DatabaseError)error->code, "%s", error->message);
    return snapshot;
}

static void stage_hash_fill(Database *db, int64_t run_id) {
    g_autoptr(Query) query =
        database_query(db,
                       "SELECT stage_snapshot_id, difficulty, seed, random_branches, engine_version"
                       " FROM stage_run WHERE id = ?1 AND stage_hash IS NULL",
                       DB_VALUES(db_int(run_id)));
    g_autoptr(GBytes) snapshot =
        query_next(query) ? snapshot_if_readable(db, query_int(query, 0)) : NULL;
    if (!snapshot)
        return;
    g_autofree char *hash =
        run_record_stage_hash(&(RunRecord){.stage_snapshot = snapshot,
                                           .difficulty = query_text(query, 1),
                                           .seed = (uint64_t)query_int(query, 2),
                                           .random_branches = query_text(query, 3),
                                           .engine_version = (int)query_int(query, 4)});
    database_run(db, "UPDATE stage_run SET stage_hash = ?2 WHERE id = ?1",
                 DB_VALUES(db_int(run_id), db_text(hash)));
}

const RecordTable RUN_TABLE = {
    .name = "stage_run",
    .record_size = sizeof(RunRecord),
    .fields = RUN_FIELDS,
    .field_count = G_N_ELEMENTS(RUN_FIELDS),
    .free = (GDestroyNotify)run_record_free,
    .after_insert = stage_hash_fill,
};

void course_record_free(CourseRecord *course) {
    record_free(&COURSE_TABLE, course);
}

const RecordTable COURSE_TABLE = {
    .name = "course_result",
    .record_size = sizeof(CourseRecord),
    .fields = COURSE_FIELDS,
    .field_count = G_N_ELEMENTS(COURSE_FIELDS),
    .free = (GDestroyNotify)course_record_free,
};

void imported_record_free(ImportedRecord *imported) {
    record_free(&IMPORTED_TABLE, imported);
}

const RecordTable IMPORTED_TABLE = {
    .name = "imported_score",
    .record_size = sizeof(ImportedRecord),
    .fields = IMPORTED_FIELDS,
    .field_count = G_N_ELEMENTS(IMPORTED_FIELDS),
    .free = (GDestroyNotify)imported_record_free,
    .after_insert = bests_add_imported,
};

static const Field PASS_FIELDS[] = {
    COLUMN(PassRecord, uid, FIELD_TEXT),
    COLUMN(PassRecord, played_at, FIELD_TIME),
    COLUMN(PassRecord, source, FIELD_TEXT),
    REFERENCE(PassRecord, chart, FIELD_CHART),
    COLUMN(PassRecord, from_measure, FIELD_COUNT),
    COLUMN(PassRecord, to_measure, FIELD_COUNT),
    COLUMN(PassRecord, speed_percent, FIELD_COUNT),
    COLUMN(PassRecord, stage, FIELD_TEXT),
    COLUMN(PassRecord, options, FIELD_TEXT),
    COLUMN(PassRecord, gauge_type, FIELD_TEXT),
    COLUMN(PassRecord, lanes, FIELD_TEXT),
    COLUMN(PassRecord, lane_order, FIELD_TEXT),
    COLUMN(PassRecord, score, FIELD_INT64),
    COLUMN(PassRecord, max_score, FIELD_COUNT),
    COLUMN(PassRecord, misses, FIELD_COUNT),
    COLUMN(PassRecord, mean_error_ms, FIELD_REAL),
    COLUMN(PassRecord, gauge, FIELD_REAL),
    COLUMN(PassRecord, finished, FIELD_FLAG),
};

void pass_record_free(PassRecord *pass) {
    record_free(&PASS_TABLE, pass);
}

const RecordTable PASS_TABLE = {
    .name = "practice_pass",
    .record_size = sizeof(PassRecord),
    .fields = PASS_FIELDS,
    .field_count = G_N_ELEMENTS(PASS_FIELDS),
    .free = (GDestroyNotify)pass_record_free,
    .since_version = 3,
};

static const Field TOUR_FIELDS[] = {
    COLUMN(TourRecord, uid, FIELD_TEXT),
    COLUMN(TourRecord, played_at, FIELD_TIME),
    COLUMN(TourRecord, source, FIELD_TEXT),
    COLUMN(TourRecord, course_key, FIELD_TEXT),
    COLUMN(TourRecord, name, FIELD_TEXT),
    COLUMN(TourRecord, day, FIELD_TEXT),
    COLUMN(TourRecord, difficulty, FIELD_TEXT),
    COLUMN(TourRecord, ship, FIELD_TEXT),
    COLUMN(TourRecord, lamp, FIELD_TEXT),
    COLUMN(TourRecord, grade, FIELD_TEXT),
    COLUMN(TourRecord, score, FIELD_INT64),
    COLUMN(TourRecord, hits, FIELD_COUNT),
    COLUMN(TourRecord, health, FIELD_COUNT),
    COLUMN(TourRecord, stages, FIELD_COUNT),
    COLUMN(TourRecord, stages_cleared, FIELD_COUNT),
};

void tour_record_free(TourRecord *tour) {
    record_free(&TOUR_TABLE, tour);
}

const RecordTable TOUR_TABLE = {
    .name = "tour_result",
    .record_size = sizeof(TourRecord),
    .fields = TOUR_FIELDS,
    .field_count = G_N_ELEMENTS(TOUR_FIELDS),
    .free = (GDestroyNotify)tour_record_free,
    .since_version = 3,
};

const RecordTable *const RECORD_TABLES[] = {
    &PLAY_TABLE, &RUN_TABLE, &COURSE_TABLE, &IMPORTED_TABLE, &PASS_TABLE, &TOUR_TABLE, NULL};

// Tells stages apart by what was flown. Stored runs keep their hash, so what goes into it is fixed
// for ever.

// A stage's resolved text has no comments and one layout. Its title, the way to its chart and the
// line ends inside its BulletML are left, and change nothing in the flight.
static GString *flown_text(GBytes *snapshot) {
    GString *text =
        g_string_new_len(g_bytes_get_data(snapshot, NULL), (gssize)g_bytes_get_size(snapshot));
    g_autoptr(GRegex) idle =
        g_regex_new("\\r| (?:title|chart|chartSha256) = \"(?:[^\"\\\\\\n]++|\\\\.)*+\" ?",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autofree char *flown = g_regex_replace_literal(idle, text->str, -1, 0, "", 0, NULL);
    return flown ? g_string_assign(text, flown) : text;
}

char *run_record_stage_hash(const RunRecord *run) {
    // The first branch of every #RANDOM is the usual chart, which is known without reading it.
    g_auto(GStrv) values = g_strsplit(run->random_branches ? run->random_branches : "", ",", -1);
    const char *branches = "";
    for (char **value = values; *value; value++)
        if (!g_str_equal(*value, "1"))
            branches = run->random_branches;

    g_autoptr(GString) text = flown_text(run->stage_snapshot);
    g_string_append_printf(text, "\n%s %" PRIu64 " %s", run->difficulty, run->seed, branches);
    if (run->engine_version > 1)
        g_string_append_printf(text, " engine %d", run->engine_version);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

void stage_hashes_fill(Database *db) {
    g_autoptr(Query) runs = database_query(db, "SELECT id FROM stage_run ORDER BY id", NULL);
    while (query_next(runs))
        stage_hash_fill(db, query_int(runs, 0));
}
