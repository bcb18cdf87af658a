// What a run of the shmup sounds like, and live strikes against a game that is slow to look.
#include "session/session.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>

enum { RATE_HZ = 44100, NOTE_COUNT = 4, FRAME_US = 10000 };

#define TONE_LEVEL 0.25
// The tune is on the beats from 2 s on. A drum of the same pitch is not in the line.
#define CHART                                     \
    "#BPM 120\n#RANK 2\n#WAV01 lead.wav\n#WAV02 " \
    "kick.wav\n#00111:01010101\n#00112:0002020202000000\n"
#define STAGE "Stage test { chart = \"chart.bms\" strikeNotes = 1 }"

typedef struct {
    Speaker *speaker;
    Settings *settings;
    Session *session;
} Cockpit;

static double note_s(int note) {
    return 2 + 0.5 * note;
}

// `keys` are known ahead, and taken over; with none the run is live.
static Cockpit board(GArray *keys) {
    const Tone tone = {.hz = 4410, .level = TONE_LEVEL, .seconds = 0.1};
    g_free(tone_write("lead.wav", tone));
    g_free(tone_write("kick.wav", tone));
    g_free(support_write("chart.bms", CHART));
    g_autofree char *path = support_write("test.stage", STAGE);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    SessionRequest request = {.source = keys ? SOURCE_SCRIPT : SOURCE_LIVE, .events = keys};
    g_assert_true(request_load_stage(&request, path, NULL, NULL, diagnostics));
    Cockpit cockpit = {speaker_new_virtual(RATE_HZ), settings_new(), NULL};
    cockpit.session = session_new(&request, cockpit.speaker, cockpit.settings);
    while (session_phase(cockpit.session) == PHASE_LOADING)
        session_update(cockpit.session);
    session_start(cockpit.session);
    return cockpit;
}

static void leave(Cockpit *cockpit) {
    session_free(cockpit->session);
    speaker_free(cockpit->speaker);
    settings_free(cockpit->settings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cockpit, leave)

// The loudest sample until that song time, with no frame of the game meanwhile.
static double listen_until(Cockpit *cockpit, double song_s) {
    double seconds = song_s - us_to_seconds(speaker_song_time_us(cockpit->speaker));
    size_t frames = (size_t)lround(seconds * RATE_HZ);
    g_autofree float *stereo = g_new(float, 2 * frames);
    speaker_render(cockpit->speaker, stereo, frames);
    float peak = 0;
    for (size_t i = 0; i < 2 * frames; i++)
        peak = fmaxf(peak, fabsf(stereo[i]));
    return peak;
}

static void play_until(Cockpit *cockpit, double song_s) {
    while (speaker_song_time_us(cockpit->speaker) + 2 * (int64_t)FRAME_US < seconds_to_us(song_s)) {
        speaker_advance(cockpit->speaker, FRAME_US);
        speaker_update(cockpit->speaker);
        session_update(cockpit->session);
    }
    listen_until(cockpit, song_s);
}

// The level of a sound that starts at this very time, over that of the sound in its file.
static double level_at(Cockpit *cockpit, double song_s) {
    play_until(cockpit, song_s - 0.01);
    g_assert_cmpfloat(listen_until(cockpit, song_s - 0.0001), <, 1e-4);
    g_assert_cmpfloat(listen_until(cockpit, song_s + 0.0001), >, 0.01);
    listen_until(cockpit, song_s + 0.03);
    return listen_until(cockpit, song_s + 0.05) / TONE_LEVEL;
}

#define assert_bright(level) g_assert_cmpfloat_with_epsilon(level, 1, 0.02)
#define assert_dull(level) g_assert_cmpfloat_with_epsilon(level, 0.3, 0.15)

static void tap(Cockpit *cockpit) {
    int64_t now_us = speaker_system_time_us(cockpit->speaker);
    session_key(cockpit->session, KEY_STRIKE, true, now_us);
    session_key(cockpit->session, KEY_STRIKE, false, now_us);
}

static ShmupResult totals_of(Cockpit *cockpit) {
    session_update(cockpit->session);
    return shmup_result(session_shmup(cockpit->session)->shmup);
}

static GArray *strikes_from(int first_note) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (int note = first_note; note < NOTE_COUNT; note++) {
        int64_t time_us = seconds_to_us(note_s(note));
        const KeyEvent press[] = {{time_us, KEY_STRIKE, true}, {time_us + 1, KEY_STRIKE, false}};
        g_array_append_vals(keys, press, G_N_ELEMENTS(press));
    }
    return keys;
}

