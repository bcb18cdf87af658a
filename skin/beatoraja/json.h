// A skin in JSON, read into the tables that one in Lua would return. The reader is as lenient as
// beatoraja's: commas may be missing or spare, words need no quotes, and there are comments.
// Branches with "if" are settled, and each "include" is read, on the way.
#pragma once

#include "skin/beatoraja/pack.h"
#include "skin/beatoraja/sandbox.h"

typedef struct {
    SkinPack *pack;
    const int *options; // those that hold
    int option_count;
} JsonSkinSetup;

// Pushes the value of the entry file, or raises an error.
void json_skin_push(lua_State *lua, const char *file, const JsonSkinSetup *setup);

// Where the object at `index` was written. It has no file unless it was read here.
Place json_skin_place(lua_State *lua, int index);
// The same for one of its fields, where that is text.
Place json_skin_field_place(lua_State *lua, int index, const char *field);
