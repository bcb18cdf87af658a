#include "session/song_preview.h"

#include "audio/loudness.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/job_queue.h"
#include "chart/chart_files.h"
#include "session/mixdown.h"
#include "session/song_player.h"
#include "session/song_sounds.h"

#include <glib/gstdio.h>
#include <string.h>

#define CLIP_S 20.0
#define FADE_IN_S 0.25
#define FADE_OUT_S 2.0
// Keeps a loud song out of the limiter; the levelling makes up for it.
#define MIXING_GAIN 0.5F
// Less than any codec spends on a second of music.
#define MIN_BYTES_PER_S 3000.0
#define POLL_US 2000
// Scrolling past a song starts no work.
#define REST_US 250000
#define LEAVING_FADE_S 0.3

// ---- Making the clip, on the job's thread ----

typedef struct {
    Sample *sample; // NULL if the song has no sound, or on cancelling
    float gain;     // that levels it
} PreviewClip;

static bool is_named_preview(const char *name) {
    const char *prefix = "preview";
    if (g_ascii_strncasecmp(name, prefix, strlen(prefix)) != 0)
        return false;
    for (const char *const *extension = CHART_SOUND_EXTENSIONS; *extension != NULL; extension++) {
        if (file_has_extension(name, *extension))
            return true;
    }
    return false;
}

// The file that #PREVIEW names, or else the first sound named preview*, or NULL.
static char *find_preview_file(const Chart *chart) {
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    char *named = chart->header.preview[0] != '\0'
                      ? file_finder_find(finder, chart->header.preview, CHART_SOUND_EXTENSIONS)
                      : NULL;
    if (named != NULL)
        return named;

    g_autoptr(GDir) folder = g_dir_open(chart->folder, 0, NULL);
    g_autofree char *first = NULL;
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (is_named_preview(name) && (first == NULL || strcmp(name, first) < 0)) {
            g_free(first);
            first = g_strdup(name);
        }
    }
    return first != NULL ? file_finder_find(finder, first, NULL) : NULL;
}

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

static PreviewClip make_clip(const char *chart_path, int rate_hz, const atomic_bool *cancelled) {
    g_autoptr(Chart) chart = chart_load(chart_path, NULL, NULL, NULL);
    if (chart == NULL)
        return (PreviewClip){0};
    g_autofree char *file = find_preview_file(chart);
    Sample *sample = NULL;
    if (file != NULL)
        sample = sample_load(file, (SampleFormat){.rate_hz = rate_hz}, cancelled, NULL);
    if (sample == NULL && !atomic_load(cancelled))
        sample = mix_clip(chart, rate_hz, cancelled);
    if (sample == NULL)
        return (PreviewClip){0};
    return (PreviewClip){.sample = sample, .gain = loudness_gain(loudness_of_sample(sample))};
}

// ---- Following the cursor ----

struct SongPreview {
    Speaker *speaker;
    JobQueue *jobs;
    char *folder;       // of the selected chart
    char *waiting_path; // selected, with no job yet
    int64_t selected_us;
    SoundBank *playing;

    // The job's, of which there is one at a time.
    char *clip_path;
    int rate_hz;
    atomic_bool cancelled;
    PreviewClip clip;
};

static void prepare_clip(void *data) {
    SongPreview *preview = data;
    preview->clip = make_clip(preview->clip_path, preview->rate_hz, &preview->cancelled);
}

static void play_clip(void *data) {
    SongPreview *preview = data;
    g_autoptr(Sample) sample = g_steal_pointer(&preview->clip.sample);
    g_clear_pointer(&preview->clip_path, g_free);
    if (sample == NULL || atomic_load(&preview->cancelled))
        return;
    preview->playing = sound_bank_from_sample(g_steal_pointer(&sample));
    speaker_play(preview->speaker, preview->playing, 0,
                 (Playback){.bus = BUS_PREVIEW, .gain = preview->clip.gain, .loops = true});
}

SongPreview *song_preview_new(Speaker *speaker) {
    SongPreview *preview = g_new0(SongPreview, 1);
    preview->speaker = speaker;
    preview->jobs = job_queue_new("song-preview", JOBS_IN_ORDER);
    return preview;
}

void song_preview_free(SongPreview *preview) {
    if (preview == NULL)
        return;
    song_preview_select(preview, NULL);
    job_queue_free(preview->jobs);
    g_free(preview);
}

void song_preview_select(SongPreview *preview, const char *chart_path) {
    g_autofree char *folder = chart_path != NULL ? g_path_get_dirname(chart_path) : NULL;
    if (g_strcmp0(folder, preview->folder) == 0)
        return;
    if (preview->playing != NULL)
        speaker_fade_bus(preview->speaker, BUS_PREVIEW, LEAVING_FADE_S);
    atomic_store(&preview->cancelled, true);
    g_clear_pointer(&preview->playing, sound_bank_unref);
    g_free(preview->folder);
    g_free(preview->waiting_path);
    preview->folder = g_steal_pointer(&folder);
    preview->waiting_path = g_strdup(chart_path);
    preview->selected_us = speaker_system_time_us(preview->speaker);
}

void song_preview_update(SongPreview *preview) {
    job_queue_poll(preview->jobs, false);
    bool has_rested = speaker_system_time_us(preview->speaker) - preview->selected_us >= REST_US;
    if (preview->clip_path != NULL || preview->waiting_path == NULL || !has_rested)
        return;
    preview->clip_path = g_steal_pointer(&preview->waiting_path);
    preview->rate_hz = speaker_rate_hz(preview->speaker);
    atomic_store(&preview->cancelled, false);
    job_queue_add(preview->jobs, prepare_clip, play_clip, preview);
}

bool song_preview_is_playing(const SongPreview *preview) {
    return preview->playing != NULL;
}
