// The game's Speaker at its defaults, on private PulseAudio and PipeWire servers: gaps and speed on
// a busy machine, the queue and the clock on a quiet one, and the return after a restart.
//
//     bench_sound [SECONDS measured in each run, 4 by default] [busy, ordinary, quiet or restart]
//
// Each run is this program again inside tests/virtual-desktop, with nothing remembered. Like a
// player's, it has no right to a priority, and asks mock_rtkit for one. That can grant it only if
// the benchmark is started as root, so each row says what the audio thread got. The `ordinary`
// rows have no RTKit, for the game or for the server.
#include "audio/speaker.h"
#include "benchmarks/bench.h"
#include "platform/platform.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>
#include <portaudio.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SONG_RATE_HZ = 44100,
    SERVER_RATE_HZ = 48000,
    TONE_HZ = 441,
    FRAME_US = 1000000 / 240,
    SETTLING_S = 3,
    BASELINE_US = 1000000,
};
// In the recording, the baseline's tone is on the left and the game's on the right.
enum { BASELINE_CHANNEL, GAME_CHANNEL };

static const double TONE_LEVEL = 0.5;
static const char BASELINE[] = "PortAudio with a fixed 20 ms queue";

// What a run prints, for the program outside.
typedef enum {
    SPEED,
    UNDERRUNS,
    QUEUE_MS,
    LATENCY_MS,
    CLOCK_ERROR_MS,
    STEPS_BACK,
    IS_REAL_TIME,
    STOLEN_MS,
    BASELINE_SPEED,
    BASELINE_LATENCY_MS,
    BASELINE_CLOCK_ERROR_MS,
    RETURN_S,
    RETURN_CPU,
    FIGURE_COUNT,
} Figure;

static double tone_at(int64_t frame, int rate_hz) {
    return TONE_LEVEL * sin(2 * G_PI * TONE_HZ * (double)frame / rate_hz);
}

// The 99th percentile of the distance of `y` from its least-squares line.
static double distance_from_line(const GArray *xs, GArray *ys) {
    const double *x = (const void *)xs->data;
    double *y = (void *)ys->data;
    double mean_x = 0, mean_y = 0, covariance = 0, variance = 0;
    for (size_t i = 0; i < xs->len; i++) {
        mean_x += x[i] / xs->len;
        mean_y += y[i] / xs->len;
    }
    for (size_t i = 0; i < xs->len; i++) {
        covariance += (x[i] - mean_x) * (y[i] - mean_y);
        variance += (x[i] - mean_x) * (x[i] - mean_x);
    }
    for (size_t i = 0; i < xs->len; i++)
        y[i] = fabs(y[i] - mean_y - covariance / variance * (x[i] - mean_x));
    return bench_percentile(y, xs->len, 0.99);
}

// ---- The baseline: a plain stream at the song's rate, with the same priority ----

typedef struct {
    atomic_int_least64_t frames, callbacks, delays_us, thread_id;
    atomic_bool is_heard;
} PlainStream;

static int fill_plainly(const void *input, void *output, unsigned long frames,
                        const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags,
                        void *data) {
    PlainStream *plain = data;
    float *out = memset(output, 0, sizeof(float) * 2 * frames);
    for (size_t i = 0; i < frames && plain->is_heard; i++)
        out[2 * i + BASELINE_CHANNEL] = (float)tone_at(plain->frames + (int64_t)i, SONG_RATE_HZ);
    plain->frames += (int64_t)frames;
    plain->callbacks++;
    plain->thread_id = platform_thread_id();
    plain->delays_us += llround((time->outputBufferDacTime - time->currentTime) * G_USEC_PER_SEC);
    return paContinue;
}

static void watch_baseline(PlainStream *plain, double *figures) {
    g_usleep(G_USEC_PER_SEC / 4);
    if (plain->thread_id != 0)
        platform_raise_sound_priority(plain->thread_id);
    plain->is_heard = true;
    g_autoptr(GArray) system_ms = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) song_ms = g_array_new(false, false, sizeof(double));
    double start_s = bench_wall_seconds(), start_frames = (double)plain->frames;
    while (bench_wall_seconds() - start_s < (double)BASELINE_US / G_USEC_PER_SEC) {
        g_usleep(FRAME_US);
        g_array_append_vals(system_ms, &(double){1000 * bench_wall_seconds()}, 1);
        g_array_append_vals(song_ms, &(double){1000 * (double)plain->frames / SONG_RATE_HZ}, 1);
    }
    figures[BASELINE_SPEED] =
        ((double)plain->frames - start_frames) / SONG_RATE_HZ / (bench_wall_seconds() - start_s);
    figures[BASELINE_LATENCY_MS] = (double)plain->delays_us / (double)plain->callbacks / 1000;
    figures[BASELINE_CLOCK_ERROR_MS] = distance_from_line(system_ms, song_ms);
}

