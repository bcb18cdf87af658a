// The layout of scores.db. A released step never changes: a new layout is a new step.
#include "db/scores/corrections.h"
#include "db/scores/internal.h"

enum {
    APPLICATION_ID = 0x42454154,       // "BEAT"
    SHARE_APPLICATION_ID = 0x42465348, // "BFSH"
};

// A step is a list of scripts, because C promises only short string literals.
static const char *const VERSION_1[] = {
    "CREATE TABLE lamp (\n"
    "  name TEXT PRIMARY KEY,\n"
    "  rank INTEGER NOT NULL UNIQUE -- higher is better\n"
    ") WITHOUT ROWID;"
    "INSERT INTO lamp VALUES ('failed', 1), ('assist', 2), ('easy', 3), ('normal', 4),"
    "  ('hard', 5), ('exhard', 6), ('full_combo', 7), ('perfect', 8), ('max', 9);",

    "CREATE TABLE chart ( -- an import knows one hash; the other comes with the chart\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  sha256 TEXT UNIQUE,\n"
    "  md5 TEXT,\n"
    "  title TEXT, artist TEXT, mode TEXT, level INTEGER,\n"
    "  CHECK (sha256 IS NOT NULL OR md5 IS NOT NULL)\n"
    ");"
    "CREATE INDEX chart_by_md5 ON chart (md5);",

    "CREATE TABLE blob ( -- replays, resolved charts and stages\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  sha256 TEXT NOT NULL UNIQUE,\n"
    "  size INTEGER NOT NULL,\n"
    "  data BLOB NOT NULL -- zlib's format, if shorter than size\n"
    ");",

    "CREATE TABLE play (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE, -- the same in every database that holds this play\n"
    "  played_at TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  chart_id INTEGER NOT NULL REFERENCES chart, chart_path TEXT, encoding TEXT,\n"
    "  rules TEXT NOT NULL, rules_version INTEGER, ln TEXT NOT NULL, gauge_type TEXT,\n"
    "  lanes TEXT, lane_order TEXT, options TEXT, seed INTEGER, random_branches TEXT,\n"
    "  assisted INTEGER NOT NULL, offset_ms REAL, device TEXT,\n"
    "  lamp TEXT REFERENCES lamp, ex_score INTEGER NOT NULL, max_ex_score INTEGER NOT NULL,\n"
    "  pgreat INTEGER, great INTEGER, good INTEGER, bad INTEGER, poor INTEGER,\n"
    "  empty_poor INTEGER, bp INTEGER, max_combo INTEGER, fast INTEGER, slow INTEGER,\n"
    "  mean_error_ms REAL, gauge REAL,\n"
    "  finished INTEGER NOT NULL, abandoned INTEGER NOT NULL, ended_us INTEGER,\n"
    "  replay_id INTEGER REFERENCES blob, chart_snapshot_id INTEGER REFERENCES blob\n"
    ");"
    "CREATE INDEX play_by_time ON play (played_at);"
    "CREATE INDEX play_by_chart ON play (chart_id, played_at);",

    "CREATE TABLE stage_run (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE,\n"
    "  played_at TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  chart_id INTEGER NOT NULL REFERENCES chart, chart_path TEXT, encoding TEXT,\n"
    "  stage TEXT NOT NULL, stage_path TEXT, difficulty TEXT NOT NULL, engine_version INTEGER,\n"
    "  options TEXT, seed INTEGER, random_branches TEXT, no_fail INTEGER NOT NULL, device TEXT,\n"
    "  score INTEGER NOT NULL, hits INTEGER, grazes INTEGER, kills INTEGER, bombs INTEGER,\n"
    "  bullets_fired INTEGER, cleared INTEGER NOT NULL, abandoned INTEGER NOT NULL,\n"
    "  ended_us INTEGER, state_hash TEXT,\n"
    "  replay_id INTEGER REFERENCES blob, chart_snapshot_id INTEGER REFERENCES blob,\n"
    "  stage_snapshot_id INTEGER REFERENCES blob\n"
    ");"
    "CREATE INDEX stage_run_by_time ON stage_run (played_at);"
    "CREATE INDEX stage_run_by_chart ON stage_run (chart_id, played_at);",

    "CREATE TABLE course_result (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE,\n"
    "  played_at TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  course_key TEXT NOT NULL, name TEXT, table_name TEXT, rules TEXT, gauge_type TEXT,\n"
    "  lamp TEXT NOT NULL REFERENCES lamp, trophy TEXT, ex_score INTEGER, max_ex_score INTEGER,\n"
    "  bp INTEGER, max_combo INTEGER, gauge REAL, charts INTEGER, charts_cleared INTEGER\n"
    ");"
    "CREATE INDEX course_result_by_course ON course_result (course_key);",

    "CREATE TABLE imported_score ( -- another program's bests, or a dated entry of its log\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE,\n"
    "  played_at TEXT,\n"
    "  chart_id INTEGER NOT NULL REFERENCES chart,\n"
    "  origin TEXT NOT NULL, is_log_entry INTEGER NOT NULL,\n"
    "  rules TEXT NOT NULL, ln TEXT NOT NULL, lamp TEXT REFERENCES lamp,\n"
    "  ex_score INTEGER, max_ex_score INTEGER, bp INTEGER, max_combo INTEGER, play_count INTEGER\n"
    ");"
    "CREATE INDEX imported_score_by_chart ON imported_score (chart_id);",

    "CREATE TABLE best ( -- follows from play and imported_score\n"
    "  chart_id INTEGER NOT NULL REFERENCES chart, rules TEXT NOT NULL, ln TEXT NOT NULL,\n"
    "  lamp_rank INTEGER NOT NULL, lamp_origin TEXT NOT NULL,\n"
    "  ex_score INTEGER, max_ex_score INTEGER, bp INTEGER, max_combo INTEGER,\n"
    "  plays INTEGER NOT NULL, last_played_at TEXT,\n"
    "  replay_play_id INTEGER NOT NULL, replay_ex_score INTEGER NOT NULL,\n"
    "  PRIMARY KEY (chart_id, rules, ln)\n"
    ") WITHOUT ROWID;",

    "CREATE VIEW play_history AS\n"
    "SELECT play.id AS id, played_at, title, artist, sha256, md5, mode, level, rules, ln,\n"
    "  gauge_type, lanes, assisted, offset_ms, device, lamp, ex_score, max_ex_score,\n"
    "  pgreat, great, good, bad, poor, empty_poor, bp, max_combo, fast, slow, mean_error_ms,\n"
    "  finished, source, abandoned, gauge, lane_order, seed\n"
    "FROM play JOIN chart ON chart.id = chart_id;",

    "CREATE VIEW best_scores AS\n"
    "SELECT title, artist, sha256, md5, rules, ln, lamp.name AS lamp, ex_score, bp, max_combo,\n"
    "  plays, last_played_at, max_ex_score, mode, level, lamp_rank, lamp_origin\n"
    "FROM best JOIN chart ON chart.id = chart_id LEFT JOIN lamp ON lamp.rank = lamp_rank;",

    "CREATE VIEW stage_history AS\n"
    "SELECT stage_run.id AS id, played_at, title, sha256, stage, difficulty, score, hits, grazes,\n"
    "  cleared, source, kills, bombs, no_fail, abandoned, artist, md5, mode\n"
    "FROM stage_run JOIN chart ON chart.id = chart_id;",

    "CREATE VIEW course_history AS\n"
    "SELECT id, played_at, name, table_name, rules, gauge_type, lamp, trophy, ex_score,\n"
    "  max_ex_score, bp, max_combo, gauge, charts, charts_cleared, source\n"
    "FROM course_result;",
    NULL,
};

