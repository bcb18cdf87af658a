#include "screens/preview/demo_song.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/rng.h"
#include "rules/autoplay.h"

#include <string.h>

#define BUNDLED_STAGE "charts/first-light/daybreak.stage"

static const char *const BUNDLED_CHARTS[MODE_COUNT] = {
    [MODE_5K] = "charts/lantern-market/five-keys.bms",
    [MODE_7K] = "charts/first-light/another.bms",
    [MODE_9K] = "charts/lantern-market/nine-keys.pms",
    [MODE_10K] = "charts/perihelion/double.bms",
    [MODE_14K] = "charts/perihelion/double.bms",
    [MODE_24K] = "charts/first-light/another.bms",
    [MODE_48K] = "charts/perihelion/double.bms",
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

static bool load(SessionRequest *request, GameKind game, const DemoSong *song,
                 Diagnostics *diagnostics) {
    if (song->path)
        return request_load_stage(request, song->path, NULL, &song->options, diagnostics);
    g_autofree char *bundled =
        paths_bundled(game == GAME_SHMUP ? BUNDLED_STAGE : BUNDLED_CHARTS[song->mode]);
    if (game == GAME_SHMUP)
        return request_load_stage(request, bundled, NULL, NULL, diagnostics);
    request->chart = song->mode == MODE_10K ? load_as_ten_keys(bundled, diagnostics)
                                            : chart_load(bundled, NULL, diagnostics, NULL);
    if (request->chart && mode_info(song->mode)->family == FAMILY_KEYBOARD)
        spread_over_keyboard(request->chart, song->mode);
    return request->chart != NULL;
}

bool demo_song_load(SessionRequest *request, GameKind game, const DemoSong *song,
                    Diagnostics *diagnostics) {
    bool is_loaded = load(request, game, song, diagnostics);
    request->game = game;
    request->source = SOURCE_DEMO;
    g_clear_pointer(&request->run.stage_path, g_free); // a demo's length must not change under it
    return is_loaded;
}

// ---- The player ----

// How a player strays from the notes.
static const struct {
    double spread_ms;
    double missed_share;
    GaugeKind gauge;
} HANDS[PLAYER_COUNT] = {
    [PLAYER_PERFECT] = {0, 0, GAUGE_NORMAL},
    [PLAYER_HUMAN] = {34, 0.015, GAUGE_NORMAL},
    [PLAYER_FAILING] = {60, 0.07, GAUGE_HARD},
};

static GArray *keys_of(const Sheet *sheet, SamplePlayer player) {
    g_autoptr(GArray) perfect = autoplay_events(sheet);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(player);
    for (guint i = 0; i < perfect->len; i++) {
        KeyEvent event = g_array_index(perfect, KeyEvent, i);
        double stray = rng_unit(&rng);
        stray -= rng_unit(&rng);
        event.time_us += (int64_t)(stray * HANDS[player].spread_ms * 1000);
        if (!event.down || rng_unit(&rng) >= HANDS[player].missed_share)
            g_array_append_val(keys, event);
    }
    g_array_sort(keys, key_event_order);
    return keys;
}

void demo_song_set_player(SessionRequest *request, SamplePlayer player) {
    if (request->game == GAME_SHMUP) { // a failing one sits still, and any other is autoplay
        if (player == PLAYER_FAILING)
            request->events = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
        return;
    }
    PlayOptions *options = &request->play.options;
    *options = play_options_default(request->chart->mode);
    options->gauge = HANDS[player].gauge;
    play_options_adapt_chart(options, request->chart);
    g_autoptr(Sheet) sheet = sheet_new(request->chart, options);
    request->events = keys_of(sheet, player);
}
