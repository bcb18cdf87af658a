// The real PortAudio stream, on virtual-desktop's sound server. Each test runs this program
// again inside the desktop, with the name of what to do there.
#include "audio/speaker.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#define CLICKS 8
#define CLICK_SPACING_S 0.1237
#define PATIENCE_US 60000000

// A long queue, so that a busy machine causes no underrun.
static const DeviceChoice SAFE = {.buffer_frames = 4096, .rate_hz = 48000};

static void run_command(const char *command) {
    int status = 0;
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

// Runs frames until there is news or the song reaches `until_us`.
static SpeakerNews run_frames(Speaker *speaker, int64_t until_us) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    for (int64_t last_us = INT64_MIN; last_us < until_us; g_usleep(2000)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        SpeakerNews news = speaker_update(speaker);
        if (news != SPEAKER_NO_NEWS)
            return news;
        int64_t song_us = speaker_song_time_us(speaker);
        g_assert_cmpint(song_us, >=, last_us);
        last_us = song_us;
    }
    return SPEAKER_NO_NEWS;
}

static void play_clicks(void) {
    g_autoptr(Speaker) speaker = speaker_open(&SAFE);
    g_autoptr(SoundBank) click =
        tone_bank((Tone){.level = 0.5, .seconds = 0.005, .rate_hz = 48000});
    speaker_seek(speaker, -500000, 1);
    for (int i = 0; i < CLICKS; i++)
        speaker_play_at(speaker, click, 0, i * CLICK_SPACING_S,
                        (Playback){.bus = BUS_KEYS, .gain = 1});
    speaker_resume(speaker);
    g_assert_cmpint(run_frames(speaker, 1000000), ==, SPEAKER_NO_NEWS);

    SpeakerStatus status = speaker_status(speaker);
    g_assert_cmpint(status.state, ==, SPEAKER_DEVICE);
    g_assert_null(status.problem);
    g_assert_cmpstr(status.host_api, ==, "ALSA");
    g_assert_cmpint(status.buffer_frames, ==, SAFE.buffer_frames);
    g_assert_cmpfloat(status.latency_ms, >, 0);
    g_assert_cmpfloat(status.latency_ms, <, 1000);
    g_assert_cmpint(speaker_prefer_rate(speaker, 44100), ==, 48000);
}

static void choose_devices(void) {
    g_autoptr(GPtrArray) devices = device_list();
    g_assert_cmpuint(devices->len, ==, 1);
    const DeviceInfo *info = devices->pdata[0];
    g_assert_true(info->is_default);

    g_autoptr(Speaker) speaker =
        speaker_open(&(DeviceChoice){.host_api = info->host_api, .device = info->name});
    g_assert_null(speaker_status(speaker).problem);
    g_assert_cmpint(speaker_prefer_rate(speaker, 48000), ==, 48000);
    speaker_reopen(speaker, &(DeviceChoice){.device = "Unplugged DAC"});
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_DEVICE);
    assert_contains(speaker_status(speaker).problem, "Unplugged DAC");

    run_command("pactl exit");
    g_assert_cmpint(run_frames(speaker, INT64_MAX), ==, SPEAKER_DEVICE_LOST);
    g_autoptr(Speaker) silent = speaker_open(NULL);
    g_assert_cmpint(speaker_status(silent).state, ==, SPEAKER_SILENT);
    assert_contains(speaker_status(silent).problem, "no audio device");
    speaker_resume(silent);
    g_assert_cmpint(run_frames(silent, 20000), ==, SPEAKER_NO_NEWS);
}

// Another server in the place of the desktop's. Left behind by a failure, it ends once it is idle.
static GPid start_sound_server(void) {
    const char *socket = g_getenv("PULSE_SERVER") + strlen("unix:");
    g_autofree char *folder = g_path_get_dirname(socket);
    g_autofree char *command = g_strdup_printf(
        "env HOME=%s XDG_CONFIG_HOME=%s XDG_RUNTIME_DIR=%s pulseaudio -n --use-pid-file=no "
        "--exit-idle-time=60 --log-target=null -L 'module-null-sink norewinds=1' "
        "-L 'module-native-protocol-unix socket=%s'",
        folder, folder, folder, socket);
    g_auto(GStrv) words = NULL;
    GPid server = 0;
    g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_STDOUT_TO_DEV_NULL;
    g_assert_true(g_spawn_async(NULL, words, NULL, flags, NULL, NULL, &server, NULL));
    return server;
}

