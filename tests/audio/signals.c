#include "signals.h"

#include "support/support.h"

#include <math.h>

static Tone with_defaults(Tone tone) {
    tone.rate_hz = tone.rate_hz != 0 ? tone.rate_hz : 44100;
    tone.channels = MAX(tone.channels, 1);
    tone.format = tone.format != 0 ? tone.format : PLAIN_WAV;
    return tone;
}

static float *synthesise(Tone tone, int64_t *frames) {
    *frames = llround(tone.seconds * tone.rate_hz);
    int64_t first = llround(tone.silence_s * tone.rate_hz);
    float *values = g_new0(float, *frames *tone.channels);
    for (int64_t frame = first; frame < *frames; frame++) {
        double phase = 2 * G_PI * tone.hz * (double)(frame - first) / tone.rate_hz;
        for (int channel = 0; channel < tone.channels; channel++)
            values[frame * tone.channels + channel] = (float)(tone.level * cos(phase));
    }
    return values;
}

char *tone_write(const char *name, Tone tone) {
    tone = with_defaults(tone);
    char *path = support_scratch_path(name);
    SF_INFO info = {.samplerate = tone.rate_hz, .channels = tone.channels, .format = tone.format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    g_assert_nonnull(file);
    int64_t frames = 0;
    g_autofree float *values = synthesise(tone, &frames);
    sf_count_t written = sf_writef_float(file, values, frames);
    g_assert_cmpint(written, ==, frames);
    sf_close(file);
    return path;
}

SoundBank *tone_bank(Tone tone) {
    tone = with_defaults(tone);
    int64_t frames = 0;
    g_autofree float *values = synthesise(tone, &frames);
    Sample *sample = sample_new(frames, tone.channels, tone.rate_hz);
    sample_quantise(values, sample->pcm, (size_t)(frames * tone.channels));
    return sound_bank_from_sample(sample);
}

Sample *signal_read(const char *path) {
    g_autoptr(GError) error = NULL;
    SampleFormat format = {.rate_hz = sample_file_rate_hz(path)};
    Sample *sample = sample_load(path, format, NULL, &error);
    g_assert_no_error(error);
    return sample;
}

double signal_at(const Sample *sample, int64_t frame) {
    g_assert_cmpint(frame, <, sample->frames);
    return sample->pcm[frame * sample->channels] / 32768.0;
}

static int64_t frame_at(const Sample *sample, double time_s) {
    return llround(time_s * sample->rate_hz);
}

double signal_at_s(const Sample *sample, double time_s) {
    return signal_at(sample, frame_at(sample, time_s));
}

double signal_level(const Sample *sample, double from_s, double until_s) {
    double power = 0;
    for (int64_t frame = frame_at(sample, from_s); frame < frame_at(sample, until_s); frame++)
        power += signal_at(sample, frame) * signal_at(sample, frame);
    return sqrt(2 * power / ((until_s - from_s) * sample->rate_hz));
}

double signal_hz(const Sample *sample, double from_s, double until_s) {
    int64_t first = -1;
    int64_t last = -1;
    int cycles = -1;
    for (int64_t frame = frame_at(sample, from_s); frame < frame_at(sample, until_s); frame++) {
        if (signal_at(sample, frame) < 0 && signal_at(sample, frame + 1) >= 0) {
            first = first < 0 ? frame : first;
            last = frame;
            cycles++;
        }
    }
    return (double)cycles * sample->rate_hz / (double)(last - first);
}

int64_t signal_onset(const Sample *sample, int64_t from_frame, double threshold) {
    for (int64_t frame = from_frame; frame < sample->frames; frame++) {
        if (fabs(signal_at(sample, frame)) > threshold)
            return frame;
    }
    return -1;
}

double signal_largest_step(const Sample *sample, double from_s, double until_s) {
    double largest = 0;
    for (int64_t frame = frame_at(sample, from_s); frame < frame_at(sample, until_s); frame++)
        largest = fmax(largest, fabs(signal_at(sample, frame + 1) - signal_at(sample, frame)));
    return largest;
}
