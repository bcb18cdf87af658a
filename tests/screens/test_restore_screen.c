// The game notices lost scores by itself, and brings them back at a key press.
#include "db/scores/backups.h"
#include "driver.h"
#include "screens/restore/score_watch.h"

#include <glib/gstdio.h>

static char *released_scores(void) {
    g_autofree char *source = support_source_path("tests/promises/scores.db");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(source, &bytes, &size, NULL));
    char *path = scores_default_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return path;
}

static void watch_until(App *app, ScoreWatch *watch, const char *scene, int least_frames) {
    for (int frame = 0; frame < least_frames || !g_str_equal(driver_scene(app), scene); frame++) {
        g_assert_cmpint(frame, <, 3000);
        score_watch_update(watch);
        driver_wait(app, 0.02);
    }
}

// Returns the number of plays.
static char *start_once_with_sound_scores(void) {
    g_autofree char *path = released_scores();
    g_autoptr(App) app = driver_open(NULL);
    ScoreWatch *watch = score_watch_new(app);
    watch_until(app, watch, "select", 10);
    score_watch_free(watch);
    g_assert_cmpint(scores_last_backup_time(path), >, 0);
    return g_strdup(driver_query("SELECT count(*) FROM play_history"));
}

static void test_restoring(const void *contents) {
    g_autofree char *plays = start_once_with_sound_scores();
    g_autofree char *path = scores_default_path();
    g_autofree char *garbage = g_strnfill(4096, 'x');
    g_assert_true(g_file_set_contents(path, contents ? garbage : "", -1, NULL));

    g_autoptr(App) app = driver_open(NULL);
    g_autoptr(ScoreWatch) watch = score_watch_new(app);
    watch_until(app, watch, "restore", 0);
    driver_wait_for_text(app, contents ? "Your scores are damaged" : "Your scores are missing");
    driver_press(app, "return");
    driver_wait_for_text(app, "Your scores are restored");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, plays);
    driver_press(app, "return");
    watch_until(app, watch, "select", 10);
}

static void test_not_now_and_never(void) {
    g_free(start_once_with_sound_scores());
    g_autofree char *path = scores_default_path();
    g_assert_cmpint(g_remove(path), ==, 0);
    g_autoptr(App) app = driver_open(NULL);
    g_autoptr(ScoreWatch) watch = score_watch_new(app);
    watch_until(app, watch, "restore", 0);
    driver_press(app, "escape");
    watch_until(app, watch, "select", 10); // it does not ask again in this sitting
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));

    g_autoptr(ScoreWatch) next_start = score_watch_new(app);
    watch_until(app, next_start, "restore", 0);
    driver_press(app, "down down return");
    assert_sees(app, "Set the backups aside?");
    driver_press(app, "return");
    driver_wait_for_scene(app, "select");
    g_assert_cmpint(scores_last_backup_time(path), ==, 0);
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_data_func("/restore/damaged", "garbage", test_restoring);
    g_test_add_data_func("/restore/emptied", NULL, test_restoring);
    g_test_add_func("/restore/not-now-and-never", test_not_now_and_never);
    return g_test_run();
}
