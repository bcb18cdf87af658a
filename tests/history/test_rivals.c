// Scores that travel between two players as files: honest, edited, damaged and hostile ones.
#include "base/limits.h"
#include "chart/chart_pack.h"
#include "db/scores/backups.h"
#include "db/scores/forget.h"
#include "db/scores/internal.h"
#include "db/scores/rival_summaries.h"
#include "history/rivals.h"
#include "history/sharing.h"
#include "rules/replay.h"
#include "sample_scores.h"
#include "simulation/simulated_player.h"

#include <glib/gstdio.h>

enum { NEW_YEAR = 1767225600 };

static const ChartRecipe SONG = {"Song", "Artist", 6, 8, 1}, OTHER = {"Other", "Artist", 4, 8, 2};

static const char *find_nothing(const void *data, const char *hash, ChartRecord *hashes) {
    return NULL;
}

static const OwnCharts NO_CHARTS = {.find = find_nothing};

static char *friends_path(void) {
    return support_scratch_path("Mio/scores.db");
}

static void friend_plays(const Chart *chart, double spread_ms, int day) {
    g_autofree char *path = friends_path();
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    Rng rng = rng_new((uint64_t)day);
    PlayOptions options = play_options_default(chart->mode);
    options.lanes = LANES_RANDOM;
    options.seed = 7;
    simulated_play(scores, chart, &options, &(Habits){.spread_ms = spread_ms},
                   NEW_YEAR + day * 86400, &rng);
}

static char *friend_shares(const char *file, ShareChoice choice) {
    g_autofree char *database = friends_path();
    g_autoptr(ScoreDb) scores = scores_open(database, NULL);
    char *path = support_scratch_path(file);
    g_autoptr(GError) error = NULL;
    share_free(sharing_write(scores, "Aki", choice, path, &error));
    g_assert_no_error(error);
    return path;
}

// Of one chart, played badly and then well.
static char *honest_share(void) {
    g_autoptr(Chart) chart = simulated_chart(SONG);
    friend_plays(chart, 60, 1);
    friend_plays(chart, 8, 2);
    return friend_shares("honest.beatfall", (ShareChoice){0});
}

