#include "screens/stage_preview/stage_preview_screen.h"

#include "app/screen.h"
#include "screens/shmup/field_painter.h"
#include "screens/shmup/sound_effects.h"
#include "screens/stage_preview/field_guides.h"
#include "screens/stage_preview/playhead.h"
#include "screens/stage_preview/stage_preview_names.h"
#include "screens/stage_preview/watched_stage.h"

static const SkinName VOLLEY_TABLE[VOLLEY_FIELD_COUNT] = {SKIN_TABLE(STAGE_PREVIEW_VOLLEY_FIELDS)};
static const SkinName PATTERN_TABLE[PATTERN_FIELD_COUNT] = {
    SKIN_TABLE(STAGE_PREVIEW_PATTERN_FIELDS)};
static const SkinName NAMES[STAGE_PREVIEW_NAME_COUNT] = {SKIN_COMMON_NAMES,
                                                         SKIN_TABLE(STAGE_PREVIEW_NAMES)};

const SkinScene stage_preview_names = {
    .name = "stage_preview",
    .doc = "The window of `stage preview`.",
    .names = NAMES,
    .name_count = STAGE_PREVIEW_NAME_COUNT,
};

#define BAR_BEATS 4
#define CLOSE_UP_S 16.0
#define SHORTEST_CLOSE_UP_S 2.0
#define LEAD_IN_S 1.0 // before a volley that is jumped to, for its warning
#define SAME_BEAT 1e-4

enum { NO_BUTTON = -1 };

typedef struct {
    Screen screen;
    StagePreviewOptions options;
    WatchedStage watched;
    int loads, flights, saves; // of `watched`, as far as they have been taken in
    int64_t reloaded_us;

    Playhead playhead;
    bool is_paused, shows_hitboxes, shows_path;
    bool wants_second_set;     // of the gamepad's buttons
    double loop_from, loop_to; // beats; the same for no loop
    TimeSpan close_up;
    int dragged; // the button of the strip that the mouse holds
    DrawRect strips[2];
    ListCursor patterns;
    int wanted_pattern; // the row that was last asked for
    bool seeks_pattern; // once it is shown

    ShmupView *view;
    FieldPainter *painter;
    StagePictures *pictures;
    Bga *song_pictures;     // NULL until the song has been taken in
    bool has_song_pictures; // all of them
    BgaFrame song_frame;
    SoundEffects *effects; // NULL when headless
    ProblemList problems;
} StagePreviewScreen;

static StagePreviewScreen *self_of(Screen *screen) {
    return (StagePreviewScreen *)screen;
}

static bool is_loaded(const Screen *screen, int unused) {
    return ((const StagePreviewScreen *)screen)->loads > 0;
}

// ---- Time ----

static double time_at(const StagePreviewScreen *self, double beat) {
    return tempo_map_at_beat(&self->watched.chart->tempo, beat).time_s;
}

static double beat_now(const StagePreviewScreen *self) {
    return tempo_map_at_time(&self->watched.chart->tempo, self->playhead.time_s).beat;
}

static const StageInfo *info_of(const StagePreviewScreen *self) {
    return stage_info(self->watched.shown->stage);
}

static const StageSection *section_now(const StagePreviewScreen *self) {
    const StageInfo *info = info_of(self);
    const double beat = beat_now(self) + SAME_BEAT;
    for (size_t i = info->section_count; i-- > 0;)
        if (info->sections[i].from <= beat && beat < info->sections[i].to)
            return &info->sections[i];
    return NULL;
}

// While it plays, a step back must clear the mark that has only just been passed.
static double time_to_leave(const StagePreviewScreen *self, int direction) {
    const double just_passed_s = 0.3;
    const double rounding_s = 1e-5;
    return self->playhead.time_s +
           direction * (direction < 0 && !self->is_paused ? just_passed_s : rounding_s);
}

static void skip_beats(Screen *screen, int beats) {
    StagePreviewScreen *self = self_of(screen);
    const double gap = abs(beats);
    const double from_s = time_to_leave(self, beats > 0 ? 1 : -1);
    const double marks = tempo_map_at_time(&self->watched.chart->tempo, from_s).beat / gap;
    playhead_seek(&self->playhead,
                  time_at(self, gap * (beats > 0 ? floor(marks) + 1 : floor(marks))));
}

