// The objects of a play: its notes, the judgement with its combo, and the gauge.
#include "base/rng.h"
#include "skin/beatoraja/numbers.h"
#include "skin/names.h"

#include <math.h>
#include <string.h>

static const SkinValue *number_named(const SkinReader *reader, const char *name) {
    return properties_value(reader->properties, SKIN_NUMBER, name, NO_INDEX);
}

// ---- Notes ----

typedef enum {
    PART_NOTE,
    PART_MINE,
    PART_LONG_START,
    PART_LONG_END,
    PART_LONG_HELD,
    PART_LONG_IDLE,
    PART_HELL_START,
    PART_HELL_END,
    PART_HELL_HELD,
    PART_HELL_IDLE,
    PART_HELL_RECOVERING,
    PART_HELL_DRAINING,
    PART_COUNT,
} NotePicture;

// The lists that name them. The bodies have older names, which mean other things in a skin that
// has no list called `newer_if`.
static const struct {
    const char *name, *older_name, *newer_if;
    uint32_t stand_in; // the colour of a part that has no picture
} NOTE_LISTS[PART_COUNT] = {
    [PART_NOTE] = {"note", .stand_in = 0xFFFFFFFF},
    [PART_MINE] = {"mine", .stand_in = 0xFF0000FF},
    [PART_LONG_START] = {"lnstart", .stand_in = 0xFFFF00FF},
    [PART_LONG_END] = {"lnend", .stand_in = 0xFFFF00FF},
    [PART_LONG_HELD] = {"lnbodyActive", "lnbody", "lnbodyActive", 0xFFFF00FF},
    [PART_LONG_IDLE] = {"lnbody", "lnactive", "lnbodyActive", 0xFFFF00FF},
    [PART_HELL_START] = {"hcnstart", .stand_in = 0xFFFF00FF},
    [PART_HELL_END] = {"hcnend", .stand_in = 0xFFFF00FF},
    [PART_HELL_HELD] = {"hcnbodyActive", "hcnbody", "hcnbodyActive", 0xFFFF00FF},
    [PART_HELL_IDLE] = {"hcnbody", "hcnactive", "hcnbodyActive", 0xFFFF00FF},
    [PART_HELL_RECOVERING] = {"hcnbodyReactive", "hcndamage", "hcnbodyActive", 0xFFFF00FF},
    [PART_HELL_DRAINING] = {"hcnbodyMiss", "hcnreactive", "hcnbodyActive", 0xFFFF00FF},
};

typedef struct {
    Lane lane;
    Region region;
    float note_height; // NAN: that of its picture
    Cells pictures[PART_COUNT];
} NoteLane;

typedef struct {
    NoteLane *lanes;
    int lane_count;
    ImagePart *bar_lines, *tempo_lines, *stop_lines;
    int side_count;
    DrawPoint swelling; // on each beat, as a share of the size
    bool shows_late_notes;
    float floor; // to which those fall once they are missed
    const SkinValue *lift, *beat, *bpm, *tempo_marks, *stop_marks, *lane_judge, *lane_grade;
    SkinValue *mark;
    int mark_field_count, mark_position, mark_bpm, mark_stop;
} Notes;

// A skin lists each side's keys and then its turntable.
static int lanes_in_skin_order(Mode mode, Lane lanes[LANE_COUNT]) {
    const ModeInfo *info = mode_info(mode);
    int count = 0;
    for (int side = 0; side < info->sides; side++) {
        for (int number = 1; number <= info->keys + (info->has_wheel ? 2 : 0); number++)
            lanes[count++] = lane_at(side, number);
        if (info->has_turntable)
            lanes[count++] = lane_at(side, 0);
    }
    return count;
}

static bool has_list(lua_State *lua, int table, const char *name) {
    FieldList list = field_list(lua, table, name);
    lua_settop(lua, list.item - 2);
    return list.count > 0;
}

