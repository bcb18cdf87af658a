// SDL's joysticks. Each takes the lowest free pad number as it is plugged in, so one that is
// pulled out mid-song and put back is the same pad again.
#pragma once

#include "input/devices/change.h"
#include "input/turntable.h"

#include <SDL.h>

typedef struct Pads Pads;

// Starts SDL's joysticks; those already plugged in arrive as events too.
Pads *pads_new(ChangeSink sink);
void pads_free(Pads *pads);

void pads_set_turntables(Pads *pads, TurntableSetup setup);

// Each returns the pad's number, or 0 if there is none or no room.
int pads_plug(Pads *pads, int device_index);
int pads_unplug(Pads *pads, SDL_JoystickID id);

// Takes any event, and reports those of buttons, hats and axes.
void pads_handle(Pads *pads, const SDL_Event *event, int64_t system_us);

// Between these, moves are timed by whichever thread calls SDL_JoystickUpdate(), and reported by
// pads_pass_time(). pads_handle() then ignores them, so that none comes twice. No other thread may
// be updating during either call.
void pads_start_watching(Pads *pads);
void pads_stop_watching(Pads *pads);

bool pads_are_plugged_in(const Pads *pads);

void pads_pass_time(Pads *pads, int64_t now_us);

// NULL if nothing is plugged in there.
const char *pads_name(const Pads *pads, int pad);
