// What the results of a play and of a run share. A result stands on its song's screen, and either
// has that retry or takes it along when it leaves.
#pragma once

#include "screens/song/song_screen.h"

// Each game's result starts with this.
typedef struct {
    Screen screen;
    SongScreen *song; // its session is in PHASE_OVER
    bool is_retrying;
} ResultScreen;

// For the game's ScreenClass. It takes no input at first, as the song's presses may still be
// coming.
#define RESULT_SCREEN_FUNCTIONS \
    .delays_input = true, .result_after_s = 1.5, .faded = result_screen_faded

// screen_init(), with the skin for the song's key mode.
Screen *result_screen_init(ResultScreen *self, const ScreenClass *class, SongScreen *song);
// The class's `update`, or the end of it.
void result_screen_update(Screen *screen);
void result_screen_faded(Screen *screen);

// Whether the player has yet to choose.
bool result_screen_is_open(const Screen *screen, int unused);
// At once, with no fade. `options` are as for session_retry().
void result_screen_retry(Screen *screen, const PlayOptions *options);
// Opens the practice screen on these measures, both included.
void result_screen_practise(Screen *screen, int from_measure, int to_measure);
void result_screen_leave(Screen *screen, int unused);

// A row for the commands of any screen that is worth posting, and the name of its control on the
// device in hand. F12 does the same everywhere.
#define SAVE_PICTURE_COMMAND(button)                                                           \
    {                                                                                          \
        result_screen_save_picture, .on = { ON_LANE_KEY(6), ON_GAMEPAD(Y), ON_BUTTON(button) } \
    }
void result_screen_save_picture(Screen *screen, int unused);
const char *result_screen_picture_key(const Screen *screen);

// How far its numbers have counted up: from 0 to 1, quickly at first.
double result_screen_reveal(double scene_s);
