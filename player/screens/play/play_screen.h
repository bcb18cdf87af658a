// The play screen: loads a chart, plays it, and then shows its result over itself, from which the
// player may retry or practise without anything being loaded again. docs/playing.md has its keys.
#pragma once

#include "play/play_request.h"
#include "screens/app/app.h"

// Takes over what `request` owns. The screen pops itself when the player leaves.
Screen *play_screen_new(App *app, PlayRequest *request);
