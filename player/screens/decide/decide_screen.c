#include "screens/decide/decide_screen.h"

#include "app/screen.h"
#include "screens/names/playing/decide_names.h"
#include "screens/play/play_screen.h"

typedef struct {
    Screen screen;
    ScreenSkin *skin;
    Screen *play; // NULL once it is on the stack
    SkinValue values[DECIDE_NAME_COUNT];
} DecideScreen;

static double scene_s(const DecideScreen *self) {
    return app_seconds_since(self->screen.app, self->screen.opened_us);
}

static void go_on(DecideScreen *self) {
    app_replace(self->screen.app, g_steal_pointer(&self->play));
}

static void update(Screen *screen) {
    DecideScreen *self = (DecideScreen *)screen;
    self->values[DECIDE_LOAD].number = play_screen_preload(self->play, self->values);
    if (scene_s(self) >= screen_skin_info(self->skin)->scene_time_s)
        go_on(self);
}

static void draw(Screen *screen, DrawList *list) {
    DecideScreen *self = (DecideScreen *)screen;
    const SkinInfo *skin = screen_skin_info(self->skin);
    self->values[SKIN_SCENE_TIMER] = skin_timer(scene_s(self));
    self->values[SKIN_FADE_OUT_TIMER] =
        skin_timer(scene_s(self) - (skin->scene_time_s - skin->fade_out_s));
    screen_skin_draw(self->skin, &(SkinState){.values = self->values}, list);
}

static void input(Screen *screen, const InputEvent *event) {
    DecideScreen *self = (DecideScreen *)screen;
    if (event->type == INPUT_ACTION && event->action == ACTION_BACK)
        app_pop(screen->app);
    else if (scene_s(self) >= screen_skin_info(self->skin)->start_input_s &&
             ((event->type == INPUT_ACTION && event->action == ACTION_CONFIRM) ||
              (event->type == INPUT_KEY && event->down)))
        go_on(self);
}

static void release(Screen *screen) {
    DecideScreen *self = (DecideScreen *)screen;
    if (self->play)
        screen_free(self->play);
    screen_skin_free(self->skin);
    g_free(self);
}

Screen *decide_screen_new(App *app, SessionRequest *request) {
    static const ScreenClass CLASS = {
        .update = update, .draw = draw, .input = input, .free = release};
    Mode mode = request->chart->mode;
    DecideScreen *self = g_new0(DecideScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->play = play_screen_new(app, request);
    self->skin = screen_skin_new(app, &decide_names, mode);
    return &self->screen;
}
