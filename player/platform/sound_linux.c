#include "platform/platform.h"

#include <alsa/asoundlib.h>
#include <fcntl.h>
#include <pa_linux_alsa.h>
#include <string.h>
#include <unistd.h>

struct PlatformQuiet {
    int real_stderr;
};

PlatformQuiet *platform_quiet_begin(void) {
    (void)fflush(stderr);
    PlatformQuiet *quiet = g_new(PlatformQuiet, 1);
    quiet->real_stderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (quiet->real_stderr >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    if (nowhere >= 0)
        close(nowhere);
    return quiet;
}

void platform_quiet_end(PlatformQuiet *quiet) {
    if (quiet->real_stderr >= 0) {
        (void)fflush(stderr);
        dup2(quiet->real_stderr, STDERR_FILENO);
        close(quiet->real_stderr);
    }
    g_free(quiet);
}

static ssize_t write_all_but_chatter(void *real_stderr, const char *text, size_t size) {
    static const char CHATTER[] = "Expression '";
    for (size_t at = 0, length = 0; at < size; at += length) {
        const char *line = text + at, *end = memchr(line, '\n', size - at);
        length = end != NULL ? (size_t)(end - line) + 1 : size - at;
        if (length < strlen(CHATTER) || memcmp(line, CHATTER, strlen(CHATTER)) != 0)
            (void)fwrite(line, 1, length, real_stderr);
    }
    return (ssize_t)size;
}

// When a device goes away, PortAudio's own thread prints its failed expressions, and the library
// does not export its hook for that. Our own warnings must still get out meanwhile, so stderr
// becomes a stream that drops those lines. glibc's manual allows assigning to it.
static void filter_stderr(void) {
    bool is_filtered = fileno(stderr) < 0;
    if (is_filtered)
        return;
    FILE *filter =
        fopencookie(stderr, "w", (cookie_io_functions_t){.write = write_all_but_chatter});
    if (filter == NULL)
        return;
    (void)setvbuf(filter, NULL, _IOLBF, 0);
    stderr = filter;
}

static void ignore_alsa_message(const char *file, int line, const char *function, int code,
                                const char *format, ...) {}

void platform_prepare_audio_stream(void *stream, int host_api) {
    filter_stderr();
    if (host_api != paALSA)
        return;
    PaAlsa_EnableRealtimeScheduling(stream, 1);
    // ALSA would print each underrun, from the audio thread.
    snd_lib_error_set_handler(ignore_alsa_message);
}
