// The real PortAudio stream, on virtual-desktop's sound servers. Each test runs this program
// again inside the desktop, with the name of what to do there. A busy machine may add underruns
// and lengthen the queue at any time, so none of them asks for less.
#include "audio/output.h"
#include "audio/speaker.h"
#include "platform/platform.h"
#include "signals.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CLICKS 8
#define CLICK_SPACING_S 0.1237
#define PATIENCE_US 60000000
#define FRAME_US 2000

// A long queue, so that a busy machine causes no underrun.
static const DeviceChoice SAFE = {.buffer_frames = 4096, .rate_hz = 48000};

static void run_shell(const char *script) {
    const char *argv[] = {"/bin/sh", "-c", script, NULL};
    int status = 0;
    g_assert_true(
        g_spawn_sync(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

// Runs frames until that news comes, or the song has gone on for so long. No other loss may come.
static bool run_frames(Speaker *speaker, SpeakerNews awaited, int64_t duration_us) {
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_US;
    int64_t start_us = speaker_song_time_us(speaker);
    for (; speaker_song_time_us(speaker) - start_us < duration_us; g_usleep(FRAME_US)) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline_us);
        SpeakerNews news = speaker_update(speaker);
        if (news == awaited && news != SPEAKER_NO_NEWS)
            return true;
        g_assert_cmpint(news, !=, SPEAKER_DEVICE_LOST);
    }
    return false;
}

static void await_news(Speaker *speaker, SpeakerNews news) {
    g_assert_true(run_frames(speaker, news, INT64_MAX));
}

static void play_for(Speaker *speaker, int64_t duration_us) {
    speaker_resume(speaker);
    run_frames(speaker, SPEAKER_NO_NEWS, duration_us);
}

static Speaker *open_playing(const DeviceChoice *choice) {
    Speaker *speaker = speaker_open(choice);
    g_assert_cmpstr(speaker_status(speaker).problem, ==, NULL);
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_DEVICE);
    return speaker;
}

// ---- Playing and choosing ----

static void play_clicks(void) {
    g_autoptr(Speaker) speaker = open_playing(&SAFE);
    g_autoptr(SoundBank) click =
        tone_bank((Tone){.level = 0.5, .seconds = 0.005, .rate_hz = 48000});
    speaker_seek(speaker, -500000, 1);
    for (int i = 0; i < CLICKS; i++)
        speaker_play_at(speaker, click, 0, i * CLICK_SPACING_S,
                        (Playback){.bus = BUS_KEYS, .gain = 1});
    play_for(speaker, 1500000);

    SpeakerStatus status = speaker_status(speaker);
    g_assert_cmpstr(status.host_api, ==, "ALSA");
    g_assert_cmpint(status.buffer_frames, ==, SAFE.buffer_frames);
    g_assert_cmpfloat(status.latency_ms, >, 0);
    g_assert_cmpfloat(status.latency_ms, <, 1000);
    g_assert_cmpint(speaker_prefer_rate(speaker, 44100), ==, 48000);
}

static void configure_alsa(const char *text) {
    g_assert_true(g_file_set_contents(g_getenv("ALSA_CONFIG_PATH"), text, -1, NULL));
}

static void choose_devices(void) {
    // ALSA reads what follows a colon as arguments.
    configure_alsa("pcm.default { type pulse }"
                   "pcm.DAC { @args [ A B ] @args.A.type string @args.B.type string type pulse }"
                   "pcm.'DAC:(hw:2,0)' { type pulse }");
    g_autoptr(Speaker) speaker =
        open_playing(&(DeviceChoice){.host_api = "alsa", .device = "DAC:(hw:1,0)"});
    g_assert_cmpstr(speaker_status(speaker).device, ==, "DAC:(hw:2,0)");
    g_assert_cmpuint(speaker_devices(speaker)->len, ==, 3);
    // No server is taken to lie before a card, so it follows the song.
    g_assert_cmpint(speaker_prefer_rate(speaker, 48000), ==, 48000);
    g_assert_cmpint(speaker_prefer_rate(speaker, 44100), ==, 44100);

    speaker_reopen(speaker, &(DeviceChoice){.device = "unplugged"});
    g_assert_cmpstr(speaker_status(speaker).device, ==, "default");
    assert_contains(speaker_status(speaker).problem, "\"unplugged\"");
    configure_alsa("pcm.unplugged { type pulse }");
    speaker_prefer_rate(speaker, 44100);
    g_assert_cmpstr(speaker_status(speaker).device, ==, "unplugged");
    g_assert_null(speaker_status(speaker).problem);
}

