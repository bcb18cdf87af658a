#include "screens/names/preview_names.h"
#include "screens/preview/preview_private.h"
#include "screens/scenes.h"

#include <SDL.h>

static const double POINTING_S = 4; // while it plays, a resting pointer stops pointing
static const double FRAME_S = 1.0 / 60;

// Another scene of a skin that was given as a file is in the file's folder.
static void open_skin(PreviewScreen *self) {
    const PreviewOptions *options = &self->options;
    bool is_beside =
        options->scene != self->first_scene && g_file_test(options->skin, G_FILE_TEST_IS_REGULAR);
    g_autofree char *folder = g_path_get_dirname(options->skin);
    watched_skin_open(&self->watched, self->screen.app, is_beside ? folder : options->skin,
                      options->scene, rehearsal_chart(self->rehearsal)->mode);
    self->reloaded_us = 0;
}

static bool stage_scene(PreviewScreen *self, PreviewOptions options) {
    App *app = self->screen.app;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Rehearsal *rehearsal = rehearsal_new(app, options.scene, &options.song, diagnostics);
    if (rehearsal && options.state != 0)
        rehearsal_set_state(rehearsal, options.state, diagnostics);
    app_report(app, diagnostics);
    if (!rehearsal)
        return false;
    playhead_stop(&self->playhead);
    rehearsal_free(self->rehearsal);
    self->rehearsal = rehearsal;
    self->options = options;
    open_skin(self);
    return true;
}

// `step` is 1 or -1.
static void step_scene(PreviewScreen *self, int step) {
    int count = 1, index = 0;
    for (; ALL_SCENES[count]; count++)
        if (ALL_SCENES[count] == self->options.scene)
            index = count;
    PreviewOptions options = self->options;
    options.scene = ALL_SCENES[(index + count + step) % count];
    options.state = 0;
    if (stage_scene(self, options))
        playhead_seek(&self->playhead, self->playhead.is_paused ? 1 : 0);
}

// To the next key mode that the skin is made for.
static void step_mode(PreviewScreen *self) {
    unsigned modes = self->watched.skin ? screen_skin_info(self->watched.skin)->modes : ~0U;
    PreviewOptions options = self->options;
    options.song = (RehearsalSong){.mode = self->watched.mode};
    do
        options.song.mode = (options.song.mode + 1) % MODE_COUNT;
    while (!(modes & (1U << options.song.mode)) && options.song.mode != self->watched.mode);
    stage_scene(self, options);
}

static void step_state(PreviewScreen *self) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    rehearsal_set_state(self->rehearsal, ++self->options.state, diagnostics);
    app_report(self->screen.app, diagnostics);
}

static void seek_to_pointer(PreviewScreen *self) {
    SkinHit hit = {0};
    if (preview_controls_hit(self, &hit) && hit.button == PREVIEW_SEEK)
        playhead_seek(&self->playhead, hit.within.x * self->times.length_s);
}

static void press(PreviewScreen *self, int button) {
    if (button == PREVIEW_PAUSE)
        self->playhead.is_paused = !self->playhead.is_paused;
    else if (button == PREVIEW_NEXT_SCENE)
        step_scene(self, 1);
    else if (button == PREVIEW_NEXT_STATE)
        step_state(self);
    else if (button == PREVIEW_NEXT_MODE)
        step_mode(self);
    else if (button == PREVIEW_SEEK)
        self->playhead.is_held = true;
}

static void skip(PreviewScreen *self, double seconds) {
    playhead_seek(&self->playhead, MIN(self->playhead.time_s + seconds, self->times.length_s));
}

static void take_key(PreviewScreen *self, SDL_Keysym key) {
    bool is_shifted = key.mod & KMOD_SHIFT;
    switch (key.sym) {
    case SDLK_ESCAPE:
        app_pop(self->screen.app);
        break;
    case SDLK_SPACE:
        press(self, PREVIEW_PAUSE);
        break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        skip(self, (key.sym == SDLK_LEFT ? -1 : 1) * (is_shifted ? 10 : 1));
        break;
    case SDLK_COMMA:
    case SDLK_PERIOD:
        self->playhead.is_paused = true;
        skip(self, key.sym == SDLK_COMMA ? -FRAME_S : FRAME_S);
        break;
    case SDLK_HOME:
        playhead_seek(&self->playhead, 0);
        break;
    case SDLK_TAB:
        step_scene(self, is_shifted ? -1 : 1);
        break;
    case SDLK_s:
        step_state(self);
        break;
    case SDLK_m:
        step_mode(self);
        break;
    default:
        break;
    }
}

