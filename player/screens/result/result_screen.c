#include "screens/result/result_screen.h"

#include <SDL.h>

#include "app/reveal.h"
#include "app/screen.h"
#include "input/gestures.h"
#include "screens/names/playing/play_names.h"
#include "screens/result/result_view.h"

static const Key PRACTISE_KEY = (Key)(LANE_1 + 2); // on a controller, as in the song list
static const double SETTLED_S = 1.5; // skins get this long for their entrance before a shot

typedef struct {
    Screen screen;
    ResultSetup setup;
    ResultView *view;
    SkinValue *values;
    ScreenSkin *skin;
    Gestures *gestures;
    bool skips_reveal;
    bool is_leaving;
    int64_t leaving_us;
} ResultScreen;

static double scene_s(const Screen *screen) {
    return app_seconds_since(screen->app, screen->opened_us);
}

// A retry is at once; only leaving fades.
static void choose(ResultScreen *self, ResultAction action) {
    const SkinValue *values = self->values;
    if (self->is_leaving || (action != RESULT_ACTION_LEAVE && !values[RESULT_CAN_RETRY].on) ||
        (action == RESULT_ACTION_PRACTISE && !values[RESULT_HAS_LOST].on))
        return;
    *self->setup.choice = (ResultChoice){action, (int)values[RESULT_LOST_FROM].number,
                                         (int)values[RESULT_LOST_TO].number};
    self->is_leaving = true;
    self->leaving_us = app_time_us(self->screen.app);
}

static void update(Screen *screen) {
    ResultScreen *self = (ResultScreen *)screen;
    session_update(self->setup.play);
    for (Gesture gesture; gestures_next(self->gestures, app_time_us(screen->app), &gesture);)
        if (gesture.kind == GESTURE_RETRY_NEW || gesture.kind == GESTURE_RETRY_SAME)
            choose(self, gesture.kind == GESTURE_RETRY_NEW ? RESULT_ACTION_RETRY
                                                           : RESULT_ACTION_RETRY_SAME);
    bool fades = self->setup.choice->action == RESULT_ACTION_LEAVE;
    if (self->is_leaving && (!fades || app_seconds_since(screen->app, self->leaving_us) >=
                                           screen_skin_info(self->skin)->fade_out_s))
        app_pop(screen->app);
}

static void draw(Screen *screen, DrawList *list) {
    ResultScreen *self = (ResultScreen *)screen;
    self->values[SKIN_SCENE_TIMER] = skin_timer(scene_s(screen));
    self->values[SKIN_FADE_OUT_TIMER] =
        skin_timer(self->is_leaving ? app_seconds_since(screen->app, self->leaving_us) : -1);
    self->values[RESULT_REVEAL].number = self->skips_reveal ? 1 : reveal_at(scene_s(screen));
    screen_skin_draw(self->skin, &(SkinState){.values = self->values}, list);
}

// Not at first: the last notes' presses may still be coming.
static bool takes_input(const ResultScreen *self) {
    return scene_s(&self->screen) >= screen_skin_info(self->skin)->start_input_s;
}

static void input(Screen *screen, const InputEvent *event) {
    ResultScreen *self = (ResultScreen *)screen;
    bool is_press = event->type == INPUT_ACTION || (event->type == INPUT_KEY && event->down);
    self->skips_reveal |= is_press;
    if (!takes_input(self))
        return;
    gestures_handle(self->gestures, event);
    if (event->type == INPUT_ACTION &&
        (event->action == ACTION_CONFIRM || event->action == ACTION_BACK))
        choose(self, RESULT_ACTION_LEAVE);
    else if (is_press && event->type == INPUT_KEY && event->key == PRACTISE_KEY &&
             event->control.device != DEVICE_KEYBOARD)
        choose(self, RESULT_ACTION_PRACTISE);
}

static bool event(Screen *screen, const SDL_Event *event) {
    static const struct {
        ResultAction action;
        int button;
        SDL_Scancode key;
    } CONTROLS[] = {
        {RESULT_ACTION_LEAVE, RESULT_CONTINUE, SDL_SCANCODE_RETURN},
        {RESULT_ACTION_RETRY, RESULT_RETRY, SDL_SCANCODE_R},
        {RESULT_ACTION_RETRY, RESULT_RETRY, SDL_SCANCODE_BACKSPACE},
        {RESULT_ACTION_RETRY_SAME, RESULT_RETRY_SAME, SDL_SCANCODE_T},
        {RESULT_ACTION_RETRY_SAME, RESULT_RETRY_SAME, SDL_SCANCODE_DELETE},
        {RESULT_ACTION_PRACTISE, RESULT_PRACTISE, SDL_SCANCODE_P},
    };
    ResultScreen *self = (ResultScreen *)screen;
    SkinHit hit = {.button = -1};
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        screen_skin_hit(self->skin, &hit);
    bool is_press = event->type == SDL_KEYDOWN && !event->key.repeat;
    for (size_t i = 0; takes_input(self) && i < G_N_ELEMENTS(CONTROLS); i++) {
        if (hit.button == CONTROLS[i].button ||
            (is_press && event->key.keysym.scancode == CONTROLS[i].key)) {
            choose(self, CONTROLS[i].action);
            return true;
        }
    }
    return false;
}

static void show(Screen *screen) {
    ResultScreen *self = (ResultScreen *)screen;
    gestures_set_phase(self->gestures, GESTURES_RESULT, app_time_us(screen->app));
    app_use_keys(screen->app, (Layout)session_request(self->setup.play)->chart->mode,
                 INPUT_IN_MENU);
}

static bool shows_result(const Screen *screen) {
    return scene_s(screen) >= SETTLED_S;
}

static void release(Screen *screen) {
    ResultScreen *self = (ResultScreen *)screen;
    gestures_free(self->gestures);
    screen_skin_free(self->skin);
    result_view_free(self->view);
    g_free(self);
}

Screen *result_screen_new(App *app, const ResultSetup *setup) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = event,
                                      .input = input,
                                      .show = show,
                                      .shows_result = shows_result,
                                      .free = release};
    const SessionResult *result = session_result(setup->play);
    ResultFacts facts = {
        .judge = session_rhythm(setup->play)->judge,
        .past = session_personal_best(setup->play),
        .pacemaker = settings_text(app_settings(app), SETTING_PLAY_PACEMAKER),
        .source = session_request(setup->play)->source,
        .ending = result->ending,
        .lamp = result->play.lamp,
        .save_problem = result->save_problem,
    };
    ResultScreen *self = g_new0(ResultScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->setup = *setup;
    self->view = result_view_new(&facts);
    self->values = result_view_values(self->view);
    self->skin = screen_skin_new(app, &result_names, result->chart->mode);
    self->gestures = gestures_new();

    static const int SHARED[] = {SONG_STAGEFILE, SONG_BANNER,     SONG_BACKBMP,
                                 SONG_HAS_BGA,   SCORE_START_KEY, SCORE_SELECT_KEY};
    for (size_t i = 0; i < G_N_ELEMENTS(SHARED); i++)
        self->values[SHARED[i]] = setup->play_values[SHARED[i]];
    self->values[RESULT_CAN_RETRY] = setup->play_values[PLAY_CAN_RETRY];
    return &self->screen;
}
