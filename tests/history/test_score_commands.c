// The `scores` commands, through the real program.
#include "base/text.h"
#include "sample_scores.h"
#include "simulation/simulated_player.h"

#include <glib/gstdio.h>

enum { NEW_YEAR = 1767225600 };

static void play_titles(const char *const *titles, size_t count) {
    g_autoptr(ScoreDb) scores = sample_open();
    Rng rng = rng_new(1);
    Habits habits = {.spread_ms = 15, .weak_measure = 5, .weak_measure_miss_chance = 1};
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Chart) chart = simulated_chart((ChartRecipe){titles[i], titles[i], 8, 24, i});
        PlayOptions options = play_options_default(chart->mode);
        for (int attempt = 0; attempt < 4; attempt++)
            simulated_play(scores, chart, &options, &habits, NEW_YEAR + 86400 * attempt, &rng);
    }
}

static char *output_of(const char *command_line) {
    g_auto(GStrv) arguments = g_strsplit(command_line, " ", -1);
    g_autoptr(ProgramRun) run = support_run_argv((const char *const *)arguments);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(run->status, ==, 0);
    return g_strdup(run->out);
}

static char *report(void) {
    g_autofree char *path = support_scratch_path("report.html");
    g_autoptr(ProgramRun) run = support_run("scores", "report", "-o", path, NULL);
    g_assert_cmpint(run->status, ==, 0);
    char *page = NULL;
    g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
    return page;
}

static void test_titles_stay_text(void) {
    const char *const titles[] = {"=1+1", "<script>alert(\"x\")</script>", "'; --",
                                  "a\033[2Jb\302\233c"};
    play_titles(titles, G_N_ELEMENTS(titles));
    const char *const commands[] = {
        "scores list",
        "scores best",
        "scores findings",
        "scores sittings",
        "scores list --json",
        "scores findings --by measure",
        "scores export --format csv",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *out = output_of(commands[i]);
        assert_contains(out, "[2Jb");
        g_assert_null(strchr(out, '\033'));
        g_assert_null(strstr(out, "\302\233"));
    }
    g_autofree char *csv = output_of("scores list --csv");
    assert_contains(csv, ",'=1+1,'=1+1,");
    assert_contains(csv, ",\"<script>alert(\"\"x\"\")</script>\",");

    g_autofree char *page = report();
    assert_contains(page, "&lt;script&gt;alert(&quot;x&quot;)");
    g_assert_null(strstr(page, "<script"));
    g_assert_null(strchr(page, '\033'));
    g_assert_null(strstr(page, "http:"));
    g_assert_null(strstr(page, "nan"));

    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autoptr(ProgramRun) run =
            support_run("scores", "best", "--title", titles[i], "--json", NULL);
        g_assert_cmpuint(json_array_size(run->lines), ==, 1);
        g_assert_cmpstr(support_text(run, "title"), ==, titles[i]);
    }
}

static void test_wide_titles_line_up(void) {
    play_titles((const char *[]){"夜明けのシグナル", "Plain", "별빛"}, 3);
    g_autofree char *out = output_of("scores best");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(out), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), ==, 4);
    for (char **line = lines + 1; *line; line++) {
        *strstr(*line, "lr2") = '\0';
        g_assert_cmpint(text_width(*line), ==, strstr(lines[0], "rules") - lines[0]);
    }
}

static void test_chart_by_path_or_hash(void) {
    play_titles((const char *[]){"One", "Two"}, 2);
    g_autofree char *text = simulated_chart_text((ChartRecipe){"Two", "Two", 8, 24, 1});
    g_autofree char *path = support_write("two.bms", text);
    g_autofree char *md5 = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    g_autofree char *sha256 = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *upper = g_ascii_strup(sha256, -1);
    const char *const names[] = {path, md5, upper};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(ProgramRun) run =
            support_run("scores", "stats", "--chart", names[i], "--json", NULL);
        g_assert_cmpfloat(support_number(run, "plays"), ==, 4);
        g_assert_cmpfloat(support_number(run, "charts"), ==, 1);
    }
}