static char *copy_of(const char *path) {
    g_autoptr(GBytes) bytes = sample_file_bytes(path);
    return support_write_bytes("copy.db", g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool try_adding(const char *path, const char *name, GError **error) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_auto(RivalAdded) added = {0};
    return rivals_add_file(scores, path, name, NULL, &NO_CHARTS, &added, error);
}

static void add(const char *path, const char *name) {
    g_autoptr(GError) error = NULL;
    try_adding(path, name, &error);
    g_assert_no_error(error);
}

static bool holds(GBytes *bytes, const char *text) {
    const char *data = g_bytes_get_data(bytes, NULL);
    for (size_t at = 0; at + strlen(text) <= g_bytes_get_size(bytes); at++)
        if (memcmp(data + at, text, strlen(text)) == 0)
            return true;
    return false;
}

static void succeed(ProgramRun *run) {
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(run->status, ==, 0);
    support_run_free(run);
}

// ---- Honest files ----

static void test_commands(void) {
    g_autofree char *path = honest_share();
    succeed(support_run("rival", "add", path, NULL));
    succeed(support_run("rival", "add", path, "--name", "aki", NULL));
    sample_assert_rows("SELECT rival, length(sha256), length(md5), rules, ln, verified"
                       " FROM rival_scores",
                       "Aki|64|32|lr2|ln|1");
    sample_assert_rows("SELECT count(*) FROM rival_play", "1"); // the bad play stayed at home
    sample_assert_rows("SELECT (SELECT count(*) FROM best), (SELECT count(*) FROM chart)", "0|0");
    g_autoptr(ProgramRun) list = support_run("rival", "list", "--json", NULL);
    g_assert_cmpstr(support_text(list, "name"), ==, "Aki");
    g_assert_cmpfloat(support_number(list, "verified"), ==, 1);

    g_autoptr(ProgramRun) import = support_run("scores", "import", path, NULL);
    g_assert_cmpint(import->status, ==, 1);
    assert_contains(import->err, "rival add");
    sample_assert_rows("SELECT count(*) FROM best", "0");

    succeed(support_run("rival", "remove", "AKI", NULL));
    sample_assert_rows("SELECT (SELECT count(*) FROM rival_scores), count(*) FROM blob", "0|0");
    g_autoptr(ProgramRun) again = support_run("rival", "remove", "Aki", NULL);
    g_assert_cmpint(again->status, ==, 1);
}

static void test_updates(void) {
    g_autofree char *old = honest_share();
    g_autoptr(Chart) other = simulated_chart(OTHER);
    friend_plays(other, 10, 3);
    g_autofree char *newer = friend_shares("newer.beatfall", (ShareChoice){0});
    g_autofree char *single = friend_shares("single.beatfall", (ShareChoice){.play_id = 3});
    const char *counts = "SELECT count(*), sum(verified) FROM rival_scores";
    add(single, NULL);
    sample_assert_rows(counts, "1|1");
    add(old, NULL); // older than what is here, so it only adds
    sample_assert_rows(counts, "2|2");
    add(newer, NULL);
    add(single, NULL);
    sample_assert_rows(counts, "2|2");
    sample_assert_rows("SELECT count(*) FROM rival_play", "2");

    sample_run_sql(newer, "DELETE FROM rival_best WHERE hash IN (SELECT sha256 FROM rival_play"
                          " WHERE id = 1)");
    add(newer, NULL);
    sample_assert_rows(counts, "1|1");
}

static void test_any_score_database(void) {
    g_free(honest_share());
    g_autofree char *own = friends_path();
    add(own, NULL);
    g_autoptr(Chart) chart = simulated_chart(SONG);
    g_autofree char *lr2 = support_scratch_path("Ren.db");
    g_autofree char *lr2_sql =
        g_strdup_printf("CREATE TABLE score AS SELECT '%s' hash, 4 clear, 30 perfect, 9 great,"
                        " 49 totalnotes, 20 maxcombo, 4 minbp, 2 playcount",
                        chart->md5);
    sample_run_sql(lr2, lr2_sql);
    add(lr2, NULL);
    g_autofree char *oraja = support_scratch_path("Yui/score.db");
    g_autofree char *oraja_sql =
        g_strdup_printf("CREATE TABLE score AS SELECT '%s' sha256, 1 mode, 7 clear, 20 epg, 4 lgr,"
                        " 49 notes, 20 combo, 3 minbp, 2 playcount",
                        chart->sha256);
    sample_run_sql(oraja, oraja_sql);
    add(oraja, NULL);
    const char *rows = "SELECT rival, sha256 NOT NULL, md5 NOT NULL, rules, ln, verified"
                       " FROM rival_scores ORDER BY rival";
    sample_assert_rows(rows, "Mio|1|1|lr2|ln|1\nRen|0|1|lr2|ln|0\nYui|1|0|beatoraja|cn|0");
    sample_assert_rows("SELECT lamp, ex_score, bp FROM rival_scores WHERE rival != 'Mio'"
                       " ORDER BY rival",
                       "hard|69|4\nexhard|44|3");

    g_autofree char *text = simulated_chart_text(SONG);
    g_free(support_write("songs/song/song.bms", text));
    g_autofree char *songs = support_scratch_path("songs");
    support_run_free(support_run("scan", songs, NULL));
    succeed(support_run("rival", "add", oraja, "--rules", "lr2", NULL));
    sample_assert_rows(rows, "Mio|1|1|lr2|ln|1\nRen|1|1|lr2|ln|0\nYui|1|1|lr2|cn|0");
    sample_assert_rows("SELECT verdict FROM rival_play", "3");

    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(RivalSummaries) all = scores_load_rival_summaries(scores, NULL, NULL);
    g_autoptr(RivalSummaries) same = scores_load_rival_summaries(scores, all, NULL);
    g_assert_true(same == all);
    ChartRivals rivals;
    const RivalScore **found = rivals.scores;
    ChartSummary mine = {.lamp_rank = 4, .ex_score = 69, .max_ex_score = 98};
    g_assert_true(rival_summaries_find(all, NULL, chart->md5, &mine, &rivals));
    g_assert_true(found[0]->has_replay && !found[1]->has_replay);
    g_assert_cmpint(rival_score_lead(found[1], &mine), >, 0); // by the lamp
    g_assert_cmpint(rival_score_lead(found[2], &mine), <, 0);
}

static void make_beatoraja_player(const char *name, const char *sha256) {
    static const char *const TABLES[] = {"score", "scoredatalog"};
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        g_autofree char *file = g_strdup_printf("LR2oraja/player/%s/%s.db", name, TABLES[i]);
        g_autofree char *path = support_scratch_path(file);
        g_autofree char *sql =
            g_strdup_printf("CREATE TABLE %s AS SELECT '%s' sha256, 0 mode, 7 clear, 20 epg, 4 lgr,"
                            " 49 notes, 20 combo, 3 minbp, 2 playcount",
                            TABLES[i], sha256);
        sample_run_sql(path, sql);
    }
}

