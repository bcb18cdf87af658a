#include <SDL.h>
#include <glib/gi18n.h>

#include "screens/play/play_screen_private.h"

enum { WHEEL_COVER_STEP = 5, PRACTICE_SPEED_STEP = 5 };

static void name_keys(PlayScreen *self, const Bindings *bindings, DeviceKind device) {
    SkinValue *values = play_view_values(self->view);
    for (Key key = 0; key < KEY_COUNT; key++) {
        g_free(self->key_names[key]);
        self->key_names[key] = bindings_label(bindings, key, device);
    }
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        values[PLAY_KEY_NAME + lane].text = self->key_names[lane_key(lane)];
    values[SCORE_START_KEY].text = self->key_names[KEY_START];
    values[SCORE_SELECT_KEY].text = self->key_names[KEY_SELECT];
}

// Keys may have gone down or up on another screen, unseen from here.
static void catch_up_with_keys(PlayScreen *self) {
    App *app = self->screen.app;
    gestures_free(self->gestures);
    self->gestures = gestures_new();
    gestures_set_mode(self->gestures, session_request(self->play)->chart->mode);
    for (Key key = 0; app_input(app) && key < KEY_COUNT; key++) {
        if (!input_is_down(app_input(app), key))
            continue;
        gestures_hold(self->gestures, key, app_time_us(app));
        play_view_key(self->view, key, true, play_screen_seconds(self, self->screen.opened_us));
    }
}

void play_controls_bind(PlayScreen *self) {
    App *app = self->screen.app;
    Layout layout = (Layout)session_request(self->play)->chart->mode;
    Bindings bindings = app_bindings(app, layout);
    DeviceKind device = app_input(app) ? input_device_last(app_input(app)) : DEVICE_KEYBOARD;
    name_keys(self, &bindings, bindings_use_device(&bindings, device) ? device : DEVICE_KEYBOARD);
    app_use_keys(app, layout, INPUT_IN_PLAY);
    catch_up_with_keys(self);
}

static GesturePhase gesture_phase(const PlayScreen *self) {
    if (self->closed_us != NOT_YET)
        return GESTURES_STOPPED;
    bool notes_are_over =
        self->started_us != NOT_YET && judge_complete(session_rhythm(self->play)->judge);
    return notes_are_over && !session_request(self->play)->play.options.practice
               ? GESTURES_NOTES_OVER
               : GESTURES_PLAYING;
}

static void apply(PlayScreen *self, Gesture gesture) {
    Settings *settings = app_settings(self->screen.app);
    lane_controls_apply(&self->lane_controls, settings, gesture);
    if (gesture.kind == GESTURE_NEXT_ANCHOR)
        app_notify(self->screen.app, _("Tempo anchor: %s"),
                   settings_text(settings, SETTING_LANE_ANCHOR));
    else if (gesture.kind == GESTURE_GIVE_UP)
        play_screen_give_up(self);
    else if (gesture.kind == GESTURE_SKIP)
        session_stop(self->play);
    else if (gesture.kind == GESTURE_RETRY_NEW || gesture.kind == GESTURE_RETRY_SAME)
        play_screen_retry_shuffled(self, gesture.kind == GESTURE_RETRY_SAME);
}

void play_controls_update(PlayScreen *self) {
    const Settings *settings = app_settings(self->screen.app);
    int64_t now_us = app_time_us(self->screen.app);
    if (!app_input(self->screen.app))
        return;
    gestures_set_phase(self->gestures, gesture_phase(self), now_us);
    gestures_set_covers(self->gestures, settings_is_on(settings, SETTING_LANE_COVER_ON),
                        settings_is_on(settings, SETTING_LANE_LIFT_ON),
                        settings_is_on(settings, SETTING_LANE_HIDDEN_ON));
    for (Gesture gesture; gestures_next(self->gestures, now_us, &gesture);)
        apply(self, gesture);
}

