// The result of a shmup run. It stands on the shmup screen, and tells that what to do next.
#pragma once

#include "app/screen.h"
#include "session/session.h"
#include "skin/scene.h"

typedef enum {
    SHMUP_RESULT_CHOICE_NONE,
    SHMUP_RESULT_CHOICE_RETRY,
    SHMUP_RESULT_CHOICE_LEAVE
} ShmupResultChoice;

// All of it is borrowed.
typedef struct {
    Session *run;                // in PHASE_OVER
    const SkinValue *run_values; // up to RUN_NAMES_END
    ShmupResultChoice *choice;
} ShmupResultSetup;

Screen *shmup_result_screen_new(App *app, const ShmupResultSetup *setup);