static void read_lanes(const SkinReader *reader, int definition, Notes *notes) {
    lua_State *lua = reader->lua;
    Lane order[LANE_COUNT];
    int count = lanes_in_skin_order(reader->lanes.mode, order);
    notes->lanes = READER_NEW(reader, NoteLane, count);
    for (FieldList list = field_list(lua, definition, "dst"); field_list_next(&list);) {
        Region region = {
            (float)field_int(lua, list.item, "x", 0), (float)field_int(lua, list.item, "y", 0),
            (float)field_int(lua, list.item, "w", 0), (float)field_int(lua, list.item, "h", 0)};
        if (list.index < count)
            notes->lanes[notes->lane_count++] =
                (NoteLane){order[list.index], region, .note_height = NAN};
    }
    if (notes->lane_count < count)
        sandbox_warn(lua, reader_place(reader, definition), "`note` places %d lanes, but %s has %d",
                     notes->lane_count, mode_name(reader->lanes.mode), count);
    for (FieldList list = field_list(lua, definition, "size"); field_list_next(&list);) {
        if (list.index < notes->lane_count)
            notes->lanes[list.index].note_height = (float)lua_tonumber(lua, list.item);
    }
    for (NotePicture part = 0; part < PART_COUNT; part++) {
        const char *newer_if = NOTE_LISTS[part].newer_if;
        const char *name = newer_if && !has_list(lua, definition, newer_if)
                               ? NOTE_LISTS[part].older_name
                               : NOTE_LISTS[part].name;
        for (FieldList list = field_list(lua, definition, name); field_list_next(&list);) {
            if (list.index < notes->lane_count)
                notes->lanes[list.index].pictures[part] = cells_of_image(reader, list.item);
        }
    }
}

static void *read_notes(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    Notes *notes = READER_NEW(reader, Notes, 1);
    read_lanes(reader, definition, notes);
    notes->bar_lines = image_parts_read(reader, definition, "group", 0, &notes->side_count);
    notes->tempo_lines = image_parts_read(reader, definition, "bpm", notes->side_count, NULL);
    notes->stop_lines = image_parts_read(reader, definition, "stop", notes->side_count, NULL);
    for (FieldList list = field_list(lua, definition, "expansionrate"); field_list_next(&list);)
        *(list.index == 0 ? &notes->swelling.x : &notes->swelling.y) =
            (float)value_to_int(lua, list.item) / 100 - 1;
    notes->shows_late_notes = field_int(lua, definition, "dst2", G_MININT) != G_MININT;
    notes->floor = (float)field_int(lua, definition, "dst2", 0);
    notes->lane_judge = properties_value(reader->properties, SKIN_TIMER, "lane_judge", 0);
    notes->lane_grade = properties_value(reader->properties, SKIN_NUMBER, "lane_grade", 0);
    notes->lift = number_named(reader, "lift_ratio");
    notes->bpm = number_named(reader, "bpm");
    notes->beat = properties_value(reader->properties, SKIN_TIMER, "beat", NO_INDEX);
    notes->tempo_marks = properties_value(reader->properties, SKIN_LIST, "tempo_marks", NO_INDEX);
    notes->stop_marks = properties_value(reader->properties, SKIN_LIST, "stop_marks", NO_INDEX);
    int marks = names_find(scene_names(reader->scene), SKIN_LIST, "tempo_marks", NO_INDEX);
    NameTable fields =
        marks == NO_SLOT ? (NameTable){0} : list_fields(&reader->scene->names[marks]);
    notes->mark = READER_NEW(reader, SkinValue, notes->mark_field_count = fields.count);
    notes->mark_position = names_find(fields, SKIN_NUMBER, "position", NO_INDEX);
    notes->mark_bpm = names_find(fields, SKIN_NUMBER, "bpm", NO_INDEX);
    notes->mark_stop = names_find(fields, SKIN_NUMBER, "stop", NO_INDEX);
    if (notes->lane_count == 0)
        return NULL;
    reader->lanes.height = notes->lanes->region.h;
    return notes;
}

static const Pose PLAIN_POSE = {.color = {255, 255, 255, 255}};

