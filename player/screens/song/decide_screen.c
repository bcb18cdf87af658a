#include "screens/song/decide_screen.h"

#include "screens/play/play_screen.h"
#include "screens/song/decide_names.h"
#include "screens/song/rival_values.h"
#include "screens/song/song_values.h"

static const SkinName NAMES[DECIDE_NAME_COUNT] = {
    SKIN_COMMON_NAMES, CHART_SCENE_TABLE SKIN_TABLE(COURSE_STAGE_NAMES) SKIN_TABLE(DECIDE_NAMES)};

const SkinScene decide_names = {
    .name = "decide",
    .doc = "The chosen song's title card, before it is played.",
    .names = NAMES,
    .name_count = DECIDE_NAME_COUNT,
};

typedef struct {
    Screen screen;
    SongScreen *play; // NULL once it is on the stack
    SongGraphs graphs;
    WallClock clock;
} DecideScreen;

static void go_on(Screen *screen) {
    DecideScreen *self = (DecideScreen *)screen;
    app_replace(screen->app, &self->play->screen);
    self->play = NULL;
}

static void update(Screen *screen) {
    SongScreen *play = ((DecideScreen *)screen)->play;
    session_update(play->session);
    song_values_set_pictures(screen->values, song_screen_pictures(play));
    rival_values_set_pace(screen->values, session_personal_best(play->session), INT64_MIN);
    rival_values_set_names(screen->values, session_request(play->session),
                           app_settings(screen->app));
    screen->values[DECIDE_LOAD].number =
        MIN(session_loading_progress(play->session), play->pictures_loaded);
    if (screen_seconds(screen) >= screen_skin_info(screen->skin)->scene_time_s)
        go_on(screen);
}

// Its fade is the last part of its time, and a key cuts even that short.
static void fill(Screen *screen, SkinValue *values) {
    const SkinInfo *skin = screen_skin_info(screen->skin);
    values[SKIN_FADE_OUT_TIMER] =
        skin_timer(screen_seconds(screen) - (skin->scene_time_s - skin->fade_out_s));
    player_values_set_clock(values, &((DecideScreen *)screen)->clock, screen->app);
}

static bool is_back_key(const InputEvent *event) {
    Lane lane = 0;
    return event->control.device != DEVICE_KEYBOARD && key_to_lane(event->key, &lane) &&
           (lane_number(lane) == 2 || lane_number(lane) == 4);
}

static void input(Screen *screen, const InputEvent *event) {
    if (event->type == INPUT_KEY && event->down && !is_back_key(event) &&
        screen_takes_input(screen))
        go_on(screen);
}

static void confirm(Screen *screen, int unused) {
    go_on(screen);
}

static void back_out(Screen *screen, int unused) {
    app_pop(screen->app);
}

static const ScreenCommand COMMANDS[] = {
    {confirm, .on = {ON_ACTION(CONFIRM)}},
    {back_out, .on = {ON_ACTION(BACK)}, .is_immediate = true},
};

static void clear(Screen *screen) {
    screen_free((Screen *)((DecideScreen *)screen)->play);
}

Screen *decide_screen_new(App *app, SessionRequest *request, ChartOrigin origin) {
    static const ScreenClass CLASS = {.scene = &decide_names,
                                      SCREEN_COMMANDS(COMMANDS),
                                      .delays_input = true,
                                      .update = update,
                                      .fill = fill,
                                      .input = input,
                                      .clear = clear};
    DecideScreen *self = g_new0(DecideScreen, 1);
    Screen *screen = screen_init(&self->screen, &CLASS, app);
    self->play = (SongScreen *)play_screen_new(app, request);
    const Sheet *sheet = session_rhythm(self->play->session)->sheet;
    screen_load_skin(screen, sheet->chart->mode);
    song_values_fill(screen->values, sheet->chart, &self->graphs);
    self->play->origin = origin;
    player_values_set_origin(screen->values, &origin);
    player_values_set_sheet(screen->values, sheet);
    player_values_set_settings(screen->values, app_settings(app));
    app_play_sound(app, MENU_SOUND_DECIDE);
    return screen;
}