static void test_a_perfect_run_is_the_chart(void) {
    g_auto(Cockpit) cockpit = board(strikes_from(0));
    assert_bright(level_at(&cockpit, 2));
    assert_bright(level_at(&cockpit, 2.25));
    assert_bright(level_at(&cockpit, 2.75));
    assert_bright(level_at(&cockpit, 3.5));
}

static void test_misses_dull_the_song_until_the_next_strike(void) {
    g_auto(Cockpit) cockpit = board(strikes_from(3));
    assert_dull(level_at(&cockpit, 2));
    assert_dull(level_at(&cockpit, 2.25));
    assert_dull(level_at(&cockpit, 2.75));
    assert_bright(level_at(&cockpit, 3.5));
}

static void test_a_live_strike_sounds_with_no_frame(void) {
    g_auto(Cockpit) cockpit = board(NULL);
    play_until(&cockpit, 1.6);
    tap(&cockpit);
    g_assert_cmpfloat(listen_until(&cockpit, 1.91), ==, 0); // a stray is silent
    tap(&cockpit);
    g_assert_cmpfloat(listen_until(&cockpit, 1.911), >, TONE_LEVEL / 2);
    listen_until(&cockpit, 2.02);
    g_assert_cmpfloat(listen_until(&cockpit, 2.24), ==, 0); // nothing stands in for it
    ShmupResult totals = totals_of(&cockpit);
    g_assert_cmpint(totals.good, ==, 1);
    g_assert_cmpint(llabs(totals.error_sum_us + 90000), <, 100);
}

static void test_a_late_strike_takes_over_from_its_stand_in(void) {
    g_auto(Cockpit) cockpit = board(NULL);
    assert_dull(level_at(&cockpit, 2));
    tap(&cockpit);
    listen_until(&cockpit, 2.07);
    assert_bright(listen_until(&cockpit, 2.09) / TONE_LEVEL);
    assert_bright(level_at(&cockpit, 2.25));
}

static void test_a_strike_is_judged_with_the_offset(void) {
    g_auto(Cockpit) cockpit = board(NULL);
    settings_set_number(cockpit.settings, SETTING_TIMING_AUDIO_OFFSET, 70);
    play_until(&cockpit, 2.07);
    tap(&cockpit);
    ShmupResult totals = totals_of(&cockpit);
    g_assert_cmpint(totals.pgreat, ==, 1);
    g_assert_cmpint(llabs(totals.error_sum_us), <, 100);
}

static void test_no_strike_counts_in_a_pause(void) {
    g_auto(Cockpit) cockpit = board(NULL);
    play_until(&cockpit, 1.99);
    session_pause(cockpit.session);
    tap(&cockpit);
    g_assert_cmpint(totals_of(&cockpit).pgreat, ==, 0);
    session_resume(cockpit.session);
    tap(&cockpit);
    g_assert_cmpint(totals_of(&cockpit).pgreat, ==, 1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/strike-sounds/a-perfect-run-is-the-chart", test_a_perfect_run_is_the_chart);
    g_test_add_func("/strike-sounds/misses-dull-the-song-until-the-next-strike",
                    test_misses_dull_the_song_until_the_next_strike);
    g_test_add_func("/strike-sounds/a-live-strike-sounds-with-no-frame",
                    test_a_live_strike_sounds_with_no_frame);
    g_test_add_func("/strike-sounds/a-late-strike-takes-over-from-its-stand-in",
                    test_a_late_strike_takes_over_from_its_stand_in);
    g_test_add_func("/strike-sounds/a-strike-is-judged-with-the-offset",
                    test_a_strike_is_judged_with_the_offset);
    g_test_add_func("/strike-sounds/no-strike-counts-in-a-pause", test_no_strike_counts_in_a_pause);
    return g_test_run();
}
