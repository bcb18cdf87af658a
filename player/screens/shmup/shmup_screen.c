#include "screens/shmup/shmup_screen.h"

#include "screens/result/shmup_result_screen.h"
#include "screens/shmup/run_view.h"
#include "screens/song/song_values.h"

#include <glib/gi18n.h>

static const SkinName NAMES[SHMUP_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(SONG_NAMES) SKIN_TABLE(RUN_NAMES) SKIN_TABLE(SHMUP_NAMES)};

const SkinScene shmup_names = {
    .name = "shmup",
    .doc = "A shmup stage in play.",
    .names = NAMES,
    .name_count = SHMUP_NAME_COUNT,
    .takes_untyped_file = true,
};

#define RESUME_WAIT_S 1.5 // to find the ship again

// The rows of the pause menu.
enum { PAUSE_RESUME, PAUSE_RETRY, PAUSE_LEAVE, PAUSE_ROW_COUNT };

typedef struct {
    SongScreen song;
    RunView *view;
    SoundEffects *effects; // NULL when headless
    SongGraphs graphs;
    char *texts[SHMUP_NAME_COUNT]; // those of the values that the screen owns

    ListCursor pause_menu;
    bool was_flying;
    DeviceKind last_device; // when the keys were named
    bool has_named_lanes;
    Caption caption;        // the one that `texts` has
    int caption_generation; // of the game that it is from

    int reloads; // of the stage's file
    int64_t reloaded_us;
} ShmupScreen;

static SessionPhase phase_of(const Screen *screen) {
    return session_phase(((const SongScreen *)screen)->session);
}

static bool is_flying(const Screen *screen) {
    return phase_of(screen) == PHASE_RUNNING &&
           !session_is_paused(((const SongScreen *)screen)->session);
}

// Takes `text`.
static void set_text(ShmupScreen *self, int name, char *text) {
    g_free(self->texts[name]);
    self->song.screen.values[name].text = self->texts[name] = text;
}

// ---- The ship's keys ----

static char *name_move_keys(const Bindings *bindings, DeviceKind device) {
    static const Key ORDER[] = {KEY_UP, KEY_LEFT, KEY_DOWN, KEY_RIGHT};
    const glong longest_key_cap = 2;
    g_autoptr(GString) letters = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        g_autofree char *label = bindings_label(bindings, ORDER[i], device);
        if (g_utf8_strlen(label, -1) > longest_key_cap)
            return g_strdup("↑ ← ↓ →");
        g_string_append_printf(letters, "%s%s", i ? " " : "", label);
    }
    return g_strdup(letters->str);
}

static DeviceKind last_device(const ShmupScreen *self) {
    const Input *input = app_input(self->song.screen.app);
    return input ? input_device_last(input) : DEVICE_KEYBOARD;
}

static bool flies_by_lanes(const ShmupScreen *self) {
    const Input *input = app_input(self->song.screen.app);
    return input && input_flies_by_lanes(input);
}

// As input/flight_lanes.h lays them out.
static void name_lanes(ShmupScreen *self) {
    set_text(self, SHMUP_MOVE_KEYS, g_strdup("3 ←  5 ↓  7 →  4 ↑"));
    set_text(self, SHMUP_FIRE_KEY, g_strdup(_("Automatic")));
    set_text(self, SHMUP_STRIKE_KEY, g_strdup_printf("%s / 1", _("Scratch")));
    set_text(self, SHMUP_FOCUS_KEY, g_strdup("2"));
    set_text(self, SHMUP_BOMB_KEY, g_strdup("6"));
    set_text(self, SHMUP_PAUSE_KEY, g_strdup("Start"));
}

static void name_keys(ShmupScreen *self) {
    const Bindings bindings = app_bindings(self->song.screen.app, LAYOUT_SHMUP);
    const DeviceKind device = song_screen_device(&self->song, &bindings);
    self->last_device = last_device(self);
    self->caption_generation = -1; // it names keys too
    self->has_named_lanes = flies_by_lanes(self);
    if (self->has_named_lanes) {
        name_lanes(self);
        return;
    }
    set_text(self, SHMUP_MOVE_KEYS, name_move_keys(&bindings, device));
    set_text(self, SHMUP_FIRE_KEY, bindings_label(&bindings, KEY_FIRE, device));
    set_text(self, SHMUP_STRIKE_KEY, bindings_label(&bindings, KEY_STRIKE, device));
    set_text(self, SHMUP_FOCUS_KEY, bindings_label(&bindings, KEY_FOCUS, device));
    set_text(self, SHMUP_BOMB_KEY, bindings_label(&bindings, KEY_BOMB, device));
    set_text(self, SHMUP_PAUSE_KEY,
             device == DEVICE_KEYBOARD ? g_strdup("Esc")
                                       : bindings_label(&bindings, KEY_START, device));
}