static void step(Screen *screen, int steps) {
    StagePreviewScreen *self = self_of(screen);
    self->is_paused = true;
    const int64_t now = llround(self->playhead.time_s * STEPS_PER_SECOND);
    playhead_seek(&self->playhead, step_time_s(now + steps));
}

// Makes `*nearest_s` the time, if that lies in `direction` and nearer.
static void offer_time(const StagePreviewScreen *self, int direction, double time_s,
                       double *nearest_s) {
    if (direction * (time_s - time_to_leave(self, direction)) > 0 &&
        direction * (time_s - *nearest_s) < 0)
        *nearest_s = time_s;
}

// In a stage that has no sections, from wave to wave.
static void skip_section(Screen *screen, int direction) {
    StagePreviewScreen *self = self_of(screen);
    const StageInfo *info = info_of(self);
    const GArray *waves = self->watched.shown->waves;
    double nearest_s = direction > 0 ? self->playhead.whole.to_s : self->playhead.whole.from_s;
    for (size_t i = 0; i < info->section_count; i++)
        offer_time(self, direction, time_at(self, info->sections[i].from), &nearest_s);
    for (guint i = 0; info->section_count == 0 && i < waves->len; i++)
        offer_time(self, direction, g_array_index(waves, OutlineWave, i).from_s, &nearest_s);
    playhead_seek(&self->playhead, nearest_s);
}

static void skip_volley(Screen *screen, int direction) {
    StagePreviewScreen *self = self_of(screen);
    const GArray *volleys = self->watched.shown->volleys;
    double nearest_s = direction * HUGE_VAL;
    for (guint i = 0; i < volleys->len; i++)
        offer_time(self, direction, g_array_index(volleys, OutlineVolley, i).time_s, &nearest_s);
    if (isfinite(nearest_s))
        playhead_seek(&self->playhead, nearest_s);
}

static bool is_looping(const StagePreviewScreen *self) {
    return self->loop_to > self->loop_from;
}

static void skip_to_end(Screen *screen, int direction) {
    Playhead *playhead = &self_of(screen)->playhead;
    const TimeSpan span = is_looping(self_of(screen)) ? playhead->loop : playhead->whole;
    playhead_seek(playhead, direction < 0 ? span.from_s : span.to_s);
}

static void toggle_pause(Screen *screen, int unused) {
    self_of(screen)->is_paused = !self_of(screen)->is_paused;
}

static void next_speed(Screen *screen, int unused) {
    const double slowest = 0.25;
    Playhead *playhead = &self_of(screen)->playhead;
    playhead_set_speed(playhead, playhead->speed > slowest ? playhead->speed / 2 : 1);
}

// ---- The loop ----

static void toggle_loop(Screen *screen, int unused) {
    StagePreviewScreen *self = self_of(screen);
    const StageSection *section = section_now(self);
    const double bar = BAR_BEATS * floor(fmax(beat_now(self), 0) / BAR_BEATS + SAME_BEAT);
    const bool ends = is_looping(self);
    self->loop_from = section ? section->from : bar;
    self->loop_to = section ? section->to : bar + 2 * BAR_BEATS;
    if (ends)
        self->loop_to = self->loop_from;
}

// `side` is -1 for the loop's start and 1 for its end. The other moves only if it must.
static void set_loop_end(Screen *screen, int side) {
    StagePreviewScreen *self = self_of(screen);
    const double beat = fmax(round(beat_now(self)), side > 0);
    if (side < 0) {
        if (!is_looping(self) || self->loop_to <= beat)
            self->loop_to = ceil(
                tempo_map_at_time(&self->watched.chart->tempo, self->playhead.whole.to_s).beat);
        self->loop_from = beat;
    } else {
        if (!is_looping(self) || self->loop_from >= beat)
            self->loop_from = fmax(beat - 2 * BAR_BEATS, 0);
        self->loop_to = beat;
    }
}

// ---- What is shown ----

static void next_difficulty(Screen *screen, int unused) {
    WatchedStage *watched = &self_of(screen)->watched;
    watched_stage_set_difficulty(watched, (watched->choice.difficulty + 1) % DIFFICULTY_COUNT);
}

