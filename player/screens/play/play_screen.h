// The play screen: loads a chart, plays it, and then shows its result over itself, from which the
// player may retry or practise without anything being loaded again. docs/playing.md has its keys.
#pragma once

#include "app/screen.h"
#include "session/request.h"
#include "skin/scene.h"

// Takes over what `request` owns. The screen pops itself when the player leaves.
Screen *play_screen_new(App *app, SessionRequest *request);

// For a play screen that is not on the stack yet: goes on loading, sets the values of song_names.h
// in `values`, and returns the share that is loaded.
double play_screen_preload(Screen *screen, SkinValue *values);