// On an input thread, so that a strike is timed and heard with no wait for a frame.
static void fly_key(void *session, Key key, bool down, int64_t system_us) {
    session_key(session, key, down, system_us);
}

static void show(Screen *screen) {
    app_use_keys(screen->app, LAYOUT_SHMUP, INPUT_IN_PLAY);
    if (app_input(screen->app))
        input_set_listener(app_input(screen->app),
                           (KeyListener){fly_key, ((SongScreen *)screen)->session});
    name_keys((ShmupScreen *)screen);
}

// A rhythm controller has no finger to spare for holding fire.
static bool is_held(const Input *input, Key key) {
    return input_is_down(input, key) || (key == KEY_FIRE && input_flies_by_lanes(input));
}

// Keys that went down in a pause or before the start. A held bomb or strike is left unspent.
static void catch_up_with_keys(ShmupScreen *self) {
    App *app = self->song.screen.app;
    const Input *input = app_input(app);
    for (Key key = KEY_LEFT; input && key <= KEY_FOCUS; key++) {
        bool down = false;
        do { // the listener may tell of a change before this tells of what was
            down = is_held(input, key);
            session_key(self->song.session, key, down, speaker_system_time_us(app_speaker(app)));
        } while (down != is_held(input, key));
    }
}

// ---- Pausing, retrying and leaving ----

static bool shows_menu(const Screen *screen, int unused) {
    const SongScreen *song = (const SongScreen *)screen;
    return phase_of(screen) == PHASE_RUNNING && song->paused_us != NOT_YET &&
           song->resuming_us == NOT_YET;
}

static void pause_run(SongScreen *song) {
    song->resuming_us = NOT_YET;
    if (is_flying(&song->screen))
        session_pause(song->session);
}

static void choose(Screen *screen, int row) {
    SongScreen *song = (SongScreen *)screen;
    if (row == PAUSE_RESUME)
        song_screen_resume(song);
    else if (row == PAUSE_LEAVE)
        song_screen_leave(song);
    else if (session_can_retry(song->session))
        song_screen_retry(song, NULL);
}

static void choose_selected(Screen *screen, int unused) {
    choose(screen, ((ShmupScreen *)screen)->pause_menu.index);
}

static void move_selection(Screen *screen, int action) {
    ShmupScreen *self = (ShmupScreen *)screen;
    do
        list_cursor_act(&self->pause_menu, (MenuAction)action, false, app_time_us(screen->app));
    while (self->pause_menu.index == PAUSE_RETRY && !session_can_retry(self->song.session));
}

static void go_back(Screen *screen, int unused) {
    SongScreen *song = (SongScreen *)screen;
    if (phase_of(screen) < PHASE_RUNNING)
        song_screen_leave(song);
    else if (phase_of(screen) == PHASE_RUNNING)
        pause_run(song);
    else
        session_stop(song->session); // skips the last sounds
}

static bool can_retry(const Screen *screen, int unused) {
    return phase_of(screen) >= PHASE_RUNNING && !((const SongScreen *)screen)->skips_result;
}

static bool can_retry_at_rest(const Screen *screen, int unused) {
    return can_retry(screen, 0) && !is_flying(screen);
}

static bool can_set_up(const Screen *screen, int unused) {
    return ((const SongScreen *)screen)->has_setup;
}

// The ship's keys also work the menu, and Start is the gamepad's Esc. R lies beside the ship's keys
// in some layouts, so it works only once the ship has stopped.
static const ScreenCommand COMMANDS[] = {
    {move_selection, ACTION_UP, {ON_ACTION(UP), ON_GAME_KEY(KEY_UP)}, shows_menu, .repeats = true},
    {move_selection,
     ACTION_DOWN,
     {ON_ACTION(DOWN), ON_GAME_KEY(KEY_DOWN)},
     shows_menu,
     .repeats = true},
    {choose_selected, .on = {ON_ACTION(CONFIRM), ON_GAME_KEY(KEY_FIRE), ON_GAME_KEY(KEY_STRIKE)},
     .is_enabled = shows_menu},
    {choose,
     PAUSE_RESUME,
     {ON_ACTION(BACK), ON_GAME_KEY(KEY_START), ON_BUTTON(SHMUP_RESUME)},
     .is_enabled = shows_menu},
    {choose, PAUSE_RETRY, {ON_BUTTON(RUN_RETRY)}, .is_enabled = shows_menu},
    {choose, PAUSE_LEAVE, {ON_BUTTON(RUN_LEAVE)}, .is_enabled = shows_menu},
    {choose, PAUSE_LEAVE, {ON_KEY(TAB), ON_GAME_KEY(KEY_SELECT)}, .is_enabled = can_set_up},
    {go_back, .on = {ON_ACTION(BACK), ON_GAME_KEY(KEY_START)}},
    {choose, PAUSE_RETRY, {ON_KEY(BACKSPACE)}, can_retry, .works_in_fade = true},
    {choose, PAUSE_RETRY, {ON_KEY(R)}, can_retry_at_rest, .works_in_fade = true},
};

