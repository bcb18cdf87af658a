#include "screens/settings/tones.h"

#include <math.h>

typedef struct {
    double start_s, hz, decay_s;
    double left, right;
} Note;

static double note_at(const Note *note, double time_s) {
    const double attack_s = 0.0005;
    double age_s = time_s - note->start_s;
    if (age_s < 0)
        return 0;
    double phase = 2 * G_PI * note->hz * age_s;
    return fmin(age_s / attack_s, 1) * exp(-age_s / note->decay_s) *
           (sin(phase) + 0.3 * sin(2 * phase));
}

static SoundBank *render(const Note *notes, size_t count, int rate_hz) {
    const double decays_to_silence = 9;
    const Note *last = &notes[count - 1];
    double seconds = last->start_s + decays_to_silence * last->decay_s;
    Sample *sample = sample_new((int64_t)(seconds * rate_hz), 2, rate_hz);
    for (int64_t frame = 0; frame < sample->frames; frame++) {
        float both[2] = {0};
        for (const Note *note = notes; note <= last; note++) {
            double level = note_at(note, (double)frame / rate_hz);
            both[0] += (float)(level * note->left);
            both[1] += (float)(level * note->right);
        }
        sample_quantise(both, sample->pcm + 2 * frame, 2);
    }
    return sound_bank_from_sample(sample);
}

SoundBank *tones_click(int rate_hz) {
    static const Note CLICK = {.hz = 1320, .decay_s = 0.012, .left = 0.45, .right = 0.45};
    return render(&CLICK, 1, rate_hz);
}

SoundBank *tones_test(int rate_hz) {
    static const Note NOTES[] = {
        {.start_s = 0, .hz = 440, .decay_s = 0.1, .left = 0.3},
        {.start_s = 0.3, .hz = 554.37, .decay_s = 0.1, .right = 0.3},
        {.start_s = 0.6, .hz = 659.26, .decay_s = 0.16, .left = 0.24, .right = 0.24},
    };
    return render(NOTES, G_N_ELEMENTS(NOTES), rate_hz);
}