static void draw_part(Drawing *drawing, const NoteLane *lane, NotePicture part, Region where) {
    PicturePart picture = cells_now(drawing, &lane->pictures[part]);
    if (picture.picture)
        drawing_picture(drawing, &PLAIN_POSE, picture, where);
    else
        drawing_fill(drawing, &PLAIN_POSE, where, draw_color(NOTE_LISTS[part].stand_in));
}

// `start` is the place of its near end, and `length` the way from there to its far one.
static void draw_long_note(Drawing *drawing, const NoteLane *lane, const SkinNote *note,
                           Region start, float length, bool has_started) {
    bool is_hell = note->long_kind == SKIN_LONG_HCN;
    NotePicture body = !is_hell           ? (note->held ? PART_LONG_HELD : PART_LONG_IDLE)
                       : note->recovering ? PART_HELL_RECOVERING
                       : note->held       ? PART_HELL_HELD
                       : note->missed && has_started ? PART_HELL_DRAINING
                                                     : PART_HELL_IDLE;
    if (length > start.h)
        draw_part(drawing, lane, body,
                  (Region){start.x, start.y + start.h, start.w, length - start.h});
    if (note->long_kind != SKIN_LONG_LN)
        draw_part(drawing, lane, is_hell ? PART_HELL_END : PART_LONG_END,
                  (Region){start.x, start.y + length, start.w, start.h});
    draw_part(drawing, lane, is_hell ? PART_HELL_START : PART_LONG_START, start);
}

// From 0 to 1 and back, early in each beat.
static float swelling_now(const Notes *notes) {
    const double rise_ms = 9, fall_ms = 150;
    if (!notes->beat->on || !(notes->bpm->number > 0))
        return 0;
    double time_ms = notes->beat->number * 60000 / notes->bpm->number;
    return (float)(time_ms < rise_ms ? time_ms / rise_ms
                                     : fmax(1 - (time_ms - rise_ms) / fall_ms, 0));
}

// The lane's latest one, at a lane's height to four beats.
static void draw_missed_note(Drawing *drawing, const Notes *notes, const NoteLane *lane,
                             Region box) {
    enum { GRADE_POOR = 4 };
    const SkinValue *judged = &notes->lane_judge[lane->lane];
    if (!notes->shows_late_notes || !judged->on ||
        notes->lane_grade[lane->lane].number != GRADE_POOR)
        return;
    double lift = notes->lift->number, fall = judged->number * notes->bpm->number / 240;
    box.y += notes->lanes->region.h * (float)(lift - (1 - lift) * fall);
    if (box.y >= notes->floor && fall < 2)
        draw_part(drawing, lane, PART_NOTE, box);
}

static void draw_lane(Drawing *drawing, const Notes *notes, const NoteLane *lane,
                      const float *offset) {
    const float usual_height = 8, on_the_line = 1e-6F, out_of_sight = 1.09F;
    const SkinLane *visible = &drawing->state->lanes[lane->lane];
    Region travel = notes->lanes->region;
    float lift = (float)notes->lift->number, swelling = swelling_now(notes);
    PicturePart first = cells_get(&lane->pictures[PART_NOTE], 0);
    float height = !isnan(lane->note_height) ? lane->note_height
                   : first.picture           ? first.from.h
                                             : usual_height;
    Region box = {lane->region.x + offset[OFFSET_X],
                  travel.y + offset[OFFSET_Y] - offset[OFFSET_H] / 2,
                  lane->region.w + offset[OFFSET_W], height + offset[OFFSET_H]};
    DrawPoint growth = {box.w * notes->swelling.x * swelling, box.h * notes->swelling.y * swelling};
    box = (Region){box.x - growth.x / 2, box.y - growth.y / 2, box.w + growth.x, box.h + growth.y};
    draw_missed_note(drawing, notes, lane, box);
    for (int i = 0; i < visible->count; i++) {
        const SkinNote *note = &visible->notes[i];
        bool is_due = note->position <= lift + on_the_line;
        float position = MAX(note->position, lift);
        Region where = {box.x, box.y + travel.h * position, box.w, box.h};
        if (drawing->note_boxes)
            drawing->note_boxes[lane->lane] = drawing_rect(drawing, where);
        // The screen keeps a far end just above the lane, where these skins may not cover it.
        bool is_endless = note->end >= lift + out_of_sight * (1 - lift);
        float length = is_endless ? 2 * drawing->list->height : travel.h * (note->end - position);
        if (note->kind == SKIN_NOTE_LONG && length > 0)
            draw_long_note(drawing, lane, note, where, length, is_due);
        else if (note->kind != SKIN_NOTE_LONG && (!is_due || notes->shows_late_notes))
            draw_part(drawing, lane, note->kind == SKIN_NOTE_MINE ? PART_MINE : PART_NOTE, where);
    }
}

