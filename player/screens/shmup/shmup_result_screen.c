#include "screens/shmup/shmup_result_screen.h"

#include "app/reveal.h"
#include "app/screen.h"
#include "screens/names/playing/shmup_result_names.h"

#include <SDL.h>

#define SETTLED_S 1.5 // skins get this long for their entrance before a shot

typedef struct {
    Screen screen;
    ShmupResultSetup setup;
    ScreenSkin *skin;
    SkinValue values[SHMUP_RESULT_NAME_COUNT];
    char *retry_key, *leave_key;
    int64_t chosen_us;
} ShmupResultScreen;

static double scene_s(const Screen *screen) {
    return app_seconds_since(screen->app, screen->opened_us);
}

static double leaving_s(const ShmupResultScreen *self) {
    const bool is_leaving = *self->setup.choice == SHMUP_RESULT_CHOICE_LEAVE;
    return is_leaving ? app_seconds_since(self->screen.app, self->chosen_us) : -1;
}

// Not at first: the player may still be firing.
static void choose(ShmupResultScreen *self, ShmupResultChoice choice) {
    if (*self->setup.choice != SHMUP_RESULT_CHOICE_NONE ||
        scene_s(&self->screen) < screen_skin_info(self->skin)->start_input_s)
        return;
    *self->setup.choice = choice;
    self->chosen_us = app_time_us(self->screen.app);
}

static void update(Screen *screen) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    session_update(self->setup.run);
    app_report(screen->app, session_diagnostics(self->setup.run));
    if (*self->setup.choice == SHMUP_RESULT_CHOICE_RETRY ||
        leaving_s(self) >= MAX(screen_skin_info(self->skin)->fade_out_s, 0))
        app_pop(screen->app);
}

static void draw(Screen *screen, DrawList *list) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    self->values[SKIN_SCENE_TIMER] = skin_timer(scene_s(screen));
    self->values[SKIN_FADE_OUT_TIMER] = skin_timer(leaving_s(self));
    self->values[SHMUP_RESULT_REVEAL].number = reveal_at(scene_s(screen));
    screen_skin_draw(self->skin, &(SkinState){.values = self->values}, list);
}

static void input(Screen *screen, const InputEvent *event) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    const bool is_press = event->type == INPUT_KEY && event->down;
    const bool is_action = event->type == INPUT_ACTION;
    if (is_press && event->key == KEY_SELECT)
        choose(self, SHMUP_RESULT_CHOICE_RETRY);
    else if ((is_press && event->key == KEY_START) ||
             (is_action && (event->action == ACTION_CONFIRM || event->action == ACTION_BACK)))
        choose(self, SHMUP_RESULT_CHOICE_LEAVE);
}

static bool event(Screen *screen, const SDL_Event *event) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    SkinHit hit = {.button = -1};
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        screen_skin_hit(self->skin, &hit);
    const SDL_Scancode pressed =
        event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (hit.button == RUN_RETRY || pressed == SDL_SCANCODE_R || pressed == SDL_SCANCODE_BACKSPACE)
        choose(self, SHMUP_RESULT_CHOICE_RETRY);
    else if (hit.button == RUN_LEAVE)
        choose(self, SHMUP_RESULT_CHOICE_LEAVE);
    return false;
}

static bool shows_result(const Screen *screen) {
    return scene_s(screen) >= SETTLED_S;
}

static void release(Screen *screen) {
    ShmupResultScreen *self = (ShmupResultScreen *)screen;
    screen_skin_free(self->skin);
    g_free(self->retry_key);
    g_free(self->leave_key);
    g_free(self);
}

static void compare_with_bests(const Session *run, SkinValue *values) {
    const SessionResult *result = session_result(run);
    const StageBests *bests = session_stage_bests(run);
    values[SHMUP_RESULT_SAVE_PROBLEM].text = result->save_problem;
    if (!bests)
        return;
    const bool counts = session_is_stored(run) && !session_shmup(run)->options.no_fail;
    values[SHMUP_RESULT_NEW_BEST].on = counts && result->run.totals.score > MAX(bests->score, 0);
    values[SHMUP_RESULT_FIRST_CLEAR].on = counts && result->run.totals.cleared && !bests->cleared;
    values[SHMUP_RESULT_HAS_FEWEST_HITS].on = bests->hits != SCORE_NONE;
    values[SHMUP_RESULT_FEWEST_HITS].number = MAX(bests->hits, 0);
    values[SHMUP_RESULT_RUNS].number = bests->runs + (result->id != 0);
}

static void name_keys(ShmupResultScreen *self) {
    const Input *input = app_input(self->screen.app);
    const DeviceKind device = input ? input_device_last(input) : DEVICE_KEYBOARD;
    const bool types = device == DEVICE_KEYBOARD;
    self->retry_key =
        types ? g_strdup("R") : bindings_label(input_bindings(input), KEY_SELECT, device);
    self->leave_key =
        types ? g_strdup("Enter") : bindings_label(input_bindings(input), KEY_START, device);
    self->values[SHMUP_RESULT_RETRY_KEY].text = self->retry_key;
    self->values[SHMUP_RESULT_LEAVE_KEY].text = self->leave_key;
}

Screen *shmup_result_screen_new(App *app, const ShmupResultSetup *setup) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = event,
                                      .input = input,
                                      .shows_result = shows_result,
                                      .free = release};
    ShmupResultScreen *self = g_new0(ShmupResultScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->setup = *setup;
    self->skin =
        screen_skin_new(app, &shmup_result_names, session_request(setup->run)->chart->mode);
    memcpy(self->values, setup->run_values, RUN_NAMES_END * sizeof *self->values);
    compare_with_bests(setup->run, self->values);
    name_keys(self);
    return &self->screen;
}
