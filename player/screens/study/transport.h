// The controls of a replay that is being watched, in either game: pause, seek, step, speed and
// take over. They stand in for the game's own meanwhile. docs/practice.md lists them.
#pragma once

#include "screens/song/song_screen.h"

// Puts them in place of the commands, the input and the mouse of a song screen's class.
void transport_install(ScreenClass *class);

// How many of the survey's misses the replay has come to.
int transport_misses_reached(const SongScreen *song);