static void next_pilot(Screen *screen, int unused) {
    WatchedStage *watched = &self_of(screen)->watched;
    watched_stage_set_pilot(watched, (watched->pilot + 1) % PILOT_COUNT);
}

static void toggle_hitboxes(Screen *screen, int unused) {
    self_of(screen)->shows_hitboxes = !self_of(screen)->shows_hitboxes;
}

static void toggle_path(Screen *screen, int unused) {
    self_of(screen)->shows_path = !self_of(screen)->shows_path;
}

static void zoom(Screen *screen, int notches_in) {
    StagePreviewScreen *self = self_of(screen);
    TimeSpan *span = &self->close_up;
    const double length_s = span->to_s - span->from_s;
    const double longest_s = self->playhead.whole.to_s - self->playhead.whole.from_s;
    const double wanted_s =
        fmax(fmin(length_s / exp2(notches_in / 2.0), longest_s), SHORTEST_CLOSE_UP_S);
    const double time_s = self->playhead.time_s;
    span->from_s =
        fmax(time_s - (time_s - span->from_s) * wanted_s / length_s, self->playhead.whole.from_s);
    span->to_s = span->from_s + wanted_s;
}

static void move_in_patterns(Screen *screen, int action) {
    list_cursor_act(&self_of(screen)->patterns, (MenuAction)action, screen->is_repeat,
                    app_time_us(screen->app));
}

static void reload(Screen *screen, int unused) {
    watched_stage_reload(&self_of(screen)->watched);
}

static bool shows_one_pattern(const Screen *screen, int unused) {
    return ((const StagePreviewScreen *)screen)->patterns.index > 0;
}

static void show_whole_stage(Screen *screen, int unused) {
    list_cursor_move_to(&self_of(screen)->patterns, 0, app_time_us(screen->app));
}

static void leave(Screen *screen, int unused) {
    app_pop(screen->app);
}

// ---- Controls ----

// A gamepad has too few buttons for all the commands, so Start gives some of them a second use.
static void swap_sets(Screen *screen, int unused) {
    self_of(screen)->wants_second_set = !self_of(screen)->wants_second_set;
}

static bool is_in_second_set(const Screen *screen, int unused) {
    return is_loaded(screen, 0) && ((const StagePreviewScreen *)screen)->wants_second_set &&
           app_held_device(screen->app) == HELD_GAMEPAD;
}