static void test_a_folder(void) {
    g_free(support_write("LR2oraja/readme.txt", ""));
    g_autofree char *folder = support_scratch_path("LR2oraja");
    g_autoptr(ProgramRun) empty = support_run("rival", "add", folder, NULL);
    g_assert_cmpint(empty->status, ==, 1);
    assert_contains(empty->err, "scores were found in this folder");

    const char *rows = "SELECT rival, rules, ex_score FROM rival_scores";
    make_beatoraja_player("Yui", SAMPLE_SHA256);
    succeed(support_run("rival", "add", folder, NULL));
    sample_assert_rows(rows, "Yui|lr2|44");

    make_beatoraja_player("Ren", SAMPLE_SHA256);
    g_autoptr(ProgramRun) several = support_run("rival", "add", folder, NULL);
    g_assert_cmpint(several->status, ==, 1);
    assert_contains(several->err, "Ren" G_DIR_SEPARATOR_S "score.db, ");
    assert_contains(several->err, "Yui" G_DIR_SEPARATOR_S "score.db");
    sample_assert_rows(rows, "Yui|lr2|44");

    g_free(honest_share());
    g_autofree char *data_folder = support_scratch_path("Mio");
    succeed(support_run("rival", "add", data_folder, NULL));
    sample_assert_rows("SELECT rival FROM rival_scores WHERE verified", "Mio");
}

static void test_the_first_releases_file(void) {
    g_autofree char *promised = support_source_path("tests/promises/scores.db");
    add(promised, "Old");
    sample_assert_rows("SELECT min(verdict) >= 2, count(*) > 1 FROM rival_play", "1|1");
    sample_assert_rows("SELECT min(verdict) >= 2, count(*) > 0 FROM rival_run", "1|1");
}

static void test_nothing_private_leaves(void) {
    g_autofree char *text = simulated_chart_text(SONG);
    g_autofree char *with_paths =
        g_strconcat(text, "\n#WAVZZ /home/secret-user/kick.wav\n#00101:ZZ\n",
                    "#STAGEFILE C:\\Users\\secret-user\\a.png\n", NULL);
    g_autofree char *chart = support_write("secret-folder/song.bms", with_paths);
    g_autofree char *stage_text =
        g_strdup_printf("Stage \"s\" { chart = \"../secret-folder/song.bms\" }\n");
    g_autofree char *stage = support_write("stages/s.stage", stage_text);
    g_autofree char *keys = support_write("keys.txt", "0 left down\n");
    g_autoptr(Chart) loaded = chart_load(chart, NULL, NULL, NULL);
    g_autoptr(ScoreDb) scores = sample_open();
    Rng rng = rng_new(1);
    PlayOptions options = play_options_default(loaded->mode);
    simulated_play(scores, loaded, &options, &(Habits){0}, NEW_YEAR, &rng);
    support_run_free(
        support_run("shmup", stage, "--input", keys, "--headless", "--fps", "5", NULL));
    g_autofree char *path = support_scratch_path("mine.beatfall");
    succeed(support_run("scores", "share", "-o", path, NULL));
    succeed(support_run("scores", "share", "-o", path, NULL)); // over an earlier one

    g_autoptr(GBytes) bytes = sample_file_bytes(path);
    g_assert_false(holds(bytes, "secret") || holds(bytes, "keyboard"));
    g_autoptr(Database) file = database_open(path, DATABASE_READ, 0, NULL);
    g_assert_cmpint(database_number(file, "PRAGMA freelist_count", NULL), ==, 0);
    g_autoptr(Query) ids = database_query(file, "SELECT id FROM blob", NULL);
    int blobs = 0;
    for (; query_next(ids); blobs++) {
        g_autoptr(GBytes) blob = blobs_load(file, query_int(ids, 0));
        g_assert_false(holds(blob, "secret"));
    }
    g_assert_cmpint(blobs, >=, 4);

    add(path, NULL);
    sample_assert_rows("SELECT rival, verified FROM rival_scores", "mine|1");
    sample_assert_rows("SELECT verdict, stage_hash IN (SELECT stage_hash FROM stage_run)"
                       " FROM rival_run",
                       "3|1");
    sample_run_sql(path, "UPDATE rival_run SET score = score + 1");
    add(path, NULL);
    sample_assert_rows("SELECT verdict FROM rival_run", "1");
}

