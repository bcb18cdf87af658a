// When a key was really pressed. SDL stamps an event as it is pumped, which after a slow
// frame or a wait for vsync is many milliseconds late; the window system knows better.
#pragma once

#include <SDL.h>
#include <stdbool.h>
#include <stdint.h>

// Asks SDL to pass on the window system's own events.
void key_time_enable(void);

// If `event` is one of those, about a key, gives its system time. SDL's event for the same key
// comes next. False also if the time cannot be on this machine's clock.
bool key_time_read(const SDL_Event *event, int64_t now_us, int64_t *system_us);
