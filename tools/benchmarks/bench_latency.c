// How late a press is timed and heard, in the real game with its default skin and sound settings.
// One song is played with vsync, and then with each frame stalled as well, while a thread presses
// a key, a virtual joystick's button and a MIDI note in turn. It runs itself again inside
// tests/virtual-desktop, so that it presses keys on no one's own screen, and to be recorded.
#include "benchmarks/bench.h"
#include "library/install/file_tree.h"
#include "platform/platform.h"
#include "screens/play/play_screen.h"
#include "screens/scenes.h"
#include "session/preferences.h"
#include "support/support.h"

#include <SDL.h>
#include <gio/gio.h>
#include <math.h>
#include <portaudio.h>
#include <portmidi.h>
#include <sndfile.h>
#include <unistd.h>

#define Screen XlibScreen // it has one too
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>
#undef Screen

enum {
    PRESSES_EACH = 250, // per device and condition
    PRESSES = PRESSES_EACH * DEVICE_KIND_COUNT,
    STALL_US = 30000,
    SETTLING_US = 4000000, // for the sound's queue to find its length
    RECORDING_HZ = 48000,
    CLICK_FRAMES = 48,
    MOST_CALLBACKS = 1 << 17,
    MIDI_NOTE = 55, // key 3
};

typedef enum { WITH_VSYNC, STALLED, CONDITION_COUNT } Condition;

static const char *const CONDITIONS[] = {"vsync", "30 ms stalls"};
static const char *const DEVICES[] = {"keyboard", "joystick", "MIDI"};

typedef struct {
    int64_t injected_us;
    double stamp_error_ms; // of the time that it has in the replay
    double frame_wait_ms;  // until the main thread was free to read it
} TimedPress;

// The libraries' functions that are replaced below take no data of ours.
static struct {
    TimedPress presses[CONDITION_COUNT * PRESSES];
    atomic_int injected_count;
    atomic_int midi_message; // waiting to be read, or 0
    SDL_Joystick *pad;

    PaStreamCallback *fill;
    atomic_bool is_listening;
    int64_t callback_us[MOST_CALLBACKS], click_us[CONDITION_COUNT * PRESSES];
    atomic_int callback_count, click_count;
    int silent_frames;
} trial;

// ---- A MIDI device, in place of PortMidi's: a virtual desktop has no sequencer ----

PmError Pm_Initialize(void) {
    return pmNoError;
}

PmError Pm_Terminate(void) {
    return pmNoError;
}

int Pm_CountDevices(void) {
    return 1;
}

const PmDeviceInfo *Pm_GetDeviceInfo(PmDeviceID id) {
    static const PmDeviceInfo DEVICE = {.input = true};
    return &DEVICE;
}

PmError Pm_OpenInput(PortMidiStream **stream, PmDeviceID inputDevice, void *inputDriverInfo,
                     int32_t bufferSize, PmTimeProcPtr time_proc, void *time_info) {
    *stream = &trial;
    return pmNoError;
}

PmError Pm_SetFilter(PortMidiStream *stream, int32_t filters) {
    return pmNoError;
}

PmError Pm_Close(PortMidiStream *stream) {
    return pmNoError;
}

int Pm_Read(PortMidiStream *stream, PmEvent *buffer, int32_t length) {
    buffer->message = atomic_exchange(&trial.midi_message, 0);
    return buffer->message != 0;
}

// ---- Listening to the game's own stream ----

static bool begins_click(bool is_loud, int *silent_frames) {
    bool begins = is_loud && *silent_frames > CLICK_FRAMES;
    *silent_frames = is_loud ? 0 : MIN(*silent_frames + 1, 2 * CLICK_FRAMES);
    return begins;
}

