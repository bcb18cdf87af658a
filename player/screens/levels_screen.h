// The levels screen: lamps, BP and score rate of each level over time.
#pragma once

#include "app/screen.h"

// The screen pops itself when the player leaves.
Screen *levels_screen_new(App *app);
