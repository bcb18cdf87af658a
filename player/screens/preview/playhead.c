#include "screens/preview/playhead.h"

#include <math.h>

static void silence(Playhead *head) {
    if (!head->track || !head->track->is_started)
        return;
    speaker_seek(app_speaker(head->app), 0, 1);
    soundtrack_cue(head->track, 0, 1);
}

static void follow_song(Playhead *head, const Chart *chart, double song_s) {
    if (!head->track) {
        head->track = soundtrack_new(chart, app_speaker(head->app), app_settings(head->app), NULL);
        soundtrack_cue(head->track, 0, 1);
    }
    if (song_s != head->song_s) // a saved skin has a longer or shorter entrance
        silence(head);
    head->song_s = song_s;
    soundtrack_update(head->track);
    if (head->track->is_started && !soundtrack_is_paused(head->track)) {
        head->time_s = song_s + us_to_seconds(head->track->time_us);
    } else if (head->track->is_loaded) {
        soundtrack_cue(head->track, seconds_to_us(head->time_s - song_s), 1);
        g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(SongCue));
        soundtrack_set_song(head->track, (SongSection){INT64_MAX, INT64_MAX}, none);
        soundtrack_resume(head->track);
    }
}

void playhead_update(Playhead *head, const Chart *chart, RehearsalTimes times) {
    double elapsed_s = head->updated_us ? app_seconds_since(head->app, head->updated_us) : 0;
    head->updated_us = app_time_us(head->app);
    if (head->is_paused || head->is_held) {
        silence(head);
        head->time_s = MIN(head->time_s, times.length_s);
        return;
    }
    head->time_s += elapsed_s;
    if (head->time_s > times.length_s)
        playhead_seek(head, 0);
    if (!isnan(times.song_s))
        follow_song(head, chart, times.song_s);
}

void playhead_seek(Playhead *head, double time_s) {
    silence(head);
    head->time_s = MAX(time_s, 0);
}

void playhead_stop(Playhead *head) {
    silence(head);
    g_clear_pointer(&head->track, soundtrack_free);
}
