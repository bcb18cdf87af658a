// Binds the keys of one layout, and lights each one that is pressed.
#pragma once

#include "app/screen.h"

// It pops itself when the player is done.
Screen *keyconfig_screen_new(App *app, Layout layout);