static const ScreenCommand COMMANDS[] = {
    {swap_sets, .on = {ON_GAMEPAD(START)}, is_loaded},
    {swap_sets, .on = {ON_ACTION(BACK)}, is_in_second_set},
    {skip_volley, -1, {ON_ACTION(LEFT)}, is_in_second_set, .repeats = true},
    {skip_volley, 1, {ON_ACTION(RIGHT)}, is_in_second_set, .repeats = true},
    {skip_to_end, -1, {ON_ACTION(PAGE_UP)}, .is_enabled = is_in_second_set},
    {skip_to_end, 1, {ON_ACTION(PAGE_DOWN)}, .is_enabled = is_in_second_set},
    {set_loop_end, -1, {ON_GAMEPAD(LEFTSHOULDER)}, .is_enabled = is_in_second_set},
    {set_loop_end, 1, {ON_GAMEPAD(RIGHTSHOULDER)}, .is_enabled = is_in_second_set},
    {zoom, 1, {ON_ACTION(UP)}, is_in_second_set, .repeats = true},
    {zoom, -1, {ON_ACTION(DOWN)}, is_in_second_set, .repeats = true},
    {toggle_path, .on = {ON_GAMEPAD(Y)}, is_in_second_set},

    {show_whole_stage, .on = {ON_ACTION(BACK)}, shows_one_pattern},
    {leave, .on = {ON_ACTION(BACK)}},
    {reload, .on = {ON_KEY(R), ON_KEY(F5)}},
    {toggle_pause, .on = {ON_KEY(SPACE), ON_ACTION(CONFIRM), ON_BUTTON(STAGE_PREVIEW_PAUSE)}},
    {skip_beats, -BAR_BEATS, {ON_SHIFT_KEY(LEFT)}, is_loaded, .repeats = true},
    {skip_beats, BAR_BEATS, {ON_SHIFT_KEY(RIGHT)}, is_loaded, .repeats = true},
    {skip_volley, -1, {ON_CONTROL_KEY(LEFT)}, is_loaded, .repeats = true},
    {skip_volley, 1, {ON_CONTROL_KEY(RIGHT)}, is_loaded, .repeats = true},
    {skip_beats, -1, {ON_ACTION(LEFT)}, is_loaded, .repeats = true},
    {skip_beats, 1, {ON_ACTION(RIGHT)}, is_loaded, .repeats = true},
    {skip_section, -1, {ON_ACTION(PAGE_UP)}, is_loaded, .repeats = true},
    {skip_section, 1, {ON_ACTION(PAGE_DOWN)}, is_loaded, .repeats = true},
    {step, -1, {ON_KEY(COMMA), ON_GAMEPAD(LEFTSHOULDER)}, is_loaded, .repeats = true},
    {step, 1, {ON_KEY(PERIOD), ON_GAMEPAD(RIGHTSHOULDER)}, is_loaded, .repeats = true},
    {skip_to_end, -1, {ON_ACTION(FIRST)}, .is_enabled = is_loaded},
    {skip_to_end, 1, {ON_ACTION(LAST)}, .is_enabled = is_loaded},
    {move_in_patterns, ACTION_UP, {ON_ACTION(UP)}, is_loaded, .repeats = true},
    {move_in_patterns, ACTION_DOWN, {ON_ACTION(DOWN)}, is_loaded, .repeats = true},
    {toggle_loop, .on = {ON_KEY(L), ON_GAMEPAD(X), ON_BUTTON(STAGE_PREVIEW_TOGGLE_LOOP)},
     is_loaded},
    {set_loop_end, -1, {ON_KEY(I)}, .is_enabled = is_loaded},
    {set_loop_end, 1, {ON_KEY(O)}, .is_enabled = is_loaded},
    {zoom, 1, {ON_KEY(EQUALS), ON_KEY(KP_PLUS)}, is_loaded, .repeats = true},
    {zoom, -1, {ON_KEY(MINUS), ON_KEY(KP_MINUS)}, is_loaded, .repeats = true},
    {next_speed, .on = {ON_KEY(S), ON_GAMEPAD(LEFTSTICK), ON_BUTTON(STAGE_PREVIEW_NEXT_SPEED)}},
    {next_difficulty,
     .on = {ON_KEY(D), ON_GAMEPAD(BACK), ON_BUTTON(STAGE_PREVIEW_NEXT_DIFFICULTY)}},
    {next_pilot, .on = {ON_KEY(F), ON_GAMEPAD(RIGHTSTICK), ON_BUTTON(STAGE_PREVIEW_NEXT_PILOT)}},
    {toggle_hitboxes, .on = {ON_KEY(H), ON_GAMEPAD(Y), ON_BUTTON(STAGE_PREVIEW_TOGGLE_HITBOXES)}},
    {toggle_path, .on = {ON_KEY(P), ON_BUTTON(STAGE_PREVIEW_TOGGLE_PATH)}},
};

static bool is_strip(int button) {
    return button == STAGE_PREVIEW_SEEK_WHOLE || button == STAGE_PREVIEW_SEEK_CLOSE_UP;
}

// A drag goes on where the mouse has left its strip.
static void drag(StagePreviewScreen *self, float x) {
    const bool is_close_up = self->dragged == STAGE_PREVIEW_SEEK_CLOSE_UP;
    const DrawRect strip = self->strips[is_close_up];
    const TimeSpan span = is_close_up ? self->close_up : self->playhead.whole;
    const double share = share_between(strip.x, strip.x + strip.w, x);
    playhead_seek(&self->playhead, maths_lerp(span.from_s, span.to_s, share));
}

static void mouse(Screen *screen, const MouseEvent *event) {
    StagePreviewScreen *self = self_of(screen);
    if (!is_loaded(screen, 0))
        return;
    DrawPoint pointer = {0};
    SkinHit hit = event->hit;
    if (event->type == MOUSE_WHEEL) {
        bool is_over_something = app_pointer(screen->app, app_canvas(screen->app), &pointer) &&
                                 skin_hit(screen_skin_get(screen->skin), pointer, &hit);
        if (is_over_something && is_strip(hit.button))
            zoom(screen, event->notches_up);
        else if (is_over_something && hit.list == STAGE_PREVIEW_PATTERNS)
            move_in_patterns(screen, event->notches_up > 0 ? ACTION_UP : ACTION_DOWN);
        else
            step(screen, -event->notches_up);
        return;
    }
    if (event->type == MOUSE_PRESS && hit.list == STAGE_PREVIEW_PATTERNS)
        list_cursor_point_at(&self->patterns, hit.row);
    if (event->type == MOUSE_PRESS && is_strip(hit.button))
        self->dragged = hit.button;
    if (self->dragged != NO_BUTTON)
        drag(self, event->point.x);
    if (event->type == MOUSE_RELEASE)
        self->dragged = NO_BUTTON;
}

