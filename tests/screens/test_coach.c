// The coach as a player and a script meet it: Tonight, the chances, the shuffle and the skill.
#include "library/tonight.h"
#include "screens/history/history_names.h"
#include "screens/result/result_names.h"
#include "screens/song/song_screen.h"
#include "simulation/simulated_player.h"
#include "songs.h"

#include <sqlite3.h>

enum { DAY_S = 86400, LEVELS = 12, MEASURES = 16 };

// Four charts of each level. The last is full of chords, and is never played.
static const char *const KINDS[] = {"Old", "Recent", "Unplayed", "Chords"};

static Chart *write_chart(int level, int kind) {
    g_autofree char *title = g_strdup_printf("%s %d", KINDS[kind], level);
    g_autofree char *name = g_strdup_printf("songs/%s/chart.bms", title);
    g_autofree char *text =
        simulated_leaning_chart_text((ChartRecipe){title, "", level, MEASURES, 4 * level + kind},
                                     (Leaning){.chords = kind == 3});
    g_autofree char *path = support_write(name, text);
    return chart_load(path, NULL, NULL, NULL);
}

// It played on easy half a year ago, and plays far better now.
static void play_for_months(Habits habits) {
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    Rng rng = rng_new(1);
    habits.strain = 0.1;
    for (int level = 1; level <= LEVELS; level++) {
        for (int kind = 0; kind < (int)G_N_ELEMENTS(KINDS); kind++) {
            g_autoptr(Chart) chart = write_chart(level, kind);
            PlayOptions options = play_options_default(MODE_7K);
            options.gauge = kind == 0 ? GAUGE_EASY : GAUGE_NORMAL;
            options.lanes = LANES_RANDOM;
            options.seed = rng_next(&rng);
            habits.spread_ms = 11;
            habits.miss_chance = kind == 0 ? 0.06 : 0.025;
            if (kind < 2)
                simulated_play(scores, chart, &options, &habits,
                               DRIVER_NOW - (kind == 0 ? 180 : 2) * DAY_S + 200 * level, &rng);
        }
    }
}

// The titles of Tonight's rows of one kind, parted by "|".
static char *picks_of(App *app, PickKind kind) {
    g_auto(GStrv) titles = g_strsplit(driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE), "|", -1);
    SkinList rows = driver_value(app, SELECT_SONGS).list;
    GString *picks = g_string_new(NULL);
    for (int i = 0; i < rows.count; i++) {
        SkinValue fields[SELECT_ROW_FIELD_COUNT] = {0};
        rows.fill_row(rows.data, i, fields);
        g_assert_cmpuint(strlen(fields[SELECT_ROW_REASON].text), >, 0);
        if (fields[SELECT_ROW_PICK].number == kind + 1)
            g_string_append_printf(picks, "%s|", titles[i]);
    }
    return g_string_free(picks, FALSE);
}

static App *open_tonight(void) {
    App *app = songs_open_folder(false);
    while (!driver_value(app, SELECT_IS_AT_TOP).on)
        driver_press(app, "escape");
    driver_press(app, "home down");
    g_assert_true(driver_value(app, SELECT_IS_TONIGHT).on);
    assert_contains(driver_value(app, SELECT_SKILL).text, "Lv. ");
    driver_press(app, "return");
    driver_wait_for_text(app, "WARM-UP");
    assert_shown(app, SELECT_ARRANGEMENT, "In its own order");
    return app;
}

static void test_tonight_trains_a_weakness(void) {
    play_for_months((Habits){.chord_spread_ms = 16});
    g_autoptr(App) app = open_tonight();
    g_autofree char *training = picks_of(app, PICK_TRAINING);
    g_auto(GStrv) titles = g_strsplit(training, "|", -1);
    g_assert_cmpuint(g_strv_length(titles), >, 3);
    for (char **title = titles; **title; title++)
        assert_contains(*title, "Chords");
    assert_contains(driver_rows(app, SELECT_SONGS, SELECT_ROW_REASON),
                    "Chords cost you accuracy: ");
}

static void test_tonight_trains_each_weakness(void) {
    play_for_months((Habits){.chord_spread_ms = 16, .lane_spread_ms = {[6] = 24}});
    g_autoptr(App) app = open_tonight();
    const char *reasons = driver_rows(app, SELECT_SONGS, SELECT_ROW_REASON);
    assert_contains(reasons, "Chords cost you accuracy: ");
    assert_contains(reasons, "Lane 6 is unsteady: ");
}

