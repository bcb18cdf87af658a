// Seeking anywhere, in any order, gives what playing to there gives: the game, the ending and the
// sound.
#include "base/rng.h"
#include "rules/autoplay.h"
#include "session/session.h"
#include "signals.h"
#include "support/support.h"

enum { RATE_HZ = 44100, FRAMES_PER_BLOCK = RATE_HZ / 50, SEEKS = 60 };
enum { HALF_MINUTE = 14, TEN_MINUTES = 340 }; // in measures

// Notes, long notes, mines and tempo changes, over one long tone.
static char *write_chart(int measures) {
    g_free(tone_write("pad.wav", (Tone){.hz = 110, .level = 0.2, .seconds = 30}));
    g_free(tone_write("a.wav", (Tone){.hz = 330, .level = 0.2, .seconds = 1.5}));
    g_free(tone_write("b.wav", (Tone){.hz = 470, .level = 0.2, .seconds = 2.5}));
    g_autoptr(GString) text =
        g_string_new("#BPM 120\n#WAV01 pad.wav\n#WAV02 a.wav\n#WAV03 b.wav\n#00001:01\n");
    for (int measure = 1; measure < measures; measure++)
        g_string_append_printf(
            text, "#%03d1%d:02020202\n#%03d58:03000300\n#%03dD9:0005\n#%03d03:%s\n", measure,
            1 + measure % 5, measure, measure, measure, measure % 2 ? "78" : "96");
    return support_write("song.bme", text->str);
}

// Misses some notes, drops some long ones, and treads on mines.
static GArray *sloppy_keys(const Chart *chart, const PlayOptions *options) {
    g_autoptr(Sheet) sheet = sheet_new(chart, options);
    GArray *keys = autoplay_events(sheet);
    Rng rng = rng_new(1);
    for (guint i = 0; i < keys->len; i++) {
        KeyEvent *event = &g_array_index(keys, KeyEvent, i);
        event->time_us += (int64_t)(rng_unit(&rng) * 60000) - 30000;
        double slip = rng_unit(&rng);
        if (slip < 0.15 && event->down)
            event->key = lane_key(LANE_1 + 6);
        else if (slip < 0.3 && !event->down)
            event->time_us -= 500000;
    }
    g_array_sort(keys, key_event_order);
    return keys;
}

static GArray *wandering_keys(const Chart *chart) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(2);
    int64_t end_us = seconds_to_us(chart->measures[chart->measure_count - 1].time_s);
    for (int64_t time_us = 0; time_us < end_us; time_us += 110000) {
        KeyEvent event = {.time_us = time_us};
        event.key = (Key)(KEY_LEFT + (int)(rng_unit(&rng) * (KEY_BOMB - KEY_LEFT + 1)));
        event.down = rng_unit(&rng) < 0.5;
        g_array_append_val(keys, event);
    }
    return keys;
}

typedef struct {
    const char *name;
    GameKind game;
    KeySource source;
    GaugeKind gauge;
    bool no_fail;
    int64_t abandoned_us;
    Ending ending;
} Case;

static const Case CASES[] = {
    {"play/auto", GAME_RHYTHM, SOURCE_AUTO, GAUGE_NORMAL, .ending = ENDING_FINISHED},
    {"play/script", GAME_RHYTHM, SOURCE_SCRIPT, GAUGE_NORMAL, .ending = ENDING_FINISHED},
    {"play/failing", GAME_RHYTHM, SOURCE_REPLAY, GAUGE_EXHARD, .ending = ENDING_FAILED},
    {"play/abandoned", GAME_RHYTHM, SOURCE_REPLAY, GAUGE_NORMAL, .abandoned_us = 17300000,
     .ending = ENDING_ABANDONED},
    {"run/auto", GAME_SHMUP, SOURCE_AUTO, .ending = ENDING_FINISHED},
    {"run/script", GAME_SHMUP, SOURCE_SCRIPT, .no_fail = true, .ending = ENDING_FINISHED},
    {"run/abandoned", GAME_SHMUP, SOURCE_REPLAY, .no_fail = true, .abandoned_us = 17300000,
     .ending = ENDING_ABANDONED},
};

