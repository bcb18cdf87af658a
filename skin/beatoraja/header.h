// A skin's header: what it is for, its times, and what the player may choose.
#pragma once

#include "skin/beatoraja/pack.h"
#include "skin/beatoraja/properties.h"

// The label that leaves a choice to chance.
#define RANDOM_LABEL "Random"

// The options that the skin itself numbers, with the player's choices made. All of it is in the
// sandbox's memory.
typedef struct {
    int *all, *chosen;
    int count, chosen_count;
} OwnOptions;

// Sets what a skin says of itself, but for its choices. Raises an error if it is no skin, or is for
// none of the setup's scenes.
void header_read(lua_State *lua, int skin, const SkinSetup *setup, Place place, SkinInfo *info);

// Its canvas and its times alone, for which beatoraja goes by the second pass.
void header_read_measures(lua_State *lua, int skin, SkinInfo *info);

// The mode that a play skin is for.
Mode header_mode(const SkinInfo *info);

// Lists the choices in `info`, and makes them: in the pack, in the offsets and in `skin_config`.
OwnOptions header_choose(lua_State *lua, int skin, const SkinSetup *setup, SkinPack *pack,
                         Properties *properties, SkinInfo *info);
