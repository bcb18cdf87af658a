#include "audio/host.h"

#include <alsa/asoundlib.h>
#include <pa_linux_alsa.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static void ignore_alsa_message(const char *file, int line, const char *function, int code,
                                const char *format, ...) {}

void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api) {
    if (host_api != paALSA)
        return;
    PaAlsa_EnableRealtimeScheduling(stream, 1);
    // ALSA would print each underrun, from the audio thread.
    snd_lib_error_set_handler(ignore_alsa_message);
}

void host_prefer_large_pages(void *memory, size_t bytes) {
    madvise(memory, bytes, MADV_HUGEPAGE);
}

void host_release_pages(void *memory, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = (page - (uintptr_t)memory % page) % page;
    if (bytes > skipped)
        madvise((char *)memory + skipped, (bytes - skipped) / page * page, MADV_DONTNEED);
}
