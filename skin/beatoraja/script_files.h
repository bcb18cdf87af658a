// Files as a skin's scripts see them: `io`, `os.remove`, `require`, `dofile` and `loadfile`.
// Reading tries the storage and then the pack. Writing reaches the storage alone.
#pragma once

#include "skin/beatoraja/pack.h"
#include "skin/beatoraja/sandbox.h"
#include "skin/beatoraja/storage.h"

// Adds those globals. Pushes a function that gives the names in a folder as a list, or nil.
void script_files_install(lua_State *lua, SkinPack *pack, SkinStorage *storage);