static const char *const VERSION_2[] = {
    "ALTER TABLE chart ADD COLUMN subtitle TEXT;"
    "ALTER TABLE chart ADD COLUMN fixed_ln TEXT;"
    "ALTER TABLE stage_run ADD COLUMN stage_hash TEXT;",

    "CREATE TABLE forgotten ( -- records that a restore must not bring back\n"
    "  uid TEXT PRIMARY KEY,\n"
    "  singly INTEGER NOT NULL DEFAULT 0 -- picked out, and not gone with a whole import\n"
    ") WITHOUT ROWID;",

    "CREATE TABLE import ( -- one player's scores, from one place\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  path TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, imported_at TEXT NOT NULL\n"
    ");"
    "CREATE TABLE import_record (\n"
    "  uid TEXT NOT NULL, import_id INTEGER NOT NULL REFERENCES import,\n"
    "  PRIMARY KEY (uid, import_id)\n"
    ") WITHOUT ROWID;",

    "DROP VIEW play_history;"
    "CREATE VIEW play_history AS\n"
    "SELECT play.id AS id, played_at, title, artist, sha256, md5, mode, level, rules, ln,\n"
    "  gauge_type, lanes, assisted, offset_ms, device, lamp, ex_score, max_ex_score,\n"
    "  pgreat, great, good, bad, poor, empty_poor, bp, max_combo, fast, slow, mean_error_ms,\n"
    "  finished, source, abandoned, gauge, lane_order, seed, subtitle,\n"
    "  ex_score = 0 AND pgreat + great + good + bad IS 0 AS untouched\n"
    "FROM play JOIN chart ON chart.id = chart_id;",

    "DROP VIEW best_scores;"
    "CREATE VIEW best_scores AS\n"
    "SELECT title, artist, sha256, md5, rules, ln, lamp.name AS lamp, ex_score, bp, max_combo,\n"
    "  plays, last_played_at, max_ex_score, mode, level, lamp_rank, lamp_origin, subtitle\n"
    "FROM best JOIN chart ON chart.id = chart_id LEFT JOIN lamp ON lamp.rank = lamp_rank;",

    "DROP VIEW stage_history;"
    "CREATE VIEW stage_history AS\n"
    "SELECT stage_run.id AS id, played_at, title, sha256, stage, difficulty, score, hits, grazes,\n"
    "  cleared, source, kills, bombs, no_fail, abandoned, artist, md5, mode, stage_hash, seed,\n"
    "  subtitle\n"
    "FROM stage_run JOIN chart ON chart.id = chart_id;",
    NULL,
};

