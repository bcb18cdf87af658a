#include "screens/preview/rehearsal.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "screens/names/playing/decide_names.h"
#include "screens/play/view/song_values.h"
#include "screens/preview/performance.h"

#include <math.h>
#include <string.h>

static const double STILL_SCENE_S = 20;

typedef struct {
    const char *scene;
    PerformanceNew *perform;
    bool has_animation;
    const char *song; // in place of the mode's chart
} Staging;

static const Staging STAGINGS[] = {
    {"play", perform_play, .has_animation = true},
    {"result", perform_result, .has_animation = false},
    {"shmup", perform_shmup, .song = "charts/first-light/daybreak.stage"},
    {"shmup_result", perform_shmup_result, .song = "charts/first-light/daybreak.stage"},
    {0}, // every other scene
};

static const char *const BUNDLED_CHARTS[MODE_COUNT] = {
    [MODE_5K] = "charts/lantern-market/five-keys.bms",
    [MODE_7K] = "charts/first-light/another.bms",
    [MODE_9K] = "charts/lantern-market/nine-keys.pms",
    [MODE_10K] = "charts/perihelion/double.bms",
    [MODE_14K] = "charts/perihelion/double.bms",
    [MODE_24K] = "charts/first-light/another.bms",
    [MODE_48K] = "charts/perihelion/double.bms",
};

struct Rehearsal {
    const SkinScene *scene;
    const Staging *staging;
    Cast cast;
    double bga_loaded;
    SongDensity density;
    Samples *samples;
    Performance *performance;
};