static bool event(Screen *screen, const SDL_Event *event) {
    PreviewScreen *self = (PreviewScreen *)screen;
    int64_t now_us = app_time_us(screen->app);
    SkinHit hit = {0};
    if (event->type == SDL_KEYDOWN) {
        take_key(self, event->key.keysym);
    } else if (event->type == SDL_MOUSEMOTION) {
        self->pointed_us = now_us;
        self->probe_depth = 0;
    } else if (event->type == SDL_MOUSEWHEEL) {
        self->pointed_us = now_us;
        self->probe_depth = MAX(self->probe.depth - event->wheel.y, 0);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && preview_controls_hit(self, &hit)) {
        press(self, hit.button);
    } else if (event->type != SDL_MOUSEBUTTONUP) {
        return false;
    }
    if (self->playhead.is_held)
        seek_to_pointer(self);
    self->playhead.is_held &= event->type != SDL_MOUSEBUTTONUP;
    if (event->type == SDL_KEYDOWN || preview_controls_are_wanted(self))
        self->touched_us = now_us;
    return true;
}

static void update(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    if (!app_input(screen->app)) {
        self->playhead.time_s = app_seconds_since(screen->app, screen->opened_us);
        if (!app_awaits_shots(screen->app))
            app_pop(screen->app);
        return;
    }
    if (watched_skin_update(&self->watched))
        self->reloaded_us = app_time_us(screen->app);
    if (!self->watched.skin)
        return;
    self->times = rehearsal_times(self->rehearsal, screen_skin_info(self->watched.skin));
    playhead_update(&self->playhead, rehearsal_chart(self->rehearsal), self->times);
}

static void point(PreviewScreen *self, const SkinState *state, DrawList *list) {
    SkinHit hit = {0};
    bool is_pointing = self->pointed_us != 0 && state->has_pointer &&
                       (self->playhead.is_paused ||
                        app_seconds_since(self->screen.app, self->pointed_us) < POINTING_S);
    if (!is_pointing || self->playhead.is_held || preview_controls_hit(self, &hit))
        return;
    probe_at(&self->probe, screen_skin_get(self->watched.skin), state, state->pointer,
             self->probe_depth);
    if (self->probe.count > 0)
        draw_list_add_box(list, (DrawBox){.rect = self->probe.bounds,
                                          .color = draw_color(0xff3df01c),
                                          .border = 1.5f,
                                          .border_color = draw_color(0xff3df0ff)});
}

static void draw(Screen *screen, DrawList *list) {
    PreviewScreen *self = (PreviewScreen *)screen;
    ScreenSkin *skin = self->watched.skin;
    probe_clear(&self->probe);
    if (!skin) {
        draw_list_clear(list, VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT);
        return;
    }
    SkinState *state = rehearsal_at(self->rehearsal, screen_skin_info(skin), self->playhead.time_s);
    screen_skin_draw(skin, state, list);
    point(self, state, list);
}

static bool shot_time(const Screen *screen, int64_t *time_us) {
    *time_us = app_time_us(screen->app) - screen->opened_us;
    return true;
}

static void release(Screen *screen) {
    PreviewScreen *self = (PreviewScreen *)screen;
    playhead_stop(&self->playhead);
    probe_clear(&self->probe);
    watched_skin_clear(&self->watched);
    rehearsal_free(self->rehearsal);
    screen_skin_free(self->controls);
    draw_list_free(self->controls_list);
    g_free(self->quoted);
    g_free(self);
}

Screen *preview_screen_new(App *app, const PreviewOptions *options) {
    static const ScreenClass CLASS = {.is_real_time = true,
                                      .update = update,
                                      .draw = draw,
                                      .draw_over = preview_controls_draw,
                                      .event = event,
                                      .song_time = shot_time,
                                      .free = release};
    PreviewScreen *self = g_new0(PreviewScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->first_scene = options->scene;
    self->playhead =
        (Playhead){.time_s = options->start_s, .is_paused = options->starts_paused, .app = app};
    self->controls = screen_skin_new(app, &preview_names, MODE_7K);
    self->controls_list = draw_list_new();
    draw_list_clear(self->controls_list, VIDEO_DEFAULT_WIDTH, VIDEO_DEFAULT_HEIGHT);
    if (!stage_scene(self, *options) || (app_is_headless(app) && !self->watched.skin)) {
        release(&self->screen);
        return NULL;
    }
    const ScreenSkin *skin = self->watched.skin;
    if (skin && !options->song.path &&
        !(screen_skin_info(skin)->modes & (1U << self->watched.mode)))
        step_mode(self);
    return &self->screen;
}
