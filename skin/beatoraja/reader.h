// What every kind of object needs to read its definition from a skin's tables.
// All that is read lies in the sandbox's memory.
#pragma once

#include "skin/beatoraja/fields.h"
#include "skin/beatoraja/header.h"
#include "skin/beatoraja/sources.h"

typedef struct {
    lua_State *lua;
    int skin;  // its table, on the stack
    int cache; // a table beside it
    const char *path;
    const SkinScene *scene;
    OwnOptions options;
    SkinPack *pack;
    Properties *properties;
    Sources *sources;
    LaneSetup lanes; // as far as it has been read
    GArray *polled;  // int: each function that a frame may call for a value
} SkinReader;

#define READER_NEW(reader, Type, count) \
    ((Type *)sandbox_keep((reader)->lua, (size_t)(count) * sizeof(Type)))

// The line of a table from JSON, or else the skin's file.
Place reader_place(const SkinReader *reader, int table);

// Pushes the first definition in the skin's list `kind` whose id is the value at `id`, and gives
// its index; or pushes nothing and gives 0.
int reader_find(const SkinReader *reader, const char *kind, int id);
// The same for the id in a field of `table`.
int reader_find_by(const SkinReader *reader, const char *kind, int table, const char *field);

// A field that holds an id of this kind, a function, or Lua as text.
Live reader_live(const SkinReader *reader, int table, const char *field, IdKind kind);
// The same for a function that is told something: an event, or a slider's.
Live reader_action(const SkinReader *reader, int table, const char *field, IdKind kind);
// The function in the field `value` or, without one, the id in `field`.
Live reader_value(const SkinReader *reader, int table, IdKind value_kind, const char *field,
                  IdKind kind);

// RRGGBB or RRGGBBAA, or else `absent`, which is 0xRRGGBBAA.
DrawColor reader_color(const SkinReader *reader, int table, const char *field, uint32_t absent);
DrawColor reader_color_at(const SkinReader *reader, int index, uint32_t absent);