static void test_empty_database(void) {
    const char *const cases[][2] = {
        {"scores list", "No scores.\n"},
        {"scores best --json", ""},
        {"scores sittings", ""},
        {"scores findings --json", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *out = output_of(cases[i][0]);
        g_assert_cmpstr(out, ==, cases[i][1]);
    }
    g_autofree char *csv = output_of("scores list --stages --csv");
    g_assert_true(g_str_has_prefix(csv, "id,played_at,title,sha256,stage,"));
    g_autofree char *stats = output_of("scores stats --json");
    assert_contains(stats, "{\"plays\":0,\"charts\":0,\"notes\":0,");
    g_autofree char *page = report();
    assert_contains(page, "Nothing here yet");
}

static void test_refusals(void) {
    const struct {
        const char *arguments[6];
        int status;
        const char *message;
    } cases[] = {
        {{"scores", "list", "--since", "01/02/2026"}, 2, "a date such as"},
        {{"scores", "list", "--until", "2026-02-30"}, 2, "a date such as"},
        {{"scores", "list", "--lamp", "gold"}, 2, "full_combo"},
        {{"scores", "list", "--limit", "-1"}, 2, "negative"},
        {{"scores", "export"}, 2, "--format"},
        {{"scores", "best", "--chart", "absent.bms"}, 1, "absent.bms: error:"},
        {{"scores", "sql", "DELETE FROM play"}, 1, "read-only"},
        {{"scores", "sql", "SELECT nothing_here"}, 1, "no such column"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(ProgramRun) run = support_run_argv(cases[i].arguments);
        g_assert_cmpint(run->status, ==, cases[i].status);
        assert_contains(run->err, cases[i].message);
        g_assert_cmpstr(run->out, ==, "");
    }
}

static void test_tachi(void) {
    PlayRecord plays[7];
    for (size_t i = 0; i < G_N_ELEMENTS(plays); i++) {
        plays[i] = sample_play("perfect", 1700, 3, 1000);
        plays[i].played_at = NEW_YEAR;
        plays[i].pgreat = 700;
        plays[i].great = 300;
        plays[i].empty_poor = 3;
        plays[i].gauge = 100;
        plays[i].device = "controller";
    }
    plays[1].source = SCORE_SOURCE_INPUT;
    plays[2].rules = "beatoraja";
    plays[3].random_branches = "1";
    plays[4].assisted = true;
    plays[5].chart = (ChartRecord){.sha256 = "five", .mode = "5k"};
    plays[6].chart = (ChartRecord){.sha256 = "double", .mode = "14k"};
    plays[6].lanes = "random/mirror";
    for (size_t i = 0; i < G_N_ELEMENTS(plays); i++)
        sample_save(plays[i]);

    g_autoptr(ProgramRun) run = support_run("scores", "export", "--format", "tachi", NULL);
    g_assert_cmpstr(
        run->out, ==,
        "{\"meta\":{\"game\":\"bms\",\"playtype\":\"7K\",\"service\":\"beatfall\"},\"scores\":[{"
        "\"matchType\":\"bmsChartHash\",\"identifier\":\"" SAMPLE_SHA256 "\",\"score\":1700,"
        "\"lamp\":\"FULL COMBO\",\"timeAchieved\":1767225600000,\"judgements\":{\"pgreat\":700,"
        "\"great\":300,\"good\":0,\"bad\":0,\"poor\":3},\"optional\":{\"bp\":3,\"maxCombo\":1000,"
        "\"gauge\":100.0,\"fast\":0,\"slow\":0},\"scoreMeta\":{\"random\":\"NONRAN\","
        "\"gauge\":\"NORMAL\",\"inputDevice\":\"BM_CONTROLLER\"}}]}\n");
    assert_contains(run->err,
                    "left out 6 of 7 plays: 1 not played live in Beatfall, 1 in neither 7 nor "
                    "14 keys, 1 under beatoraja's rules, 1 on charts with #RANDOM, 1 "
                    "assisted, 1 of the other play type");
    g_autofree char *doubles = output_of("scores export --format tachi --mode 14k");
    assert_contains(doubles, "\"14K\"");
    assert_contains(doubles, "\"random\":[\"RANDOM\",\"MIRROR\"]");
}

// Each query of the manual gives rows.
static void test_queries_of_the_manual(void) {
    play_titles((const char *[]){"One", "Two"}, 2);
    g_autofree char *database = scores_default_path();
    sample_save(sample_play("failed", 1750, 9, 300));
    RunRecord flown = {.source = SCORE_SOURCE_LIVE,
                       .chart = sample_play(NULL, 0, 0, 0).chart,
                       .stage = "comet",
                       .difficulty = "hyper"};
    g_assert_cmpint(scores_save_run(database, &flown).id, ==, 1);

    g_autofree char *path = support_source_path("docs/scores.md");
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(manual, "```sql\n", -1);
    g_assert_cmpuint(g_strv_length(parts), ==, 1 + 10);
    for (char **query = parts + 1; *query; query++) {
        *strstr(*query, "```") = '\0';
        g_autoptr(ProgramRun) run = support_run("scores", "sql", "--json", *query, NULL);
        g_assert_cmpstr(run->err, ==, "");
        if (json_array_size(run->lines) == 0)
            g_error("no rows from %s", *query);
    }
}

// The stored chart has no pictures, so the late one must not lengthen the stage.
static void test_verify_without_the_chart(void) {
    g_autofree char *chart = support_write("song.bms", "#BPM 150\n#WAV01 a.wav\n#BMP01 a.png\n"
                                                       "#00111:01010101\n#00213:01010101\n"
                                                       "#00315:01010101\n#00904:01\n");
    g_autofree char *keys = support_write("keys.txt", "0 fire down\n1.6 1 down\n1.7 1 up\n");
    support_run_free(support_run("play", chart, "--headless", "--input", keys, NULL));
    support_run_free(support_run("shmup", chart, "--headless", "--no-fail", "--input", keys, NULL));
    g_assert_cmpint(g_remove(chart), ==, 0);
    g_autoptr(ProgramRun) verified = support_run("scores", "verify", "--json", NULL);
    g_assert_cmpstr(verified->err, ==, "");
    g_assert_cmpfloat(support_number(verified, "plays"), ==, 1);
    g_assert_cmpfloat(support_number(verified, "stage_runs"), ==, 1);
}

// The table lists one chart that was played, by its MD5, and one that is not installed.
static void test_table_levels(void) {
    play_titles((const char *const[]){"Listed"}, 1);
    g_autoptr(ProgramRun) best = support_run("scores", "best", "--json", NULL);
    g_autofree char *rows = g_strdup_printf(
        "[{\"level\": 3, \"md5\": \"%s\"}, {\"level\": 3, \"md5\": \"" SAMPLE_MD5 "\"}]",
        support_text(best, "md5"));
    g_free(support_write("data.json", rows));
    g_autofree char *header = support_write(
        "header.json", "{\"name\": \"<Demo>\", \"symbol\": \"d\", \"data_url\": \"data.json\"}");
    support_run_free(support_run("table", "add", header, NULL));

    g_autofree char *days = output_of("scores stats --levels --csv");
    assert_contains(days, "<Demo>,d3,2026-01-01,2,1,");
    assert_contains(days, "<Demo>,d3,2026-01-04,2,1,");
    g_autofree char *page = report();
    assert_contains(page, "<h3>&lt;Demo&gt;</h3>");
    assert_contains(page, "<b>d3</b>");
}

// Enough rows to leave memory for a temporary file; the last one widens its column.
static void test_long_output(void) {
    enum { ROWS = 30000 };
    scores_close(sample_open());
    g_autofree char *query =
        g_strdup_printf("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT %d) "
                        "SELECT iif(i < %d, 10.0, 0.125) AS x, printf('%%040d', i) AS i FROM n",
                        ROWS, ROWS);
    g_autoptr(GString) expected = g_string_new("     x  i\n");
    for (int i = 1; i <= ROWS; i++)
        g_string_append_printf(expected, "%s  %040d\n", i < ROWS ? "10.000" : " 0.125", i);
    g_autoptr(ProgramRun) run = support_run("scores", "sql", query, NULL);
    g_assert_true(g_str_equal(run->out, expected->str));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/scores/titles-stay-text", test_titles_stay_text);
    g_test_add_func("/scores/wide-titles-line-up", test_wide_titles_line_up);
    g_test_add_func("/scores/chart-by-path-or-hash", test_chart_by_path_or_hash);
    g_test_add_func("/scores/empty-database", test_empty_database);
    g_test_add_func("/scores/refusals", test_refusals);
    g_test_add_func("/scores/tachi", test_tachi);
    g_test_add_func("/scores/queries-of-the-manual", test_queries_of_the_manual);
    g_test_add_func("/scores/verify-without-the-chart", test_verify_without_the_chart);
    g_test_add_func("/scores/table-levels", test_table_levels);
    g_test_add_func("/scores/long-output", test_long_output);
    return g_test_run();
}