static void run_baseline(double *figures) {
    PlatformQuiet *quiet = platform_quiet_begin();
    g_assert_cmpint(Pa_Initialize(), ==, paNoError);
    g_free(platform_sound_stream_options(paALSA, false, 4)); // PortAudio's own count of periods
    PaStreamParameters parameters = {.device = Pa_GetDefaultOutputDevice(),
                                     .channelCount = 2,
                                     .sampleFormat = paFloat32,
                                     .suggestedLatency = 0.02};
    PlainStream plain = {0};
    PaStream *stream = NULL;
    bool plays = Pa_OpenStream(&stream, NULL, &parameters, SONG_RATE_HZ, 128, paNoFlag,
                               fill_plainly, &plain) == paNoError &&
                 Pa_StartStream(stream) == paNoError;
    if (plays)
        watch_baseline(&plain, figures);
    Pa_Terminate();
    platform_quiet_end(quiet);
    g_assert_true(plays);
}

// ---- The game's speaker ----

static SoundBank *load_tone(Speaker *speaker, double seconds) {
    g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "tone.wav", NULL);
    SF_INFO format = {
        .samplerate = SONG_RATE_HZ, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &format);
    for (int64_t frame = 0; (double)frame < seconds * SONG_RATE_HZ; frame++)
        sf_writef_double(file, (double[2]){[GAME_CHANNEL] = tone_at(frame, SONG_RATE_HZ)}, 1);
    sf_close(file);
    SoundBank *bank =
        sound_bank_load(&(SoundSource){.path = path}, 1,
                        (SampleFormat){.rate_hz = speaker_prefer_rate(speaker, SONG_RATE_HZ)});
    sound_bank_wait(bank);
    return bank;
}

static void run_frames_until(Speaker *speaker, int64_t song_us) {
    for (; speaker_song_time_us(speaker) < song_us; g_usleep(FRAME_US))
        g_assert_cmpint(speaker_update(speaker), !=, SPEAKER_DEVICE_LOST);
}

// Whether the kernel has a thread of ours at the priority that the game asks for.
static bool has_real_time_thread(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *id; threads != NULL && (id = g_dir_read_name(threads)) != NULL;) {
        enum { PRIORITY_FIELD = 38 }; // after the name
        g_autofree char *path = g_build_filename("/proc/self/task", id, "stat", NULL);
        g_autofree char *line = NULL;
        if (!g_file_get_contents(path, &line, NULL, NULL))
            continue;
        g_auto(GStrv) fields = g_strsplit(strrchr(line, ')'), " ", 0);
        if (g_str_equal(fields[PRIORITY_FIELD], "1"))
            return true;
    }
    return false;
}

// For how long a virtual machine's host has kept its cores from it. No priority helps against that.
static double stolen_ms(void) {
    enum { STEAL_FIELD = 8 };
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/stat", &text, NULL, NULL))
        return 0;
    char *next = text + strlen("cpu");
    double ticks = 0;
    for (int field = 0; field < STEAL_FIELD; field++)
        ticks = g_ascii_strtod(next, &next);
    return 1000 * ticks / (double)sysconf(_SC_CLK_TCK);
}

