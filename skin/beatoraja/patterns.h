// string.find, match, gmatch and gsub, as Lua's manual defines them. Lua's own can backtrack for
// years without an instruction passing; these keep an eye on the sandbox's clock.
#pragma once

#include <lauxlib.h>

extern const luaL_Reg PATTERN_FUNCTIONS[];
