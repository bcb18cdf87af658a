// Frames that are saved as pictures: those that --shot asks for, and the player's screenshots.
#pragma once

#include "app/app.h"

typedef struct Shots Shots;

// Borrows `wanted`.
Shots *shots_new(const Shot *wanted, size_t count);
void shots_free(Shots *shots);

bool shots_are_due(const Shots *shots, const Screen *screen);
bool shots_want_result(const Shots *shots);
bool shots_are_waiting(const Shots *shots);

// The song time until the next shot; 0 if none is coming on this screen.
int64_t shots_song_us_to_next(const Shots *shots, const Screen *screen);

// Saves the frame so far for each shot that is due.
void shots_take(Shots *shots, const Screen *screen, Video *video);

// Warns of shots whose time never came. Returns false if one could not be saved.
bool shots_finish(Shots *shots);

// Saves the frame so far in the data folder, in the background. A later shots_update() says where,
// or else shots_free(), which waits for it.
void shots_take_screenshot(Shots *shots, App *app);
void shots_update(Shots *shots);
