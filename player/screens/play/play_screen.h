// The play screen: loads a chart and plays it, over and over in practice. docs/playing.md has its
// keys.
#pragma once

#include "screens/song/song_screen.h"

// A SongScreen. Takes over what `request` owns, and pops itself when the player leaves.
Screen *play_screen_new(App *app, SessionRequest *request);
