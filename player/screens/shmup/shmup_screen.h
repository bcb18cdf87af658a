// The screen on which a shmup stage is played, from loading to its result.
#pragma once

#include "play/run_request.h"
#include "screens/app/app.h"

// Takes over what `request` owns.
Screen *shmup_screen_new(App *app, RunRequest *request);