// Lines follow the lift by an offset of their own.
static float line_rise(const Notes *notes, double position) {
    return truncf(notes->lanes->region.h * (float)(position - notes->lift->number));
}

static void draw_marks(Drawing *drawing, const Notes *notes, bool are_stops) {
    const float size = drawing->list->height / 40;
    const SkinList *marks = &(are_stops ? notes->stop_marks : notes->tempo_marks)->list;
    const ImagePart *lines = are_stops ? notes->stop_lines : notes->tempo_lines;
    DrawColor ink = draw_color(are_stops ? 0xC0C000FF : 0x00C000FF);
    for (int i = 0; i < marks->count; i++) {
        memset(notes->mark, 0, (size_t)notes->mark_field_count * sizeof *notes->mark);
        marks->fill_row(marks->data, i, notes->mark);
        double position = notes->mark[notes->mark_position].number;
        char label[32];
        if (are_stops)
            g_snprintf(label, sizeof label, "STOP %.0fms",
                       trunc(1000 * notes->mark[notes->mark_stop].number));
        else
            g_snprintf(label, sizeof label, "BPM%.0f", trunc(notes->mark[notes->mark_bpm].number));
        for (int side = 0; side < notes->side_count; side++) {
            const Destination *line = &notes->bar_lines[side].destination;
            image_part_draw(drawing, &lines[side], 0, line_rise(notes, position));
            if (line->key_count == 0)
                continue;
            Region travel = notes->lanes->region;
            DrawPoint at = {line->keys->region.x + line->keys->region.w / 2,
                            travel.y + travel.h * (float)position + size};
            drawing_text(drawing, &PLAIN_POSE, (DrawText){at, .style.size = size, .color = ink},
                         label);
        }
    }
}

static void draw_notes(Drawing *drawing, void *object, const Destination *destination) {
    const Notes *notes = object;
    const SkinState *state = drawing->state;
    if (!destination_holds(drawing, destination))
        return;
    for (int i = 0; i < state->bar_line_count; i++) {
        for (int side = 0; side < notes->side_count && state->bar_lines[i] <= 1; side++)
            image_part_draw(drawing, &notes->bar_lines[side], 0,
                            line_rise(notes, state->bar_lines[i]));
        sandbox_check(drawing->lua);
    }
    draw_marks(drawing, notes, false);
    draw_marks(drawing, notes, true);
    float offset[OFFSET_FIELD_COUNT];
    destination_offset(drawing, destination, offset);
    for (int i = 0; i < notes->lane_count; i++)
        draw_lane(drawing, notes, &notes->lanes[i], offset);
    drawing->blend = DRAW_BLEND_ALPHA;
}

const ObjectKind NOTES_KIND = {"note",          .is_single = true,  .has_parts = true,
                               .scene = "play", .read = read_notes, .draw = draw_notes};

// ---- The judgement and the combo ----

// After the six grades comes a PGREAT on a full gauge.
enum { GRADES_WITH_COMBO = 3, FULL_GAUGE_PGREAT = 6, JUDGEMENT_LOOKS = 7, MOST_REGIONS = 3 };

typedef struct {
    ImagePart *words;
    struct {
        Number number;
        Destination destination;
    } combos[JUDGEMENT_LOOKS];
    bool shifts; // the word makes room for the digits
    RegionValues latest;
    const SkinValue *gauge;
} Judgement;

