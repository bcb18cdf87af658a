#include "skin/beatoraja/layout.h"

#include "base/limits.h"

#include <string.h>

enum { OBJECTS_PER_CHECK = 32 };

// Where two kinds have the same id, the first has it.
static const ObjectKind *const OBJECT_KINDS[] = {
    &IMAGE_KIND,       &IMAGE_SET_KIND,  &NUMBER_KIND,        &FLOAT_KIND,
    &TEXT_KIND,        &SLIDER_KIND,     &BAR_KIND,           &GAUGE_GRAPH_KIND,
    &TEMPO_GRAPH_KIND, &HIT_ERROR_KIND,  &RECENT_TIMING_KIND, &TIMING_HISTOGRAM_KIND,
    &GAUGE_KIND,       &NOTE_GRAPH_KIND, &NOTES_KIND,         &HIDDEN_COVER_KIND,
    &LIFT_COVER_KIND,  &BGA_KIND,        &JUDGEMENT_KIND,     &SONG_LIST_KIND,
    &CHARACTER_KIND,
};

// Pushes the definition that has the id at `id`, and gives its index; or 0.
static int find_definition(const SkinReader *reader, const ObjectKind *kind, int id) {
    lua_State *lua = reader->lua;
    if (!kind->is_single)
        return reader_find(reader, kind->name, id);
    int definition = field_object(lua, reader->skin, kind->name);
    if (definition && field_push(lua, definition, "id") != LUA_TNIL && lua_tostring(lua, -1) &&
        lua_rawequal(lua, -1, id))
        return definition;
    lua_settop(lua, id);
    return 0;
}

// An object is read once, however many destinations draw it.
static void *object_of(SkinReader *reader, const ObjectKind *kind, int definition) {
    lua_State *lua = reader->lua;
    lua_rawgetp(lua, reader->cache, kind);
    if (lua_isnil(lua, -1)) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, reader->cache, kind);
    }
    int objects = lua_gettop(lua);
    lua_pushvalue(lua, definition);
    lua_rawget(lua, objects);
    if (!lua_isnil(lua, -1))
        return lua_touserdata(lua, -1);
    void *object = kind->read(reader, definition);
    lua_pushvalue(lua, definition);
    lua_pushlightuserdata(lua, object);
    lua_rawset(lua, objects);
    return object;
}

static bool read_placement(SkinReader *reader, int table, Placement *placement) {
    lua_State *lua = reader->lua;
    field_push(lua, table, "id");
    int id = lua_gettop(lua), definition = id;
    if (!lua_tostring(lua, id))
        return false;
    const ObjectKind *kind = value_to_int(lua, id) < 0 ? &BUILT_IN_IMAGE_KIND : NULL;
    for (size_t i = 0; !kind && i < G_N_ELEMENTS(OBJECT_KINDS); i++) {
        bool applies =
            !OBJECT_KINDS[i]->scene || g_str_equal(OBJECT_KINDS[i]->scene, reader->scene->name);
        definition = applies ? find_definition(reader, OBJECT_KINDS[i], id) : 0;
        kind = definition ? OBJECT_KINDS[i] : NULL;
    }
    *placement = (Placement){kind, .place = reader_place(reader, table)};
    if (!kind || !destination_read(reader, table, &placement->destination) ||
        (placement->destination.key_count == 0 && !kind->has_parts))
        return false;
    if (kind->adapt)
        kind->adapt(&placement->destination);
    placement->object = object_of(reader, kind, definition);
    return placement->object != NULL;
}

static void read_own_timers_and_events(const SkinReader *reader) {
    lua_State *lua = reader->lua;
    for (FieldList list = field_list(lua, reader->skin, "customTimers"); field_list_next(&list);)
        properties_add_timer(reader->properties, field_int(lua, list.item, "id", 0),
                             reader_live(reader, list.item, "timer", IDS_TIMER));
    for (FieldList list = field_list(lua, reader->skin, "customEvents"); field_list_next(&list);) {
        Live action = reader_action(reader, list.item, "action", IDS_EVENT);
        properties_add_event(reader->properties, field_int(lua, list.item, "id", 0), action,
                             reader_live(reader, list.item, "condition", IDS_OPTION),
                             field_int(lua, list.item, "minInterval", 0));
    }
}

SkinLayout layout_read(SkinReader *reader) {
    lua_State *lua = reader->lua;
    FieldList list = field_list(lua, reader->skin, "destination");
    if (list.count > LIMIT_SKIN_ELEMENTS)
        sandbox_stop(lua, "there are too many destinations (the limit is %d)", LIMIT_SKIN_ELEMENTS);
    if (list.count == 0)
        sandbox_raise(lua, reader_place(reader, reader->skin),
                      "the skin draws nothing: its `destination` is missing or empty");
    SkinLayout layout = {READER_NEW(reader, Placement, list.count), 0};
    while (field_list_next(&list))
        layout.count += read_placement(reader, list.item, &layout.placements[layout.count]);
    read_own_timers_and_events(reader);
    reader->lanes.bomb_grade = field_int(lua, reader->skin, "judgetimer", 1);
    properties_set_lanes(reader->properties, reader->lanes);
    return layout;
}

static DrawRect bounds_of(const DrawList *list, size_t first, DrawRect box) {
    DrawRect bounds = {0};
    for (const DrawItem *item = list->items + first; item < list->items + list->count; item++) {
        DrawRect rect = item->kind == DRAW_PICTURE ? item->picture.to : box;
        if (item == list->items + first)
            bounds = rect;
        float right = MAX(bounds.x + bounds.w, rect.x + rect.w);
        float bottom = MAX(bounds.y + bounds.h, rect.y + rect.h);
        bounds.x = MIN(bounds.x, rect.x);
        bounds.y = MIN(bounds.y, rect.y);
        bounds = (DrawRect){bounds.x, bounds.y, right - bounds.x, bottom - bounds.y};
    }
    return bounds;
}

static SkinElementView view_of(const Placement *placement, const Drawing *drawing, size_t first) {
    const DrawList *list = drawing->list;
    DrawRect box = drawing->was_posed ? drawing_rect(drawing, drawing->pose.region) : (DrawRect){0};
    SkinElementView view = {placement->kind->name,
                            placement->place.file,
                            placement->place.line,
                            box.x,
                            box.y,
                            box.w,
                            box.h,
                            drawing->was_posed ? drawing->pose.color.a : 255,
                            .bounds = bounds_of(list, first, box)};
    const DrawItem *last = list->count > first ? &list->items[list->count - 1] : NULL;
    if (last && last->kind == DRAW_TEXT)
        view.text = draw_list_text(list, &last->text);
    if (last && last->kind == DRAW_PICTURE) {
        DrawRect from = last->picture.from;
        view.has_cell = true;
        memcpy(view.cell, (double[]){from.x, from.y, from.w, from.h}, sizeof view.cell);
    }
    return view;
}

void layout_draw(const SkinLayout *layout, Drawing *drawing,
                 void (*visit)(void *data, const SkinElementView *view), void *data) {
    for (int i = 0; i < layout->count; i++) {
        const Placement *placement = &layout->placements[i];
        size_t first = drawing->list->count;
        if (i % OBJECTS_PER_CHECK == 0)
            sandbox_check(drawing->lua);
        drawing->was_posed = false;
        placement->kind->draw(drawing, placement->object, &placement->destination);
        if (visit && (drawing->was_posed || drawing->list->count > first)) {
            SkinElementView view = view_of(placement, drawing, first);
            visit(data, &view);
        }
    }
}
