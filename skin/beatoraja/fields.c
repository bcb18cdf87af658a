#include "skin/beatoraja/fields.h"

#include "base/limits.h"
#include "base/maths.h"
#include "base/text.h"
#include "skin/beatoraja/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int field_push(lua_State *lua, int table, const char *name) {
    if (!lua_istable(lua, table)) {
        lua_pushnil(lua);
        return LUA_TNIL;
    }
    table = lua_absindex(lua, table);
    lua_pushstring(lua, name);
    lua_rawget(lua, table);
    return lua_type(lua, -1);
}

int value_to_int(lua_State *lua, int index) {
    double number = lua_tonumber(lua, index);
    return isnan(number) ? 0 : (int)CLAMP(number, G_MININT, G_MAXINT);
}

int field_int(lua_State *lua, int table, const char *name, int absent) {
    int value = field_push(lua, table, name) == LUA_TNIL ? absent : value_to_int(lua, -1);
    lua_pop(lua, 1);
    return value;
}

float field_float(lua_State *lua, int table, const char *name, float absent) {
    double value = field_push(lua, table, name) == LUA_TNIL ? absent : lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return isnan(value) ? 0 : (float)CLAMP(value, G_MININT, G_MAXINT);
}

bool field_bool(lua_State *lua, int table, const char *name, bool absent) {
    table = lua_absindex(lua, table);
    int type = field_push(lua, table, name);
    bool value = type == LUA_TNIL ? absent : lua_toboolean(lua, -1);
    if (type == LUA_TNUMBER && json_skin_place(lua, table).file)
        value = lua_tonumber(lua, -1) != 0;
    else if (type == LUA_TSTRING && json_skin_place(lua, table).file)
        value = g_ascii_strcasecmp(lua_tostring(lua, -1), "true") == 0;
    lua_pop(lua, 1);
    return value;
}

const char *field_text(lua_State *lua, int table, const char *name) {
    int type = field_push(lua, table, name);
    const char *text =
        type == LUA_TBOOLEAN ? (lua_toboolean(lua, -1) ? "true" : "false") : lua_tostring(lua, -1);
    char *copy = NULL;
    if (text) {
        size_t length = text_length_within(text, LIMIT_SKIN_TEXT_LENGTH);
        copy = memcpy(sandbox_keep(lua, length + 1), text, length);
    }
    lua_pop(lua, 1);
    return copy;
}

int field_object(lua_State *lua, int table, const char *name) {
    table = lua_absindex(lua, table);
    // In JSON a list of branches may stand there, of which those that hold are left.
    if (field_push(lua, table, name) == LUA_TTABLE && json_skin_place(lua, table).file &&
        !json_skin_place(lua, -1).file) {
        lua_rawgeti(lua, -1, 1);
        lua_remove(lua, -2);
    }
    if (lua_istable(lua, -1))
        return lua_gettop(lua);
    lua_pop(lua, 1);
    return 0;
}

// Pushes a list of the values of the table on top: those of numbers in their order, then the rest.
static int push_values(lua_State *lua) {
    int table = lua_gettop(lua), count = 0, numbered = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1))
        count++;
    lua_createtable(lua, count, 0);
    double *numbers = lua_newuserdata(lua, (size_t)count * sizeof *numbers);
    int last = count;
    for (lua_pushnil(lua); lua_next(lua, table); lua_settop(lua, table + 3)) {
        if (lua_type(lua, -2) == LUA_TNUMBER)
            numbers[numbered++] = lua_tonumber(lua, -2);
        else
            lua_rawseti(lua, table + 1, last--);
    }
    qsort(numbers, (size_t)numbered, sizeof *numbers, double_order);
    for (int i = 0; i < numbered; i++) {
        lua_pushnumber(lua, numbers[i]);
        lua_rawget(lua, table);
        lua_rawseti(lua, table + 1, i + 1);
    }
    lua_pop(lua, 1);
    return count;
}

FieldList field_list(lua_State *lua, int table, const char *name) {
    FieldList list = {lua, .index = -1};
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (field_push(lua, table, name) == LUA_TTABLE) {
        sandbox_check(lua);
        if (json_skin_place(lua, -1).file) { // one object stands for a list of it
            lua_createtable(lua, 1, 0);
            lua_insert(lua, -2);
            lua_rawseti(lua, -2, 1);
        }
        list.count = push_values(lua);
        lua_remove(lua, -2);
    }
    list.item = lua_gettop(lua) + 1;
    return list;
}

bool field_list_next(FieldList *list) {
    bool has_next = ++list->index < list->count;
    lua_settop(list->lua, list->item - (has_next ? 1 : 2));
    if (has_next) {
        sandbox_check(list->lua);
        lua_rawgeti(list->lua, list->item - 1, list->index + 1);
    }
    return has_next;
}
