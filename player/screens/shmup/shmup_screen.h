// The screen on which a shmup stage is flown, with its pause menu. docs/stages.md has its keys.
#pragma once

#include "screens/song/song_screen.h"

// A SongScreen. Takes over what `request` owns, and pops itself when the player leaves.
Screen *shmup_screen_new(App *app, SessionRequest *request);