// No bundled chart has ten keys, so this is the one with fourteen less its last two on each side.
static Chart *load_as_ten_keys(const char *path, Diagnostics *diagnostics) {
    g_autofree char *text = file_read(path, LIMIT_TEXT_BYTES, NULL, NULL);
    g_autoptr(GRegex) sixth_and_seventh =
        g_regex_new("^#\\d{3}[1-6DE][89]:.*$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *rest =
        g_regex_replace_literal(sixth_and_seventh, text ? text : "", -1, 0, "", 0, NULL);
    return chart_parse(path, rest, strlen(rest), NULL, diagnostics, NULL);
}

// Nor has any a keyboard. Each key gets a few of the keyboard's to itself, so that no notes meet.
static Lane keyboard_lane(const Chart *chart, Mode keyboard, Lane lane, Moment at) {
    int turn = (int)chart_measure_at_beat(chart, at.beat);
    int keys = mode_keys_per_side(keyboard), old_keys = mode_keys_per_side(chart->mode);
    if (lane_is_scratch(lane))
        return lane_at(lane_side(lane), keys + 1 + turn % 2);
    int first = (lane_number(lane) - 1) * keys / old_keys;
    int width = lane_number(lane) * keys / old_keys - first;
    return lane_at(lane_side(lane), 1 + first + turn % width);
}

static void spread_over_keyboard(Chart *chart, Mode keyboard) {
    for (ChartNote *note = chart->notes; note < chart->notes + chart->note_count; note++)
        note->lane = keyboard_lane(chart, keyboard, note->lane, note->at);
    chart->mine_count = chart->invisible_note_count = 0;
    chart->mode = keyboard;
}

static bool load_song(Rehearsal *self, const RehearsalSong *song, Diagnostics *diagnostics) {
    SessionRequest *request = &self->cast.song;
    g_autofree char *bundled =
        paths_bundled(self->staging->song ? self->staging->song : BUNDLED_CHARTS[song->mode]);
    if (song->path || self->staging->song)
        return request_load_stage(request, song->path ? song->path : bundled, NULL,
                                  song->path ? &song->options : NULL, diagnostics);
    request->chart = song->mode == MODE_10K ? load_as_ten_keys(bundled, diagnostics)
                                            : chart_load(bundled, NULL, diagnostics, NULL);
    if (request->chart && mode_info(song->mode)->family == FAMILY_KEYBOARD)
        spread_over_keyboard(request->chart, song->mode);
    return request->chart != NULL;
}

static bool shows_song(const SkinScene *scene) {
    return scene->name_count >= SONG_NAMES_END &&
           g_strcmp0(scene->names[SONG_BACKBMP].name, decide_names.names[SONG_BACKBMP].name) == 0;
}

static void free_still(Performance *still) {
    g_free(still->values);
    g_free(still);
}

static Performance *perform_still(Rehearsal *self) {
    Performance *still = g_new0(Performance, 1);
    still->free = free_still;
    still->state.values = still->values = g_new0(SkinValue, self->scene->name_count);
    return still;
}

static void end_state(Rehearsal *self) {
    if (self->performance)
        self->performance->free(self->performance);
    g_clear_pointer(&self->samples, samples_free);
}

void rehearsal_set_state(Rehearsal *self, int state, Diagnostics *diagnostics) {
    end_state(self);
    self->samples = samples_new(self->scene, state, diagnostics);
    self->cast.player = samples_player(self->samples);
    self->performance =
        self->staging->perform ? self->staging->perform(&self->cast, diagnostics) : NULL;
    if (!self->performance)
        self->performance = perform_still(self);
    if (shows_song(self->scene))
        song_values_fill(self->performance->values, self->cast.song.chart, &self->density);
}

Rehearsal *rehearsal_new(App *app, const SkinScene *scene, const RehearsalSong *song,
                         Diagnostics *diagnostics) {
    g_autoptr(Rehearsal) self = g_new0(Rehearsal, 1);
    self->scene = scene;
    self->cast.app = app;
    self->staging = STAGINGS;
    while (self->staging->scene && !g_str_equal(self->staging->scene, scene->name))
        self->staging++;
    if (!load_song(self, song, diagnostics))
        return NULL;
    BgaOptions options = {.stills_only = !self->staging->has_animation,
                          .waits = app_is_headless(app)};
    self->cast.bga = bga_new(app_video(app), self->cast.song.chart, options, diagnostics);
    rehearsal_set_state(self, 0, diagnostics);
    return g_steal_pointer(&self);
}

void rehearsal_free(Rehearsal *self) {
    if (!self)
        return;
    end_state(self);
    g_clear_pointer(&self->cast.bga, bga_free);
    request_clear(&self->cast.song);
    g_free(self);
}

const char *rehearsal_state(const Rehearsal *self) {
    return samples_state(self->samples);
}

const Chart *rehearsal_chart(const Rehearsal *self) {
    return self->cast.song.chart;
}

static Cues cues_for(const Rehearsal *self, const SkinInfo *skin) {
    if (self->performance->cues)
        return self->performance->cues(self->performance, skin);
    bool is_timed = self->scene == &decide_names && skin->scene_time_s > skin->fade_out_s;
    return (Cues){.song_s = NAN,
                  .fade_s = is_timed ? skin->scene_time_s - skin->fade_out_s : STILL_SCENE_S};
}

RehearsalTimes rehearsal_times(const Rehearsal *self, const SkinInfo *skin) {
    Cues cues = cues_for(self, skin);
    return (RehearsalTimes){cues.fade_s + MAX(skin->fade_out_s, 0), cues.song_s};
}

SkinState *rehearsal_at(Rehearsal *self, const SkinInfo *skin, double time_s) {
    Performance *performance = self->performance;
    SkinValue *values = performance->values;
    Cues cues = cues_for(self, skin);
    if (self->bga_loaded < 1)
        self->bga_loaded = bga_load(self->cast.bga, NULL);
    if (performance->move)
        performance->move(performance, &cues, time_s);
    values[SKIN_SCENE_TIMER] = skin_timer(time_s);
    values[SKIN_FADE_OUT_TIMER] = skin_timer(time_s - cues.fade_s);
    if (self->scene == &decide_names)
        values[DECIDE_LOAD].number = MIN(time_s / cues.fade_s, 1);
    if (shows_song(self->scene) && !self->staging->has_animation)
        song_values_set_stills(values, bga_frame(self->cast.bga, 0));
    samples_apply(self->samples, time_s, values);
    return &performance->state;
}
