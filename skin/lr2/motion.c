// #DST_ rows, which each give every value, as a timeline for each value that changes.
#include "skin/lr2/naming.h"
#include "skin/lr2/write.h"

#include <string.h>

enum { OPAQUE = 255, NO_LOOP = -1 };
enum { BLEND_NONE = 0, BLEND_MULTIPLY = 4, BLEND_XOR = 6 };

static const char *const EASINGS[] = {"", " (easeInCubic)", " (easeOutCubic)", " (stop)"};
enum { EASING_STOP = G_N_ELEMENTS(EASINGS) - 1 };

static const char *const BLENDS[] = {
    [0] = "alpha", [1] = "alpha",       [2] = "add",         [3] = "sub",     [4] = "mul",
    [5] = "sub",   [6] = "invert_back", [9] = "invert_back", [10] = "invert", [11] = "mul",
};

// LR2 does not mirror what has a negative size, so that is the same box from its other corner.
typedef struct {
    bool is_reversed;
    int halves; // of the size as written, from x or y to the anchor
} Axis;

// The rows that are ever seen, on our timer.
typedef struct {
    Importer *importer;
    const Motion *motion;
    const Row *first; // which alone gives the loop, the timer and the options
    const Row *const *rows;
    int count;
    int from_ms, until_ms, loop_ms;
    bool ends, turns;
    Axis across, down;
} Track;

typedef const char *Spelling(const Track *track, const Row *row, int cell);

Timer lr2_timer_of(Importer *importer, int id) {
    int lane = 0;
    const char *row = lr2_id_lane_timer(id, &lane);
    if (row)
        return (Timer){.name = importer_text(importer, "%s[%d]", row, lane)};
    const ForeignId *listed = lr2_id_find(IDS_TIMER, id);
    const char *name = listed ? lr2_id_expression(listed, importer->has_two_sides) : ID_FALSE;
    const GArray *start = importer->settings[SETTING_START_INPUT];
    bool is_late = id == TIMER_INPUT_START && start->len > 0;
    return (Timer){strcmp(name, ID_FALSE) == 0 ? NULL : importer_text(importer, "%s", name),
                   is_late ? g_array_index(start, Case, 0).value : 0};
}

static Track track_of(Importer *importer, const Motion *motion) {
    const Row *const *rows = (const Row *const *)motion->keys->pdata;
    int count = (int)motion->keys->len;
    int from = lr2_row_number(rows[0], DST_TIME);
    int until = lr2_row_number(rows[count - 1], DST_TIME);
    int loop = lr2_row_number(rows[0], DST_LOOP);
    int start = motion->timer.start_ms;
    Track track = {importer,      motion,  rows[0],         rows, count, from + start,
                   until + start, NO_LOOP, .ends = loop < 0};
    if (from == until)
        track.rows += count - 1;
    if (from == until || loop > until)
        track.count = 1;
    else if (loop >= 0 && loop < until)
        track.loop_ms = loop + start;
    return track;
}

static const char *seconds(Importer *importer, int milliseconds) {
    return lr2_spell_number(importer, milliseconds / 1000.0);
}

static int easing_of(const Row *row) {
    int easing = lr2_row_number(row, DST_EASING);
    return easing >= 0 && easing < EASING_STOP ? easing : EASING_STOP;
}

// A constant, or a timeline without the keys that change nothing.
static const char *spell_track(const Track *track, Spelling *spell, int cell) {
    Importer *importer = track->importer;
    int last = track->count - 1;
    g_autofree const char **values = g_new(const char *, track->count);
    bool changes = false;
    for (int i = 0; i <= last; i++) {
        values[i] = spell(track, track->rows[i], cell);
        changes |= values[i] != values[0];
    }
    if (!changes)
        return values[0];

    GString *text = g_string_new(NULL);
    g_string_printf(text, "(%s", track->motion->timer.name);
    if (track->loop_ms != NO_LOOP)
        g_string_append_printf(text, ", %s", seconds(importer, track->loop_ms));
    const char *gap = ") {";
    int time = track->from_ms;
    for (int i = 0; i <= last; i++) {
        int written = lr2_row_number(track->rows[i], DST_TIME) + track->motion->timer.start_ms;
        time = CLAMP(written, time, track->until_ms);
        if (time != written)
            importer_note(importer, track->rows[i]->place, "this row's time is out of order");
        bool arrives = i > 0 && values[i] != values[i - 1];
        bool leaves = i < last && values[i] != values[i + 1];
        if (!arrives && !leaves && (i < last || track->loop_ms == NO_LOOP))
            continue;
        int easing = !leaves ? 0 : cell == DST_BLEND ? EASING_STOP : easing_of(track->rows[i]);
        g_string_append_printf(text, "%s%s: %s%s", gap, seconds(importer, time), values[i],
                               EASINGS[easing]);
        gap = ", ";
    }
    return importer_take(importer, g_string_free(g_string_append_c(text, '}'), FALSE));
}