// Other players' scores name their charts by hash and never enter `chart`, so that nothing they say
// can join or rename the player's own. A share file has these same tables.
static const char RIVAL_TABLES[] =
    "CREATE TABLE rival (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  name TEXT NOT NULL UNIQUE COLLATE NOCASE,\n"
    "  address TEXT, -- where a server keeps their scores\n"
    "  changed_us INTEGER NOT NULL,\n"
    "  is_removed INTEGER NOT NULL -- the row stays, so that a restore does not bring them back\n"
    ");"
    "CREATE TABLE rival_best ( -- what they claim\n"
    "  hash TEXT NOT NULL, -- the chart's SHA-256 or, until that is known, its MD5\n"
    "  rival_id INTEGER NOT NULL REFERENCES rival,\n"
    "  rules TEXT NOT NULL, ln TEXT NOT NULL, origin TEXT NOT NULL, md5 TEXT,\n"
    "  lamp_rank INTEGER NOT NULL,\n"
    "  ex_score INTEGER, max_ex_score INTEGER, bp INTEGER, max_combo INTEGER,\n"
    "  PRIMARY KEY (hash, rival_id, rules, ln, origin)\n"
    ") WITHOUT ROWID;"
    "CREATE TABLE rival_play (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  rival_id INTEGER NOT NULL REFERENCES rival, verdict INTEGER NOT NULL,\n"
    "  uid TEXT NOT NULL UNIQUE, played_at TEXT, sha256 TEXT NOT NULL, md5 TEXT,\n"
    "  rules TEXT NOT NULL, ln TEXT NOT NULL, options TEXT NOT NULL, assisted INTEGER NOT NULL,\n"
    "  lamp TEXT, ex_score INTEGER, max_ex_score INTEGER,\n"
    "  pgreat INTEGER, great INTEGER, good INTEGER, bad INTEGER, poor INTEGER,\n"
    "  empty_poor INTEGER, bp INTEGER, max_combo INTEGER, fast INTEGER, slow INTEGER,\n"
    "  abandoned INTEGER NOT NULL, ended_us INTEGER,\n"
    "  replay_id INTEGER REFERENCES blob, chart_snapshot_id INTEGER REFERENCES blob\n"
    ");"
    "CREATE INDEX rival_play_by_chart ON rival_play (sha256, rival_id);"
    "CREATE TABLE rival_run (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  rival_id INTEGER NOT NULL REFERENCES rival, verdict INTEGER NOT NULL,\n"
    "  uid TEXT NOT NULL UNIQUE, played_at TEXT, sha256 TEXT NOT NULL, md5 TEXT,\n"
    "  stage TEXT NOT NULL, stage_hash TEXT NOT NULL, difficulty TEXT NOT NULL,\n"
    "  engine_version INTEGER, options TEXT, seed INTEGER, random_branches TEXT,\n"
    "  no_fail INTEGER NOT NULL, ship TEXT, grade TEXT, lamp TEXT,\n"
    "  score INTEGER NOT NULL, hits INTEGER, grazes INTEGER, kills INTEGER, bombs INTEGER,\n"
    "  bullets_fired INTEGER, cleared INTEGER NOT NULL, abandoned INTEGER NOT NULL,\n"
    "  ended_us INTEGER, state_hash TEXT,\n"
    "  replay_id INTEGER REFERENCES blob, chart_snapshot_id INTEGER REFERENCES blob,\n"
    "  stage_snapshot_id INTEGER REFERENCES blob\n"
    ");"
    "CREATE INDEX rival_run_by_chart ON rival_run (sha256, rival_id);";