static void assert_plays_silent(void) {
    g_autoptr(Speaker) speaker = speaker_open(NULL);
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_SILENT);
    assert_contains(speaker_status(speaker).problem, "no audio device");
    play_for(speaker, 10000);
}

static void survive_configurations(void) {
    const char *useless[] = {"",
                             "# nothing\n",
                             "pcm { }",
                             "pcm 5",
                             "pcm.default {",
                             "pcm.default { type absent }",
                             "pcm.default { type null }",
                             "pcm.other { type null }"};
    for (size_t i = 0; i < G_N_ELEMENTS(useless); i++) {
        // ALSA notices a change by the file's name and time.
        g_autofree char *path = g_strdup_printf("%s/%zu.conf", g_getenv("SOUND_SERVER_FOLDER"), i);
        g_setenv("ALSA_CONFIG_PATH", path, true);
        configure_alsa(useless[i]);
        assert_plays_silent();
    }
    g_setenv("ALSA_CONFIG_PATH", "/absent", true);
    assert_plays_silent();
}

static void keep_the_servers_rate(void) {
    int rate_hz = 48000;
    for (int round = 0; round < 2; round++, rate_hz = 44100) {
        if (round > 0)
            run_shell("$SOUND_SERVER stop && SOUND_SERVER_RATE=44100 $SOUND_SERVER start");
        g_autoptr(Speaker) speaker = open_playing(NULL);
        g_assert_cmpint(speaker_prefer_rate(speaker, 44100), ==, rate_hz);
        g_assert_cmpint(speaker_prefer_rate(speaker, 48000), ==, rate_hz);
    }
}

// ---- The queue ----

// A machine that is starved for a while may slow a try, but cannot speed one up.
static void assert_keeps_time(Speaker *speaker) {
    enum { TRY_US = 400000 };
    play_for(speaker, 100000);
    for (int tries = 0;; tries++) {
        g_assert_cmpint(tries, <, 20);
        int64_t start_us = g_get_monotonic_time();
        play_for(speaker, TRY_US);
        if (g_get_monotonic_time() - start_us < TRY_US * 21 / 20)
            return;
    }
}

static void cover_a_long_quantum(void) {
    double quantum_ms = g_ascii_strtod(g_getenv("PIPEWIRE_MIN_QUANTUM"), NULL) / 48;
    g_autoptr(Speaker) speaker = open_playing(NULL);
    g_assert_cmpfloat(speaker_status(speaker).queue_ms, >, quantum_ms);
    g_assert_cmpint(speaker_update(speaker), ==, SPEAKER_QUEUE_GREW);
    assert_keeps_time(speaker);
}

// As when a Bluetooth headset takes over. A queue shorter than the quantum gets no callback.
static void follow_a_rising_quantum(void) {
    g_autoptr(Speaker) speaker = open_playing(NULL);
    play_for(speaker, 50000);
    run_shell("pw-metadata -n settings 0 clock.force-quantum 2048 >/dev/null");
    for (int tries = 0; speaker_status(speaker).queue_ms < 2048 / 48.0; tries++) {
        g_assert_cmpint(tries, <, 200);
        play_for(speaker, 50000);
    }
    assert_keeps_time(speaker);

    speaker_reopen(speaker, &(DeviceChoice){.buffer_frames = 128});
    assert_contains(speaker_status(speaker).problem, "automatic buffer, not 128 frames");
    play_for(speaker, 50000);
}

