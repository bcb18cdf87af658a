#include "audio/device/host.h"

#include <alsa/asoundlib.h>
#include <pa_linux_alsa.h>

static void ignore_alsa_message(const char *file, int line, const char *function, int code,
                                const char *format, ...) {}

void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api) {
    if (host_api != paALSA)
        return;
    PaAlsa_EnableRealtimeScheduling(stream, 1);
    // ALSA would print each underrun, from the audio thread.
    snd_lib_error_set_handler(ignore_alsa_message);
}