static Session *open_session(const Case *test, const char *path, Speaker *speaker,
                             const Settings *settings) {
    SessionRequest request = {.game = test->game,
                              .chart = chart_load(path, NULL, NULL, NULL),
                              .source = test->source,
                              .is_abandoned = test->abandoned_us != 0,
                              .abandoned_us = test->abandoned_us,
                              .play.options = play_options_default(MODE_7K),
                              .run.options.no_fail = test->no_fail};
    request.play.options.gauge = test->gauge;
    request.play.options.ln = LN_MODE_HCN;
    if (test->source != SOURCE_AUTO)
        request.events = test->game == GAME_SHMUP
                             ? wandering_keys(request.chart)
                             : sloppy_keys(request.chart, &request.play.options);
    Session *session = session_new(&request, speaker, settings);
    session_update(session);
    g_assert_cmpint(session_phase(session), ==, PHASE_READY);
    return session;
}

static void describe_judge(GString *text, const Judge *judge) {
    const Chart *chart = judge_sheet(judge)->chart;
    size_t count = 0;
    const Judgement *judgements = judge_judgements(judge, &count);
    g_string_append_printf(text, "gauge %a, combo %d:", judge_gauge(judge).percent,
                           judge_totals(judge)->combo);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, " %d@%" G_GINT64_FORMAT, judgements[i].grade,
                               judgements[i].time_us);
    for (size_t i = 0; i < chart->note_count; i++)
        g_string_append_c(text, (char)('a' + judge_outcomes(judge)[i].state));
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        g_string_append_c(text, judge_lane(judge, lane).down ? 'v' : '^');
}

static char *describe(const Session *session) {
    GString *text = g_string_new(NULL);
    const SessionResult *result = session_result(session);
    g_string_append_printf(text, "at %" G_GINT64_FORMAT ", ending %d at %" G_GINT64_FORMAT ", ",
                           session_time_us(session), session_ending(session),
                           result ? result->ended_us : 0);
    if (session_request(session)->game == GAME_SHMUP)
        g_string_append(text, shmup_result(session_shmup(session)->shmup).state_hash);
    else
        describe_judge(text, session_rhythm(session)->judge);
    return g_string_free(text, FALSE);
}

typedef struct {
    int64_t time_us;
    char *state;
    float sound[2 * FRAMES_PER_BLOCK]; // from then to the next frame
} Snapshot;

static void snapshot_clear(void *snapshot) {
    g_free(((Snapshot *)snapshot)->state);
}

static void play_a_frame(Session *session, Speaker *speaker, float *sound) {
    speaker_render(speaker, sound, FRAMES_PER_BLOCK);
    speaker_update(speaker);
    session_update(session);
}

// To well past the end.
static GArray *play_through(Session *session, Speaker *speaker) {
    GArray *snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot));
    g_array_set_clear_func(snapshots, snapshot_clear);
    session_start(session);
    for (session_update(session); session_time_us(session) < 34000000;) {
        Snapshot snapshot = {.time_us = session_time_us(session), .state = describe(session)};
        play_a_frame(session, speaker, snapshot.sound);
        g_array_append_val(snapshots, snapshot);
    }
    return snapshots;
}

static void assert_is_at(const Session *session, const Snapshot *snapshot) {
    g_autofree char *state = describe(session);
    g_assert_cmpstr(state, ==, snapshot->state);
}

// Returns the loudest sample.
static float assert_plays_on_from(Session *session, Speaker *speaker, const Snapshot *snapshot,
                                  bool compares_sound) {
    float sound[2 * FRAMES_PER_BLOCK], peak = 0;
    session_resume(session);
    play_a_frame(session, speaker, sound); // which fades in
    play_a_frame(session, speaker, sound);
    assert_is_at(session, snapshot + 2);
    for (size_t i = 0; compares_sound && i < G_N_ELEMENTS(sound); i++) {
        g_assert_cmpfloat_with_epsilon(sound[i], snapshot[1].sound[i], 0.001);
        peak = MAX(peak, sound[i]);
    }
    return peak;
}