static int fill_and_listen(const void *in, void *out, unsigned long frames,
                           const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                           void *data) {
    int status = trial.fill(in, out, frames, times, flags, data);
    int64_t now_us = g_get_monotonic_time();
    if (!trial.is_listening || trial.callback_count == MOST_CALLBACKS)
        return status;
    trial.callback_us[trial.callback_count] = now_us;
    trial.callback_count++;
    for (size_t i = 0; i < frames && trial.click_count < CONDITION_COUNT * PRESSES; i++) {
        if (begins_click(((float *)out)[2 * i] > 0.01F, &trial.silent_frames)) {
            trial.click_us[trial.click_count] = now_us;
            trial.click_count++;
        }
    }
    return status;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__typeof__(Pa_OpenStream) __real_Pa_OpenStream, __wrap_Pa_OpenStream;

PaError __wrap_Pa_OpenStream(PaStream **stream, const PaStreamParameters *input,
                             const PaStreamParameters *output, double rate_hz, unsigned long frames,
                             PaStreamFlags flags, PaStreamCallback *fill, void *data) {
    trial.fill = fill;
    return __real_Pa_OpenStream(stream, input, output, rate_hz, frames, flags, fill_and_listen,
                                data);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// ---- Playing ----

static void inject(Display *display, DeviceKind device, bool down) {
    enum { NOTE_ON = 0x90, VELOCITY = 100 };
    if (device == DEVICE_KEYBOARD) {
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, XK_z), down, CurrentTime);
        XFlush(display);
    } else if (device == DEVICE_CONTROLLER) {
        SDL_JoystickSetVirtualButton(trial.pad, 1, down);
    } else {
        trial.midi_message = Pm_Message(NOTE_ON, MIDI_NOTE, down ? VELOCITY : 0);
    }
}

// A finger waits for no processor, and nor does a keyboard. Here the X server is the keyboard: a
// key is not down until it has run, and beside software OpenGL it would wait some milliseconds.
static void put_hardware_first(Display *display) {
    g_autoptr(GSocket) connection = g_socket_new_from_fd(dup(ConnectionNumber(display)), NULL);
    g_autoptr(GCredentials) server = g_socket_get_credentials(connection, NULL);
    platform_raise_thread_priority(g_credentials_get_unix_pid(server, NULL));
    platform_raise_thread_priority(platform_thread_id());
}

static void *press_keys(void *unused) {
    Display *display = XOpenDisplay(NULL);
    put_hardware_first(display);
    inject(display, DEVICE_KEYBOARD, false); // which reads the keyboard's map
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int i = 0; i < CONDITION_COUNT * PRESSES; i++) {
        DeviceKind device = (DeviceKind)(i % DEVICE_KIND_COUNT);
        g_usleep(g_rand_int_range(dice, 5000, 22000));
        trial.presses[i].injected_us = g_get_monotonic_time();
        trial.injected_count++;
        inject(display, device, true);
        g_usleep(20000);
        inject(display, device, false);
    }
    XCloseDisplay(display);
    return NULL;
}

// Eighth notes on three keys, with nothing else to be heard.
static Chart *make_chart(const char *folder) {
    g_autofree char *click_path = g_build_filename(folder, "click.wav", NULL);
    SF_INFO format = {
        .samplerate = RECORDING_HZ, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *click = sf_open(click_path, SFM_WRITE, &format);
    for (int i = 0; i < CLICK_FRAMES; i++)
        sf_writef_float(click, &(float){0.5F}, 1);
    sf_close(click);

    g_autoptr(GString) text = g_string_new("#BPM 150\n#WAV01 click.wav\n");
    for (int measure = 1; measure < 60; measure++)
        for (int key = 1; key <= DEVICE_KIND_COUNT; key++)
            g_string_append_printf(text, "#%03d1%d:0101010101010101\n", measure, key);
    g_string_append(text, "#06019:01\n"); // makes it seven keys
    g_autofree char *path = g_build_filename(folder, "chart.bms", NULL);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
    return chart_load(path, NULL, NULL, NULL);
}

static const Session *start_song(App *app, const char *folder) {
    settings_set_on(app_settings(app), SETTING_DISPLAY_VSYNC, true);
    settings_set(app_settings(app), SETTING_KEYS_7K, "default 3=midi.note55", NULL);
    app_apply_settings(app);
    trial.pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 1, 11, 0));
    SessionRequest request = {.chart = make_chart(folder), .source = SOURCE_LIVE};
    request.play.options = preferences_play_options(app_settings(app), request.chart->mode);
    SongScreen *screen = (SongScreen *)play_screen_new(app, &request);
    app_push(app, &screen->screen);
    while (app_seconds_since(app, screen->started_us) < us_to_seconds(SETTLING_US))
        app_frame(app);
    if (speaker_status(app_speaker(app)).state != SPEAKER_DEVICE ||
        !video_has_vsync(app_video(app)))
        g_error("the virtual desktop has no sound or no vsync");
    return screen->session;
}