// ---- Following the files ----

static void forget_song(void *data) {
    StagePreviewScreen *self = data;
    playhead_set_song(&self->playhead, NULL);
    g_clear_pointer(&self->song_pictures, bga_free);
    self->has_song_pictures = false;
}

// To its next volley, unless one is at hand.
static void seek_pattern(StagePreviewScreen *self) {
    const double at_hand_s = 2;
    const GArray *volleys = self->watched.shown->volleys;
    if (volleys->len == 0)
        return;
    guint next = 0;
    while (next < volleys->len &&
           g_array_index(volleys, OutlineVolley, next).time_s < self->playhead.time_s - at_hand_s)
        next++;
    const double time_s = g_array_index(volleys, OutlineVolley, next % volleys->len).time_s;
    if (fabs(time_s - self->playhead.time_s) <= at_hand_s)
        return;
    self->loop_to = self->loop_from;
    playhead_seek(&self->playhead, time_s + (self->is_paused ? LEAD_IN_S : -LEAD_IN_S));
}

// The song comes first, since it may change the speaker's rate.
static void take_in_song(StagePreviewScreen *self) {
    App *app = self->screen.app;
    const Settings *settings = app_settings(app);
    const bool moves = settings_is_on(settings, SETTING_DISPLAY_BGA) &&
                       settings_is_on(settings, SETTING_SHMUP_BGA) &&
                       settings_is_on(settings, SETTING_SHMUP_FLASHES);
    self->song_pictures =
        bga_new(app_video(app), self->watched.chart,
                (BgaOptions){.stills_only = !moves, .waits = app_is_headless(app)}, NULL);
    playhead_set_song(&self->playhead, self->watched.chart);
    g_clear_pointer(&self->effects, sound_effects_free);
    self->effects = app_is_headless(app) ? NULL : sound_effects_new(app_speaker(app));
}

static void take_in_stage(StagePreviewScreen *self) {
    WatchedStage *watched = &self->watched;
    const Stage *stage = stage_plan_info(watched->shown->plan)->stage;
    StagePictures *pictures = stage_pictures_new(app_video(self->screen.app), stage);
    field_painter_set_map(self->painter, stage_map(stage), watched->problems);
    field_painter_set_pictures(self->painter, pictures);
    stage_pictures_free(self->pictures);
    self->pictures = pictures;
    if (!self->song_pictures)
        take_in_song(self);
    if (self->effects)
        sound_effects_set_stage(self->effects, stage);
    self->playhead.whole = timeline_whole(&(Timeline){.flight = watched->flight});
    if (self->loads == 0)
        playhead_seek(&self->playhead, time_at(self, self->options.from_beat));
    else if (self->playhead.time_s > self->playhead.whole.to_s)
        playhead_seek(&self->playhead, self->playhead.whole.to_s);
    self->wanted_pattern = watched->shown->chosen_pattern + 1;
    list_cursor_set_count(&self->patterns, (int)watched->shown->patterns->len + 1);
    if (self->patterns.index != self->wanted_pattern)
        list_cursor_reset(&self->patterns, self->patterns.count, self->wanted_pattern);
    if (self->seeks_pattern && self->wanted_pattern > 0)
        seek_pattern(self);
    self->seeks_pattern = false;
    self->loads = watched->loads;
}

static void ask_for_pattern(StagePreviewScreen *self) {
    const int row = self->wanted_pattern = self->patterns.index;
    const GArray *patterns = self->watched.shown->patterns;
    watched_stage_set_pattern(
        &self->watched, row > 0 ? g_array_index(patterns, ListedPattern, row - 1).name : NULL);
    self->seeks_pattern = true;
}