// Level 12 is beyond this player, until one easy clear of it is as good as a normal one.
static void test_a_replay_raises_the_chance(void) {
    play_for_months((Habits){0});
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autoptr(Chart) chart = write_chart(LEVELS, 2);
    PlayOptions options = play_options_default(MODE_7K);
    options.gauge = GAUGE_EASY;
    Rng rng = rng_new(1);
    simulated_play(scores, chart, &options, &(Habits){.spread_ms = 5, .miss_chance = 0.03},
                   DRIVER_NOW - DAY_S, &rng);
    g_autofree char *songs = support_scratch_path("songs");
    support_run_free(support_run("scan", songs, NULL));
    g_autoptr(ProgramRun) findings = support_run("scores", "findings", "--title", "Unplayed", NULL);
    assert_contains(findings->out, "ready for normal");
    g_autoptr(ProgramRun) likely = support_run("songs", "unplayed normal>=80 normal<81", NULL);
    assert_contains(likely->out, "Unplayed 12");
}

static void test_tonight_without_one(void) {
    play_for_months((Habits){0});
    g_autoptr(App) app = open_tonight();
    g_autofree char *warm_ups = picks_of(app, PICK_WARM_UP), *lamps = picks_of(app, PICK_NEW_LAMP);
    g_autofree char *training = picks_of(app, PICK_TRAINING), *old = picks_of(app, PICK_OLD_BEST);
    g_assert_cmpstr(training, ==, "");
    g_assert_true(*warm_ups && !strstr(warm_ups, "Unplayed") && !strstr(warm_ups, "Chords"));
    g_assert_cmpstr(lamps, !=, "");
    g_assert_true(g_str_has_prefix(old, "Old") && !strstr(old, "Recent"));
    g_assert_true(driver_value(app, SELECT_HAS_CHANCES).on);
    g_assert_cmpfloat(driver_value(app, SELECT_CHANCES + GOAL_EASY).number, ==, 100);

    // The rows stay put after a play.
    const char *rows = driver_rows(app, SELECT_SONGS, SELECT_ROW_TITLE);
    settings_set(app_settings(app), SETTING_PLAY_LANES, "random", NULL);
    driver_press(app, "return");
    driver_wait_for_scene(app, "result");
    g_assert_null(driver_value(app, RESULT_SHUFFLE_VERDICT).text);
    songs_leave_result(app, "result", "select");
    assert_listed(app, rows);
}

// From the practice screen and back to it.
static int notes_on_key_6_with(App *app, const char *lanes) {
    driver_press(app, "down down down down down down down down down");
    for (int i = 0; i < LANES_COUNT + 3 && !driver_sees(app, lanes); i++)
        driver_press(app, "right");
    assert_sees(app, lanes);
    driver_press(app, "space");
    driver_wait_for_scene(app, "play");
    const Sheet *sheet = session_rhythm(((SongScreen *)app_top(app))->session)->sheet;
    g_autofree char *order = sheet_lane_order(sheet, '/');
    int notes = 0;
    for (size_t i = 0; i < sheet->chart->note_count; i++)
        notes += (int)sheet->chart->notes[i].lane == LANE_1 + order[5] - '1';
    driver_press(app, "tab");
    driver_wait_for_scene(app, "practice");
    return notes;
}

static void test_shuffle_and_skill(void) {
    play_for_months((Habits){.lane_spread_ms = {[6] = 16}});
    g_autoptr(App) app = open_tonight();
    settings_set(app_settings(app), SETTING_PLAY_LANES, "random", NULL);
    driver_press(app, "return");
    driver_wait_for_scene(app, "result");
    driver_wait(app, 0.1);
    assert_contains(driver_texts(app), "notes on your weak key 6, usually");
    songs_leave_result(app, "result", "select");

    driver_press(app, "p");
    driver_wait_for_scene(app, "practice");
    int worst = notes_on_key_6_with(app, "Your worst order");
    g_assert_cmpint(worst, >, notes_on_key_6_with(app, "Your best order"));
    driver_press(app, "escape");

    driver_press(app, "h");
    driver_wait_for_scene(app, "history");
    driver_wait(app, 0.5);
    driver_press(app, "tab");
    driver_wait_for_text(app, "SKILL");
    assert_shown(app, HISTORY_SKILL_SCALE, "7k");
    g_assert_cmpfloat(driver_value(app, HISTORY_SKILL_GAIN).number, >, 1);
}

static void test_too_little_data(void) {
    songs_write_chart("one/chart.bms", "#TITLE One\n");
    g_autoptr(App) app = songs_open_folder(false);
    assert_sees(app, "Chances: too little data");
    g_autoptr(ProgramRun) run = support_run("scores", "tonight", NULL);
    g_assert_cmpint(run->status, ==, 0);
    assert_contains(run->err, "too little data");
}