// Compares the replay's new presses with the song times at which they were made.
static void check_stamps(App *app, const Session *session, size_t *next_key, int *next_press) {
    size_t count = 0;
    const KeyEvent *keys = judge_events(session_rhythm(session)->judge, &count);
    for (; *next_key < count; ++*next_key) {
        if (!keys[*next_key].down)
            continue;
        if ((int)keys[*next_key].key != (int)LANE_1 + *next_press % DEVICE_KIND_COUNT)
            g_error("press %d was lost, doubled or overtaken", *next_press);
        TimedPress *press = &trial.presses[(*next_press)++];
        int64_t true_us = speaker_song_time_at_us(app_speaker(app), press->injected_us);
        press->stamp_error_ms = fabs((double)(keys[*next_key].time_us - true_us) / 1000);
    }
}

static void play(App *app, const Session *session) {
    enum { TAIL_US = 500000 };
    trial.is_listening = true;
    GThread *player = g_thread_new("player", press_keys, NULL);
    const TimedPress *last = &trial.presses[CONDITION_COUNT * PRESSES - 1];
    size_t next_key = 0;
    int next_press = 0, next_waiting = 0;
    while (trial.injected_count < CONDITION_COUNT * PRESSES ||
           g_get_monotonic_time() < last->injected_us + TAIL_US) {
        for (; next_waiting < trial.injected_count; next_waiting++)
            trial.presses[next_waiting].frame_wait_ms =
                (double)(g_get_monotonic_time() - trial.presses[next_waiting].injected_us) / 1000;
        app_frame(app);
        check_stamps(app, session, &next_key, &next_press);
        if (trial.injected_count >= PRESSES)
            g_usleep(STALL_US);
    }
    g_thread_join(player);
    trial.is_listening = false;
    if (next_press != CONDITION_COUNT * PRESSES)
        g_error("only %d presses were judged", next_press);
}

// ---- The figures ----

static void report_stamps(Condition condition, DeviceKind device) {
    double errors_ms[PRESSES_EACH], waits_ms[PRESSES_EACH];
    for (int i = 0; i < PRESSES_EACH; i++) {
        const TimedPress *press =
            &trial.presses[condition * PRESSES + i * DEVICE_KIND_COUNT + device];
        errors_ms[i] = press->stamp_error_ms;
        waits_ms[i] = press->frame_wait_ms;
    }
    g_autofree char *what =
        g_strdup_printf("A press's time, %s, %s, p99", DEVICES[device], CONDITIONS[condition]);
    double waited_ms = bench_percentile(waits_ms, PRESSES_EACH, 0.99);
    bench_report((BenchRow){.what = what,
                            .unit = "ms",
                            .measured = bench_percentile(errors_ms, PRESSES_EACH, 0.99),
                            .baseline_name = "reading once a frame",
                            .baseline = waited_ms,
                            .goal = BENCH_VALUE_AT_MOST,
                            .target = 1});
}

// The first of `times_us` that is not before the press. After an underrun, two presses may share
// one click.
static int next_after(const TimedPress *press, const int64_t *times_us, int count) {
    for (int i = 0; i < count; i++) {
        if (times_us[i] >= press->injected_us)
            return i;
    }
    g_error("a press was never heard");
}

static double wait_ms(const TimedPress *press, const int64_t *times_us, int count) {
    return (double)(times_us[next_after(press, times_us, count)] - press->injected_us) / 1000;
}

// A sound server may ask for its buffers in bursts, so the interval that a press meets is measured.
static void report_sounds(Condition condition) {
    double sounds_ms[PRESSES], callbacks_ms[PRESSES];
    for (int i = 0; i < PRESSES; i++) {
        const TimedPress *press = &trial.presses[condition * PRESSES + i];
        sounds_ms[i] = wait_ms(press, trial.click_us, trial.click_count);
        callbacks_ms[i] = wait_ms(press, trial.callback_us, trial.callback_count);
    }
    double interval_ms = bench_percentile(callbacks_ms, PRESSES, 0.99);
    g_autofree char *what =
        g_strdup_printf("Press to its sound entering the stream, %s, p99", CONDITIONS[condition]);
    bench_report((BenchRow){.what = what,
                            .unit = "ms",
                            .measured = bench_percentile(sounds_ms, PRESSES, 0.99),
                            .baseline_name = "the wait for the next callback",
                            .baseline = interval_ms,
                            .goal = BENCH_RATIO_AT_MOST,
                            .target = (interval_ms + 1.5) / interval_ms});
}