static const char *spell_cell(const Track *track, const Row *row, int cell) {
    return lr2_spell_number(track->importer, lr2_row_number(row, cell));
}

static int size_cell(int place_cell) {
    return place_cell + DST_W - DST_X;
}

static bool has_size(const Track *track, int place_cell, int sign) {
    for (int i = 0; i < track->count; i++) {
        if (lr2_row_number(track->rows[i], size_cell(place_cell)) * sign > 0)
            return true;
    }
    return false;
}

static Axis axis_of(const Track *track, int place_cell, int halves_to_centre) {
    const Motion *motion = track->motion;
    bool is_reversed = !motion->keeps_signs && !motion->is_text &&
                       has_size(track, place_cell, -1) && !has_size(track, place_cell, 1);
    return (Axis){is_reversed,
                  track->turns && !motion->is_text ? halves_to_centre : 2 * is_reversed};
}

static int turntable_of(const Track *track) {
    int side = lr2_row_number(track->first, DST_TURNTABLE) - 1;
    return side == 0 || side == 1 ? side : -1;
}

// The point that it turns about is named as on a numeric keypad.
static void settle_axes(Track *track) {
    enum { KEYPAD_SIDE = 3, MIDDLE = 5 };
    track->turns = turntable_of(track) >= 0;
    for (int i = 0; i < track->count; i++)
        track->turns |= lr2_row_number(track->rows[i], DST_ANGLE) != 0;
    track->turns &= !track->motion->is_lane;
    int key = lr2_row_number(track->first, DST_CENTER);
    key = (key >= 1 && key <= KEYPAD_SIDE * KEYPAD_SIDE ? key : MIDDLE) - 1;
    track->across = axis_of(track, DST_X, key % KEYPAD_SIDE);
    track->down = axis_of(track, DST_Y, 2 - key / KEYPAD_SIDE);
}

static double place_of(const Track *track, const Row *row, int cell) {
    Axis axis = cell == DST_X ? track->across : track->down;
    return lr2_row_number(row, cell) + axis.halves * lr2_row_number(row, size_cell(cell)) / 2.0;
}

static const char *spell_place(const Track *track, const Row *row, int cell) {
    return lr2_spell_number(track->importer, place_of(track, row, cell));
}

static const char *spell_size(const Track *track, const Row *row, int cell) {
    bool is_reversed = (cell == DST_W ? track->across : track->down).is_reversed;
    return lr2_spell_number(track->importer, (is_reversed ? -1 : 1) * lr2_row_number(row, cell));
}

static const char *spell_color(const Track *track, const Row *row, int cell) {
    return importer_text(track->importer, "#%06x",
                         track->motion->is_black ? 0U : (unsigned)lr2_row_color(row, cell));
}

static const char *spell_opacity(const Track *track, const Row *row, int cell) {
    int blend = lr2_row_number(row, DST_BLEND);
    bool is_ignored = !track->motion->is_lane && (blend == BLEND_NONE || blend == BLEND_MULTIPLY);
    return lr2_spell_number(track->importer,
                            is_ignored ? OPAQUE : CLAMP(lr2_row_number(row, cell), 0, OPAQUE));
}

static const char *spell_blend(const Track *track, const Row *row, int cell) {
    int blend = lr2_row_number(row, cell);
    const char *name = blend >= 0 && blend < (int)G_N_ELEMENTS(BLENDS) ? BLENDS[blend] : NULL;
    if (!name || blend == BLEND_XOR)
        importer_note(track->importer, track->first->place,
                      "blend %d has no counterpart; '%s' stands in", blend, name ? name : "alpha");
    return importer_text(track->importer, "%s", name ? name : "alpha");
}

