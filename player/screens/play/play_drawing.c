#include "screens/play/play_screen_private.h"

static const double FPS_SMOOTHING = 0.05;

void play_drawing_pictures(PlayScreen *self) {
    play_view_set_pictures(self->view, bga_frame(self->bga, session_draw_time_us(self->play)));
}

static void fill_steps(const PlayScreen *self, SkinValue *values) {
    App *app = self->screen.app;
    values[SKIN_SCENE_TIMER] = skin_timer(play_screen_seconds(self, self->screen.opened_us));
    values[SKIN_FADE_OUT_TIMER] = skin_timer(play_screen_seconds(self, self->faded_us));
    values[PLAY_READY] = skin_timer(play_screen_seconds(self, self->ready_us));
    values[PLAY_PLAYING] = skin_timer(play_screen_seconds(self, self->started_us));
    values[PLAY_CLOSE] = skin_timer(play_screen_seconds(self, self->closed_us));
    values[PLAY_PAUSED] = skin_timer(play_screen_seconds(self, self->paused_us));
    values[PLAY_LOADING].on = self->ready_us == NOT_YET;
    values[PLAY_LOAD].number = MIN(session_loading_progress(self->play), self->bga_loaded);
    values[PLAY_CAN_RETRY].on = play_screen_can_retry(self);
    values[PLAY_DEVICE_LOST].on =
        self->paused_us != NOT_YET && speaker_status(app_speaker(app)).state == SPEAKER_LOST;
    values[PLAY_RESUME_IN].number =
        self->resume_asked_us == NOT_YET
            ? 0
            : RESUME_COUNTDOWN_S - play_screen_seconds(self, self->resume_asked_us);
}

static void count_frame(PlayScreen *self, SkinValue *fps) {
    double elapsed_s = play_screen_seconds(self, self->drawn_us);
    self->drawn_us = app_time_us(self->screen.app);
    if (elapsed_s > 0)
        fps->number += (1 / elapsed_s - fps->number) * FPS_SMOOTHING;
}

void play_drawing_draw(Screen *screen, DrawList *list) {
    PlayScreen *self = (PlayScreen *)screen;
    PlayMoment moment = {
        .judge = session_rhythm(self->play)->judge,
        .past = session_personal_best(self->play),
        .scene_s = play_screen_seconds(self, screen->opened_us),
        .time_us = session_time_us(self->play),
        .draw_time_us = session_draw_time_us(self->play),
    };
    SkinState *state = play_view_update(self->view, &moment);
    SkinValue *values = play_view_values(self->view);
    play_screen_load_pictures(self);
    play_drawing_pictures(self);
    fill_steps(self, values);
    count_frame(self, &values[PLAY_FPS]);
    screen_skin_draw(self->skin, state, list);
}
