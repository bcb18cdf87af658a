#include "play/sound/song_preview.h"

#include "play/sound/preview_clip.h"

// Scrolling past a song starts no work.
#define REST_US 250000
#define FADE_OUT_S 0.3

typedef struct {
    char *chart_path;
    int rate_hz;
    GThread *thread;
    atomic_bool cancelled;
    atomic_bool is_done;
    PreviewClip clip;
} Job;

struct SongPreview {
    Speaker *speaker;
    char *folder;       // of the selected chart
    char *waiting_path; // selected, with no job yet
    int64_t selected_us;
    Job *job; // perhaps a cancelled one, still winding down
    SoundBank *playing;
};

static void *run_job(void *data) {
    Job *job = data;
    job->clip = preview_clip_make(job->chart_path, job->rate_hz, &job->cancelled);
    atomic_store(&job->is_done, true);
    return NULL;
}

static Job *job_start(char *chart_path, int rate_hz) {
    Job *job = g_new0(Job, 1);
    job->chart_path = chart_path;
    job->rate_hz = rate_hz;
    job->thread = g_thread_new("song-preview", run_job, job);
    return job;
}

static void job_free(Job *job) {
    g_thread_join(job->thread);
    sample_free(job->clip.sample);
    g_free(job->chart_path);
    g_free(job);
}

SongPreview *song_preview_new(Speaker *speaker) {
    SongPreview *preview = g_new0(SongPreview, 1);
    preview->speaker = speaker;
    return preview;
}

void song_preview_free(SongPreview *preview) {
    if (preview == NULL)
        return;
    song_preview_select(preview, NULL);
    g_clear_pointer(&preview->job, job_free);
    g_free(preview);
}

void song_preview_select(SongPreview *preview, const char *chart_path) {
    g_autofree char *folder = chart_path != NULL ? g_path_get_dirname(chart_path) : NULL;
    if (g_strcmp0(folder, preview->folder) == 0)
        return;
    if (preview->playing != NULL)
        speaker_fade_bus(preview->speaker, BUS_PREVIEW, FADE_OUT_S);
    if (preview->job != NULL)
        atomic_store(&preview->job->cancelled, true);
    g_clear_pointer(&preview->playing, sound_bank_unref);
    g_free(preview->folder);
    g_free(preview->waiting_path);
    preview->folder = g_steal_pointer(&folder);
    preview->waiting_path = g_strdup(chart_path);
    preview->selected_us = speaker_system_time_us(preview->speaker);
}

static void play_clip(SongPreview *preview, PreviewClip *clip) {
    preview->playing = sound_bank_from_sample(g_steal_pointer(&clip->sample));
    speaker_play(preview->speaker, preview->playing, 0,
                 (Playback){.bus = BUS_PREVIEW, .gain = clip->gain, .loops = true});
}

void song_preview_update(SongPreview *preview) {
    Job *job = preview->job;
    if (job != NULL && atomic_load(&job->is_done)) {
        if (job->clip.sample != NULL && !atomic_load(&job->cancelled))
            play_clip(preview, &job->clip);
        g_clear_pointer(&preview->job, job_free);
    }
    bool has_rested = speaker_system_time_us(preview->speaker) - preview->selected_us >= REST_US;
    if (preview->job == NULL && preview->waiting_path != NULL && has_rested) {
        preview->job =
            job_start(g_steal_pointer(&preview->waiting_path), speaker_rate_hz(preview->speaker));
    }
}

bool song_preview_is_playing(const SongPreview *preview) {
    return preview->playing != NULL;
}