static void input(Screen *screen, const InputEvent *event) {
    if (event->type == INPUT_KEY && is_flying(screen))
        song_screen_note_device((SongScreen *)screen);
    if (event->type == INPUT_UNPLUGGED)
        pause_run((SongScreen *)screen);
}

static void mouse(Screen *screen, const MouseEvent *event) {
    static const int BUTTONS[PAUSE_ROW_COUNT] = {
        [PAUSE_RESUME] = SHMUP_RESUME, [PAUSE_RETRY] = RUN_RETRY, [PAUSE_LEAVE] = RUN_LEAVE};
    for (int row = 0; row < PAUSE_ROW_COUNT; row++)
        if (shows_menu(screen, 0) && event->hit.button == BUTTONS[row])
            list_cursor_point_at(&((ShmupScreen *)screen)->pause_menu, row);
}

// Practice from the command line plays on, for an author who has turned to the editor.
static void focus_lost(Screen *screen) {
    SongScreen *song = (SongScreen *)screen;
    KeySource source = session_request(song->session)->source;
    if (source == SOURCE_TAKE_OVER || song->has_setup ||
        (source == SOURCE_LIVE && session_is_stored(song->session)))
        pause_run(song);
}

// ---- Each frame ----

static void begin(SongScreen *song) {
    ShmupScreen *self = (ShmupScreen *)song;
    self->was_flying = false;
    run_view_restart(self->view);
}

static void sought(SongScreen *song) {
    ShmupScreen *self = (ShmupScreen *)song;
    self->was_flying = false;
    run_view_follow_jump(self->view);
}

static bool may_start(SongScreen *song) {
    return screen_seconds(&song->screen) >= screen_skin_info(song->screen.skin)->load_end_s;
}

// The skin shows a failed reload until it is mended, so that needs no passing message too.
static void follow_reloads(SongScreen *song) {
    ShmupScreen *self = (ShmupScreen *)song;
    const ShmupGame *game = session_shmup(song->session);
    if (self->reloads != game->reloads)
        self->reloaded_us = app_time_us(song->screen.app);
    self->reloads = game->reloads;
    if (game->reload_errors) {
        diagnostics_print(session_diagnostics(song->session), stderr);
        diagnostics_clear(session_diagnostics(song->session));
    }
}

static void update(Screen *screen) {
    ShmupScreen *self = (ShmupScreen *)screen;
    song_screen_update(screen);
    const bool changes_hands = flies_by_lanes(self) != self->has_named_lanes;
    if (last_device(self) != self->last_device || changes_hands)
        name_keys(self);
    if (self->song.paused_us == NOT_YET)
        list_cursor_reset(&self->pause_menu, PAUSE_ROW_COUNT, PAUSE_RESUME);
    if (is_flying(screen) && (!self->was_flying || changes_hands))
        catch_up_with_keys(self);
    self->was_flying = is_flying(screen);
    run_view_keep_up(self->view);
}

static void fill_error(ShmupScreen *self, SkinValue lines[SHMUP_ERROR_LINES]) {
    const Diagnostics *errors = session_shmup(self->song.session)->reload_errors;
    const Diagnostic *error = errors ? diagnostics_first_error(errors) : NULL;
    memset(lines, 0, SHMUP_ERROR_LINES * sizeof *lines);
    if (!error)
        return;
    const Place *place = &error->place;
    g_autofree char *file = g_path_get_basename(place->file ? place->file : "");
    set_text(self, SHMUP_ERROR,
             place->line > 0 ? g_strdup_printf("%s:%d", file, place->line) : g_strdup(file));
    lines[1].text = error->message;
    lines[2].text = place->text ? place->text + strspn(place->text, " \t") : NULL;
}

