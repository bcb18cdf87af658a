// The files that the game keeps for itself in its data, cache and configuration folders.
#pragma once

#include <stdbool.h>

// Whether writing to `path` would touch one of them, or take a name that the game needs: through
// any link either way, and whether or not it exists yet. Installed songs, skins and stages, and
// screenshots, are the player's.
bool own_data_includes(const char *path);