// The clock is read as keys read it: what is drawn is clamped, and could never step back.
static void run_song(int seconds, double *figures) {
    g_autoptr(Speaker) speaker = speaker_open(NULL);
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_DEVICE);
    g_autoptr(SoundBank) tone = load_tone(speaker, seconds);
    speaker_seek(speaker, (int64_t)-SETTLING_S * G_USEC_PER_SEC, 1);
    speaker_play_at(speaker, tone, 0, 0, (Playback){.bus = BUS_BACKGROUND, .gain = 1});
    speaker_resume(speaker);
    run_frames_until(speaker, 0);

    int earlier_underruns = speaker_status(speaker).underruns;
    double earlier_stolen_ms = stolen_ms();
    g_autoptr(GArray) system_ms = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) song_ms = g_array_new(false, false, sizeof(double));
    int64_t start_us = g_get_monotonic_time(), now_us = start_us;
    int64_t start_song_us = speaker_song_time_at_us(speaker, now_us), song_us = start_song_us;
    while (song_us < (int64_t)seconds * G_USEC_PER_SEC) {
        g_usleep(FRAME_US);
        g_assert_cmpint(speaker_update(speaker), !=, SPEAKER_DEVICE_LOST);
        now_us = g_get_monotonic_time();
        int64_t last_us = song_us;
        song_us = speaker_song_time_at_us(speaker, now_us);
        figures[STEPS_BACK] += song_us < last_us;
        g_array_append_vals(system_ms, &(double){(double)now_us / 1000}, 1);
        g_array_append_vals(song_ms, &(double){(double)song_us / 1000}, 1);
    }
    run_frames_until(speaker, song_us + G_USEC_PER_SEC / 4); // a gap takes this long to be counted

    SpeakerStatus status = speaker_status(speaker);
    figures[SPEED] = (double)(song_us - start_song_us) / (double)(now_us - start_us);
    figures[UNDERRUNS] = status.underruns - earlier_underruns;
    figures[QUEUE_MS] = status.queue_ms;
    figures[LATENCY_MS] = status.latency_ms;
    figures[CLOCK_ERROR_MS] = distance_from_line(system_ms, song_ms);
    figures[STOLEN_MS] = stolen_ms() - earlier_stolen_ms;
    figures[IS_REAL_TIME] = has_real_time_thread();
}

static void *spin(void *must_stop) {
    while (!atomic_load((atomic_bool *)must_stop))
        continue;
    return NULL;
}

static void run_songs(int seconds, guint busy_cores, double *figures) {
    atomic_bool must_stop = false;
    g_autoptr(GPtrArray) spinners = g_ptr_array_new();
    while (spinners->len < busy_cores)
        g_ptr_array_add(spinners, g_thread_new("busy", spin, &must_stop));
    run_song(seconds, figures);
    run_baseline(figures);
    must_stop = true;
    for (guint i = 0; i < spinners->len; i++)
        g_thread_join(spinners->pdata[i]);
}

static void command_server(const char *command) {
    const char *argv[] = {g_getenv("SOUND_SERVER"), command, NULL};
    g_assert_true(g_spawn_async(NULL, (char **)argv, NULL, 0, NULL, NULL, NULL, NULL));
}

// From the command that starts the server again, until the song's clock runs on the new one.
static void run_restart(double *figures) {
    enum { PATIENCE_S = 30 };
    g_autoptr(Speaker) speaker = speaker_open(NULL);
    speaker_resume(speaker);
    run_frames_until(speaker, G_USEC_PER_SEC / 2);
    command_server("stop");
    double stop_s = bench_wall_seconds(), cpu_s = bench_cpu_seconds();
    for (; bench_wall_seconds() - stop_s < 1.25; g_usleep(FRAME_US))
        speaker_update(speaker);
    figures[RETURN_CPU] = 100 * (bench_cpu_seconds() - cpu_s) / (bench_wall_seconds() - stop_s);
    g_assert_cmpint(speaker_status(speaker).state, ==, SPEAKER_LOST);

    double start_s = bench_wall_seconds();
    command_server("start");
    while (speaker_update(speaker) != SPEAKER_DEVICE_BACK &&
           bench_wall_seconds() - start_s < PATIENCE_S)
        g_usleep(FRAME_US);
    speaker_resume(speaker);
    run_frames_until(speaker, speaker_song_time_us(speaker) + 1);
    figures[RETURN_S] = bench_wall_seconds() - start_s;
}

static void run_inside(const char *job, int seconds) {
    double figures[FIGURE_COUNT] = {0};
    if (g_str_equal(job, "restart"))
        run_restart(figures);
    else
        run_songs(seconds, g_str_equal(job, "busy") ? g_get_num_processors() : 0, figures);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        printf("%.9g\n", figures[figure]);
}

// ---- Outside the desktop ----