static void fill_caption(ShmupScreen *self) {
    const Caption caption = run_view_caption(self->view);
    self->song.screen.values[SHMUP_CAPTION_PROGRESS].number = caption.progress;
    const int generation = session_shmup(self->song.session)->generation;
    if (caption.title == self->caption.title && caption.text == self->caption.text &&
        generation == self->caption_generation)
        return;
    self->caption = caption;
    self->caption_generation = generation;
    const char *const keys[CAPTION_KEY_COUNT] = {[CAPTION_MOVE] = self->texts[SHMUP_MOVE_KEYS],
                                                 [CAPTION_FIRE] = self->texts[SHMUP_FIRE_KEY],
                                                 [CAPTION_STRIKE] = self->texts[SHMUP_STRIKE_KEY],
                                                 [CAPTION_FOCUS] = self->texts[SHMUP_FOCUS_KEY],
                                                 [CAPTION_BOMB] = self->texts[SHMUP_BOMB_KEY],
                                                 [CAPTION_PAUSE] = self->texts[SHMUP_PAUSE_KEY]};
    set_text(self, SHMUP_CAPTION_TITLE,
             caption.title ? caption_name_keys(caption.title, keys) : NULL);
    set_text(self, SHMUP_CAPTION_TEXT, caption.text ? caption_name_keys(caption.text, keys) : NULL);
}

static void fill(Screen *screen, SkinValue *values) {
    ShmupScreen *self = (ShmupScreen *)screen;
    SongScreen *song = &self->song;
    App *app = screen->app;
    run_view_look(self->view);
    run_view_fill_all(self->view, values);
    const BgaFrame pictures = song_screen_pictures(song);
    song_values_set_stills(values, pictures);
    run_view_set_pictures(self->view, pictures);
    fill_caption(self);
    fill_error(self, &values[SHMUP_ERROR]);
    values[SHMUP_LOADING].on = song->started_us == NOT_YET;
    values[SHMUP_LOAD_PROGRESS].number = session_loading_progress(song->session);
    values[SHMUP_STARTED] = app_timer(app, song->started_us);
    values[SHMUP_ENDED] = app_timer(app, song->closed_us);
    values[SHMUP_PAUSED] = app_timer(app, shows_menu(screen, 0) ? song->paused_us : NOT_YET);
    values[SHMUP_PAUSE_CHOICE].number = self->pause_menu.index;
    values[SHMUP_RESUMING] = app_timer(app, song->resuming_us);
    values[SHMUP_RELOADED] = app_timer(app, self->reloaded_us);
    app_count_bullets(app, run_view_bullet_count(self->view));
}

// ---- Its life ----

static Screen *open_result(SongScreen *song) {
    RunView *view = ((ShmupScreen *)song)->view;
    run_view_look(view);
    return shmup_result_screen_new(song, view);
}

static void clear(Screen *screen) {
    ShmupScreen *self = (ShmupScreen *)screen;
    for (int name = 0; name < SHMUP_NAME_COUNT; name++)
        g_free(self->texts[name]);
    run_view_free(self->view);
    g_clear_pointer(&self->effects, sound_effects_free);
    song_screen_clear(&self->song);
}

Screen *shmup_screen_new(App *app, SessionRequest *request) {
    static const ScreenClass CLASS = {
        .scene = &shmup_names,
        SCREEN_COMMANDS(COMMANDS),
        SONG_SCREEN_FUNCTIONS,
        .update = update,
        .fill = fill,
        .input = input,
        .mouse = mouse,
        .focus_lost = focus_lost,
        .show = show,
        .clear = clear,
    };
    static const SongScreenClass SONG_CLASS = {
        .has_backdrop = true,
        .closes_after_finish = true,
        .resume_wait_s = RESUME_WAIT_S,
        .begin = begin,
        .follow = follow_reloads,
        .may_start = may_start,
        .sought = sought,
        .result_screen_new = open_result,
    };
    ShmupScreen *self = g_new0(ShmupScreen, 1);
    Screen *screen = screen_init(&self->song.screen, &CLASS, app);
    song_screen_open(&self->song, &SONG_CLASS, request);
    const Chart *chart = song_screen_chart(&self->song);
    screen_load_skin(screen, chart->mode);
    song_values_fill(screen->values, chart, &self->graphs);
    self->effects = app_is_headless(app) ? NULL : sound_effects_new(app_speaker(app));
    self->view = run_view_new(self->song.session, app_video(app), app_settings(app), self->effects);
    self->reloaded_us = NOT_YET;
    return screen;
}