// Returns the song time at which it is paused.
static int64_t await_loss(Speaker *speaker) {
    g_assert_cmpint(run_frames(speaker, INT64_MAX), ==, SPEAKER_DEVICE_LOST);
    g_assert_true(speaker_is_paused(speaker));
    assert_contains(speaker_status(speaker).problem, "lost");
    return speaker_song_time_us(speaker);
}

static void play_on(Speaker *speaker) {
    int64_t from_us = speaker_song_time_us(speaker);
    speaker_resume(speaker);
    g_assert_cmpint(run_frames(speaker, from_us + 100000), ==, SPEAKER_NO_NEWS);
}

static void lose_and_regain(void) {
    g_autoptr(Speaker) speaker = speaker_open(NULL);
    play_on(speaker);
    run_command("pactl exit");
    int64_t paused_us = await_loss(speaker);

    GPid server = start_sound_server();
    g_assert_cmpint(run_frames(speaker, INT64_MAX), ==, SPEAKER_DEVICE_BACK);
    g_assert_null(speaker_status(speaker).problem);
    g_assert_cmpint(speaker_song_time_us(speaker), ==, paused_us);
    play_on(speaker);

    // A server that hangs holds up no call, and a retry finds it once it is well again.
    kill(server, SIGSTOP);
    await_loss(speaker);
    speaker_seek(speaker, 0, 1);
    play_on(speaker);
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_LOST);
    kill(server, SIGCONT);
    for (int retries = 0; speaker_status(speaker).state != SPEAKER_DEVICE; retries++) {
        g_assert_cmpint(retries, <, 500);
        speaker_seek(speaker, 0, 1);
        play_on(speaker);
    }
    kill(server, SIGTERM);
}

// Returns its stderr, or NULL with the test skipped.
static char *run_on_desktop(const char *job, const char *recording) {
    enum { NO_DESKTOP = 125 };
    g_autofree char *desktop = support_source_path("tests/virtual-desktop");
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    const char *argv[] = {desktop, "--record", recording, self, "--inside", job, NULL};
    g_autofree char *errors = NULL;
    int status = 0;
    g_assert_true(
        g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, &errors, &status, NULL));
    g_autoptr(GError) error = NULL;
    if (g_spawn_check_wait_status(status, &error))
        return g_steal_pointer(&errors);
    if (!g_error_matches(error, G_SPAWN_EXIT_ERROR, NO_DESKTOP))
        g_error("%s", errors);
    g_test_skip(errors);
    return NULL;
}

static bool is_evenly_spaced(const Sample *heard) {
    int64_t first = signal_onset(heard, 0, 0.25);
    int64_t onset = first;
    for (int i = 1; i < CLICKS; i++) {
        onset = signal_onset(heard, onset + 1000, 0.25);
        if (onset < 0 || fabs((double)(onset - first) - i * CLICK_SPACING_S * 48000) >= 1)
            return false;
    }
    return true;
}

// A starved machine can spoil a recording, but cannot make a wrong one exact.
static void test_recorded_clicks_are_evenly_spaced(void) {
    enum { TAKES = 5 };
    g_autofree char *path = support_scratch_path("recording.wav");
    for (int take = 0; take < TAKES; take++) {
        g_autofree char *errors = run_on_desktop("clicks", path);
        if (errors == NULL)
            return;
        g_assert_cmpstr(errors, ==, "");
        g_autoptr(Sample) heard = signal_read(path);
        if (is_evenly_spaced(heard))
            return;
    }
    g_test_fail_printf("no recording of %d had every click on its frame", TAKES);
}

static void test_job(const void *job) {
    g_autofree char *errors = run_on_desktop(job, "");
    if (errors != NULL)
        g_assert_cmpstr(errors, ==, "");
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--inside") == 0) {
        if (strcmp(argv[2], "clicks") == 0)
            play_clicks();
        else if (strcmp(argv[2], "choice") == 0)
            choose_devices();
        else
            lose_and_regain();
        return 0;
    }
    support_init(&argc, &argv);
    g_test_add_func("/device/clicks", test_recorded_clicks_are_evenly_spaced);
    g_test_add_data_func("/device/choice", "choice", test_job);
    g_test_add_data_func("/device/loss", "loss", test_job);
    return g_test_run();
}
