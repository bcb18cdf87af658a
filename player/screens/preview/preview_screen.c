#include "screens/preview/preview_screen.h"

#include "app/screen.h"
#include "screens/preview/inspector.h"
#include "screens/preview/preview_names.h"
#include "screens/preview/watched_skin.h"

static const SkinName NAMES[PREVIEW_NAME_COUNT] = {SKIN_COMMON_NAMES, SKIN_TABLE(PREVIEW_NAMES)};

const SkinScene preview_names = {
    .name = "preview",
    .doc = "The controls and messages that `skin preview` draws over a skin.",
    .names = NAMES,
    .name_count = PREVIEW_NAME_COUNT,
};

static const double POINTING_S = 4; // while it plays, a resting pointer stops pointing
static const double FRAME_S = 1.0 / 60;

typedef struct {
    Screen screen;
    PreviewOptions options; // as they are now
    const SkinScene *first_scene;
    SceneDemo *demo;
    WatchedSkin watched;
    Inspector inspector;
    int inspector_depth;

    double time_s, length_s; // of the demo, which loops
    bool is_paused;
    bool is_dragged;

    // These have a canvas of their own, over the previewed skin's.
    ScreenSkin *controls;
    DrawList *controls_list;
    ProblemList problems;

    // When each last happened, on the app's clock, or NOT_YET.
    int64_t updated_us, reloaded_us, touched_us, pointed_us;
} PreviewScreen;

// ---- Time ----

static void seek(PreviewScreen *self, double time_s) {
    scene_demo_stop(self->demo);
    self->time_s = MAX(time_s, 0);
}

static void run_clock(PreviewScreen *self) {
    App *app = self->screen.app;
    const SkinInfo *skin = screen_skin_info(self->watched.skin);
    double elapsed_s = MAX(app_seconds_since(app, self->updated_us), 0);
    self->updated_us = app_time_us(app);
    self->length_s = scene_demo_times(self->demo, skin).length_s;
    if (self->is_paused || self->is_dragged) {
        seek(self, MIN(self->time_s, self->length_s));
        return;
    }
    self->time_s += elapsed_s;
    if (self->time_s > self->length_s)
        seek(self, 0);
    self->time_s = scene_demo_play(self->demo, skin, self->time_s);
}

static void skip(Screen *screen, int seconds) {
    PreviewScreen *self = (PreviewScreen *)screen;
    seek(self, MIN(self->time_s + seconds, self->length_s));
}

static void step_frame(Screen *screen, int frames) {
    PreviewScreen *self = (PreviewScreen *)screen;
    self->is_paused = true;
    seek(self, MIN(self->time_s + frames * FRAME_S, self->length_s));
}

static void restart(Screen *screen, int unused) {
    seek((PreviewScreen *)screen, 0);
}

static void toggle_pause(Screen *screen, int unused) {
    PreviewScreen *self = (PreviewScreen *)screen;
    self->is_paused = !self->is_paused;
}

static void start_drag(Screen *screen, int unused) {
    ((PreviewScreen *)screen)->is_dragged = true;
}

// ---- What is shown ----

static bool open_demo(PreviewScreen *self, PreviewOptions options) {
    App *app = self->screen.app;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    DemoOptions wanted = {options.scene, options.song, options.state,
                          .is_heard = app_input(app) != NULL};
    SceneDemo *demo = scene_demo_new(app, &wanted, diagnostics);
    app_report(app, diagnostics);
    if (!demo)
        return false;
    scene_demo_free(self->demo);
    self->demo = demo;
    self->options = options;
    return true;
}

