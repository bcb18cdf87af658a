// Reads the fields of a skin's tables as beatoraja does: any value serves as any type, fractions
// are cut off, and no metamethod is asked. `table` is an index into the stack.
#pragma once

#include "skin/beatoraja/sandbox.h"

// Pushes the field, which may be nil, and gives its type.
int field_push(lua_State *lua, int table, const char *name);

// Of the value at `index`.
int value_to_int(lua_State *lua, int index);

int field_int(lua_State *lua, int table, const char *name, int absent);
float field_float(lua_State *lua, int table, const char *name, float absent);
bool field_bool(lua_State *lua, int table, const char *name, bool absent);
// A copy in the sandbox's memory, or NULL.
const char *field_text(lua_State *lua, int table, const char *name);

// Pushes the one object in a field and gives its index or, pushing nothing, 0.
int field_object(lua_State *lua, int table, const char *name);

// Walks the values in a field, with any holes left out:
//     for (FieldList list = field_list(lua, table, "image"); field_list_next(&list);)
//         read(list.item);
// Each step cuts the stack back, so what a turn pushed is gone by the next.
typedef struct {
    lua_State *lua;
    int count;
    int index; // from 0
    int item;  // on the stack
} FieldList;

FieldList field_list(lua_State *lua, int table, const char *name);
bool field_list_next(FieldList *list);
