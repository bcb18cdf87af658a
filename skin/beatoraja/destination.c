#include "skin/beatoraja/destination.h"

#include <math.h>
#include <string.h>

enum { EASING_IN = 1, EASING_OUT = 2, EASING_STEP = 3, NO_LOOP = -1 };

// ---- Reading ----

static float coordinate(lua_State *lua, int table, const char *name, float before) {
    bool is_given = field_push(lua, table, name) != LUA_TNIL;
    float value = is_given ? (float)value_to_int(lua, -1) : before;
    lua_pop(lua, 1);
    return value;
}

static Region read_region(lua_State *lua, int table, const char *const names[4], Region before) {
    return (Region){
        coordinate(lua, table, names[0], before.x), coordinate(lua, table, names[1], before.y),
        coordinate(lua, table, names[2], before.w), coordinate(lua, table, names[3], before.h)};
}

static const char *const PLACE_FIELDS[] = {"x", "y", "w", "h"};

static uint8_t channel(lua_State *lua, int table, const char *name, uint8_t before) {
    int value = field_int(lua, table, name, before);
    return (uint8_t)CLAMP(value, 0, 255);
}

// What a key leaves out is as in the one before.
static Keyframe read_key(lua_State *lua, int table, Keyframe key) {
    static const char *const CLIP_FIELDS[] = {"clip_x", "clip_y", "clip_w", "clip_h"};
    key.time_ms = field_int(lua, table, "time", key.time_ms);
    key.region = read_region(lua, table, PLACE_FIELDS, key.region);
    key.color =
        (DrawColor){channel(lua, table, "r", key.color.r), channel(lua, table, "g", key.color.g),
                    channel(lua, table, "b", key.color.b), channel(lua, table, "a", key.color.a)};
    key.angle = field_int(lua, table, "angle", key.angle);
    key.clip = read_region(lua, table, CLIP_FIELDS, key.clip);
    key.has_clip = !isnan(key.clip.x + key.clip.y + key.clip.w + key.clip.h);
    return key;
}

