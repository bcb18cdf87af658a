// Hands the player's difficulty tables to history/, which knows no library.
#pragma once

#include "history/levels.h"

// The levels of every table that the player has added, not measured yet.
Levels *table_levels_load(void);