// A best is verified if each of its parts is what a verified replay gave.
static const char RIVAL_SCORES_VIEW[] =
    "CREATE VIEW rival_scores AS\n"
    "SELECT rival.name AS rival, iif(length(hash) = 64, hash, NULL) AS sha256, md5, rules, ln,\n"
    "  lamp.name AS lamp, ex_score, bp,\n"
    "  (SELECT ifnull((lamp.name IS NULL OR max(p.lamp IS lamp.name))\n"
    "     AND (best.ex_score IS NULL OR max(NOT assisted AND p.ex_score IS best.ex_score))\n"
    "     AND (best.bp IS NULL OR max(NOT assisted AND p.bp IS best.bp))\n"
    "     AND (best.max_combo IS NULL OR max(NOT assisted AND p.max_combo IS best.max_combo))\n"
    "     AND max(p.max_ex_score IS best.max_ex_score), 0)\n"
    "   FROM rival_play AS p WHERE p.sha256 = hash AND p.rival_id = best.rival_id\n"
    "    AND p.rules = best.rules AND p.ln = best.ln AND verdict >= 2) AS verified,\n"
    "  max_ex_score, max_combo, lamp_rank, hash\n"
    "FROM (SELECT hash, rival_id, rules, ln, max(md5) AS md5, max(lamp_rank) AS lamp_rank,\n"
    "   max(ex_score) AS ex_score, max(max_ex_score) AS max_ex_score, min(bp) AS bp,\n"
    "   max(max_combo) AS max_combo FROM rival_best GROUP BY hash, rival_id, rules, ln) AS best\n"
    "JOIN rival ON rival.id = rival_id LEFT JOIN lamp ON lamp.rank = lamp_rank;";

