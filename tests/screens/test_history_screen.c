// What the history screen tells its skin, and that the default skins draw it.
#include "screens/history/history_view.h"
#include "simulation/simulated_player.h"
#include "support/support.h"

enum { NEW_YEAR = 1767225600, DAY_S = 86400, ATTEMPTS = 5 };

// Two charts in turn, a pair of plays a day, each steadier than the last. Returns the first chart.
static Chart *play_for_days(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(path, NULL);
    Chart *first = simulated_chart((ChartRecipe){"First [A]", "", 8, 24, 1});
    g_autoptr(Chart) second = simulated_chart((ChartRecipe){"Second [B]", "", 5, 24, 2});
    PlayOptions options = play_options_default(MODE_7K);
    Rng rng = rng_new(1);
    for (int day = 0; day < ATTEMPTS; day++) {
        Habits habits = {.spread_ms = 30 - 5 * day, .lane_bias_ms = {[3] = 15}};
        simulated_play(scores, first, &options, &habits, NEW_YEAR + day * DAY_S, &rng);
        simulated_play(scores, second, &options, &habits, NEW_YEAR + day * DAY_S + 200, &rng);
    }
    return first;
}

// A frame for the list, and one for the graphs of its chosen play.
static const SkinValue *settle(HistoryView *view) {
    history_view_update(view, true);
    history_view_update(view, true);
    return history_view_values(view);
}

static void test_all_plays(void) {
    chart_free(play_for_days());
    HistoryView *view = history_view_new(NULL, NULL);
    const SkinValue *values = settle(view);
    g_assert_cmpint(history_view_cursor(view)->count, ==, (int64_t)2 * ATTEMPTS);
    g_assert_cmpfloat(values[HISTORY_SITTINGS].number, ==, ATTEMPTS);
    g_assert_cmpfloat(values[HISTORY_RATE_GROWTH].number, >, 10);
    g_assert_cmpstr(values[HISTORY_CHOSEN + HISTORY_ROW_TITLE].text, ==, "Second [B]");
    SkinValue finding[HISTORY_FINDING_FIELD_COUNT] = {0};
    values[HISTORY_FINDINGS].list.fill_row(values[HISTORY_FINDINGS].list.data, 0, finding);
    assert_contains(finding[HISTORY_FINDING_HEADLINE].text, "Lane 3 is");

    list_cursor_move_by(history_view_cursor(view), 100, 0);
    values = settle(view);
    g_assert_cmpint(history_row_replay_id(*history_view_chosen(view)), ==, 1);
    g_assert_cmpstr(values[HISTORY_CHOSEN + HISTORY_ROW_TITLE].text, ==, "First [A]");
    g_assert_cmpint(values[HISTORY_ATTEMPTS].list.selected, ==, 0);
    g_assert_cmpfloat_with_epsilon(values[HISTORY_DEVIATION].number, 30, 4);
    history_view_free(view);
}

static void test_one_chart(void) {
    g_autoptr(Chart) chart = play_for_days();
    HistoryView *view = history_view_new(&(ChartRecord){.md5 = chart->md5}, NULL);
    const SkinValue *values = settle(view);
    g_assert_cmpstr(values[HISTORY_CHART_TITLE].text, ==, "First [A]");
    SkinSeries progress = values[HISTORY_PROGRESS].series;
    g_assert_cmpint(progress.count, ==, ATTEMPTS);
    g_assert_cmpfloat(progress.values[0], <, progress.values[ATTEMPTS - 1]);
    g_assert_cmpfloat_with_epsilon(progress.values[ATTEMPTS - 1],
                                   values[HISTORY_CHOSEN + HISTORY_ROW_RATE].number, 1e-3);
    history_view_free(view);
}

static char *picture_of(const char *argument) {
    g_autofree char *path = support_scratch_path("screen.png");
    g_autoptr(ProgramRun) run = support_run("history", "--picture", path, argument, NULL);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(run->status, ==, 0);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, size);
}

static void test_pictures(void) {
    g_autofree char *no_levels = picture_of("--levels");
    chart_free(play_for_days());
    g_autofree char *levels = picture_of("--levels");
    g_autofree char *plays = picture_of(NULL);
    g_assert_cmpstr(levels, !=, no_levels);
    g_assert_cmpstr(levels, !=, plays);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/history-screen/all-plays", test_all_plays);
    g_test_add_func("/history-screen/one-chart", test_one_chart);
    g_test_add_func("/history-screen/pictures", test_pictures);
    return g_test_run();
}
