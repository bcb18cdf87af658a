// A live run of a generated stage: its ghost, and editing it while it plays.
#include "session/session.h"
#include "support/support.h"

enum { RATE_HZ = 8000, FRAME_US = 50000 };

#define CHART                                                            \
    "#TITLE Short\n#BPM 150\n#00111:01020304\n#00212:0506070801020304\n" \
    "#00316:01\n#00413:01020304\n#00514:0101010101010101\n#00615:0506070801\n"

static Session *run_of(const char *path, ShmupOptions options, Speaker *speaker,
                       const Settings *settings) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    SessionRequest request = {.source = SOURCE_LIVE, .run.options = options};
    g_assert_true(request_load_stage(&request, path, NULL, NULL, diagnostics));
    return session_new(&request, speaker, settings);
}

// The worker and the file watch take their own time.
#define UPDATE_UNTIL(run, condition)                                               \
    for (gint64 limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE; !(condition); \
         g_usleep(1000), session_update(run))                                      \
    g_assert_cmpint(g_get_monotonic_time(), <, limit)

static void test_the_ghost_starts_with_the_ship_and_gets_through(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(Settings) settings = settings_new();
    ShmupOptions practice = {.no_fail = true, .is_practice = true, .from_beat = 10};
    g_autoptr(Session) run = run_of(chart, practice, speaker, settings);
    UPDATE_UNTIL(run, session_phase(run) == PHASE_READY);
    g_assert_cmpint(session_shmup(run)->stage->rating, >, 0);
    g_assert_cmpint(shmup_start_us(session_shmup(run)->ghost), ==,
                    shmup_start_us(session_shmup(run)->shmup));
    for (session_start(run); session_phase(run) == PHASE_RUNNING; session_update(run)) {
        speaker_advance(speaker, FRAME_US);
        speaker_update(speaker);
    }
    g_assert_cmpint(shmup_result(session_shmup(run)->shmup).hits, >, 0);
    g_assert_true(shmup_result(session_shmup(run)->ghost).finished);
    g_assert_cmpint(shmup_result(session_shmup(run)->ghost).hits, ==, 0);
}

static void test_the_ghost_is_only_for_practice_and_can_be_off(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    for (int is_practice = 0; is_practice < 2; is_practice++) {
        g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
        g_autoptr(Settings) settings = settings_new();
        settings_set_on(settings, SETTING_SHMUP_GHOST, !is_practice);
        g_autoptr(Session) run =
            run_of(chart, (ShmupOptions){.is_practice = is_practice}, speaker, settings);
        UPDATE_UNTIL(run, session_phase(run) == PHASE_READY);
        g_assert_null(session_shmup(run)->ghost);
    }
}

static void test_a_saved_edit_is_reloaded(void) {
    g_autofree char *chart = support_write("short.bms", CHART);
    g_autofree char *stage = support_scratch_path("short.stage");
    support_run_free(support_run("stage", "generate", chart, "-o", stage, NULL));
    g_autofree char *written = NULL;
    g_assert_true(g_file_get_contents(stage, &written, NULL, NULL));

    g_autoptr(Speaker) speaker = speaker_new_silent(RATE_HZ);
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Session) run = run_of(stage, (ShmupOptions){0}, speaker, settings);
    UPDATE_UNTIL(run, session_phase(run) == PHASE_READY);
    session_start(run);
    session_pause(run);
    size_t volleys = stage_plan_info(session_shmup(run)->stage->plan)->volley_count;
    g_assert_true(session_is_stored(run));

    g_free(support_write("short.stage", "Stage {"));
    UPDATE_UNTIL(run, session_shmup(run)->reload_errors);
    g_assert_cmpuint(stage_plan_info(session_shmup(run)->stage->plan)->volley_count, ==, volleys);

    g_autoptr(GString) edited = g_string_new(written);
    g_assert_true(
        g_string_replace(edited, "title =", "Volley { beat = 2  pattern = rain }  title =", 1));
    g_free(support_write("short.stage", edited->str));
    UPDATE_UNTIL(run, !session_shmup(run)->reload_errors);
    g_assert_cmpuint(stage_plan_info(session_shmup(run)->stage->plan)->volley_count, ==,
                     volleys + 1);
    g_assert_cmpint(session_phase(run), ==, PHASE_RUNNING);
    g_assert_false(session_is_stored(run));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/run/ghost", test_the_ghost_starts_with_the_ship_and_gets_through);
    g_test_add_func("/run/no-ghost", test_the_ghost_is_only_for_practice_and_can_be_off);
    g_test_add_func("/run/reload", test_a_saved_edit_is_reloaded);
    return g_test_run();
}