// In ms from the start of the recording. It is still being written, so its header is no guide.
static GArray *recorded_clicks(const char *path) {
    enum { HEADER_BYTES = 44, LOUD = 300 };
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    GArray *clicks = g_array_new(false, false, sizeof(double));
    int silent_frames = 0;
    int16_t stereo[2];
    for (size_t frame = 0; HEADER_BYTES + (frame + 1) * sizeof stereo <= size; frame++) {
        memcpy(stereo, bytes + HEADER_BYTES + frame * sizeof stereo, sizeof stereo);
        double at_ms = 1000.0 * (double)frame / RECORDING_HZ;
        if (begins_click(stereo[0] > LOUD, &silent_frames))
            g_array_append_val(clicks, at_ms);
    }
    return clicks;
}

// The recording has a clock of its own, so a steady drift from the system's is taken out.
static double spread_ms(const GArray *clicks, Condition condition) {
    const TimedPress *presses = &trial.presses[(size_t)condition * PRESSES];
    double pressed_ms[PRESSES], delays_ms[PRESSES], mean_ms = 0;
    for (int i = 0; i < PRESSES; i++) {
        pressed_ms[i] = (double)(presses[i].injected_us - presses[0].injected_us) / 1000;
        int click = next_after(&presses[i], trial.click_us, trial.click_count);
        delays_ms[i] = g_array_index(clicks, double, click) - pressed_ms[i];
        mean_ms += pressed_ms[i] / PRESSES;
    }
    double covariance = 0, variance = 0;
    for (int i = 0; i < PRESSES; i++) {
        covariance += (pressed_ms[i] - mean_ms) * delays_ms[i];
        variance += (pressed_ms[i] - mean_ms) * (pressed_ms[i] - mean_ms);
    }
    for (int i = 0; i < PRESSES; i++)
        delays_ms[i] -= covariance / variance * pressed_ms[i];
    return bench_percentile(delays_ms, PRESSES, 0.99) - bench_percentile(delays_ms, PRESSES, 0.01);
}

static void report_recording(const char *path, int underruns) {
    g_autoptr(GArray) clicks = recorded_clicks(path);
    g_autofree char *what = g_strdup_printf(
        "Spread of press to sound in a recording, 30 ms stalls, p1 to p99 (%d underruns)",
        underruns);
    if ((int)clicks->len != trial.click_count) {
        g_autofree char *reason =
            g_strdup_printf("%u of %d sounds were recorded", clicks->len, (int)trial.click_count);
        bench_skip(what, reason);
        return;
    }
    double unstalled_ms = spread_ms(clicks, WITH_VSYNC);
    bench_report((BenchRow){.what = what,
                            .unit = "ms",
                            .measured = spread_ms(clicks, STALLED),
                            .baseline_name = "without the stalls",
                            .baseline = unstalled_ms,
                            .goal = BENCH_RATIO_AT_MOST,
                            .target = (unstalled_ms + 3) / unstalled_ms});
}

static void measure(const char *folder, const char *recording) {
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(ALL_SCENES, &(AppOptions){0}, &error);
    g_assert_no_error(error);
    const Session *session = start_song(app, folder);
    int earlier_underruns = speaker_status(app_speaker(app)).underruns;
    play(app, session);

    SpeakerStatus sound = speaker_status(app_speaker(app));
    for (Condition condition = 0; condition < CONDITION_COUNT; condition++) {
        for (DeviceKind device = 0; device < DEVICE_KIND_COUNT; device++)
            report_stamps(condition, device);
        report_sounds(condition);
    }
    report_recording(recording, sound.underruns - earlier_underruns);
    SDL_JoystickClose(trial.pad);
}

// The inner run's argument is a scratch folder, which is also its home.
int main(int argc, char **argv) {
    g_autofree char *folder = argc > 1 ? g_strdup(argv[1]) : g_dir_make_tmp("bench-XXXXXX", NULL);
    g_autofree char *recording = g_build_filename(folder, "recording.wav", NULL);
    if (argc > 1) {
        measure(folder, recording);
        return 0;
    }
    g_setenv("XDG_DATA_HOME", folder, true);
    g_setenv("XDG_CONFIG_HOME", folder, true);
    g_setenv("XDG_CACHE_HOME", folder, true);
    g_autofree char *desktop = support_source_path("tests/virtual-desktop");
    const char *command[] = {desktop, "--record", recording, argv[0], folder, NULL};
    int status = 1;
    g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL);
    file_tree_remove(folder);
    return status != 0;
}