static void grow_and_remember(void) {
    const char *device = "ALSA: default: speaker";
    g_autoptr(Speaker) speaker = open_playing(NULL);
    double first_ms = speaker_status(speaker).queue_ms;
    speaker_update(speaker);
    speaker_resume(speaker);
    for (int stalls = 0;
         !run_frames(speaker, SPEAKER_QUEUE_GREW, 300000) || speaker_status(speaker).underruns < 2;
         stalls++) {
        g_assert_cmpint(stalls, <, 40);
        run_shell("kill -STOP $PPID; sleep 0.1; kill -CONT $PPID");
    }
    double grown_ms = speaker_status(speaker).queue_ms;
    g_assert_cmpfloat(grown_ms, >, first_ms);
    g_assert_false(speaker_is_paused(speaker));
    play_for(speaker, 50000);

    g_clear_pointer(&speaker, speaker_free);
    QueueSize grown = queue_size_of_step(queue_memory_read(device).grown_step, 48000);
    g_assert_cmpfloat(queue_size_frames(grown) / 48.0, >, first_ms);
    speaker = open_playing(NULL);
    g_assert_cmpfloat(speaker_status(speaker).queue_ms, >, queue_size_frames(grown) / 48.0 - 0.1);
    speaker_forget_queue(speaker);
    speaker_reopen(speaker, NULL);
    g_assert_cmpint(queue_memory_read(device).grown_step, ==, 0);
}

// ---- Losing the server ----

// A stream is opened only once the last one's thread has ended, so sound that is back also shows
// that none is left spinning.
static void lose_and_regain(Speaker *speaker, const char *fault, const char *cure) {
    play_for(speaker, 50000);
    run_shell(fault);
    await_news(speaker, SPEAKER_DEVICE_LOST);
    g_assert_true(speaker_is_paused(speaker));
    assert_contains(speaker_status(speaker).problem, "lost");
    int64_t paused_us = speaker_song_time_us(speaker);

    run_shell(cure);
    await_news(speaker, SPEAKER_DEVICE_BACK);
    g_assert_null(speaker_status(speaker).problem);
    g_assert_cmpint(speaker_song_time_us(speaker), ==, paused_us);
}

static void outlive_the_server(void) {
    g_autoptr(Speaker) speaker = open_playing(NULL);
    lose_and_regain(speaker, "$SOUND_SERVER stop", "$SOUND_SERVER start");
    // With an underrun to recover from as the server goes, PortAudio would try for ever.
    lose_and_regain(speaker, "kill -STOP $PPID; sleep 0.1; $SOUND_SERVER crash; kill -CONT $PPID",
                    "$SOUND_SERVER start");
    lose_and_regain(speaker, "$SOUND_SERVER freeze", "$SOUND_SERVER thaw");

    // A song that goes on in silence gets its sound back too, and is not paused for it.
    run_shell("$SOUND_SERVER stop");
    await_news(speaker, SPEAKER_DEVICE_LOST);
    play_for(speaker, 50000);
    run_shell("$SOUND_SERVER start");
    await_news(speaker, SPEAKER_DEVICE_BACK);
    g_assert_false(speaker_is_paused(speaker));
    play_for(speaker, 50000);
    (void)fputs("stderr still works\n", stderr);
}

// As when Windows takes the headphones away and has speakers to offer. On a busy machine the new
// stream may come too late, and the song pause.
static void follow_an_ended_stream(void) {
    g_autoptr(Speaker) speaker = open_playing(NULL);
    for (int tries = 0; tries == 0 || speaker_is_paused(speaker); tries++) {
        g_assert_cmpint(tries, <, 30);
        play_for(speaker, 50000);
        run_shell("pw-cli destroy $(pw-cli ls Client | awk '/^.id/ { id = $2 + 0 } "
                  "/application.name.*ALSA/ { print id; found = 1 } END { exit !found }')");
        int64_t until_us = speaker_song_time_us(speaker) + 500000;
        while (speaker_status(speaker).state == SPEAKER_LOST ||
               (!speaker_is_paused(speaker) && speaker_song_time_us(speaker) < until_us)) {
            speaker_update(speaker);
            g_usleep(FRAME_US);
        }
    }
}

// Sounds are loaded for one rate, so the song keeps it on a device that has another.
static void change_rate_in_mid_song(void) {
    g_autoptr(Speaker) speaker = open_playing(NULL);
    lose_and_regain(
        speaker, "$SOUND_SERVER stop",
        "cd $SOUND_SERVER_FOLDER && sed 's/type pipewire/& rate 96000/' alsa.conf >new && "
        "mv new alsa.conf && ALSA_CONFIG_PATH=unused $SOUND_SERVER start");
    g_assert_cmpint(speaker_rate_hz(speaker), ==, 48000);
    assert_keeps_time(speaker);
    g_assert_cmpint(speaker_prefer_rate(speaker, 48000), ==, 96000);
}