// ---- Edited files ----

static void test_edited_results(void) {
    static const char *const EDITS[] = {
        "UPDATE rival_best SET ex_score = ex_score + 1",
        "UPDATE rival_best SET ex_score=ex_score+1; UPDATE rival_play SET ex_score=ex_score+1",
        "UPDATE rival_best SET lamp_rank = 9",
        "UPDATE rival_best SET lamp_rank = 9; UPDATE rival_play SET lamp = 'max', verdict = 3",
        "UPDATE rival_best SET bp = 7",
        "UPDATE rival_best SET rules = 'beatoraja'; UPDATE rival_play SET rules = 'beatoraja'",
        "UPDATE rival_best SET ln = 'hcn'; UPDATE rival_play SET ln = 'hcn'",
        ("UPDATE rival_best SET hash = lower(hex(zeroblob(32)));"
         "UPDATE rival_play SET sha256 = lower(hex(zeroblob(32)))"),
        "UPDATE rival_play SET options = replace(options, 'seed=7', 'seed=8')",
        "UPDATE rival_play SET options = options || ' windows=101'",
        "UPDATE rival_play SET options = options || ' practice=yes to=999'",
        "UPDATE rival_play SET options = options || ' course=yes'",
        "UPDATE rival_play SET options = 'nonsense'",
        "UPDATE rival_play SET replay_id = chart_snapshot_id",
        "UPDATE rival_play SET chart_snapshot_id = NULL",
        "DELETE FROM rival_play",
    };
    g_autofree char *honest = honest_share();
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_test_message("%s", EDITS[i]);
        g_autofree char *edited = copy_of(honest);
        sample_run_sql(edited, EDITS[i]);
        g_autofree char *name = g_strdup_printf("%d", (int)i);
        add(edited, name);
        sample_assert_rows("SELECT max(verified) FROM rival_scores", "0");
    }
    sample_assert_rows("SELECT count(*) FROM rival_scores", "16");
}

static void test_an_overstated_best_is_told_of(void) {
    g_autofree char *path = honest_share();
    sample_run_sql(path, "UPDATE rival_best SET ex_score = ex_score + 1");
    g_autoptr(ProgramRun) run = support_run("rival", "add", path, "--json", NULL);
    g_assert_cmpint(run->status, ==, 0);
    g_assert_cmpfloat(support_number(run, "verified_replays"), ==, 1);
    assert_contains(run->err,
                    "bests that are not what their replays give, and are not verified: 1");

    // As one that they imported from another program: it has no replay to fall short of.
    sample_run_sql(path, "DELETE FROM rival_play");
    succeed(support_run("rival", "add", path, NULL));
}

static void test_edited_beyond_sense(void) {
    static const char *const EDITS[] = {
        "ex_score = 99999999999", "ex_score = ex_score + 0.5",
        "ex_score = 'all'",       "bp = -1",
        "max_combo = 1e12",       "lamp_rank = 10",
    };
    g_autofree char *honest = honest_share();
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        g_autofree char *edited = copy_of(honest);
        g_autofree char *sql = g_strconcat("UPDATE rival_best SET ", EDITS[i], NULL);
        sample_run_sql(edited, sql);
        add(edited, EDITS[i]);
        sample_assert_rows("SELECT rival FROM rival_scores", "");
    }
}

static bool has_rival_score(const char *sha256, const char *md5) {
    g_autoptr(ScoreDb) scores = sample_open();
    g_autoptr(RivalSummaries) summaries = scores_load_rival_summaries(scores, NULL, NULL);
    ChartRivals rivals;
    return rival_summaries_find(summaries, sha256, md5, NULL, &rivals);
}

