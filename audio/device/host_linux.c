#include "audio/device/host.h"

#include <alsa/asoundlib.h>
#include <fcntl.h>
#include <pa_linux_alsa.h>
#include <stdio.h>
#include <unistd.h>

int host_silence_stderr(void) {
    (void)fflush(stderr);
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved >= 0 && nowhere >= 0)
        dup2(nowhere, STDERR_FILENO);
    if (nowhere >= 0)
        close(nowhere);
    return saved;
}

void host_restore_stderr(int saved) {
    if (saved < 0)
        return;
    (void)fflush(stderr);
    dup2(saved, STDERR_FILENO);
    close(saved);
}

static void ignore_alsa_message(const char *file, int line, const char *function, int code,
                                const char *format, ...) {}

void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api) {
    if (host_api != paALSA)
        return;
    PaAlsa_EnableRealtimeScheduling(stream, 1);
    // ALSA would print each underrun, from the audio thread.
    snd_lib_error_set_handler(ignore_alsa_message);
}