// Another scene of a skin that was given as a file is in the file's folder.
static void open_skin(PreviewScreen *self) {
    const PreviewOptions *options = &self->options;
    bool is_beside = options->scene != self->first_scene && !skin_is_foreign(options->skin) &&
                     g_file_test(options->skin, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = g_path_get_dirname(options->skin);
    watched_skin_open(&self->watched, self->screen.app, is_beside ? folder : options->skin,
                      options->scene, scene_demo_chart(self->demo)->mode);
    self->reloaded_us = NOT_YET;
}

// `step` is 1 or -1.
static void step_scene(Screen *screen, int step) {
    PreviewScreen *self = (PreviewScreen *)screen;
    const SkinScene *const *scenes = app_scenes(screen->app);
    int count = 1, index = 0;
    for (; scenes[count]; count++)
        if (scenes[count] == self->options.scene)
            index = count;
    PreviewOptions options = self->options;
    options.scene = scenes[(index + count + step) % count];
    options.state = 0;
    if (!open_demo(self, options))
        return;
    open_skin(self);
    seek(self, self->is_paused ? 1 : 0);
}

// To the next key mode that the skin is made for.
static void step_mode(Screen *screen, int unused) {
    PreviewScreen *self = (PreviewScreen *)screen;
    const ScreenSkin *skin = self->watched.skin;
    bool is_pack = skin && screen_skin_has_script(skin) && !skin_is_foreign(self->options.skin);
    unsigned modes = skin && !is_pack ? screen_skin_info(skin)->modes : ~0U;
    PreviewOptions options = self->options;
    options.song = (DemoSong){.mode = self->watched.mode};
    do
        options.song.mode = (options.song.mode + 1) % MODE_COUNT;
    while (!(modes & (1U << options.song.mode)) && options.song.mode != self->watched.mode);
    if (open_demo(self, options))
        open_skin(self);
}

static void step_state(Screen *screen, int unused) {
    PreviewScreen *self = (PreviewScreen *)screen;
    PreviewOptions options = self->options;
    options.state++;
    open_demo(self, options);
}

static void leave(Screen *screen, int unused) {
    app_pop(screen->app);
}

// ---- Controls ----

static const ScreenCommand COMMANDS[] = {
    {leave, .on = {ON_KEY(ESCAPE)}},
    {toggle_pause, .on = {ON_KEY(SPACE), ON_BUTTON(PREVIEW_PAUSE)}},
    {skip, -1, {ON_KEY(LEFT)}, .repeats = true},
    {skip, 1, {ON_KEY(RIGHT)}, .repeats = true},
    {skip, -10, {ON_SHIFT_KEY(LEFT)}, .repeats = true},
    {skip, 10, {ON_SHIFT_KEY(RIGHT)}, .repeats = true},
    {step_frame, -1, {ON_KEY(COMMA)}, .repeats = true},
    {step_frame, 1, {ON_KEY(PERIOD)}, .repeats = true},
    {restart, .on = {ON_KEY(HOME)}},
    {start_drag, .on = {ON_BUTTON(PREVIEW_SEEK)}},
    {step_scene, 1, {ON_KEY(TAB), ON_BUTTON(PREVIEW_NEXT_SCENE)}, .repeats = true},
    {step_scene, -1, {ON_SHIFT_KEY(TAB)}, .repeats = true},
    {step_state, .on = {ON_KEY(S), ON_BUTTON(PREVIEW_NEXT_STATE)}},
    {step_mode, .on = {ON_KEY(M), ON_BUTTON(PREVIEW_NEXT_MODE)}},
};

static bool note_command(Screen *screen, const ScreenCommand *command) {
    ((PreviewScreen *)screen)->touched_us = app_time_us(screen->app);
    return false;
}

static bool find_pointer(const PreviewScreen *self, DrawPoint *point) {
    return app_pointer(self->screen.app, self->controls_list, point);
}

// The control under the mouse.
static bool find_control(const PreviewScreen *self, SkinHit *hit) {
    DrawPoint point = {0};
    return find_pointer(self, &point) && skin_hit(screen_skin_get(self->controls), point, hit);
}

// Elsewhere the mouse lets them hide, so that what is under them can be pointed at.
static bool is_at_controls_or_bottom_edge(const PreviewScreen *self) {
    const float edge = 0.975f;
    DrawPoint point = {0};
    return find_control(self, &(SkinHit){0}) ||
           (find_pointer(self, &point) && point.y > edge * self->controls_list->height);
}

static void mouse(Screen *screen, const MouseEvent *event) {
    PreviewScreen *self = (PreviewScreen *)screen;
    SkinHit hit = {0};
    bool is_on_control = find_control(self, &hit);
    if (event->type == MOUSE_MOVE || event->type == MOUSE_WHEEL) {
        self->pointed_us = app_time_us(screen->app);
        self->inspector_depth =
            event->type == MOUSE_MOVE ? 0 : MAX(self->inspector.depth - event->notches_up, 0);
    }
    if (event->type == MOUSE_PRESS && is_on_control)
        screen_trigger(screen, (Trigger)ON_BUTTON(hit.button));
    if (self->is_dragged && is_on_control && hit.button == PREVIEW_SEEK)
        seek(self, hit.within.x * self->length_s);
    self->is_dragged &= event->type != MOUSE_RELEASE;
    if (is_at_controls_or_bottom_edge(self))
        self->touched_us = app_time_us(screen->app);
}

// ---- Each frame ----

static void update(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    if (!app_input(screen->app)) {
        self->time_s = screen_seconds(screen);
        if (!app_awaits_shots(screen->app))
            app_pop(screen->app);
        return;
    }
    if (watched_skin_update(&self->watched))
        self->reloaded_us = app_time_us(screen->app);
    if (self->watched.skin)
        run_clock(self);
}

static void point(PreviewScreen *self, const SkinState *state, DrawList *list) {
    SkinHit hit = {0};
    bool is_pointing =
        self->pointed_us != NOT_YET && state->has_pointer &&
        (self->is_paused || app_seconds_since(self->screen.app, self->pointed_us) < POINTING_S);
    if (!is_pointing || self->is_dragged || find_control(self, &hit))
        return;
    inspector_point_at(&self->inspector, screen_skin_get(self->watched.skin), state, state->pointer,
                       self->inspector_depth);
    if (self->inspector.count > 0)
        draw_list_add_box(list, (DrawBox){.rect = self->inspector.bounds,
                                          .color = draw_color(0xff3df01c),
                                          .border = 1.5f,
                                          .border_color = draw_color(0xff3df0ff)});
}

static void draw(Screen *screen, DrawList *list) {
    PreviewScreen *self = (PreviewScreen *)screen;
    ScreenSkin *skin = self->watched.skin;
    inspector_clear(&self->inspector);
    if (!skin) {
        draw_list_clear(list, VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT);
        return;
    }
    SkinState *state = scene_demo_at(self->demo, screen_skin_info(skin), self->time_s);
    screen_skin_draw(skin, state, list);
    point(self, state, list);
}

static const DrawList *draw_controls(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    const WatchedSkin *watched = &self->watched;
    SkinValue values[PREVIEW_NAME_COUNT] = {
        [SKIN_SCENE_TIMER] = app_timer(screen->app, screen->opened_us),
        [PREVIEW_RELOADED] = app_timer(screen->app, self->reloaded_us),
        [PREVIEW_TOUCHED] = app_timer(screen->app, self->touched_us),
        [PREVIEW_PAUSED] = {.on = self->is_paused},
        [PREVIEW_TIME] = {.number = self->time_s},
        [PREVIEW_LENGTH] = {.number = self->length_s},
        [PREVIEW_SCENE_NAME] = {.text = self->options.scene->name},
        [PREVIEW_STATE] = {.text = scene_demo_state(self->demo)},
        [PREVIEW_MODE] = {.text = mode_name(watched->mode)},
        [PREVIEW_STANDING_IN] = {.on = watched->is_standing_in},
        [PREVIEW_BROKEN] = {.on = diagnostics_error_count(watched->problems) > 0},
        [PREVIEW_PROBLEMS] = problem_list_value(&self->problems, watched->problems),
        [PREVIEW_ELEMENT] = {.text = self->inspector.place},
        [PREVIEW_ELEMENT_VALUES] = {.text = self->inspector.values},
        [PREVIEW_ELEMENT_DETAIL] = {.text = self->inspector.detail},
        [PREVIEW_ELEMENT_DEPTH] = {.number = self->inspector.depth + 1},
        [PREVIEW_ELEMENT_COUNT] = {.number = self->inspector.count},
    };
    SkinState state = {.values = values};
    state.has_pointer = find_pointer(self, &state.pointer);
    skin_draw(screen_skin_get(self->controls), &state, self->controls_list);
    return self->controls_list;
}

static bool shot_time(const Screen *screen, int64_t *time_us) {
    *time_us = app_time_us(screen->app) - screen->opened_us;
    return true;
}

// ---- Its life ----

static void clear(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    inspector_clear(&self->inspector);
    watched_skin_clear(&self->watched);
    scene_demo_free(self->demo);
    screen_skin_free(self->controls);
    draw_list_free(self->controls_list);
    problem_list_clear(&self->problems);
}

Screen *preview_screen_new(App *app, const PreviewOptions *options) {
    static const ScreenClass CLASS = {
        SCREEN_COMMANDS(COMMANDS),
        .is_real_time = true,
        .update = update,
        .draw = draw,
        .draw_over = draw_controls,
        .intercept = note_command,
        .mouse = mouse,
        .song_time = shot_time,
        .clear = clear,
    };
    PreviewScreen *self = g_new0(PreviewScreen, 1);
    Screen *screen = screen_init(&self->screen, &CLASS, app);
    self->first_scene = options->scene;
    self->time_s = options->start_s;
    self->is_paused = options->starts_paused;
    self->updated_us = self->touched_us = self->pointed_us = NOT_YET;
    self->controls = screen_skin_new(app, &preview_names, MODE_7K);
    self->controls_list = draw_list_new();
    draw_list_clear(self->controls_list, VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT);
    if (open_demo(self, *options))
        open_skin(self);
    const ScreenSkin *skin = self->watched.skin;
    if (!self->demo || (app_is_headless(app) && !skin)) {
        screen_free(screen);
        return NULL;
    }
    if (skin && !options->song.path &&
        !(screen_skin_info(skin)->modes & (1U << self->watched.mode)))
        step_mode(screen, 0);
    return screen;
}