// A true replay of an easy chart must not pass for one of a hard chart.
static void test_a_borrowed_hash(void) {
    g_autoptr(Chart) hard = simulated_chart(SONG);
    g_autoptr(Chart) easy = simulated_chart(OTHER);
    g_autofree char *easy_md5 = g_strdup(easy->md5);
    friend_plays(easy, 8, 1);
    g_autofree char *edited = friend_shares("edited.beatfall", (ShareChoice){0});
    g_autofree char *sql = g_strdup_printf("UPDATE rival_best SET md5 = '%s'", hard->md5);
    sample_run_sql(edited, sql);
    add(edited, NULL);
    sample_assert_rows("SELECT md5 FROM rival_scores", easy_md5);
    g_assert_true(has_rival_score(NULL, easy_md5));

    g_autofree char *database = friends_path();
    g_assert_cmpint(g_remove(database), ==, 0);
    g_strlcpy(easy->md5, hard->md5, sizeof easy->md5);
    friend_plays(easy, 8, 2);
    g_autofree char *forged = friend_shares("forged.beatfall", (ShareChoice){0});
    add(forged, NULL);
    g_assert_false(has_rival_score(hard->sha256, hard->md5));

    const ChartRecipe *OWNED[] = {&SONG, &OTHER};
    for (size_t i = 0; i < G_N_ELEMENTS(OWNED); i++) {
        g_autofree char *text = simulated_chart_text(*OWNED[i]);
        g_free(support_write("songs/song/song.bms", text));
        g_autofree char *songs = support_scratch_path("songs");
        support_run_free(support_run("scan", songs, NULL));
        support_run_free(support_run("rival", "add", forged, NULL));
        sample_assert_rows("SELECT verified FROM rival_scores", "0");
    }
}

// Song select reads the tables, and must come to what the view says.
static void test_one_best_from_several_programs(void) {
    g_autofree char *honest = honest_share();
    add(honest, "Aki");
    add(honest, "Mio");
    g_autoptr(Chart) chart = simulated_chart(SONG);
    g_autoptr(ScoreDb) scores = sample_open();
    RivalBest better = {chart->sha256, NULL, "lr2", "ln", "max", 1, SCORE_NONE, SCORE_NONE, 9999};
    RivalBest worse = {chart->sha256, chart->md5, "lr2", "ln", "failed", 1, SCORE_NONE, 99, 1};
    g_assert_true(scores_put_rival(scores, "Aki", NULL, "beatoraja", &better, 1, NULL));
    g_assert_true(scores_put_rival(scores, "Mio", NULL, "lr2", &worse, 1, NULL));

    g_autoptr(RivalSummaries) summaries = scores_load_rival_summaries(scores, NULL, NULL);
    ChartRivals rivals;
    g_assert_true(rival_summaries_find(summaries, chart->sha256, chart->md5, NULL, &rivals));
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < rivals.count; i++) {
        const RivalScore *score = rivals.scores[i];
        g_assert_true(score->has_replay);
        g_assert_cmpint(2 * score->grades[0] + score->grades[1], ==, score->ex_score);
        g_assert_cmpint(score->is_verified, ==, i);
        g_string_append_printf(rows, "%s%d|%d|%d|%d|%d", i ? "\n" : "", score->lamp_rank,
                               score->ex_score, score->max_ex_score, score->bp, score->max_combo);
    }
    sample_assert_rows(
        "SELECT lamp_rank, ex_score, max_ex_score, bp, max_combo FROM rival_scores ORDER BY rival",
        rows->str);
}

static void replace_replay(const char *path, GBytes *replay) {
    g_autoptr(Database) file = database_open(path, DATABASE_WRITE, 0, NULL);
    database_run(file, "UPDATE rival_play SET replay_id = ?1",
                 DB_VALUES(db_int(blobs_intern(file, replay))));
    g_assert_false(database_failed(file));
}

static void test_edited_replay(void) {
    g_autofree char *path = honest_share();
    g_autoptr(GBytes) replay = replay_encode(&(KeyEvent){.key = 1, .down = true}, 1);
    replace_replay(path, replay);
    add(path, NULL);
    sample_assert_rows("SELECT verified FROM rival_scores", "0");
}

