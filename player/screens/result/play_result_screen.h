// The result of a play, from which the player may retry, or practise where it was lost.
#pragma once

#include "screens/song/song_screen.h"

// To be pushed on `song`, which is a play screen.
Screen *play_result_screen_new(SongScreen *song);
