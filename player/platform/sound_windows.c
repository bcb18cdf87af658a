#include "platform/platform.h"

// The libraries print nothing here.
PlatformQuiet *platform_quiet_begin(void) {
    return NULL;
}

void platform_quiet_end(PlatformQuiet *quiet) {}

// PortAudio's WASAPI thread joins MMCSS by itself.
void platform_prepare_audio_stream(void *stream, int host_api) {}
