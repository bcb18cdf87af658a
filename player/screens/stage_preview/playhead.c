#include "screens/stage_preview/playhead.h"

void playhead_init(Playhead *self, App *app) {
    *self =
        (Playhead){.speed = 1, .app = app, .song_flaws = diagnostics_new(), .updated_us = NOT_YET};
}

void playhead_clear(Playhead *self) {
    playhead_set_song(self, NULL);
    diagnostics_free(self->song_flaws);
}

static void silence(Playhead *self) {
    if (self->is_heard)
        soundtrack_seek(self->track, seconds_to_us(self->time_s));
    self->is_heard = false;
}

void playhead_set_song(Playhead *self, const Chart *chart) {
    silence(self);
    g_clear_pointer(&self->track, soundtrack_free);
    if (!chart || !app_input(self->app))
        return;
    self->track =
        soundtrack_new(chart, app_speaker(self->app), app_settings(self->app), self->song_flaws);
    g_autoptr(GArray) no_keys = g_array_new(FALSE, FALSE, sizeof(SongCue));
    soundtrack_cue(self->track, 0, 1);
    soundtrack_set_song(self->track, (SongSection){INT64_MAX, INT64_MAX}, no_keys);
}

void playhead_set_speed(Playhead *self, double speed) {
    silence(self);
    self->speed = speed;
}

void playhead_seek(Playhead *self, double time_s) {
    self->time_s = CLAMP(time_s, self->whole.from_s, self->whole.to_s);
    silence(self);
}

static void start_sound(Playhead *self) {
    soundtrack_seek(self->track, seconds_to_us(self->time_s));
    soundtrack_set_speed(self->track, self->speed);
    soundtrack_resume(self->track);
    self->is_heard = true;
}

void playhead_update(Playhead *self, bool is_playing) {
    const double elapsed_s = MAX(app_seconds_since(self->app, self->updated_us), 0);
    const double before_s = self->time_s;
    self->updated_us = app_time_us(self->app);
    if (self->track)
        soundtrack_update(self->track);
    // A lost device pauses the song.
    if (!is_playing || (self->is_heard && soundtrack_is_paused(self->track)))
        silence(self);
    if (!is_playing)
        return;
    self->time_s = self->track && self->is_heard ? us_to_seconds(self->track->time_us)
                                                 : before_s + elapsed_s * self->speed;
    const bool loops = self->loop.to_s > self->loop.from_s;
    if (self->time_s >= self->whole.to_s || (loops && self->time_s >= self->loop.to_s))
        playhead_seek(self, loops ? self->loop.from_s : self->whole.from_s);
    if (!self->is_heard && self->track && self->track->is_loaded)
        start_sound(self);
}