// ---- Priority ----

// What mock_rtkit has answered for a thread: "granted", "refused" or NULL.
static const char *rtkit_answer(int64_t thread_id) {
    g_autofree char *log = NULL;
    g_assert_true(g_file_get_contents(g_getenv("RTKIT_LOG"), &log, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(log, "\n", 0);
    for (char **line = lines; *line != NULL; line++) {
        if (g_ascii_strtoll(*line, NULL, 10) == thread_id)
            return g_str_has_suffix(*line, "granted") ? "granted" : "refused";
    }
    return NULL;
}

static bool is_real_time(int64_t thread_id) {
    enum { PRIORITY_FIELD = 38 }; // after the name
    g_autofree char *path = g_strdup_printf("/proc/self/task/%" G_GINT64_FORMAT "/stat", thread_id);
    g_autofree char *line = NULL;
    g_assert_true(g_file_get_contents(path, &line, NULL, NULL));
    g_auto(GStrv) fields = g_strsplit(strrchr(line, ')'), " ", 0);
    return !g_str_equal(fields[PRIORITY_FIELD], "0");
}

static void note_thread(void *thread_id, float *out, size_t frames, DeviceTiming timing) {
    memset(out, 0, sizeof(float) * 2 * frames);
    *(atomic_int_least64_t *)thread_id = platform_thread_id();
}

// SDL waits only so long for an answer, but the request stands.
static void await_rtkit(int64_t thread_id) {
    for (int64_t end_us = g_get_monotonic_time() + PATIENCE_US; rtkit_answer(thread_id) == NULL;
         g_usleep(FRAME_US))
        g_assert_cmpint(g_get_monotonic_time(), <, end_us);
    g_assert_cmpint(is_real_time(thread_id), ==, g_str_equal(rtkit_answer(thread_id), "granted"));
}

static void ask_rtkit(void) {
    Output *output = output_new();
    g_assert_true(output_open(output, &SAFE, SAFE.rate_hz, false));
    atomic_int_least64_t thread_id = 0;
    output_connect(output, note_thread, &thread_id, SAFE.rate_hz);
    while (thread_id == 0)
        g_usleep(FRAME_US);
    await_rtkit(thread_id);
    output_free(output);

    // A thread that then never rests loses its priority, where the kernel would kill the game.
    platform_raise_thread_priority(platform_thread_id());
    await_rtkit(platform_thread_id());
    while (is_real_time(platform_thread_id()))
        continue;
}

// ---- Windows, on whatever device it has ----

static Speaker *open_on_windows(void) {
    g_autoptr(Speaker) speaker = SUPPORT_IS_WINDOWS ? speaker_open(NULL) : NULL;
    if (speaker != NULL && speaker_devices(speaker) != NULL && speaker_devices(speaker)->len > 0)
        return g_steal_pointer(&speaker);
    g_test_skip("it needs Windows, with a sound device");
    return NULL;
}

static void test_wasapi_is_the_default(void) {
    g_autoptr(Speaker) speaker = open_on_windows();
    if (speaker == NULL)
        return;
    g_assert_cmpstr(speaker_status(speaker).host_api, ==, "WASAPI");
    g_assert_null(speaker_status(speaker).problem);
    int rate_hz = speaker_rate_hz(speaker);
    g_assert_cmpint(speaker_prefer_rate(speaker, rate_hz == 44100 ? 48000 : 44100), ==, rate_hz);
    assert_keeps_time(speaker);
}

static void test_an_exclusive_choice_plays_or_falls_back(void) {
    g_autoptr(Speaker) speaker = open_on_windows();
    const char *choices[] = {"WASAPI exclusive", "WDM-KS", "MME"};
    for (size_t i = 0; speaker != NULL && i < G_N_ELEMENTS(choices); i++) {
        speaker_reopen(speaker, &(DeviceChoice){.host_api = choices[i]});
        SpeakerStatus status = speaker_status(speaker);
        g_test_message("%s: %s", choices[i], status.problem != NULL ? status.problem : "plays");
        g_assert_cmpstr(status.host_api, ==, status.problem != NULL ? "WASAPI" : choices[i]);
        g_assert_cmpstr(status.host_api, !=, "MME");
        if (status.problem != NULL)
            assert_contains(status.problem, choices[i]);
        play_for(speaker, 100000);
    }
}

// ---- Outside the desktop ----

typedef struct {
    const char *name;
    void (*run)(void);
    const char *quantum; // PipeWire's; NULL for PulseAudio
    bool has_rtkit;
    const char *errors; // all that it may print
} Job;

static const Job JOBS[] = {
    {.name = "clicks", .run = play_clicks},
    {.name = "choice", .run = choose_devices},
    {.name = "configurations", .run = survive_configurations},
    {.name = "pulseaudio/rate", .run = keep_the_servers_rate},
    {.name = "pipewire/rate", .run = keep_the_servers_rate, .quantum = "256"},
    {.name = "pipewire/quantum-1024", .run = cover_a_long_quantum, .quantum = "1024"},
    {.name = "pipewire/rising-quantum", .run = follow_a_rising_quantum, .quantum = "256"},
    {.name = "pulseaudio/growth", .run = grow_and_remember},
    {.name = "pipewire/growth", .run = grow_and_remember, .quantum = "256"},
    {.name = "pulseaudio/loss", .run = outlive_the_server, .errors = "stderr still works\n"},
    {.name = "pipewire/loss",
     .run = outlive_the_server,
     .quantum = "256",
     .errors = "stderr still works\n"},
    {.name = "pipewire/other-rate", .run = change_rate_in_mid_song, .quantum = "256"},
    {.name = "pipewire/ended", .run = follow_an_ended_stream, .quantum = "256"},
    {.name = "rtkit", .run = ask_rtkit, .has_rtkit = true},
};

// False with the test skipped.
static bool run_on_desktop(const Job *job, const char *recording) {
    enum { NO_DESKTOP = 125 };
    if (support_skips_on_windows("there is no ALSA and no private sound server"))
        return false;
    g_autofree char *desktop = support_source_path("tests/virtual-desktop");
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *log = support_scratch_path("rtkit.log");
    const char *argv[] = {
        MOCK_RTKIT, log,        desktop,      "--no-screen",
        "--record", recording,  "--pipewire", job->quantum != NULL ? job->quantum : "",
        self,       "--inside", job->name,    NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "RTKIT_LOG", log, true);
    environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), true);
    g_autofree char *errors = NULL;
    int status = 0;
    g_assert_true(g_spawn_sync(NULL, (char **)argv + (job->has_rtkit ? 0 : 2), environment, 0, NULL,
                               NULL, NULL, &errors, &status, NULL));
    g_autoptr(GError) error = NULL;
    if (g_spawn_check_wait_status(status, &error)) {
        g_assert_cmpstr(errors, ==, job->errors != NULL ? job->errors : "");
        return true;
    }
    if (!g_error_matches(error, G_SPAWN_EXIT_ERROR, NO_DESKTOP))
        g_error("%s: %s", error->message, errors);
    g_test_skip(errors);
    return false;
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
static void test_recorded_clicks_are_evenly_spaced(const void *job) {
    enum { TAKES = 5 };
    g_autofree char *path = support_scratch_path("recording.wav");
    for (int take = 0; take < TAKES; take++) {
        if (!run_on_desktop(job, path))
            return;
        g_autoptr(Sample) heard = signal_read(path);
        if (is_evenly_spaced(heard))
            return;
    }
    g_test_fail_printf("no recording of %d had every click on its frame", TAKES);
}

static void test_job(const void *job) {
    run_on_desktop(job, "");
}

int main(int argc, char **argv) {
    bool is_inside = argc == 3 && strcmp(argv[1], "--inside") == 0;
    if (!is_inside)
        support_init(&argc, &argv);
    for (const Job *job = JOBS; job < JOBS + G_N_ELEMENTS(JOBS); job++) {
        g_autofree char *path = g_strconcat("/device/", job->name, NULL);
        if (!is_inside) {
            g_test_add_data_func(path, job,
                                 job->run == play_clicks ? test_recorded_clicks_are_evenly_spaced
                                                         : test_job);
        } else if (strcmp(argv[2], job->name) == 0) {
            job->run();
            return 0;
        }
    }
    if (is_inside)
        return 1;
    g_test_add_func("/device/windows/default", test_wasapi_is_the_default);
    g_test_add_func("/device/windows/exclusive", test_an_exclusive_choice_plays_or_falls_back);
    return g_test_run();
}
