#include "screens/result/result_screen.h"

Screen *result_screen_init(ResultScreen *self, const ScreenClass *class, SongScreen *song) {
    Screen *screen = screen_init(&self->screen, class, song->screen.app);
    self->song = song;
    screen_load_skin(screen, song_screen_chart(song)->mode);
    return screen;
}

void result_screen_update(Screen *screen) {
    ResultScreen *self = (ResultScreen *)screen;
    session_update(self->song->session);
    app_report(screen->app, session_diagnostics(self->song->session));
    if (self->is_retrying)
        app_pop(screen->app);
}

void result_screen_faded(Screen *screen) {
    app_pop(screen->app);
    app_pop(screen->app); // the song's
}

bool result_screen_is_open(const Screen *screen, int unused) {
    return !((const ResultScreen *)screen)->is_retrying && !screen_is_leaving(screen);
}

// The screen stays until its update, and so swallows whatever else the same press gives.
void result_screen_retry(Screen *screen, const PlayOptions *options) {
    ResultScreen *self = (ResultScreen *)screen;
    song_screen_retry(self->song, options);
    self->is_retrying = true;
}

void result_screen_practise(Screen *screen, int from_measure, int to_measure) {
    ResultScreen *self = (ResultScreen *)screen;
    int speed_percent = practice_range_of(self->song->session).speed_percent;
    song_screen_set_up_practice(self->song,
                                (PracticeRange){from_measure, to_measure, speed_percent});
    self->is_retrying = true;
}

void result_screen_leave(Screen *screen, int unused) {
    screen_leave(screen);
}

void result_screen_save_picture(Screen *screen, int unused) {
    app_take_screenshot(screen->app);
}

const char *result_screen_picture_key(const Screen *screen) {
    static const char *const KEYS[HELD_DEVICE_COUNT] = {
        [HELD_KEYBOARD] = "F12", [HELD_CONTROLLER] = "6", [HELD_GAMEPAD] = "Y"};
    return KEYS[app_held_device(screen->app)];
}

double result_screen_reveal(double scene_s) {
    const double length_s = 0.6;
    double left = MAX(1 - scene_s / length_s, 0);
    return 1 - left * left * left;
}