static void read_keys(const SkinReader *reader, int table, Destination *destination) {
    lua_State *lua = reader->lua;
    FieldList list = field_list(lua, table, "dst");
    Keyframe *keys = destination->keys = READER_NEW(reader, Keyframe, list.count);
    Keyframe key = {.color = DRAW_WHITE, .clip = {NAN, NAN, NAN, NAN}};
    while (field_list_next(&list)) {
        key = read_key(lua, list.item, key);
        if (destination->easing == 0)
            destination->easing = field_int(lua, list.item, "acc", 0);
        int place = destination->key_count++;
        destination->color_varies |=
            place > 0 && memcmp(&key.color, &keys->color, sizeof key.color) != 0;
        for (; place > 0 && keys[place - 1].time_ms > key.time_ms; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static bool has_id(const int *ids, int count, int id) {
    for (int i = 0; i < count; i++) {
        if (ids[i] == id)
            return true;
    }
    return false;
}

static bool read_conditions(const SkinReader *reader, int table, Destination *destination) {
    lua_State *lua = reader->lua;
    const OwnOptions *own = &reader->options;
    destination->draw = reader_live(reader, table, "draw", IDS_OPTION);
    if (live_is_given(destination->draw))
        return true;
    bool can_show = true;
    FieldList list = field_list(lua, table, "op");
    destination->conditions = READER_NEW(reader, Live, list.count);
    while (field_list_next(&list)) {
        int signed_id = MAX(value_to_int(lua, list.item), -G_MAXINT), id = ABS(signed_id);
        if (id == 0)
            continue;
        if (has_id(own->all, own->count, id) &&
            !properties_know(reader->properties, IDS_OPTION, id)) {
            can_show &= has_id(own->chosen, own->chosen_count, id) == (signed_id > 0);
            continue;
        }
        Live live =
            live_of_id(lua, reader->properties, IDS_OPTION, signed_id, reader_place(reader, table));
        can_show &= live_is_given(live);
        if (live_is_given(live))
            destination->conditions[destination->condition_count++] = live;
    }
    return can_show;
}

void destination_add_offset(Destination *destination, int id) {
    if (id > 0 && id < OFFSET_COUNT && destination->offset_count < MOST_OFFSETS &&
        !memchr(destination->offsets, id, (size_t)destination->offset_count))
        destination->offsets[destination->offset_count++] = (uint8_t)id;
}

static void read_manner(const SkinReader *reader, int table, Destination *destination) {
    static const DrawBlend BLENDS[] = {[2] = DRAW_BLEND_ADD,
                                       [3] = DRAW_BLEND_ADD,
                                       [4] = DRAW_BLEND_MULTIPLY,
                                       [9] = DRAW_BLEND_NEGATIVE};
    enum { MIDDLE = 5, LAST_CENTER = 9, PER_ROW = 3 }; // as on a number pad
    lua_State *lua = reader->lua;
    int blend = field_int(lua, table, "blend", 0), center = field_int(lua, table, "center", 0);
    center = center >= 1 && center <= LAST_CENTER ? center : MIDDLE;
    int column = (center - 1) % PER_ROW, row = (center - 1) / PER_ROW;
    destination->pivot = (DrawPoint){(float)column / 2, (float)row / 2};
    destination->blend = BLENDS[blend >= 0 && blend < (int)G_N_ELEMENTS(BLENDS) ? blend : 0];
    destination->smooth = field_int(lua, table, "filter", 0) != 0;
    int stretch = field_int(lua, table, "stretch", -1);
    destination->stretch = stretch >= 0 && stretch < STRETCH_COUNT ? stretch : -1;
}

bool destination_read(const SkinReader *reader, int table, Destination *destination) {
    lua_State *lua = reader->lua;
    *destination = (Destination){.loop_ms = field_int(lua, table, "loop", 0)};
    read_keys(reader, table, destination);
    read_manner(reader, table, destination);
    destination_add_offset(destination, field_int(lua, table, "offset", 0));
    for (FieldList list = field_list(lua, table, "offsets"); field_list_next(&list);)
        destination_add_offset(destination, value_to_int(lua, list.item));
    if (destination->key_count == 0) // the rest belongs to the keys
        return true;
    destination->timer = reader_live(reader, table, "timer", IDS_TIMER);
    if (field_object(lua, table, "mouseRect")) {
        Region *region = READER_NEW(reader, Region, 1);
        *region = read_region(lua, lua_gettop(lua), PLACE_FIELDS, (Region){0});
        destination->mouse_region = region;
        lua_pop(lua, 1);
    }
    return read_conditions(reader, table, destination);
}

// ---- Each frame ----

static bool conditions_hold(Drawing *drawing, const Destination *destination) {
    if (live_is_given(destination->draw))
        return live_truth(drawing->lua, drawing->properties, destination->draw);
    for (int i = 0; i < destination->condition_count; i++) {
        if (!live_truth(drawing->lua, drawing->properties, destination->conditions[i]))
            return false;
    }
    return true;
}

static bool is_running(Drawing *drawing, const Destination *destination, int64_t *time_ms) {
    *time_ms = drawing->now_ms;
    return conditions_hold(drawing, destination) &&
           (!live_is_given(destination->timer) ||
            live_elapsed_ms(drawing->lua, drawing->properties, destination->timer, time_ms));
}

bool destination_holds(Drawing *drawing, const Destination *destination) {
    int64_t time_ms = 0;
    return is_running(drawing, destination, &time_ms);
}

// Without a `loop` the keys repeat from 0.
static int64_t looped(const Destination *destination, int64_t time_ms) {
    int64_t end = destination->keys[destination->key_count - 1].time_ms,
            loop = destination->loop_ms;
    if (loop == NO_LOOP)
        return time_ms > end ? -1 : time_ms;
    if (end <= 0 || time_ms <= loop)
        return time_ms;
    return end == loop ? loop : loop + (time_ms - loop) % (end - loop);
}

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

static Region region_between(Region from, Region to, float share) {
    return (Region){between(from.x, to.x, share), between(from.y, to.y, share),
                    between(from.w, to.w, share), between(from.h, to.h, share)};
}

static uint8_t channel_between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)(between(from, to, share) + 0.5F);
}

// Says whether the time lies strictly between two keys.
static bool interpolate(const Destination *destination, int64_t time_ms, Pose *pose) {
    const Keyframe *from = destination->keys + destination->key_count - 1;
    if (time_ms > from->time_ms) // as with a `loop` past the last key
        from = destination->keys;
    else
        while (from->time_ms > time_ms)
            from--;
    pose->region = from->region;
    pose->color = from->color;
    pose->angle = (float)from->angle;
    pose->has_clip = from->has_clip;
    pose->clip = from->clip;
    if (time_ms == from->time_ms || time_ms > destination->keys[destination->key_count - 1].time_ms)
        return false;
    const Keyframe *to = from + 1;
    float share = (float)(time_ms - from->time_ms) / (float)((int64_t)to->time_ms - from->time_ms);
    share = destination->easing == EASING_IN     ? share * share
            : destination->easing == EASING_OUT  ? 1 - (1 - share) * (1 - share)
            : destination->easing == EASING_STEP ? 0
                                                 : share;
    pose->region = region_between(from->region, to->region, share);
    pose->color = (DrawColor){channel_between(from->color.r, to->color.r, share),
                              channel_between(from->color.g, to->color.g, share),
                              channel_between(from->color.b, to->color.b, share),
                              channel_between(from->color.a, to->color.a, share)};
    pose->angle = truncf(between((float)from->angle, (float)to->angle, share));
    if (from->has_clip && to->has_clip)
        pose->clip = region_between(from->clip, to->clip, share);
    return true;
}

void destination_offset(const Drawing *drawing, const Destination *destination,
                        float sum[OFFSET_FIELD_COUNT]) {
    memset(sum, 0, OFFSET_FIELD_COUNT * sizeof *sum);
    for (int i = 0; i < destination->offset_count; i++) {
        const float *offset = properties_offset(drawing->properties, destination->offsets[i]);
        for (int field = 0; field < OFFSET_FIELD_COUNT; field++)
            sum[field] += offset[field];
    }
}

static void move_region(Region *region, const float *offset, bool is_relative) {
    region->x += is_relative ? 0 : offset[OFFSET_X] - offset[OFFSET_W] / 2;
    region->y += is_relative ? 0 : offset[OFFSET_Y] - offset[OFFSET_H] / 2;
    region->w += offset[OFFSET_W];
    region->h += offset[OFFSET_H];
}

static void apply_offsets(const Drawing *drawing, const Destination *destination, bool is_fading,
                          Pose *pose) {
    float offset[OFFSET_FIELD_COUNT];
    destination_offset(drawing, destination, offset);
    move_region(&pose->region, offset, destination->is_relative);
    move_region(&pose->clip, offset, destination->is_relative);
    pose->angle = truncf(pose->angle + offset[OFFSET_R]);
    if (!is_fading)
        pose->color.a = (uint8_t)CLAMP(pose->color.a + offset[OFFSET_A], 0, 255);
}

bool destination_pose(Drawing *drawing, const Destination *destination, Pose *pose) {
    int64_t time_ms = 0;
    if (destination->key_count == 0 || !is_running(drawing, destination, &time_ms))
        return false;
    time_ms = looped(destination, time_ms);
    if (time_ms < destination->keys->time_ms)
        return false;
    bool is_between = interpolate(destination, time_ms, pose);
    if (destination->offset_count > 0)
        apply_offsets(drawing, destination, is_between && destination->color_varies, pose);
    pose->has_clip = pose->has_clip && pose->clip.w > 0 && pose->clip.h > 0;
    pose->pivot = destination->pivot;
    pose->blend = destination->blend;
    pose->stretch = (Stretch)MAX(destination->stretch, 0);
    pose->smooth = destination->smooth;
    if (destination->mouse_region) {
        DrawPoint pointer = drawing_unmap(drawing, drawing->state->pointer);
        pointer = (DrawPoint){pointer.x - pose->region.x, pointer.y - pose->region.y};
        if (!drawing->state->has_pointer || !region_contains(*destination->mouse_region, pointer))
            return false;
    }
    drawing->was_posed = true;
    drawing->pose = *pose;
    return true;
}
