// The result of a shmup run.
#pragma once

#include "screens/shmup/run_view.h"
#include "screens/song/song_screen.h"

// To be pushed on `song`, which is the shmup screen that has `view`.
Screen *shmup_result_screen_new(SongScreen *song, const RunView *view);