static const char *const VERSION_3[] = {
    RIVAL_TABLES,
    RIVAL_SCORES_VIEW,

    "CREATE TABLE practice_pass (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE,\n"
    "  played_at TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  chart_id INTEGER NOT NULL REFERENCES chart,\n"
    "  from_measure INTEGER NOT NULL, to_measure INTEGER NOT NULL,\n"
    "  speed_percent INTEGER NOT NULL,\n"
    "  stage TEXT, options TEXT, gauge_type TEXT, lanes TEXT, lane_order TEXT,\n"
    "  score INTEGER NOT NULL, max_score INTEGER, misses INTEGER NOT NULL,\n"
    "  mean_error_ms REAL, gauge REAL, finished INTEGER NOT NULL\n"
    ");"
    "CREATE INDEX practice_pass_by_chart ON practice_pass (chart_id, played_at);"
    "CREATE VIEW practice_history AS\n"
    "SELECT practice_pass.id AS id, played_at, title, sha256, stage, from_measure, to_measure,\n"
    "  speed_percent, gauge_type, lanes, lane_order, options, score, max_score, misses,\n"
    "  mean_error_ms, gauge, finished\n"
    "FROM practice_pass JOIN chart ON chart.id = chart_id;",

    "ALTER TABLE stage_run ADD COLUMN ship TEXT;"
    "ALTER TABLE stage_run ADD COLUMN grade TEXT;"
    "ALTER TABLE stage_run ADD COLUMN lamp TEXT;"
    "ALTER TABLE stage_run ADD COLUMN tour TEXT;"
    "DROP VIEW stage_history;"
    "CREATE VIEW stage_history AS\n"
    "SELECT stage_run.id AS id, played_at, title, sha256, stage, difficulty, score, hits, grazes,\n"
    "  cleared, source, kills, bombs, no_fail, abandoned, artist, md5, mode, stage_hash, seed,\n"
    "  subtitle, ship, grade, ifnull(stage_run.lamp, iif(cleared, 'normal', 'failed')) AS lamp,\n"
    "  tour, iif(options LIKE 'health=%', CAST(substr(options, 8) AS INTEGER), 100)\n"
    "   AS start_health\n"
    "FROM stage_run JOIN chart ON chart.id = chart_id;",

    "CREATE TABLE tour_result (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  uid TEXT NOT NULL UNIQUE,\n"
    "  played_at TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  course_key TEXT NOT NULL, name TEXT, day TEXT, difficulty TEXT NOT NULL, ship TEXT,\n"
    "  lamp TEXT NOT NULL REFERENCES lamp, grade TEXT, score INTEGER NOT NULL, hits INTEGER,\n"
    "  health INTEGER, stages INTEGER, stages_cleared INTEGER\n"
    ");"
    "CREATE VIEW tour_history AS\n"
    "SELECT id, played_at, name, day, difficulty, ship, lamp, grade, score, hits, health, stages,\n"
    "  stages_cleared, source, course_key, uid AS tour\n"
    "FROM tour_result;"
    "CREATE VIEW tour_bests AS\n"
    "SELECT best.name AS name, day, difficulty, lamp.name AS lamp,\n"
    "  trim(substr('F  E  D  C  B  A  AA AAA', 3 * grade_rank + 1, 3)) AS grade, score, hits,\n"
    "  stages, stages_cleared, attempts, last_played_at, lamp_rank, course_key\n"
    "FROM (SELECT course_key, difficulty, max(tour_result.name) AS name, max(day) AS day,\n"
    "   max(rank) AS lamp_rank, max(" GRADE_RANK ") AS grade_rank,\n"
    "   max(score) AS score, min(iif(stages_cleared = stages, hits, NULL)) AS hits,\n"
    "   max(stages) AS stages, max(stages_cleared) AS stages_cleared, count(*) AS attempts,\n"
    "   max(played_at) AS last_played_at\n"
    "  FROM tour_result JOIN lamp ON lamp.name = lamp GROUP BY course_key, difficulty) AS best\n"
    "JOIN lamp ON lamp.rank = lamp_rank;",

    NULL,
};

static const char *const *const STEPS[] = {VERSION_1, VERSION_2, VERSION_3};

const char *lamp_name_of_rank(int64_t rank) {
    static const char *const NAMES[] = {
        NULL,   "failed", "assist",     "easy",    "normal",
        "hard", "exhard", "full_combo", "perfect", "max",
    };
    return rank > 0 && rank < (int64_t)G_N_ELEMENTS(NAMES) ? NAMES[rank] : NULL;
}

bool schema_is_ours(Database *db) {
    return database_number(db, "PRAGMA application_id", NULL) == APPLICATION_ID;
}

int schema_newest_version(void) {
    return G_N_ELEMENTS(STEPS);
}

bool schema_is_current(Database *db) {
    return database_number(db, "PRAGMA user_version", NULL) == (int64_t)G_N_ELEMENTS(STEPS);
}