static void take_key(PlayScreen *self, const InputEvent *event) {
    Input *input = app_input(self->screen.app);
    session_key(self->play, event->key, event->down, event->system_us);
    if (input)
        session_set_device(self->play, device_kind_name(input_device_used(input)));
    if (self->started_us == NOT_YET || !event->down || event->key == KEY_START ||
        event->key == KEY_SELECT)
        play_view_key(self->view, event->key, event->down,
                      play_screen_seconds(self, self->screen.opened_us));
}

void play_controls_input(Screen *screen, const InputEvent *event) {
    PlayScreen *self = (PlayScreen *)screen;
    if (event->type == INPUT_KEY)
        take_key(self, event);
    gestures_handle(self->gestures, event);

    bool confirms = (event->type == INPUT_ACTION && event->action == ACTION_CONFIRM) ||
                    (event->type == INPUT_KEY && event->key == KEY_START && event->down);
    if (confirms && self->paused_us != NOT_YET && self->resume_asked_us == NOT_YET)
        self->resume_asked_us = app_time_us(screen->app);
}

// 1 and 2 move the first measure, 3 and 4 the last, and 5 and 6 the speed.
static void adjust_practice(PlayScreen *self, int digit) {
    PlayOptions options = session_request(self->play)->play.options;
    int last_measure = (int)session_request(self->play)->chart->measure_count - 2;
    int step = digit % 2 == 1 ? -1 : 1;
    int from = MIN(options.practice_from, last_measure),
        to = MIN(options.practice_to, last_measure);
    int speed = options.speed_percent + step * PRACTICE_SPEED_STEP;
    if (digit <= 2) {
        options.practice_from = CLAMP(from + step, 0, last_measure);
        options.practice_to = MAX(to, options.practice_from);
    } else if (digit <= 4) {
        options.practice_to = CLAMP(to + step, 0, last_measure);
        options.practice_from = MIN(from, options.practice_to);
    } else {
        options.speed_percent = CLAMP(speed, PRACTICE_SLOWEST_PERCENT, PRACTICE_FASTEST_PERCENT);
    }
    play_view_values(self->view)[PLAY_PASSES].number = 0;
    play_screen_retry(self, &options);
}

static bool is_bound(const PlayScreen *self, SDL_Scancode scancode) {
    const Input *input = app_input(self->screen.app);
    Control control = {.device = DEVICE_KEYBOARD, .kind = CONTROL_KEY, .index = (int)scancode};
    Key key = KEY_START;
    return input && bindings_find(input_bindings(input), control, &key);
}

// R and T lie beside the lanes' keys, so they work only once the song has stopped.
static bool take_hot_key(PlayScreen *self, const SDL_KeyboardEvent *press) {
    SDL_Scancode scancode = press->keysym.scancode;
    bool has_stopped = self->closed_us != NOT_YET;
    bool may_repeat = scancode >= SDL_SCANCODE_1 && scancode <= SDL_SCANCODE_4;
    if (is_bound(self, scancode) || (press->repeat && !may_repeat) || !play_screen_can_retry(self))
        return false;
    if (session_request(self->play)->play.options.practice && scancode >= SDL_SCANCODE_1 &&
        scancode <= SDL_SCANCODE_6)
        adjust_practice(self, (int)(scancode - SDL_SCANCODE_1) + 1);
    else if (scancode == SDL_SCANCODE_BACKSPACE || (has_stopped && scancode == SDL_SCANCODE_R))
        play_screen_retry_shuffled(self, false);
    else if (scancode == SDL_SCANCODE_DELETE || (has_stopped && scancode == SDL_SCANCODE_T))
        play_screen_retry_shuffled(self, true);
    else
        return false;
    return true;
}

bool play_controls_event(Screen *screen, const SDL_Event *event) {
    PlayScreen *self = (PlayScreen *)screen;
    if (event->type == SDL_MOUSEWHEEL)
        apply(self, (Gesture){GESTURE_COVER, -event->wheel.y * WHEEL_COVER_STEP});
    return event->type == SDL_KEYDOWN && take_hot_key(self, &event->key);
}
