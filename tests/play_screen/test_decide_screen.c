#include "screens/scenes.h"
#include "screens/song/decide_screen.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    App *app;
    Screen *card;
} Opened;

static Opened open_card(const AppOptions *options) {
    static const char CHART[] = "#BPM 120\n#00111:01\n";
    SessionRequest request = {.chart = chart_parse("a.bme", CHART, strlen(CHART), NULL, NULL, NULL),
                              .play.options = play_options_default(MODE_7K),
                              .source = SOURCE_AUTO};
    Opened opened = {.app = app_new(ALL_SCENES, options, NULL)};
    opened.card = decide_screen_new(opened.app, &request, (ChartOrigin){0});
    app_push(opened.app, opened.card);
    return opened;
}

// A headless app ends with its song, so a longer card makes for a longer run.
static double run_s(const char *skin_text, const InputEvent *press) {
    g_autofree char *file = support_write("mine/decide.skin", skin_text);
    g_autofree char *folder = g_path_get_dirname(file);
    Opened opened = open_card(&(AppOptions){.headless = true, .skin = folder});
    g_autoptr(App) app = opened.app;
    int64_t opened_us = app_time_us(app);
    if (press)
        screen_take_input(opened.card, press);
    g_assert_true(app_run(app));
    return app_seconds_since(app, opened_us);
}

static void test_it_lasts_its_time_unless_a_key_ends_it(void) {
    const double frames_s = 0.06;
    double without_s = run_s("#SCENETIME 0", NULL);
    g_assert_cmpfloat(without_s, >, 2);
    g_assert_cmpfloat_with_epsilon(run_s("#SCENETIME 3", NULL), without_s + 3, frames_s);
    InputEvent key = {.type = INPUT_KEY, .down = true};
    g_assert_cmpfloat_with_epsilon(run_s("#SCENETIME 3", &key), without_s, frames_s);
    InputEvent back = {.type = INPUT_ACTION, .action = ACTION_BACK};
    g_assert_cmpfloat(run_s("#SCENETIME 3", &back), ==, 0);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/decide/length", test_it_lasts_its_time_unless_a_key_ends_it);
    return g_test_run();
}