// A sine's every value follows from the two before it. A gap breaks that as it begins and ends.
static double count_gaps(const char *recording, int channel) {
    enum { EDGE_FRAMES = 256 }; // a resampler rings where the tone begins and ends
    SF_INFO format = {0};
    SNDFILE *file = sf_open(recording, SFM_READ, &format);
    g_assert_nonnull(file);
    g_autofree float *stereo = g_new(float, 2 * (size_t)format.frames);
    int64_t end = sf_readf_float(file, stereo, format.frames), first = 0;
    sf_close(file);
    const float *x = stereo + channel;
    while (first < end && fabsf(x[2 * first]) < TONE_LEVEL / 2)
        first++;
    while (end > first && fabsf(x[2 * (end - 1)]) < TONE_LEVEL / 2)
        end--;
    if (end - first < SERVER_RATE_HZ / 10)
        return INFINITY; // no sound at all

    double factor = 2 * cos(2 * G_PI * TONE_HZ / SERVER_RATE_HZ);
    int gaps = 0;
    int64_t whole_frames = EDGE_FRAMES; // of tone, since the last break
    for (int64_t i = first + EDGE_FRAMES; i < end - EDGE_FRAMES; i++) {
        bool is_broken = fabs(x[2 * i] - factor * x[2 * (i - 1)] + x[2 * (i - 2)]) > 0.005;
        gaps += is_broken && whole_frames >= EDGE_FRAMES / 4;
        whole_frames = is_broken ? 0 : whole_frames + (x[2 * i] != 0);
    }
    return gaps;
}

typedef struct {
    const char *self;
    const char *seconds;
    const char *quantum; // PipeWire's; NULL for PulseAudio
    bool has_rtkit;
} Trial;

typedef struct {
    double figures[FIGURE_COUNT];
    double gaps, baseline_gaps;
    char server[80];
} Outcome;

static bool run_on_desktop(Trial trial, const char *job, const char *folder, char **printed) {
    g_autofree char *tools = g_path_get_dirname(trial.self);
    g_autofree char *rtkit = g_build_filename(tools, "mock_rtkit", NULL);
    g_autofree char *desktop = support_source_path("tests/virtual-desktop");
    g_autofree char *recording = g_build_filename(folder, "heard.wav", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, rtkit, "/dev/null", "env", NULL);
    if (!trial.has_rtkit)
        g_strv_builder_add(words, "--unset=VIRTUAL_DESKTOP_BUS");
    g_strv_builder_add_many(words, desktop, "--no-screen", "--record", recording, "--pipewire",
                            trial.quantum != NULL ? trial.quantum : "", trial.self, "--inside", job,
                            trial.seconds, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "XDG_CACHE_HOME", folder, true);
    int status = 0;
    return g_spawn_sync(NULL, argv, environment, 0, NULL, NULL, printed, NULL, &status, NULL) &&
           g_spawn_check_wait_status(status, NULL);
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    (void)g_remove(path);
}

static bool measure(Trial trial, const char *job, Outcome *outcome) {
    *outcome = (Outcome){0};
    g_snprintf(outcome->server, sizeof outcome->server, "%s%s",
               trial.quantum != NULL ? "PipeWire, quantum " : "PulseAudio",
               trial.quantum != NULL ? trial.quantum : "");
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *recording = g_build_filename(folder, "heard.wav", NULL);
    g_autofree char *printed = NULL;
    bool has_run = run_on_desktop(trial, job, folder, &printed);
    char *next = printed;
    for (Figure figure = 0; has_run && figure < FIGURE_COUNT; figure++)
        outcome->figures[figure] = g_ascii_strtod(next, &next);
    if (!has_run) {
        bench_skip(outcome->server, "the run failed");
    } else if (!g_str_equal(job, "restart")) {
        // A cycle that the whole server misses is not in its recording, but the game counts it.
        outcome->gaps = MAX(count_gaps(recording, GAME_CHANNEL), outcome->figures[UNDERRUNS]);
        outcome->baseline_gaps = count_gaps(recording, BASELINE_CHANNEL);
    }
    remove_tree(folder);
    return has_run;
}