static void put_unless(Draft *draft, const char *name, const char *value, const char *usual) {
    if (strcmp(value, usual) != 0)
        lr2_draft_put(draft, draft->where, "%s: %s", name, value);
}

// beatoraja's y runs upwards, and a size grows about the middle.
static const char *with_offsets(const Track *track, int cell, const char *place) {
    bool is_x = cell == DST_X;
    const char *move = track->motion->offsets[is_x ? OFFSET_X : OFFSET_Y];
    const char *growth = track->motion->offsets[is_x ? OFFSET_W : OFFSET_H];
    Axis axis = is_x ? track->across : track->down;
    int halves = axis.is_reversed ? 2 - axis.halves : axis.halves;
    if (move)
        place = importer_text(track->importer, "%s %c (%s)", place, is_x ? '+' : '-', move);
    if (growth && halves != 1)
        place = importer_text(track->importer, "%s %c (%s) / 2", place, halves ? '+' : '-', growth);
    return place;
}

static const char *plus_offsets(const Track *track, OffsetPart part, const char *value) {
    const char *added = track->motion->offsets[part];
    return added ? importer_text(track->importer, "%s + %s", value, added) : value;
}

static void put_place(Draft *draft, const Track *track, int cell) {
    Importer *importer = draft->importer;
    const Motion *motion = track->motion;
    const char *place = spell_track(track, spell_place, cell);
    if (motion->on) {
        Motion carrier = {motion->on->keys, .timer = motion->timer};
        Track under = track_of(importer, &carrier);
        const char *origin = spell_track(&under, spell_cell, cell);
        place =
            strcmp(place, "0") == 0 ? origin : importer_text(importer, "%s + %s", origin, place);
    }
    place = with_offsets(track, cell, place);
    const char *added = cell == DST_X ? motion->add_x : motion->add_y;
    lr2_draft_put(draft, draft->where, "%s: %s%s", cell == DST_X ? "x" : "y", place,
                  added ? added : "");
}

static void put_turning(Draft *draft, const Track *track) {
    static const char *const ACROSS[] = {"left", "center", "right"};
    static const char *const DOWN[] = {"top", "center", "bottom"};
    Axis x = track->across;
    Axis y = track->down;
    put_unless(draft, "ax", ACROSS[x.is_reversed ? 2 - x.halves : x.halves], "left");
    put_unless(draft, "ay", DOWN[y.is_reversed ? 2 - y.halves : y.halves], "top");
    if (turntable_of(track) >= 0)
        lr2_draft_put(draft, draft->where, "angle: turntable[%d]", turntable_of(track));
    else
        lr2_draft_put(draft, draft->where, "angle: %s", spell_track(track, spell_cell, DST_ANGLE));
}

const char *lr2_lane_height(Importer *importer) {
    if (!importer->lane_height)
        importer->lane_height = lr2_name_claim(importer, NAMES_VARIABLE, "$lane_height");
    return importer->lane_height;
}

// Its older versions numbered the first two from 50.
static unsigned offsets_named_by(const Row *row) {
    enum { LIFT = 3, HIDDEN = 5, OLD_LIFT = 50, OLD_COVER = 51 };
    unsigned offsets = 0;
    for (int cell = DST_TURNTABLE; cell < row->count; cell++) {
        int id = lr2_row_number(row, cell);
        id -= id == OLD_LIFT || id == OLD_COVER ? OLD_LIFT - LIFT : 0;
        offsets |= id >= LIFT && id <= HIDDEN ? 1U << id : 0;
    }
    return offsets;
}

void lr2_motion_add_offset(Importer *importer, Motion *motion, const Offset *offset) {
    for (OffsetPart part = 0; offset && part < OFFSET_PART_COUNT; part++) {
        const char *own = offset->variables[part], *before = motion->offsets[part];
        g_auto(GStrv) added = g_strsplit(before ? before : "", " + ", -1);
        if (own && !g_strv_contains((const char *const *)added, own))
            motion->offsets[part] = before ? importer_text(importer, "%s + %s", before, own) : own;
    }
}

