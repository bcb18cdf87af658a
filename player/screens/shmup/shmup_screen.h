// The screen on which a shmup stage is played, from loading to its result.
#pragma once

#include "app/screen.h"
#include "session/request.h"

// Takes over what `request` owns.
Screen *shmup_screen_new(App *app, SessionRequest *request);
