#include "play/sound/preview_clip.h"

#include "audio/loudness.h"
#include "play/sound/mixdown.h"
#include "play/sound/song_cues.h"
#include "play/sound/song_files.h"

#include <glib/gstdio.h>

#define CLIP_S 20.0
#define FADE_IN_S 0.25
#define FADE_OUT_S 2.0
// Keeps a loud song out of the limiter; the levelling makes up for it.
#define MIXING_GAIN 0.5F
// Less than any codec spends on a second of music.
#define MIN_BYTES_PER_S 3000.0
#define POLL_US 2000

// The start of the CLIP_S in which most sounds begin.
static double busiest_start_s(const GArray *cues) {
    const SongCue *cue = (const SongCue *)cues->data;
    unsigned best = 0;
    unsigned best_count = 0;
    for (unsigned first = 0, end = 0; first < cues->len; first++) {
        while (end < cues->len && cue[end].time_s < cue[first].time_s + CLIP_S)
            end++;
        if (end - first > best_count) {
            best = first;
            best_count = end - first;
        }
    }
    return cue[best].time_s;
}

// Loads only what the clip may need. A file's size bounds its length without opening it.
static SoundBank *load_clip_sounds(const Chart *chart, const Mixdown *clip, int rate_hz) {
    g_autoptr(GArray) found = song_files_find(chart);
    g_autofree SoundSource *needed = g_new0(SoundSource, found->len);
    g_autofree bool *is_seen = g_new0(bool, found->len);
    for (unsigned i = clip->cues->len; i-- > 0;) {
        const SongCue *cue = &g_array_index(clip->cues, SongCue, i);
        const SoundSource *source = &g_array_index(found, SoundSource, cue->slot);
        if (cue->time_s >= clip->until_s || is_seen[cue->slot] || source->path == NULL)
            continue;
        is_seen[cue->slot] = true;
        GStatBuf status = {0};
        if (g_stat(source->path, &status) == 0 &&
            cue->time_s + (double)status.st_size / MIN_BYTES_PER_S >= clip->from_s)
            needed[cue->slot] = *source;
    }
    return sound_bank_load(needed, found->len, (SampleFormat){.rate_hz = rate_hz});
}

typedef struct {
    Sample *sample;
    int64_t frames_done;
    const atomic_bool *cancelled;
} Recording;

static bool record_with_fades(void *data, float *stereo, size_t frames) {
    Recording *recording = data;
    const Sample *sample = recording->sample;
    for (size_t i = 0; i < 2 * frames; i++) {
        int64_t frame = recording->frames_done + (int64_t)i / 2;
        double fade_in = (double)frame / (FADE_IN_S * sample->rate_hz);
        double fade_out = (double)(sample->frames - frame) / (FADE_OUT_S * sample->rate_hz);
        stereo[i] *= (float)MIN(MIN(fade_in, fade_out), 1);
    }
    sample_quantise(stereo, sample->pcm + 2 * recording->frames_done, 2 * frames);
    recording->frames_done += (int64_t)frames;
    return !atomic_load(recording->cancelled);
}

static Sample *mix_clip(const Chart *chart, int rate_hz, const atomic_bool *cancelled) {
    g_autoptr(GArray) cues = song_cues_new(chart);
    if (cues->len == 0)
        return NULL;
    Mixdown clip = {.cues = cues, .gain = MIXING_GAIN, .from_s = busiest_start_s(cues)};
    clip.until_s = clip.from_s + CLIP_S;
    g_autoptr(SoundBank) bank = load_clip_sounds(chart, &clip, rate_hz);
    while (!sound_bank_is_ready(bank) && !atomic_load(cancelled))
        g_usleep(POLL_US);
    if (atomic_load(cancelled) || sound_bank_bytes(bank) == 0)
        return NULL;

    clip.bank = bank;
    g_autoptr(Sample) sample = sample_new(mixdown_frames(&clip), 2, rate_hz);
    Recording recording = {.sample = sample, .cancelled = cancelled};
    return mixdown_run(&clip, record_with_fades, &recording) ? g_steal_pointer(&sample) : NULL;
}

PreviewClip preview_clip_make(const char *chart_path, int rate_hz, const atomic_bool *cancelled) {
    g_autoptr(Chart) chart = chart_load(chart_path, NULL, NULL, NULL);
    if (chart == NULL)
        return (PreviewClip){0};
    g_autofree char *file = song_files_find_preview(chart);
    Sample *sample = NULL;
    if (file != NULL)
        sample = sample_load(file, (SampleFormat){.rate_hz = rate_hz}, cancelled, NULL);
    if (sample == NULL && !atomic_load(cancelled))
        sample = mix_clip(chart, rate_hz, cancelled);
    if (sample == NULL)
        return (PreviewClip){0};
    return (PreviewClip){.sample = sample, .gain = loudness_gain(loudness_of_sample(sample))};
}
