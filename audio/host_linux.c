#define _GNU_SOURCE // NOLINT: the C library's switch for RTLD_NEXT
#include "audio/host.h"

#include <alsa/asoundlib.h>
#include <dlfcn.h>
#include <glib.h>
#include <pa_linux_alsa.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

// When a device goes away, PortAudio's own thread prints its failed expressions to stderr, and
// the library does not export its hook for that. So this stands in for the C library's
// function, drops those lines, and passes on everything else.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int vfprintf(FILE *stream, const char *format, va_list arguments) {
    if (stream == stderr && g_str_has_prefix(format, "Expression '"))
        return 0;
    int (*original)(FILE *, const char *, va_list) = NULL;
    *(void **)&original = dlsym(RTLD_NEXT, "vfprintf");
    return original(stream, format, arguments);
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

void host_prefer_large_pages(void *memory, size_t bytes) {
    madvise(memory, bytes, MADV_HUGEPAGE);
}

void host_release_pages(void *memory, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = (page - (uintptr_t)memory % page) % page;
    if (bytes > skipped)
        madvise((char *)memory + skipped, (bytes - skipped) / page * page, MADV_DONTNEED);
}