static void *read_judgement(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    int region = field_int(lua, definition, "index", 0);
    if (region < 0 || region >= MOST_REGIONS)
        return NULL;
    Judgement *judgement = READER_NEW(reader, Judgement, 1);
    judgement->words = image_parts_read(reader, definition, "images", JUDGEMENT_LOOKS, NULL);
    judgement->shifts = field_bool(lua, definition, "shift", false);
    judgement->latest = properties_region(reader->properties, region);
    judgement->gauge = number_named(reader, "gauge");
    reader->lanes.regions = MAX(reader->lanes.regions, region + 1);
    for (FieldList list = field_list(lua, definition, "numbers"); field_list_next(&list);) {
        int value =
            list.index < JUDGEMENT_LOOKS ? reader_find_by(reader, "value", list.item, "id") : 0;
        if (!value || !number_read_part(reader, value, &judgement->combos[list.index].number))
            continue;
        Number *number = &judgement->combos[list.index].number;
        Destination *destination = &judgement->combos[list.index].destination;
        destination_read(reader, list.item, destination);
        number->alignment = NUMBER_CENTRE;
        destination->is_relative = true;
        for (Keyframe *key = destination->keys; key < destination->keys + destination->key_count;
             key++)
            key->region.x -= truncf(key->region.w * (float)number->places / 2);
    }
    return judgement;
}

static void draw_judgement(Drawing *drawing, void *object, const Destination *destination) {
    const Judgement *judgement = object;
    if (!judgement->latest.timer->on || !destination_holds(drawing, destination))
        return;
    int grade = (int)CLAMP(judgement->latest.grade->number, 0, FULL_GAUGE_PGREAT - 1);
    bool is_full = grade == 0 && judgement->gauge->number >= 100;
    const ImagePart *word = &judgement->words[FULL_GAUGE_PGREAT];
    word = is_full && word->cells.source ? word : &judgement->words[grade];
    int look = is_full && judgement->combos[FULL_GAUGE_PGREAT].destination.key_count > 0
                   ? FULL_GAUGE_PGREAT
                   : grade;
    Pose pose, combo;
    if (!destination_pose(drawing, &word->destination, &pose))
        return;
    if (grade < GRADES_WITH_COMBO &&
        destination_pose(drawing, &judgement->combos[look].destination, &combo)) {
        combo.region.x += pose.region.x;
        combo.region.y += pose.region.y;
        float width = number_draw(drawing, &judgement->combos[look].number, &combo,
                                  (int)judgement->latest.combo->number);
        pose.region.x -= judgement->shifts ? width / 2 : 0;
    }
    drawing_picture(drawing, &pose, cells_now(drawing, &word->cells), pose.region);
}

const ObjectKind JUDGEMENT_KIND = {"judge", .has_parts = true, .scene = "play",
                                   .read = read_judgement, .draw = draw_judgement};

// ---- The gauge ----

typedef enum { CELL_LIT, CELL_UNLIT, CELL_TIP } GaugeCell;
enum { FLICKER_RANDOM, FLICKER_DOWN, FLICKER_UP, FLICKER_FADE };
enum { ALL_NODES = 36, MOST_GAUGE_PARTS = 1000 };

typedef struct {
    Cells nodes[ALL_NODES];
    int node_count;
    int parts, flicker, range, cycle_ms;
    int fill_from_ms, fill_until_ms; // in a result
    const SkinValue *value, *border, *type;
} Gauge;