// The file's version, 0 for an empty one. Fails on a file that we must not write to.
static int usable_version(Database *db, int newest) {
    // One statement sees one state, even while another process is laying the file out.
    g_autoptr(Query) query =
        database_query(db,
                       "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master) "
                       "FROM pragma_user_version, pragma_application_id",
                       NULL);
    if (!query_next(query))
        return newest;
    int version = (int)query_int(query, 0);
    bool empty = version == 0 && query_int(query, 2) == 0;
    if (version > newest)
        database_fail(db, DATABASE_ERROR_NEWER,
                      "the database is from a newer version of Beatfall (schema %d; this one "
                      "reads up to %d) and was left untouched",
                      version, newest);
    else if (!empty && (version < 1 || query_int(query, 1) != APPLICATION_ID))
        database_fail(db, DATABASE_ERROR_DAMAGED, "the file is not a Beatfall score database");
    return version;
}

static void back_up_before_migration(Database *db, int version) {
    g_autofree char *path = g_strdup_printf("%s.v%d.bak", database_path(db), version);
    g_autoptr(GError) error = NULL;
    // The write lock is ours, and SQLite copies only from a connection that is not writing.
    g_autoptr(Database) reader =
        database_open(database_path(db), DATABASE_READ, SCORES_OPEN_WAIT_MS, &error);
    g_autoptr(Database) copy = reader ? database_open(path, DATABASE_WRITE, 0, &error) : NULL;
    if (copy) {
        database_copy(reader, copy);
        database_check(reader, &error);
    }
    if (error)
        database_fail(db, (DatabaseError)error->code,
                      "not migrated, because no backup could be made: %s", error->message);
}

// What follows from the records is worked out again by today's code, once the layout is today's.
static void derive_again(Database *db) {
    stage_hashes_fill(db);
    corrections_apply(db);
    bests_rebuild_all(db);
}

void schema_migrate(Database *db, const char *const *const *steps, int count, bool disposable) {
    if (usable_version(db, count) == count)
        return;

    database_begin(db);
    int version = usable_version(db, count); // another process may have been quicker
    if (version > 0 && version < count && !disposable && !database_failed(db))
        back_up_before_migration(db, version);
    for (int step = version; step < count && !database_failed(db); step++)
        for (const char *const *script = steps[step]; *script; script++)
            database_script(db, *script);
    if (version > 0 && version < count && steps == STEPS && count == schema_newest_version())
        derive_again(db);
    g_autofree char *stamp = g_strdup_printf(
        "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", APPLICATION_ID, count);
    database_script(db, stamp); // after a failure the caller closes, which rolls back
}

void schema_lay_out(Database *db, int version) {
    schema_migrate(db, STEPS, version, true);
}

// The first and the third script of the first step make `lamp` and `blob`.
void schema_lay_out_share(Database *db) {
    g_autofree char *script = g_strdup_printf(
        "PRAGMA page_size = 1024; %s%s%s CREATE TABLE share (is_whole INTEGER NOT NULL);"
        "PRAGMA application_id = %d; PRAGMA user_version = %d",
        VERSION_1[0], VERSION_1[2], RIVAL_TABLES, SHARE_APPLICATION_ID, SHARE_VERSION);
    database_script(db, script);
}

void schema_add_rival_scores(Database *db) {
    database_script(db, RIVAL_SCORES_VIEW);
}

// From the header itself, which a damaged file mostly keeps.
bool schema_is_share(Database *db) {
    enum { APPLICATION_ID_AT = 68 };
    guint32 id = 0;
    return database_read_file(db, &id, sizeof id, APPLICATION_ID_AT) &&
           GUINT32_FROM_BE(id) == SHARE_APPLICATION_ID;
}

void schema_prepare(Database *db, bool disposable) {
    // The journal stays SQLite's default, not WAL: scores.db alone then holds every play, so
    // copying that one file is a whole backup. EXTRA makes a commit outlast a power cut.
    database_script(db, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA");
    // For a new file. A play may add a page to each table and index, and a rescue file needs one
    // for each on a disk that may be nearly full.
    database_script(db, "PRAGMA page_size = 1024");
    schema_migrate(db, STEPS, G_N_ELEMENTS(STEPS), disposable);
}
