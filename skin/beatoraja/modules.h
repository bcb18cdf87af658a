// The Lua modules that beatoraja gives to skins: `main_state`, `timer_util`, `event_util`, and a
// `luajava` that has no Java behind it.
#pragma once

#include "skin/beatoraja/properties.h"
#include "skin/beatoraja/sources.h"

typedef struct {
    Properties *properties;
    Sources *sources;
    const SkinHost *host;
    bool is_in_play;
    bool are_global; // as the Lua in a JSON skin has their functions
} ModuleSetup;

// Takes the function that script_files_install() pushed.
void modules_install(lua_State *lua, const ModuleSetup *setup);
