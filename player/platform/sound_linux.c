#include "platform/platform.h"

#include <alsa/asoundlib.h>
#include <pa_linux_alsa.h>
#include <pthread.h>
#include <pulse/pulseaudio.h>
#include <stdio_ext.h>
#include <string.h>

// ---- What the libraries print ----

struct PlatformQuiet {
    int depth;
};

static PlatformQuiet *quiet_of_this_thread(void) {
    static _Thread_local PlatformQuiet quiet;
    return &quiet;
}

static bool starts_with(const char *line, size_t length, const char *prefix) {
    return length >= strlen(prefix) && memcmp(line, prefix, strlen(prefix)) == 0;
}

// PortAudio prints each of its checks that fails. One of them matters: when it cannot recover from
// an underrun, as after PipeWire has gone, it jumps back and tries again for ever, at real-time
// priority and deaf to any request to stop. This line is all that it lets out. It holds no lock of
// its own or ALSA's there, so its thread is ended here, and cleans up as after a cancellation.
static ssize_t write_all_but_chatter(void *real_stderr, const char *text, size_t size) {
    for (size_t at = 0, length = 0; at < size; at += length) {
        const char *line = text + at, *end = memchr(line, '\n', size - at);
        length = end != NULL ? (size_t)(end - line) + 1 : size - at;
        if (starts_with(line, length, "Expression 'PaAlsaStream_HandleXrun(")) {
            __fpurge(stderr); // or the next thread to print would meet this line again
            pthread_exit(NULL);
        }
        if (!starts_with(line, length, "Expression '") && quiet_of_this_thread()->depth == 0)
            (void)fwrite(line, 1, length, real_stderr);
    }
    return (ssize_t)size;
}

// PortAudio does not export its hook for messages, and our own warnings must still get out, so
// stderr becomes a stream that filters. glibc's manual allows assigning to it.
static void replace_stderr(void) {
    FILE *filter =
        fopencookie(stderr, "w", (cookie_io_functions_t){.write = write_all_but_chatter});
    if (filter == NULL)
        return;
    (void)setvbuf(filter, NULL, _IOLBF, 0);
    filter->_fileno = fileno(stderr); // GLib logs nothing to a stream without one
    stderr = filter;
}

static void filter_stderr(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, replace_stderr);
}

PlatformQuiet *platform_quiet_begin(void) {
    filter_stderr();
    quiet_of_this_thread()->depth++;
    return quiet_of_this_thread();
}

void platform_quiet_end(PlatformQuiet *quiet) {
    quiet->depth--;
}

// ---- ALSA ----

static void ignore_alsa_message(const char *file, int line, const char *function, int code,
                                const char *format, ...) {}

// PortAudio asserts that some device is named "default" or fails to open, which is untrue of an
// empty configuration and of many short ones. So one is added that always fails.
static bool add_unusable_device(void) {
    static const char DEVICE[] = "pcm.beatfall_unusable { comment \"It has no type.\" }";
    snd_config_t *config = NULL;
    if (snd_config_update_ref(&config) < 0)
        return false;
    snd_input_t *input = NULL;
    bool is_added = snd_input_buffer_open(&input, DEVICE, sizeof DEVICE - 1) == 0 &&
                    snd_config_load(config, input) == 0;
    if (input != NULL)
        snd_input_close(input);
    snd_config_unref(config);
    return is_added;
}

bool platform_prepare_sound(void) {
    filter_stderr();
    snd_lib_error_set_handler(ignore_alsa_message); // each underrun, from the audio thread
    return add_unusable_device();
}

void *platform_sound_stream_options(int host_api, bool is_exclusive, int buffer_count) {
    if (host_api == paALSA)
        PaAlsa_SetNumPeriods(buffer_count);
    return NULL;
}

static char *thread_name(const char *id) {
    g_autofree char *path = g_build_filename("/proc/self/task", id, "comm", NULL);
    char *name = NULL;
    return g_file_get_contents(path, &name, NULL, NULL) ? g_strchomp(name) : g_strdup("");
}

// On its way to a server, each buffer also passes a thread that the server's library has started.
// Older PipeWires leave it the name of the thread that opened the stream, which is this one.
void platform_raise_sound_priority(int64_t thread_id) {
    platform_raise_thread_priority(thread_id);
    g_autofree char *own_id = g_strdup_printf("%" G_GINT64_FORMAT, platform_thread_id());
    g_autofree char *own_name = thread_name(own_id);
    const char *carriers[] = {"threaded-ml", "pw-data-loop", "data-loop.0", own_name, NULL};
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *id; threads != NULL && (id = g_dir_read_name(threads)) != NULL;) {
        g_autofree char *name = thread_name(id);
        int64_t other_id = g_ascii_strtoll(id, NULL, 10);
        if (g_strv_contains(carriers, name) && other_id != thread_id && !g_str_equal(id, own_id))
            platform_raise_thread_priority(other_id);
    }
}

// ---- The sound server. PipeWire answers PulseAudio's questions too. ----

typedef struct {
    char *name;
    int rate_hz;
    bool is_over;
} SinkQuery;

static void take_sink(pa_context *context, const pa_sink_info *sink, int is_last, void *data) {
    SinkQuery *query = data;
    if (sink != NULL && query->name == NULL) {
        query->name = g_utf8_make_valid(sink->name, -1);
        query->rate_hz = (int)sink->sample_spec.rate;
    }
    query->is_over = true;
}

static void ask_when_ready(pa_context *context, void *data) {
    SinkQuery *query = data;
    pa_context_state_t state = pa_context_get_state(context);
    pa_operation *asking =
        state == PA_CONTEXT_READY
            ? pa_context_get_sink_info_by_name(context, "@DEFAULT_SINK@", take_sink, query)
            : NULL;
    if (asking != NULL)
        pa_operation_unref(asking);
    query->is_over |= !PA_CONTEXT_IS_GOOD(state);
}

char *platform_sound_server_sink(int *rate_hz) {
    enum { PATIENCE_US = 2000000 };
    SinkQuery query = {0};
    pa_mainloop *loop = pa_mainloop_new();
    pa_context *context =
        loop != NULL ? pa_context_new(pa_mainloop_get_api(loop), "Beatfall") : NULL;
    if (context != NULL) {
        pa_context_set_state_callback(context, ask_when_ready, &query);
        query.is_over |= pa_context_connect(context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) < 0;
        int64_t end_us = g_get_monotonic_time() + PATIENCE_US;
        for (int64_t left_us; !query.is_over && (left_us = end_us - g_get_monotonic_time()) > 0;) {
            if (pa_mainloop_prepare(loop, (int)left_us) < 0 || pa_mainloop_poll(loop) < 0 ||
                pa_mainloop_dispatch(loop) < 0)
                break;
        }
        pa_context_disconnect(context);
        pa_context_unref(context);
    }
    if (loop != NULL)
        pa_mainloop_free(loop);
    *rate_hz = query.rate_hz;
    return query.name;
}

// The server moves the stream itself.
char *platform_default_sound_device(void) {
    return NULL;
}