static void follow_files(StagePreviewScreen *self) {
    App *app = self->screen.app;
    WatchedStage *watched = &self->watched;
    if (self->patterns.index != self->wanted_pattern)
        ask_for_pattern(self);
    watched_stage_update(watched, app_is_headless(app));
    if (self->saves != watched->saves)
        self->reloaded_us = app_time_us(app);
    self->saves = watched->saves;
    if (self->loads != watched->loads)
        take_in_stage(self);
    if (self->flights != watched->flights) {
        shmup_view_free(self->view);
        self->view = shmup_view_new();
        self->flights = watched->flights;
    }
    if (self->pictures)
        stage_pictures_poll(self->pictures, app_is_headless(app), watched->problems);
}

// ---- Each frame ----

// It turns like a page, so that what it shows stands still to be read. It does so before the
// playhead is at its edge, since a designer looks at what comes next.
static void keep_close_up_on_playhead(StagePreviewScreen *self) {
    const double margin = 0.1;
    TimeSpan *span = &self->close_up;
    const double length_s = span->to_s - span->from_s;
    const double time_s = self->playhead.time_s;
    const bool shows_end = span->to_s >= self->playhead.whole.to_s;
    const double turn_s = span->to_s - (shows_end ? 0 : margin * length_s);
    if (self->dragged == STAGE_PREVIEW_SEEK_CLOSE_UP ||
        (time_s >= span->from_s && time_s <= turn_s && self->dragged == NO_BUTTON))
        return;
    const double before = self->dragged == NO_BUTTON && time_s > turn_s ? margin : 0.5;
    span->from_s = fmax(time_s - before * length_s, self->playhead.whole.from_s);
    span->to_s = span->from_s + length_s;
}

static bool is_playing(const StagePreviewScreen *self) {
    return !self->is_paused && self->dragged == NO_BUTTON;
}

static void update(Screen *screen) {
    StagePreviewScreen *self = self_of(screen);
    follow_files(self);
    if (!is_loaded(screen, 0))
        return;
    if (app_input(screen->app)) {
        self->playhead.loop =
            (TimeSpan){time_at(self, self->loop_from), time_at(self, self->loop_to)};
        playhead_update(&self->playhead, is_playing(self));
    } else if (app_awaits_shots(screen->app)) {
        playhead_seek(&self->playhead, screen_seconds(screen));
    } else {
        app_pop(screen->app);
    }
    keep_close_up_on_playhead(self);
}

static void draw_field(void *data, DrawList *list, DrawRect rect) {
    const StagePreviewScreen *self = data;
    const float width = fminf(rect.w, rect.h * FIELD_WIDTH / FIELD_HEIGHT);
    const float height = width * FIELD_HEIGHT / FIELD_WIDTH;
    const DrawRect field = {rect.x + (rect.w - width) / 2, rect.y + (rect.h - height) / 2, width,
                            height};
    const Flight *flight = self->watched.flight;
    ShmupView view = *self->view;
    if (self->watched.pilot != PILOT_FIGHTS) // nobody strikes them
        view.ring_count = 0;
    // Scrubbing would make any flash a flicker.
    const FieldFrame frame = {.view = &view,
                              .song = self->song_frame,
                              .time_s = self->playhead.time_s,
                              .allows_flashes =
                                  is_playing(self) && settings_is_on(app_settings(self->screen.app),
                                                                     SETTING_SHMUP_FLASHES)};
    field_painter_draw(self->painter, &frame, list, field);
    const DrawClip outer = draw_list_narrow_clip(list, field);
    if (self->shows_path)
        field_guides_draw_path(flight, self->view, seconds_to_us(self->playhead.time_s), list,
                               field);
    if (self->shows_hitboxes)
        field_guides_draw_hitboxes(flight, self->view, list, field);
    draw_list_restore_clip(list, outer);
}

static Timeline timeline_of(const StagePreviewScreen *self) {
    const Dodge *dodge = &self->watched.dodge;
    return (Timeline){.stage = self->watched.shown,
                      .flight = self->watched.flight,
                      .time_s = self->playhead.time_s,
                      .close_up = self->close_up,
                      .loop = self->playhead.loop,
                      .stuck_s = dodge->keys && !dodge->is_proved ? time_at(self, dodge->stuck_beat)
                                                                  : NAN};
}

