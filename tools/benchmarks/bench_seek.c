// Seeking in a ten-minute replay of each game, as the window does it: after the loading has gone
// through the replay once, and with the song joined in mid-sound.
#include "base/rng.h"
#include "benchmarks/bench.h"
#include "session/session.h"
#include "simulation/simulated_player.h"

enum { MEASURES = 376, SEEKS = 100, GOAL_MS = 100 };

static Session *open_replay(GameKind game, Speaker *speaker, const Settings *settings,
                            bool is_prepared) {
    SessionRequest request = {.game = game,
                              .chart = simulated_chart((ChartRecipe){"Long", "", 12, MEASURES, 1}),
                              .source = SOURCE_DEMO,
                              .play.options = play_options_default(MODE_7K),
                              .run = {.difficulty = DIFFICULTY_HYPER, .options.no_fail = true}};
    Session *session = session_new(&request, speaker, settings);
    if (is_prepared)
        session_prepare_study(session);
    session_update(session);
    return session;
}

static double seek_ms(Session *session, int64_t time_us) {
    double before_s = bench_thread_seconds();
    session_seek(session, time_us);
    session_resume(session);
    return 1000 * (bench_thread_seconds() - before_s);
}

static void measure(GameKind game, const char *name) {
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Speaker) speaker = speaker_new_virtual(SPEAKER_DEFAULT_RATE_HZ);
    g_autoptr(Session) session = open_replay(game, speaker, settings, true);
    int64_t last_us = session_survey(session)->last_us - 1;
    double worst_ms = seek_ms(session, last_us);
    Rng rng = rng_new(1);
    for (int i = 0; i < SEEKS; i++) {
        double ms = seek_ms(session, (int64_t)(rng_unit(&rng) * (double)last_us));
        worst_ms = MAX(worst_ms, ms);
    }
    g_clear_pointer(&session, session_free);
    session = open_replay(game, speaker, settings, false);
    double unprepared_ms = seek_ms(session, last_us);
    g_autofree char *what = g_strdup_printf("The slowest of %d seeks in a %.0f-minute %s",
                                            SEEKS + 1, us_to_seconds(last_us) / 60, name);
    bench_report((BenchRow){what, "ms", worst_ms, "playing to its end from the start",
                            unprepared_ms, .goal = BENCH_VALUE_AT_MOST, .target = GOAL_MS});
}

int main(void) {
    measure(GAME_RHYTHM, "play");
    measure(GAME_SHMUP, "run");
    return 0;
}