// Their replay is true to the notes that came with it, so only our own copy can tell.
static void test_edited_notes(void) {
    g_autoptr(Chart) easier = simulated_chart(SONG);
    easier->note_count--;
    friend_plays(easier, 8, 1);
    g_autofree char *path = friend_shares("easier.beatfall", (ShareChoice){0});
    add(path, "Early");
    sample_assert_rows("SELECT verified FROM rival_scores", "1");

    g_autofree char *text = simulated_chart_text(SONG);
    g_free(support_write("songs/song/song.bms", text));
    g_autofree char *songs = support_scratch_path("songs");
    support_run_free(support_run("scan", songs, NULL));
    g_autoptr(ProgramRun) late = support_run("rival", "add", path, "--name", "Late", NULL);
    assert_contains(late->err, "not verified: 1");
    sample_assert_rows("SELECT rival, verified FROM rival_scores ORDER BY 1", "Early|0\nLate|0");
}

// ---- Hostile and damaged files ----

static void assert_refused(const char *path, const char *cause) {
    g_autofree char *database = scores_default_path();
    g_autoptr(GBytes) before = sample_file_bytes(database);
    g_autoptr(GError) error = NULL;
    g_assert_false(try_adding(path, NULL, &error));
    assert_contains(error->message, cause);
    g_autoptr(GBytes) after = sample_file_bytes(database);
    g_assert_true(g_bytes_equal(before, after));
}

#define FOR_EVER "(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n)"

static void test_hostile_files(void) {
    static const struct {
        const char *sql, *cause;
    } CASES[] = {
        {"CREATE VIEW spin AS SELECT * FROM " FOR_EVER, "view"},
        {"DROP TABLE blob; CREATE VIEW blob AS SELECT i AS size FROM " FOR_EVER, "view"},
        {"CREATE TRIGGER t AFTER INSERT ON blob BEGIN SELECT max(i) FROM " FOR_EVER "; END",
         "trigger"},
        {"PRAGMA writable_schema = ON; INSERT INTO sqlite_master VALUES ('table', 'v', 'v', 0,"
         " 'CREATE VIRTUAL TABLE v USING fts5(a)')",
         "virtual table"},
        {"ALTER TABLE blob ADD COLUMN g AS (hex(zeroblob(900000000)))", "generated column"},
        {"CREATE INDEX i ON blob (size + 1)", "formula"},
        {"UPDATE blob SET size = 4000000000", "unpacks"},
        {"UPDATE blob SET size = -1", "damaged"},
        {"UPDATE blob SET data = x'00' || data", "damaged"},
        {"PRAGMA user_version = 99", "newer version"},
    };
    g_autofree char *share = honest_share();
    g_autofree char *database = friends_path();
    add(share, NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(CASES); i++) {
        g_autofree char *hostile = copy_of(i % 2 ? share : database);
        g_test_message("%s", CASES[i / 2].sql);
        sample_run_sql(hostile, CASES[i / 2].sql);
        assert_refused(hostile, CASES[i / 2].cause);
    }
    g_autofree char *lr2 = support_scratch_path("lr2.db");
    sample_run_sql(lr2, "CREATE VIEW score AS SELECT i AS hash FROM " FOR_EVER);
    assert_refused(lr2, "view");
}

static void test_enormous_and_damaged_files(void) {
    g_autofree char *share = honest_share();
    add(share, NULL);
    g_autofree char *rows = support_scratch_path("rows.db");
    sample_run_sql(rows, "CREATE TABLE score AS SELECT i AS hash FROM " FOR_EVER
                         " LIMIT " G_STRINGIFY(LIMIT_RIVAL_ROWS) " + 1");
    assert_refused(rows, "more than");

    g_autofree char *endless = copy_of(share);
    g_autoptr(GBytes) replay =
        g_bytes_new_take(g_malloc0(LIMIT_RIVAL_REPLAY_BYTES + 1), LIMIT_RIVAL_REPLAY_BYTES + 1);
    replace_replay(endless, replay);
    assert_refused(endless, "a replay of over");

    g_autoptr(GBytes) bytes = sample_file_bytes(share);
    for (size_t size = 0; size < g_bytes_get_size(bytes); size += 1500) {
        g_autofree char *cut = support_write_bytes("cut.db", g_bytes_get_data(bytes, NULL), size);
        assert_refused(cut, "");
        g_autoptr(ScoreDb) scores = sample_open();
        scores_import_file(scores, cut, NULL, &(ImportCounts){0}, NULL);
    }
    sample_assert_rows("SELECT count(*) FROM best", "0");
}