static void test_seeking_equals_playing(const void *data) {
    const Case *test = data;
    g_autofree char *path = write_chart(HALF_MINUTE);
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Speaker) first_speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(Session) played = open_session(test, path, first_speaker, settings);
    g_autoptr(GArray) snapshots = play_through(played, first_speaker);
    const SessionResult *result = session_result(played);
    g_assert_cmpint(result->ending, ==, test->ending);
    g_assert_cmpint(result->id != 0, ==, test->source == SOURCE_SCRIPT);

    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(Session) sought = open_session(test, path, speaker, settings);
    Rng rng = rng_new(3);
    float peak = 0;
    for (int i = 0; i < SEEKS; i++) {
        const Snapshot *snapshot =
            &g_array_index(snapshots, Snapshot, (guint)(rng_unit(&rng) * (snapshots->len - 2)));
        session_seek(sought, snapshot->time_us);
        g_assert_true(session_is_paused(sought));
        assert_is_at(sought, snapshot);
        // A seek into the fade at the end finds silence.
        bool is_fading =
            snapshot->time_us >= result->ended_us && snapshot->time_us < result->ended_us + 500000;
        float loudest =
            i % 3 == 0 ? 0 : assert_plays_on_from(sought, speaker, snapshot, !is_fading);
        peak = MAX(peak, loudest);
    }
    g_assert_cmpfloat(peak, >, 0.25);

    session_seek(sought, INT64_MAX);
    session_update(sought);
    g_assert_cmpint(session_phase(sought), ==, PHASE_OVER);
    g_assert_cmpint(session_result(sought)->ending, ==, test->ending);
    g_assert_cmpint(session_result(sought)->id, ==, 0);
    session_seek(sought, INT64_MIN);
    assert_is_at(sought, &g_array_index(snapshots, Snapshot, 0));
}

// Here the checkpoints lie far apart, and a seek has much to play through.
static void test_a_long_replay(const void *data) {
    enum { STEP_FRAMES = RATE_HZ / 10, STEPS_APART = 293, LEAST_US = 600000000 };
    const Case *test = data;
    g_autofree char *path = write_chart(TEN_MINUTES);
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Speaker) speaker = speaker_new_virtual(RATE_HZ);
    g_autoptr(Session) played = open_session(test, path, speaker, settings);
    g_autoptr(GArray) snapshots = g_array_new(FALSE, FALSE, sizeof(Snapshot));
    g_array_set_clear_func(snapshots, snapshot_clear);
    g_autofree float *sound = g_new(float, 2 * (size_t)STEP_FRAMES);
    session_start(played);
    for (int step = 0; session_time_us(played) < LEAST_US; step++) {
        speaker_render(speaker, sound, STEP_FRAMES);
        speaker_update(speaker);
        session_update(played);
        if (step % STEPS_APART == 0) {
            Snapshot snapshot = {.time_us = session_time_us(played), .state = describe(played)};
            g_array_append_val(snapshots, snapshot);
        }
    }
    g_assert_cmpint(session_phase(played), ==, PHASE_RUNNING);

    for (guint i = 0; i < snapshots->len; i++) { // from both ends by turns
        const Snapshot *snapshot =
            &g_array_index(snapshots, Snapshot, i % 2 ? i / 2 : snapshots->len - 1 - i / 2);
        session_seek(played, snapshot->time_us);
        assert_is_at(played, snapshot);
    }
}

static void test_a_stopped_replay_can_be_sought_to_its_true_end(void) {
    g_autofree char *path = write_chart(HALF_MINUTE);
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Session) session = open_session(&CASES[0], path, NULL, settings);
    session_seek(session, 10000000);
    session_stop(session);
    g_assert_cmpint(session_ending(session), ==, ENDING_ABANDONED);
    session_seek(session, INT64_MAX);
    g_assert_cmpint(session_result(session)->play.lamp, ==, LAMP_MAX);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *name = g_strconcat("/seek/", CASES[i].name, NULL);
        g_test_add_data_func(name, &CASES[i], test_seeking_equals_playing);
    }
    static const Case LONG_PLAY = {
        .game = GAME_RHYTHM, .source = SOURCE_REPLAY, .gauge = GAUGE_NORMAL};
    static const Case LONG_RUN = {.game = GAME_SHMUP, .source = SOURCE_REPLAY, .no_fail = true};
    g_test_add_data_func("/seek/ten-minutes/play", &LONG_PLAY, test_a_long_replay);
    g_test_add_data_func("/seek/ten-minutes/run", &LONG_RUN, test_a_long_replay);
    g_test_add_func("/seek/stopped", test_a_stopped_replay_can_be_sought_to_its_true_end);
    return g_test_run();
}
