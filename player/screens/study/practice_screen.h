// The screen on which practice is set up, in either game. It stands on the song's screen, as a
// result does, so starting loads nothing again; going back takes that screen along.
#pragma once

#include "screens/song/song_screen.h"

// It opens on `range`, and with the rest of the session's options.
Screen *practice_screen_new(SongScreen *song, PracticeRange range);