// ---- Keeping them ----

static void damage_header(const char *path) {
    FILE *file = g_fopen(path, "r+b");
    g_assert_nonnull(file);
    g_assert_cmpint(fputs("not a database at all", file), >=, 0);
    g_assert_cmpint(fclose(file), ==, 0);
}

static void test_restore_and_forget(void) {
    g_autofree char *share = honest_share();
    g_autofree char *path = scores_default_path();
    int64_t play = sample_save(sample_play("easy", 10, 5, 5));
    add(share, "Stays");
    add(share, "Goes");
    g_assert_true(scores_keep_backups(path, NULL));
    g_autoptr(ScoreDb) scores = sample_open();
    g_assert_true(scores_remove_rival(scores, "Goes", NULL));
    g_auto(Forgotten) forgotten = {0};
    g_assert_true(scores_forget(scores, FORGET_PLAYS, &play, 1, &forgotten, NULL));
    add(share, "New");
    const char *rows = "SELECT rival, verified FROM rival_scores ORDER BY rival";
    sample_assert_rows(rows, "New|1\nStays|1");

    // Another computer takes them with the player's scores, and judges them itself.
    g_autofree char *laptop_path = support_scratch_path("laptop/scores.db");
    g_autoptr(ScoreDb) laptop = scores_open(laptop_path, NULL);
    g_assert_true(scores_import_file(laptop, path, NULL, &(ImportCounts){0}, NULL));
    const char *sum = "SELECT 10 * count(*) + sum(verified) FROM rival_scores";
    g_assert_cmpint(database_number(laptop->db, sum, NULL), ==, 20);
    g_assert_true(rivals_review(laptop, &NO_CHARTS, NULL));
    g_assert_cmpint(database_number(laptop->db, sum, NULL), ==, 22);

    g_clear_pointer(&scores, scores_close);
    damage_header(path);
    support_run_free(support_run("scores", "restore", NULL));
    // The bests of "New" were in no backup, and a lost header hides them.
    sample_assert_rows("SELECT rival, verified FROM rival_scores WHERE rival != 'New'", "Stays|1");
    sample_assert_rows("SELECT name FROM rival WHERE NOT is_removed ORDER BY name", "New\nStays");
}

static void test_names_stay_one_line_of_text(void) {
    g_autofree char *clean = rival_name_clean("  a\033[2J\n\xe2\x80\xae秋\xff ");
    g_assert_cmpstr(clean, ==, "a[2J 秋\xef\xbf\xbd");
    g_assert_null(rival_name_clean(" \t\001"));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/rivals/commands", test_commands);
    g_test_add_func("/rivals/updates", test_updates);
    g_test_add_func("/rivals/any-score-database", test_any_score_database);
    g_test_add_func("/rivals/a-folder", test_a_folder);
    g_test_add_func("/rivals/the-first-releases-file", test_the_first_releases_file);
    g_test_add_func("/rivals/nothing-private-leaves", test_nothing_private_leaves);
    g_test_add_func("/rivals/edited-results", test_edited_results);
    g_test_add_func("/rivals/an-overstated-best-is-told-of", test_an_overstated_best_is_told_of);
    g_test_add_func("/rivals/edited-beyond-sense", test_edited_beyond_sense);
    g_test_add_func("/rivals/a-borrowed-hash", test_a_borrowed_hash);
    g_test_add_func("/rivals/one-best-from-several-programs", test_one_best_from_several_programs);
    g_test_add_func("/rivals/edited-replay", test_edited_replay);
    g_test_add_func("/rivals/edited-notes", test_edited_notes);
    g_test_add_func("/rivals/hostile-files", test_hostile_files);
    g_test_add_func("/rivals/enormous-and-damaged-files", test_enormous_and_damaged_files);
    g_test_add_func("/rivals/restore-and-forget", test_restore_and_forget);
    g_test_add_func("/rivals/names", test_names_stay_one_line_of_text);
    return g_test_run();
}