static void test_queries_and_report(void) {
    play_for_months((Habits){0});
    g_autofree char *songs = support_scratch_path("songs"), *page = support_scratch_path("r.html");
    support_run_free(support_run("scan", songs, NULL));
    g_autoptr(ProgramRun) likely =
        support_run("songs", "--json", "unplayed easy>=50% sort:chance", NULL);
    g_autoptr(ProgramRun) unlikely = support_run("songs", "--json", "unplayed easy<50", NULL);
    g_assert_cmpuint(json_array_size(likely->lines) + json_array_size(unlikely->lines), ==, LEVELS);
    g_assert_cmpint(json_integer_value(json_object_get(json_array_get(likely->lines, 0), "level")),
                    <, 3);
    assert_contains(unlikely->out, "Unplayed 12");

    support_run_free(support_run("scores", "report", "-o", page, NULL));
    g_autofree char *html = NULL;
    g_assert_true(g_file_get_contents(page, &html, NULL, NULL));
    assert_contains(html, "Skill over time");
}

// An LR2 player who has hard-cleared levels 1 to 5 of a table, and owns none of its charts.
static void test_predict(void) {
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autoptr(GString) sql = g_string_new("CREATE TABLE score (hash, clear, perfect, op_history);");
    for (int chart = 0; chart < 50; chart++) {
        g_string_append_printf(rows, "%c{\"md5\": \"%032d\", \"level\": %d}", chart ? ',' : '[',
                               chart, 1 + chart / 5);
        if (chart % 5 > 0)
            g_string_append_printf(sql, "INSERT INTO score VALUES ('%032d', %d, 100, 0);", chart,
                                   chart < 25   ? 4
                                   : chart < 35 ? 2
                                                : 1);
    }
    g_free(support_write("data.json", g_string_append_c(rows, ']')->str));
    g_autofree char *header = support_write(
        "header.json", "{\"name\": \"T\", \"symbol\": \"t\", \"data_url\": \"data.json\"}");
    support_run_free(support_run("table", "add", header, NULL));
    g_autoptr(ProgramRun) before = support_run("scores", "predict", "--json", NULL);
    g_assert_cmpuint(json_array_size(before->lines), ==, 50);
    g_assert_true(json_is_false(json_object_get(json_array_get(before->lines, 0), "enough_data")));
    assert_contains(before->err, "too little data");

    g_autofree char *path = support_scratch_path("player.db");
    sqlite3 *db = NULL;
    g_assert_cmpint(sqlite3_open(path, &db), ==, SQLITE_OK);
    g_assert_cmpint(sqlite3_exec(db, sql->str, NULL, NULL, NULL), ==, SQLITE_OK);
    sqlite3_close(db);
    support_run_free(support_run("scores", "import", path, NULL));
    g_autoptr(ProgramRun) run = support_run("scores", "predict", "--json", NULL);
    g_assert_cmpstr(run->err, ==, "");
    static const struct {
        int chart;
        const char *lamp;
        double low, high;
    } EXPECTED[] = {{0, "hard", 0.9, 1},
                    {25, "easy", 0.7, 1},
                    {30, "hard", 0, 0.2},
                    {26, "easy", 1, 1},
                    {45, "easy", 0, 0.1}};
    for (size_t i = 0; i < G_N_ELEMENTS(EXPECTED); i++) {
        const json_t *line = json_array_get(run->lines, EXPECTED[i].chart);
        g_assert_true(json_is_null(json_object_get(line, "sha256")));
        g_assert_cmpint(g_ascii_strtoll(json_string_value(json_object_get(line, "md5")), NULL, 10),
                        ==, EXPECTED[i].chart);
        double chance = json_number_value(json_object_get(line, EXPECTED[i].lamp));
        g_assert_cmpfloat(chance, >=, EXPECTED[i].low);
        g_assert_cmpfloat(chance, <=, EXPECTED[i].high);
    }
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/coach/tonight-trains-a-weakness", test_tonight_trains_a_weakness);
    g_test_add_func("/coach/tonight-trains-each-weakness", test_tonight_trains_each_weakness);
    g_test_add_func("/coach/replay-raises-the-chance", test_a_replay_raises_the_chance);
    g_test_add_func("/coach/tonight-without-one", test_tonight_without_one);
    g_test_add_func("/coach/shuffle-and-skill", test_shuffle_and_skill);
    g_test_add_func("/coach/too-little-data", test_too_little_data);
    g_test_add_func("/coach/queries-and-report", test_queries_and_report);
    g_test_add_func("/coach/predict", test_predict);
    return g_test_run();
}