static void bench_busy(Trial trial) {
    Outcome outcome;
    if (!measure(trial, "busy", &outcome))
        return;
    const double *figures = outcome.figures;
    g_autofree char *what = g_strdup_printf(
        "%s, every core busy, %s priority, %.0f ms queued: gaps in %s s after the first %d"
        " (%.0f ms stolen by the host)",
        outcome.server, figures[IS_REAL_TIME] > 0 ? "real-time" : "ordinary", figures[QUEUE_MS],
        trial.seconds, SETTLING_S, figures[STOLEN_MS]);
    bench_report((BenchRow){.what = what,
                            .unit = "a second",
                            .measured = outcome.gaps / g_ascii_strtod(trial.seconds, NULL),
                            .baseline_name = BASELINE,
                            .baseline = outcome.baseline_gaps * 1e6 / BASELINE_US,
                            .goal = BENCH_VALUE_AT_MOST});
    bench_report((BenchRow){.what = "The song's speed there, from 1",
                            .unit = "%",
                            .measured = 100 * fabs(figures[SPEED] - 1),
                            .baseline_name = "the same",
                            .baseline = 100 * fabs(figures[BASELINE_SPEED] - 1),
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 0.05});
}

static void bench_quiet(Trial trial) {
    Outcome outcome;
    if (!measure(trial, "quiet", &outcome))
        return;
    const double *figures = outcome.figures;
    g_autofree char *what = g_strdup_printf("%s, quiet: sound queued (%.1f ms of room, %.0f gaps)",
                                            outcome.server, figures[QUEUE_MS], outcome.gaps);
    bench_report((BenchRow){.what = what,
                            .unit = "ms",
                            .measured = MAX(figures[LATENCY_MS], figures[QUEUE_MS]),
                            .baseline_name = BASELINE,
                            .baseline = figures[BASELINE_LATENCY_MS],
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 12});
    bench_report((BenchRow){.what = "The song clock there, p99 from a fitted line",
                            .unit = "ms",
                            .measured = figures[CLOCK_ERROR_MS],
                            .baseline_name = "its count of frames",
                            .baseline = figures[BASELINE_CLOCK_ERROR_MS],
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 0.25});
    bench_report((BenchRow){.what = "Its steps backwards, unclamped",
                            .unit = "",
                            .measured = figures[STEPS_BACK],
                            .goal = BENCH_VALUE_AT_MOST});
}

static void bench_restart(Trial trial) {
    Outcome outcome;
    if (!measure(trial, "restart", &outcome))
        return;
    g_autofree char *what =
        g_strdup_printf("%s: sound back after a restart (%.0f%% of a core while it is down)",
                        outcome.server, outcome.figures[RETURN_CPU]);
    bench_report((BenchRow){.what = what,
                            .unit = "s",
                            .measured = outcome.figures[RETURN_S],
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 5});
}

int main(int argc, char **argv) {
    static const struct {
        const char *rows;
        void (*bench)(Trial trial);
        const char *quantum;
        bool lacks_rtkit;
    } RUNS[] = {
        {.rows = "busy", .bench = bench_busy, .quantum = "32"},
        {.rows = "busy", .bench = bench_busy, .quantum = "256"},
        {.rows = "busy", .bench = bench_busy, .quantum = "1024"},
        {.rows = "busy", .bench = bench_busy, .quantum = "2048"},
        {.rows = "busy", .bench = bench_busy},
        {.rows = "ordinary", .bench = bench_busy, .quantum = "32", .lacks_rtkit = true},
        {.rows = "ordinary", .bench = bench_busy, .quantum = "256", .lacks_rtkit = true},
        {.rows = "quiet", .bench = bench_quiet, .quantum = "32"},
        {.rows = "quiet", .bench = bench_quiet, .quantum = "256"},
        {.rows = "quiet", .bench = bench_quiet},
        {.rows = "restart", .bench = bench_restart, .quantum = "256"},
        {.rows = "restart", .bench = bench_restart},
    };
    if (argc == 4 && g_str_equal(argv[1], "--inside")) {
        run_inside(argv[2], MAX((int)g_ascii_strtoll(argv[3], NULL, 10), 1));
        return 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++) {
        if (argc < 3 || g_str_equal(argv[2], RUNS[i].rows))
            RUNS[i].bench((Trial){.self = argv[0],
                                  .seconds = argc > 1 ? argv[1] : "4",
                                  .quantum = RUNS[i].quantum,
                                  .has_rtkit = !RUNS[i].lacks_rtkit});
    }
    return 0;
}
