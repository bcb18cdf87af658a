#include "audio/sample.h"

#include "audio/decoder.h"
#include "audio/stretch.h"
#include "base/error.h"
#include "base/limits.h"

#include <math.h>
#include <soxr.h>

Sample *sample_new(int64_t frames, int channels, int rate_hz) {
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){
        .pcm = g_new0(int16_t, frames * channels),
        .frames = frames,
        .channels = channels,
        .rate_hz = rate_hz,
    };
    return sample;
}

void sample_free(Sample *sample) {
    if (sample == NULL)
        return;
    g_free(sample->pcm);
    g_free(sample);
}

size_t sample_bytes(const Sample *sample) {
    return (size_t)sample->frames * (size_t)sample->channels * sizeof(int16_t);
}

// Written without calls so that it vectorises. A NaN fails the first test.
void sample_quantise(const float *in, int16_t *out, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float value = in[i] * 32768;
        value = value > INT16_MIN ? value : INT16_MIN;
        value = value < INT16_MAX ? value : INT16_MAX;
        out[i] = (int16_t)(value + copysignf(0.5F, value));
    }
}

// ---- Loading, a block at a time: decode, fold to stereo, resample, quantise ----

#define BLOCK_FRAMES 4096
// Far louder than any real file. Past it a value is damage, which the resampler would spread.
#define MAX_LEVEL 16.0F

typedef struct {
    Sample *sample;
    int64_t capacity_frames;
    int64_t max_frames;
    soxr_t resampler; // NULL when the rates agree
} Builder;

// soxr sets up a shared table of its own, unguarded, when its first filter is designed.
G_LOCK_DEFINE_STATIC(soxr_tables);

static soxr_t resampler_new(double from_hz, double to_hz, int channels) {
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
    G_LOCK(soxr_tables);
    soxr_t resampler =
        soxr_create(from_hz, to_hz, (unsigned)channels, NULL, NULL, &quality, &one_thread);
    G_UNLOCK(soxr_tables);
    return resampler;
}

static void reserve(Builder *builder, int64_t frames) {
    Sample *sample = builder->sample;
    builder->capacity_frames = frames;
    sample->pcm = g_renew(int16_t, sample->pcm, frames * sample->channels);
}

static bool append(Builder *builder, const float *block, int64_t frames) {
    Sample *sample = builder->sample;
    int64_t needed = sample->frames + frames;
    if (needed > builder->max_frames)
        return false;
    if (frames == 0)
        return true;
    if (needed > builder->capacity_frames)
        reserve(builder, MIN(2 * needed, builder->max_frames));
    sample_quantise(block, sample->pcm + sample->frames * sample->channels,
                    (size_t)(frames * sample->channels));
    sample->frames = needed;
    return true;
}

// With no frames, it takes what the resampler still holds.
static bool resample(Builder *builder, const float *block, int64_t frames) {
    float resampled[2 * BLOCK_FRAMES];
    size_t used = 0;
    size_t made = 0;
    do {
        size_t taken = 0;
        const float *rest = frames > 0 ? block + used * builder->sample->channels : NULL;
        if (soxr_process(builder->resampler, rest, (size_t)frames - used, &taken, resampled,
                         BLOCK_FRAMES, &made) != NULL)
            break;
        used += taken;
        if (!append(builder, resampled, (int64_t)made))
            return false;
    } while (used < (size_t)frames || made > 0);
    return true;
}

static void drop_damage(float *values, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        values[i] = fabsf(values[i]) <= MAX_LEVEL ? values[i] : 0;
}

// Formats order their surround channels differently, so all are heard in the middle.
static void fold_to_mono(float *block, int64_t frames, int channels) {
    float gain = 1 / sqrtf((float)channels);
    for (int64_t frame = 0; frame < frames; frame++) {
        float sum = 0;
        for (int channel = 0; channel < channels; channel++)
            sum += block[frame * channels + channel];
        block[frame] = sum * gain;
    }
}

static bool refuse_length(GError **error) {
    return error_set(error, ERROR_LIMIT, "decoded, it is over the limit of %zu MB for a sound",
                     LIMIT_SOUND_BYTES >> 20);
}

static bool decode(Builder *builder, Decoder *decoder, const atomic_bool *cancelled,
                   GError **error) {
    g_autofree float *block = g_new(float, (size_t)BLOCK_FRAMES * decoder->channels);
    for (;;) {
        if (cancelled != NULL && atomic_load(cancelled))
            return error_set(error, ERROR_FAILED, "cancelled");
        int64_t frames = decoder_read(decoder, block, BLOCK_FRAMES);
        drop_damage(block, frames * decoder->channels);
        if (decoder->channels > 2)
            fold_to_mono(block, frames, decoder->channels);
        if (!(builder->resampler != NULL ? resample : append)(builder, block, frames))
            return refuse_length(error);
        if (frames == 0)
            return true;
    }
}

// `from_hz` is the rate that the file's frames are taken to have.
static Sample *convert(Decoder *decoder, double from_hz, int rate_hz, const atomic_bool *cancelled,
                       GError **error) {
    int channels = decoder->channels == 2 ? 2 : 1;
    g_autoptr(Sample) sample = sample_new(0, channels, rate_hz);
    Builder builder = {
        .sample = sample,
        .max_frames = (int64_t)(LIMIT_SOUND_BYTES / sizeof(int16_t)) / channels,
    };
    double expected_frames = ceil((double)decoder->stated_frames * rate_hz / from_hz);
    if (expected_frames > (double)builder.max_frames) {
        refuse_length(error);
        return NULL;
    }
    reserve(&builder, (int64_t)expected_frames);

    if (from_hz != rate_hz) {
        builder.resampler = resampler_new(from_hz, rate_hz, channels);
        if (builder.resampler == NULL) {
            error_set(error, ERROR_FAILED, "cannot resample it from %d Hz", decoder->rate_hz);
            return NULL;
        }
    }
    bool decoded = decode(&builder, decoder, cancelled, error);
    g_clear_pointer(&builder.resampler, soxr_delete);
    reserve(&builder, sample->frames);
    return decoded ? g_steal_pointer(&sample) : NULL;
}

Sample *sample_load(const char *path, SampleFormat format, const atomic_bool *cancelled,
                    GError **error) {
    g_autoptr(Decoder) decoder = decoder_open(path, error);
    if (decoder == NULL)
        return NULL;
    double speed = format.speed > 0 ? format.speed : 1;
    if (speed == 1 || !format.keep_pitch)
        return convert(decoder, decoder->rate_hz * speed, format.rate_hz, cancelled, error);

    g_autoptr(Sample) plain = convert(decoder, decoder->rate_hz, format.rate_hz, cancelled, error);
    if (plain == NULL)
        return NULL;
    Sample *stretched = sample_stretch(plain, speed, cancelled);
    if (stretched == NULL)
        error_set(error, ERROR_FAILED, "cancelled");
    return stretched;
}

int sample_file_rate_hz(const char *path) {
    g_autoptr(Decoder) decoder = decoder_open(path, NULL);
    return decoder != NULL ? decoder->rate_hz : 0;
}