static void *read_gauge(SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    Gauge *gauge = READER_NEW(reader, Gauge, 1);
    for (FieldList list = field_list(lua, definition, "nodes"); field_list_next(&list);) {
        if (list.index < ALL_NODES)
            gauge->nodes[gauge->node_count++] = cells_of_image(reader, list.item);
    }
    int parts = field_int(lua, definition, "parts", 50),
        range = field_int(lua, definition, "range", 3);
    gauge->parts = CLAMP(parts, 1, MOST_GAUGE_PARTS);
    gauge->range = CLAMP(range, 0, MOST_GAUGE_PARTS);
    gauge->flicker = field_int(lua, definition, "type", FLICKER_RANDOM);
    gauge->cycle_ms = MAX(field_int(lua, definition, "cycle", 33), 1);
    if (!reader->scene->has_lanes) {
        gauge->fill_from_ms = field_int(lua, definition, "starttime", 0);
        gauge->fill_until_ms = field_int(lua, definition, "endtime", 500);
    }
    gauge->value = number_named(reader, "gauge");
    gauge->border = number_named(reader, "gauge_border");
    gauge->type = number_named(reader, "gauge_type");
    return gauge;
}

// A skin with fewer than all the nodes shares them out.
static PicturePart gauge_node(const Gauge *gauge, GaugeCell cell, bool is_below_border) {
    enum { NORMAL = 2, HARD = 3, FIRST_COURSE = 6, LAST_COURSE = 8 };
    int type = (int)CLAMP(gauge->type->number, 0, LAST_COURSE);
    type = type >= FIRST_COURSE ? type - FIRST_COURSE + HARD : type;
    int is_other = type != NORMAL && type != HARD, pair = cell == CELL_UNLIT;
    if (gauge->node_count == 12 && cell == CELL_TIP)
        pair = 4 + is_other;
    else if (gauge->node_count == 8 || gauge->node_count == 12)
        pair += 2 * is_other;
    else if (gauge->node_count != 4)
        pair = 3 * type + (int)cell;
    return cells_get(&gauge->nodes[2 * pair + is_below_border], 0);
}

// How many cells behind the tip are dark.
static int gauge_darkness(const Gauge *gauge, int64_t now_ms) {
    int64_t turn = MAX(now_ms, 0) / gauge->cycle_ms;
    int counts = gauge->range + 1;
    if (gauge->flicker == FLICKER_RANDOM)
        return (int)(rng_mix(0, (uint64_t)turn) % (uint64_t)counts);
    return gauge->flicker == FLICKER_UP ? (int)(turn % counts)
                                        : gauge->range - (int)(turn % counts);
}

static void draw_gauge(Drawing *drawing, void *object, const Destination *destination) {
    const Gauge *gauge = object;
    Pose pose;
    if (!destination_pose(drawing, destination, &pose))
        return;
    pose.angle = 0;
    pose.stretch = STRETCH_FILL;
    pose.smooth = false;
    double value = CLAMP(gauge->value->number, 0, 100);
    if (drawing->now_ms < gauge->fill_until_ms)
        value = fmin(value, fmax(100.0 * (double)(drawing->now_ms - gauge->fill_from_ms) /
                                     ((double)gauge->fill_until_ms - gauge->fill_from_ms),
                                 0));
    int tip = value > 0 ? MAX((int)(value * gauge->parts / 100), 1) : 0;
    bool fades = gauge->flicker == FLICKER_FADE;
    int lit = fades ? tip : tip - gauge_darkness(gauge, drawing->now_ms) - 1;
    Region box = {pose.region.x, pose.region.y, pose.region.w / (float)gauge->parts, pose.region.h};
    for (int part = 1; part <= gauge->parts; part++) {
        bool is_below = 100.0 * part / gauge->parts < gauge->border->number;
        GaugeCell cell = part == tip && !fades ? CELL_TIP : part <= lit ? CELL_LIT : CELL_UNLIT;
        box.x = pose.region.x + box.w * (float)(part - 1);
        drawing_picture(drawing, &pose, gauge_node(gauge, cell, is_below), box);
        if (part == tip && fades) {
            Pose faded = pose;
            double phase = (double)(MAX(drawing->now_ms, 0) % gauge->cycle_ms) / gauge->cycle_ms;
            faded.color.a = (uint8_t)(pose.color.a * (1 - fabs(2 * phase - 1)));
            drawing_picture(drawing, &faded, gauge_node(gauge, CELL_TIP, is_below), box);
        }
    }
}

const ObjectKind GAUGE_KIND = {"gauge", .is_single = true, .read = read_gauge, .draw = draw_gauge};