static void draw_whole(void *data, DrawList *list, DrawRect rect) {
    StagePreviewScreen *self = data;
    const Timeline timeline = timeline_of(self);
    timeline_draw_whole(&timeline, list, self->strips[0] = rect);
}

static void draw_close_up(void *data, DrawList *list, DrawRect rect) {
    StagePreviewScreen *self = data;
    const Timeline timeline = timeline_of(self);
    timeline_draw_close_up(&timeline, list, self->strips[1] = rect);
}

static int count_volleys_fired(const StagePreviewScreen *self) {
    const GArray *volleys = self->watched.shown->volleys;
    guint low = 0;
    for (guint high = volleys->len; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(volleys, OutlineVolley, middle).time_s <= self->playhead.time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return (int)low;
}

static void fill_volley(void *data, int row, SkinValue *fields) {
    const StagePreviewScreen *self = data;
    const OutlineVolley *volley = &g_array_index(self->watched.shown->volleys, OutlineVolley,
                                                 count_volleys_fired(self) - 1 - row);
    fields[VOLLEY_BEAT].number = volley->beat;
    fields[VOLLEY_AGE].number = self->playhead.time_s - volley->time_s;
    fields[VOLLEY_PATTERN].text = volley->pattern;
    if (self->watched.shown->trial)
        return;
    fields[VOLLEY_FILE].text = problem_file_name(volley->file);
    fields[VOLLEY_LINE].number = volley->line;
}

static void fill_pattern(void *data, int row, SkinValue *fields) {
    const GArray *patterns = ((const StagePreviewScreen *)data)->watched.shown->patterns;
    if (row == 0)
        return;
    const ListedPattern *pattern = &g_array_index(patterns, ListedPattern, row - 1);
    fields[PATTERN_NAME].text = pattern->name;
    fields[PATTERN_VOLLEYS].number = pattern->volley_count;
    fields[PATTERN_IS_OWN].on = pattern->is_own;
}

static void fill_stage(StagePreviewScreen *self, SkinValue *values) {
    const WatchedStage *watched = &self->watched;
    const StageSection *section = section_now(self);
    const ViewBoss *boss = &self->view->boss;
    values[STAGE_PREVIEW_LOADED].on = true;
    if (*info_of(self)->title)
        values[STAGE_PREVIEW_STAGE].text = info_of(self)->title;
    values[STAGE_PREVIEW_SONG].text = watched->chart->header.title;
    values[STAGE_PREVIEW_TIME].number = self->playhead.time_s;
    values[STAGE_PREVIEW_BEAT].number = beat_now(self);
    values[STAGE_PREVIEW_BULLETS].number = (double)shmup_bullet_count(watched->flight->run);
    values[STAGE_PREVIEW_HITS].number = self->view->status.totals.hits;
    values[STAGE_PREVIEW_SECTION].text = section ? section_title(section) : NULL;
    if (boss->is_present)
        values[STAGE_PREVIEW_BOSS_PHASE].text = *boss->phase_name ? boss->phase_name : boss->name;
    values[STAGE_PREVIEW_BOSS_HEALTH].number = boss->health;
    values[STAGE_PREVIEW_SEARCHING].on = !watched->dodge.keys;
    values[STAGE_PREVIEW_PROVED].on = watched->dodge.is_proved;
    values[STAGE_PREVIEW_RATING].number = watched->dodge.rating;
    values[STAGE_PREVIEW_STUCK_BEAT].number = watched->dodge.stuck_beat;
    values[STAGE_PREVIEW_VOLLEYS].list = (SkinList){
        .count = count_volleys_fired(self), .selected = -1, .fill_row = fill_volley, .data = self};
    values[STAGE_PREVIEW_PATTERNS].list = (SkinList){.fill_row = fill_pattern, .data = self};
    list_cursor_show(&self->patterns, app_time_us(self->screen.app),
                     &values[STAGE_PREVIEW_PATTERNS].list);
    values[STAGE_PREVIEW_FIELD].area = (SkinArea){draw_field, self};
    values[STAGE_PREVIEW_WHOLE].area = (SkinArea){draw_whole, self};
    values[STAGE_PREVIEW_CLOSE_UP].area = (SkinArea){draw_close_up, self};
}

static void look(StagePreviewScreen *self) {
    Flight *flight = self->watched.flight;
    const int64_t time_us = seconds_to_us(self->playhead.time_s);
    flight_seek(flight, time_us);
    shmup_view_update(self->view, flight->run, time_us);
    if (!self->has_song_pictures)
        self->has_song_pictures = bga_load(self->song_pictures, NULL) >= 1;
    self->song_frame = bga_frame(self->song_pictures, time_us);
    if (self->effects && self->playhead.is_heard)
        sound_effects_play(self->effects, self->view, time_us);
    app_count_bullets(self->screen.app, self->view->bullet_count);
}

static void fill(Screen *screen, SkinValue *values) {
    StagePreviewScreen *self = self_of(screen);
    const WatchedStage *watched = &self->watched;
    screen_clear_values(screen);
    values[STAGE_PREVIEW_RELOADED] = app_timer(screen->app, self->reloaded_us);
    values[STAGE_PREVIEW_STAGE].text = problem_file_name(self->options.path);
    values[STAGE_PREVIEW_PAUSED].on = self->is_paused;
    values[STAGE_PREVIEW_GAMEPAD].on = app_held_device(screen->app) == HELD_GAMEPAD;
    values[STAGE_PREVIEW_SECOND_SET].on = is_in_second_set(screen, 0);
    values[STAGE_PREVIEW_DIFFICULTY].number = watched->choice.difficulty;
    values[STAGE_PREVIEW_PILOT].number = watched->pilot;
    values[STAGE_PREVIEW_SPEED].number = 100 * self->playhead.speed;
    values[STAGE_PREVIEW_SHOWS_HITBOXES].on = self->shows_hitboxes;
    values[STAGE_PREVIEW_SHOWS_PATH].on = self->shows_path;
    values[STAGE_PREVIEW_LOOPING].on = is_looping(self);
    values[STAGE_PREVIEW_LOOP_FROM].number = self->loop_from;
    values[STAGE_PREVIEW_LOOP_TO].number = self->loop_to;
    values[STAGE_PREVIEW_BROKEN].on = diagnostics_error_count(watched->problems) > 0;
    values[STAGE_PREVIEW_PROBLEMS] = problem_list_value(&self->problems, watched->problems);
    if (is_loaded(screen, 0)) {
        look(self);
        fill_stage(self, values);
    }
}

static bool shot_time(const Screen *screen, int64_t *time_us) {
    *time_us = app_time_us(screen->app) - screen->opened_us;
    return true;
}

// ---- Its life ----

static void clear(Screen *screen) {
    StagePreviewScreen *self = self_of(screen);
    playhead_clear(&self->playhead);
    bga_free(self->song_pictures);
    field_painter_free(self->painter);
    stage_pictures_free(self->pictures);
    g_clear_pointer(&self->effects, sound_effects_free);
    shmup_view_free(self->view);
    watched_stage_clear(&self->watched);
    problem_list_clear(&self->problems);
}

Screen *stage_preview_screen_new(App *app, const StagePreviewOptions *options) {
    static const ScreenClass CLASS = {
        .scene = &stage_preview_names,
        SCREEN_COMMANDS(COMMANDS),
        .is_real_time = true,
        .update = update,
        .fill = fill,
        .mouse = mouse,
        .song_time = shot_time,
        .clear = clear,
    };
    StagePreviewScreen *self = g_new0(StagePreviewScreen, 1);
    Screen *screen = screen_init(&self->screen, &CLASS, app);
    self->options = *options;
    self->is_paused = options->starts_paused;
    self->shows_hitboxes = options->shows_hitboxes;
    self->shows_path = true;
    self->seeks_pattern = options->pattern != NULL;
    self->close_up = (TimeSpan){0, CLOSE_UP_S};
    self->dragged = NO_BUTTON;
    self->reloaded_us = NOT_YET;
    playhead_init(&self->playhead, app);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    self->painter = field_painter_new(app_video(app), diagnostics);
    app_report(app, diagnostics);
    const StageChoice choice = {options->path, options->chart, options->difficulty, options->seed,
                                options->pattern};
    watched_stage_open(&self->watched, &choice, forget_song, self);
    follow_files(self);
    if (!app_input(app) && diagnostics_error_count(self->watched.problems) > 0) {
        screen_free(screen);
        return NULL;
    }
    return screen;
}
