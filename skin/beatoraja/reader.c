#include "skin/beatoraja/reader.h"

#include "skin/beatoraja/json.h"

#include <string.h>

Place reader_place(const SkinReader *reader, int table) {
    Place place = json_skin_place(reader->lua, table);
    return place.file ? place : (Place){.file = reader->path};
}

// Pushes the skin's definitions of one kind, by id.
static void push_index(const SkinReader *reader, const char *kind) {
    lua_State *lua = reader->lua;
    if (luaL_getsubtable(lua, reader->cache, kind))
        return;
    int index = lua_gettop(lua);
    for (FieldList list = field_list(lua, reader->skin, kind); field_list_next(&list);) {
        field_push(lua, list.item, "id");
        if (!lua_tostring(lua, -1))
            continue;
        lua_pushvalue(lua, -1);
        lua_rawget(lua, index);
        // Sources alone go by the last of an id.
        if (lua_isnil(lua, -1) || g_str_equal(kind, "source")) {
            lua_copy(lua, list.item, -1);
            lua_rawset(lua, index);
        }
    }
}

int reader_find(const SkinReader *reader, const char *kind, int id) {
    lua_State *lua = reader->lua;
    id = lua_absindex(lua, id);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_index(reader, kind);
    lua_pushvalue(lua, id);
    lua_tostring(lua, -1); // ids are compared as text
    lua_rawget(lua, -2);
    lua_remove(lua, -2);
    if (lua_istable(lua, -1))
        return lua_gettop(lua);
    lua_pop(lua, 1);
    return 0;
}

int reader_find_by(const SkinReader *reader, const char *kind, int table, const char *field) {
    field_push(reader->lua, table, field);
    int found = reader_find(reader, kind, -1);
    lua_remove(reader->lua, found ? -2 : -1);
    return found ? found - 1 : 0;
}

// Replaces the text on top of the stack with its function, or with nil after a warning.
static void compile_text(const SkinReader *reader, Place place, IdKind kind, bool is_action) {
    lua_State *lua = reader->lua;
    int text = lua_gettop(lua);
    lua_pushstring(lua, is_action ? "" : "return ");
    lua_pushvalue(lua, text);
    lua_concat(lua, 2);
    if (!sandbox_compile(lua, lua_tostring(lua, -1), lua_rawlen(lua, -1), place)) {
        const char *cause = strstr(lua_tostring(lua, -1), ": ");
        sandbox_warn(lua, place, "%s", cause ? cause + 2 : lua_tostring(lua, -1));
        lua_pushnil(lua);
    } else if (kind == IDS_TIMER) { // it may make the function, rather than be it
        lua_pushvalue(lua, -1);
        if (sandbox_call(lua, 0, 1) && !lua_isfunction(lua, -1))
            lua_pop(lua, 1);
    }
    lua_replace(lua, text);
    lua_settop(lua, text);
}

static Live read_live(const SkinReader *reader, int table, const char *field, IdKind kind,
                      bool is_action) {
    lua_State *lua = reader->lua;
    table = lua_absindex(lua, table);
    Live live = {0};
    int type = field_push(lua, table, field);
    if (lua_isnumber(lua, -1)) {
        live = live_of_id(lua, reader->properties, kind, value_to_int(lua, -1),
                          reader_place(reader, table));
    } else if (type == LUA_TSTRING) {
        Place place = json_skin_field_place(lua, table, field);
        compile_text(reader, place.file ? place : (Place){.file = reader->path}, kind, is_action);
    }
    if (!lua_isfunction(lua, -1)) {
        lua_pop(lua, 1);
        return live;
    }
    live.function = luaL_ref(lua, LUA_REGISTRYINDEX);
    if (!is_action)
        g_array_append_val(reader->polled, live.function);
    return live;
}

Live reader_live(const SkinReader *reader, int table, const char *field, IdKind kind) {
    return read_live(reader, table, field, kind, false);
}

Live reader_action(const SkinReader *reader, int table, const char *field, IdKind kind) {
    return read_live(reader, table, field, kind, true);
}

Live reader_value(const SkinReader *reader, int table, IdKind value_kind, const char *field,
                  IdKind kind) {
    Live value = reader_live(reader, table, "value", value_kind);
    if (live_is_given(value))
        return value;
    return live_of_id(reader->lua, reader->properties, kind,
                      field_int(reader->lua, table, field, 0), reader_place(reader, table));
}

DrawColor reader_color_at(const SkinReader *reader, int index, uint32_t absent) {
    enum { RGB_DIGITS = 6, RGBA_DIGITS = 8 };
    const char *text = lua_tostring(reader->lua, index);
    text = text ? text + (*text == '#') : "";
    uint32_t rgba = 0;
    int digits = 0;
    for (; digits < RGBA_DIGITS && g_ascii_isxdigit(text[digits]); digits++)
        rgba = rgba << 4 | (uint32_t)g_ascii_xdigit_value(text[digits]);
    if (digits < RGB_DIGITS)
        return draw_color(absent);
    return draw_color(digits == RGBA_DIGITS ? rgba : rgba >> 4 * (digits - RGB_DIGITS) << 8 | 0xFF);
}

DrawColor reader_color(const SkinReader *reader, int table, const char *field, uint32_t absent) {
    field_push(reader->lua, table, field);
    DrawColor color = reader_color_at(reader, -1, absent);
    lua_pop(reader->lua, 1);
    return color;
}
