#include "audio/voice.h"

#include <glib.h>
#include <math.h>

// Written plainly, for the compiler to vectorise.
G_ALWAYS_INLINE static inline void mix(float *restrict out, const int16_t *restrict pcm,
                                       size_t frames, int channels, float gain) {
    if (channels == 2) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 2 * frames; i++)
            out[i] += (float)pcm[i] * gain;
        return;
    }
    for (size_t i = 0; i < frames; i++) {
        float value = (float)pcm[i] * gain;
        out[2 * i] += value;
        out[2 * i + 1] += value;
    }
}

static void mix_portable(float *restrict out, const int16_t *restrict pcm, size_t frames,
                         int channels, float gain) {
    mix(out, pcm, frames, channels, gain);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void mix_avx2(float *restrict out,
                                                     const int16_t *restrict pcm, size_t frames,
                                                     int channels, float gain) {
    mix(out, pcm, frames, channels, gain);
}

__attribute__((target("avx512bw"))) static void mix_avx512(float *restrict out,
                                                           const int16_t *restrict pcm,
                                                           size_t frames, int channels,
                                                           float gain) {
    mix(out, pcm, frames, channels, gain);
}
#endif

MixLoop mix_loop_fastest(void) {
#ifdef __x86_64__
    // VBMI2 marks the processors that do not lower their clock for such wide vectors.
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
        return mix_avx512;
    if (__builtin_cpu_supports("avx2"))
        return mix_avx2;
#endif
    return mix_portable;
}

#define SLOPE_FRAMES 32
#define PCM_SCALE (1.0F / 32768)
#define CACHE_LINE_VALUES 32

Voice voice_make(const Sound *sound, Playback playback, int rate_hz, int64_t late_frames) {
    double step =
        (double)sound->sample->rate_hz / rate_hz * (playback.speed > 0 ? playback.speed : 1);
    Voice voice = {
        .sound = sound,
        .playback = playback,
        .position = (double)sound->first_frame + (double)late_frames * step,
        .step = step,
        .fade = ramp_steady(late_frames > 0 ? 0 : 1),
    };
    if (late_frames > 0)
        ramp_move_to(&voice.fade, 1, SLOPE_FRAMES);
    return voice;
}

static int64_t frames_left(const Voice *voice) {
    const Sound *sound = voice->sound;
    int64_t end = MIN(sound->end_frame + SLOPE_FRAMES, sound->sample->frames);
    if (voice->step == 1)
        return end - (int64_t)voice->position;
    return (int64_t)ceil(((double)end - voice->position) / voice->step);
}

// Rises from 0 to 1 over the frames that follow a cut.
static float slope(int64_t since_cut) {
    return CLAMP((float)(since_cut + 1) / SLOPE_FRAMES, 0.0F, 1.0F);
}

// How many of the next frames need nothing but a constant gain.
static int64_t plain_frames(const Voice *voice) {
    const Sound *sound = voice->sound;
    int64_t frame = (int64_t)voice->position;
    bool is_rising = sound->first_frame > 0 && frame < sound->first_frame + SLOPE_FRAMES;
    if (is_rising || voice->step != 1 || voice->fade.frames_left > 0)
        return 0;
    return MAX(sound->end_frame - frame, 0);
}

// The general case: slopes, fades, and a sample of another rate.
static void mix_shaped(const Voice *voice, float *out, int64_t frames) {
    const Sound *sound = voice->sound;
    const Sample *sample = sound->sample;
    for (int64_t i = 0; i < frames; i++) {
        double position = voice->position + (double)i * voice->step;
        int64_t frame = MIN((int64_t)position, sample->frames - 1);
        const int16_t *here = sample->pcm + frame * sample->channels;
        const int16_t *next = frame + 1 < sample->frames ? here + sample->channels : here;
        float between = (float)(position - (double)frame);

        float rise = sound->first_frame > 0 ? slope(frame - sound->first_frame) : 1;
        float shape = (rise - slope(frame - sound->end_frame)) * ramp_value(&voice->fade, i);
        float gain = shape * voice->playback.gain * PCM_SCALE;
        for (int side = 0; side < 2; side++) {
            int channel = MIN(side, sample->channels - 1);
            float value = (float)here[channel] + (float)(next[channel] - here[channel]) * between;
            out[2 * i + side] += value * gain;
        }
    }
}

static void mix_plain(const Voice *voice, MixLoop loop, float *out, int64_t frames) {
    const Sample *sample = voice->sound->sample;
    loop(out, sample->pcm + (int64_t)voice->position * sample->channels, (size_t)frames,
         sample->channels, voice->fade.target * voice->playback.gain * PCM_SCALE);
}

// Mixes at least one and at most `frames` frames, and says how many.
static int64_t mix_run(const Voice *voice, MixLoop loop, float *out, int64_t frames) {
    int64_t plain = MIN(plain_frames(voice), frames);
    if (plain == 0) {
        int64_t shaped = MIN(frames, SLOPE_FRAMES);
        mix_shaped(voice, out, shaped);
        return shaped;
    }
    mix_plain(voice, loop, out, plain);
    return plain;
}

void voice_fetch(const Voice *voice, int64_t frames) {
    const Sample *sample = voice->sound->sample;
    int64_t frame = (int64_t)voice->position;
    int64_t end = MIN(frame + frames, sample->frames) * sample->channels;
    for (int64_t i = frame * sample->channels; i < end; i += CACHE_LINE_VALUES)
        __builtin_prefetch(sample->pcm + i, 0, 2);
}

G_GNUC_NO_INLINE static bool play_in_runs(Voice *voice, MixLoop loop, float *out, int64_t frames) {
    for (int64_t done = 0;;) {
        if (voice->playback.loops && frames_left(voice) <= 0)
            voice->position = (double)voice->sound->first_frame;
        int64_t left = frames_left(voice);
        if (left <= 0 || ramp_is_silent(&voice->fade))
            return false;
        if (done == frames)
            return true;

        int64_t run = MIN(frames - done, left);
        if (out != NULL)
            run = mix_run(voice, loop, out + 2 * done, run);
        voice->position += (double)run * voice->step;
        ramp_advance(&voice->fade, run);
        done += run;
    }
}

// Nearly every voice is plain for the whole of a block, so that case skips the bookkeeping.
bool voice_play(Voice *voice, MixLoop loop, float *out, int64_t frames) {
    if (out == NULL || plain_frames(voice) <= frames || ramp_is_silent(&voice->fade))
        return play_in_runs(voice, loop, out, frames);
    mix_plain(voice, loop, out, frames);
    voice->position += (double)frames;
    return true;
}
