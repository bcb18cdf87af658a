// Song select: the screen that the game opens on, and from which every other one is reached.
// docs/song-select.md has its keys.
#pragma once

#include "app/screen.h"

// It starts the library's scan, and shows its first frame without waiting for that.
Screen *select_screen_new(App *app);
