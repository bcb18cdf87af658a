// The sound is split into octaves, so that a hi-hat shows above a loud bass. An attack is a tick
// at which the power just ahead most exceeds the peak just behind.
#include "audio/attacks.h"

#include <math.h>

enum {
    BANDS = 8,
    LOWEST_BAND_HZ = 80,
    TICKS_PER_SECOND = 1000,
    // The longest period of a bass note, whose every cycle would otherwise be an attack.
    REACH_TICKS = 25,
    APART_TICKS = 8, // attacks closer than this are heard as one
};
#define BAND_DAMPING 0.7F
#define SMOOTHING 0.15F      // of the power, at each tick
#define MASKED_SHARE 0.0002F // a band this far below the whole is not heard
#define SILENT_POWER 4.0F    // in 16-bit steps, squared
#define RIPPLE 1.25F         // a steady sound's power wavers by this factor
#define LEAST_RISE 0.3F      // as the sum of the bands' logarithms

typedef struct {
    float band[BANDS];
} Spectrum;

// State-variable band-pass filters, side by side so that they vectorise.
typedef struct {
    Spectrum tuning, scale, middle, low;
} Filters;

static Filters filters_new(int rate_hz) {
    Filters filters = {0};
    for (int i = 0; i < BANDS; i++) {
        float tuning = (float)tan(G_PI * fmin((double)(LOWEST_BAND_HZ << i) / rate_hz, 0.45));
        filters.tuning.band[i] = tuning;
        filters.scale.band[i] = 1 / (1 + tuning * (tuning + BAND_DAMPING));
    }
    return filters;
}

static void filters_run(Filters *filters, const int16_t *pcm, int stride, int frames,
                        Spectrum *power) {
    Filters own = *filters;
    Spectrum sum = {0};
    for (int frame = 0; frame < frames; frame++) {
        // The faint buzz keeps the filters out of denormal numbers, which are slow.
        float value = (float)pcm[(ptrdiff_t)frame * stride] + (frame % 2 ? 0.01F : -0.01F);
        for (int i = 0; i < BANDS; i++) {
            float tuning = own.tuning.band[i];
            float out =
                own.scale.band[i] * (own.middle.band[i] + tuning * (value - own.low.band[i]));
            own.middle.band[i] = 2 * out - own.middle.band[i];
            own.low.band[i] += 2 * tuning * out;
            sum.band[i] += out * out;
        }
    }
    for (int i = 0; i < BANDS; i++)
        power->band[i] += sum.band[i] / (float)frames;
    *filters = own;
}

static void smooth(Spectrum *mean, const Spectrum *power) {
    for (int i = 0; i < BANDS; i++)
        mean->band[i] += SMOOTHING * (power->band[i] - mean->band[i]);
}

// The power in the few milliseconds that follow each tick, and in those that end with it.
typedef struct {
    int64_t ticks;
    Spectrum *ahead, *behind;
} Envelope;

static Envelope envelope_of(const Sample *sample, int tick_frames, const atomic_bool *cancelled) {
    int64_t ticks = sample->frames / tick_frames;
    Envelope envelope = {ticks, g_new0(Spectrum, ticks), g_new(Spectrum, ticks)};
    Filters filters[2] = {filters_new(sample->rate_hz), filters_new(sample->rate_hz)};
    Spectrum mean = {0};
    for (int64_t tick = 0; tick < ticks; tick++) {
        if (cancelled != NULL && atomic_load(cancelled)) {
            envelope.ticks = 0;
            return envelope;
        }
        const int16_t *pcm = sample->pcm + tick * tick_frames * sample->channels;
        for (int channel = 0; channel < sample->channels; channel++)
            filters_run(&filters[channel], pcm + channel, sample->channels, tick_frames,
                        &envelope.ahead[tick]);
        smooth(&mean, &envelope.ahead[tick]);
        envelope.behind[tick] = mean;
    }
    mean = (Spectrum){0};
    for (int64_t tick = ticks; tick-- > 0;) {
        smooth(&mean, &envelope.ahead[tick]);
        envelope.ahead[tick] = mean;
    }
    return envelope;
}

static void keep_peaks(Spectrum *peaks, const Spectrum *power) {
    for (int i = 0; i < BANDS; i++)
        peaks->band[i] = MAX(peaks->band[i], power->band[i]);
}

static float rise_at(const Envelope *envelope, int64_t tick) {
    Spectrum before = {0}, soon = {0};
    for (int64_t other = MAX(tick - REACH_TICKS, 0); other < tick; other++)
        keep_peaks(&before, &envelope->behind[other]);
    for (int64_t other = tick; other < MIN(tick + REACH_TICKS, envelope->ticks); other++)
        keep_peaks(&soon, &envelope->ahead[other]);
    float unheard = SILENT_POWER;
    for (int i = 0; i < BANDS; i++)
        unheard += MASKED_SHARE * soon.band[i];
    float rise = 0;
    for (int i = 0; i < BANDS; i++) {
        float factor = envelope->ahead[tick].band[i] / (RIPPLE * before.band[i] + unheard);
        rise += factor > 1 ? logf(factor) : 0;
    }
    return rise;
}

static bool is_peak(const float *rises, int64_t ticks, int64_t tick) {
    for (int64_t other = MAX(tick - APART_TICKS, 0); other < MIN(tick + APART_TICKS + 1, ticks);
         other++)
        if (other < tick ? rises[other] >= rises[tick] : rises[other] > rises[tick])
            return false;
    return true;
}

GArray *attacks_find(const Sample *sample, const atomic_bool *cancelled) {
    int tick_frames = MAX(sample->rate_hz / TICKS_PER_SECOND, 1);
    Envelope envelope = envelope_of(sample, tick_frames, cancelled);
    g_autofree float *rises = g_new(float, envelope.ticks);
    for (int64_t tick = 0; tick < envelope.ticks; tick++)
        rises[tick] = rise_at(&envelope, tick);
    g_free(envelope.ahead);
    g_free(envelope.behind);

    GArray *attacks = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (int64_t tick = ATTACK_EDGE_MS; tick <= envelope.ticks - ATTACK_EDGE_MS; tick++) {
        int64_t frame = tick * tick_frames;
        if (rises[tick] >= LEAST_RISE && is_peak(rises, envelope.ticks, tick))
            g_array_append_val(attacks, frame);
    }
    return attacks;
}