void lr2_motion_follow(Draft *draft, Motion *motion, unsigned implied) {
    Importer *importer = draft->importer;
    unsigned offsets = implied | offsets_named_by(motion->keys->pdata[0]);
    const char *height = offsets ? lr2_lane_height(importer) : NULL;
    const char *moves = "";
    if (offsets & OFFSET_LIFT)
        moves = importer_text(importer, " - %s * lift_ratio", height);
    if (offsets & OFFSET_COVER)
        moves = importer_text(importer, "%s + %s * cover_ratio", moves, height);
    if (offsets & OFFSET_HIDDEN) {
        moves = importer_text(importer, "%s - %s * hidden_ratio", moves, height);
        draft->shown =
            when_and(importer->logic, draft->shown, lr2_option_test(importer, "hidden_ratio > 0"));
    }
    motion->add_y = moves;
    const Row *first = motion->keys->pdata[0];
    for (int cell = DST_TURNTABLE; cell < first->count && importer_spend(importer, 1); cell++)
        lr2_motion_add_offset(importer, motion,
                              lr2_offset_find(importer, lr2_row_number(first, cell)));
}

void lr2_motion_put_values(Draft *draft, const Motion *motion) {
    Track track = track_of(draft->importer, motion);
    if (draft->problem || !importer_spend(draft->importer, (size_t)motion->keys->len * DST_LOOP))
        return;
    settle_axes(&track);
    put_place(draft, &track, DST_X);
    put_place(draft, &track, DST_Y);
    lr2_draft_put(draft, draft->where, "w: %s",
                  plus_offsets(&track, OFFSET_W, spell_track(&track, spell_size, DST_W)));
    lr2_draft_put(draft, draft->where, "h: %s",
                  plus_offsets(&track, OFFSET_H, spell_track(&track, spell_size, DST_H)));
    if (motion->is_picture && ((has_size(&track, DST_X, -1) && !track.across.is_reversed) ||
                               (has_size(&track, DST_Y, -1) && !track.down.is_reversed)))
        lr2_draft_put(draft, draft->where, "mirror: false");
    if (track.turns)
        put_turning(draft, &track);
    put_unless(draft, "color", spell_track(&track, spell_color, DST_R), "#ffffff");
    put_unless(draft, "a",
               plus_offsets(&track, OFFSET_A, spell_track(&track, spell_opacity, DST_A)), "255");
    if (motion->is_lane)
        return;
    put_unless(draft, "blend", spell_track(&track, spell_blend, DST_BLEND), "alpha");
    if ((motion->is_picture || motion->is_text) && lr2_row_number(track.first, DST_FILTER) != 0)
        lr2_draft_put(draft, draft->where, "filter: true");
}

void lr2_timer_put(Draft *draft, Timer timer) {
    if (timer.start_ms != 0)
        lr2_draft_put(draft, draft->what, "timer: %s - %s", timer.name,
                      seconds(draft->importer, timer.start_ms));
    else if (strcmp(timer.name, "scene") != 0)
        lr2_draft_put(draft, draft->what, "timer: %s", timer.name);
}

// An element has one timer. Where its cells need that for themselves, conditions make the window.
void lr2_motion_put_time(Draft *draft, const Motion *motion, const Timer *cells) {
    Importer *importer = draft->importer;
    Track track = track_of(importer, motion);
    if (track.until_ms < track.from_ms)
        lr2_draft_refuse(draft, "its last #DST_ row comes before its first, so it is never seen");
    if (draft->problem)
        return;
    const char *name = motion->timer.name;
    bool starts = track.from_ms > 0;
    bool has_window =
        (starts || track.ends) && (!cells || (cells->name == name && cells->start_ms == 0));
    if (cells || has_window)
        lr2_timer_put(draft, cells ? *cells : (Timer){.name = name});
    if (!has_window && strcmp(name, "scene") != 0)
        lr2_draft_put(draft, draft->conditions, "%s", name);
    if (starts)
        lr2_draft_put(draft, has_window ? draft->what : draft->conditions, "%s%s %s",
                      has_window ? "" : name,
                      has_window ? "from:" : " >=", seconds(importer, track.from_ms));
    if (track.ends)
        lr2_draft_put(draft, has_window ? draft->what : draft->conditions, "%s%s %s",
                      has_window ? "" : name,
                      has_window ? "until:" : " <=", seconds(importer, track.until_ms));
}
