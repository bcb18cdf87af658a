#include "audio/samples/stretch.h"

#include <SoundTouchDLL.h>
#include <math.h>

#define BLOCK_FRAMES 2048

// SoundTouch's setting numbers, which only its C++ header names.
enum {
    SETTING_ANTI_ALIAS = 0,
    SETTING_SEQUENCE_MS = 3,
    SETTING_SEEK_WINDOW_MS = 4,
    SETTING_OVERLAP_MS = 5
};

// Its default pieces of up to 90 ms suit a whole mix, but would double a drum's attack
// and move it off the beat.
static HANDLE stretcher_new(const Sample *sample, double speed) {
    HANDLE stretcher = soundtouch_createInstance();
    soundtouch_setSampleRate(stretcher, (unsigned)sample->rate_hz);
    soundtouch_setChannels(stretcher, (unsigned)sample->channels);
    // With the pitch unchanged nothing can alias, and the filter would only add a delay.
    soundtouch_setSetting(stretcher, SETTING_ANTI_ALIAS, false);
    soundtouch_setSetting(stretcher, SETTING_SEQUENCE_MS, 30);
    soundtouch_setSetting(stretcher, SETTING_SEEK_WINDOW_MS, 14);
    soundtouch_setSetting(stretcher, SETTING_OVERLAP_MS, 8);
    soundtouch_setTempo(stretcher, (float)speed);
    return stretcher;
}

// Past the sample's end it feeds silence, which pushes the rest out.
static void feed(HANDLE stretcher, const Sample *sample, int64_t from_frame) {
    float block[2 * BLOCK_FRAMES] = {0};
    int64_t count = MIN(sample->frames - from_frame, BLOCK_FRAMES) * sample->channels;
    for (int64_t i = 0; i < count; i++)
        block[i] = (float)sample->pcm[from_frame * sample->channels + i] / 32768;
    soundtouch_putSamples(stretcher, block, BLOCK_FRAMES);
}

Sample *sample_stretch(const Sample *sample, double speed, const atomic_bool *cancelled) {
    int channels = sample->channels;
    Sample *result = sample_new(llround((double)sample->frames / speed), channels, sample->rate_hz);
    HANDLE stretcher = stretcher_new(sample, speed);
    int64_t fed = 0;
    for (int64_t made = 0; made < result->frames;) {
        if (cancelled != NULL && atomic_load(cancelled)) {
            g_clear_pointer(&result, sample_free);
            break;
        }
        float block[2 * BLOCK_FRAMES];
        unsigned wanted = (unsigned)MIN(result->frames - made, BLOCK_FRAMES);
        unsigned count = soundtouch_receiveSamples(stretcher, block, wanted);
        sample_quantise(block, result->pcm + made * channels, (size_t)count * channels);
        made += count;
        if (count == 0) {
            feed(stretcher, sample, fed);
            fed += BLOCK_FRAMES;
        }
    }
    soundtouch_destroyInstance(stretcher);
    return result;
}
