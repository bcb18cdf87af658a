// The result screen. It stands on the play screen, which carries out what the player chooses here.
#pragma once

#include "app/screen.h"
#include "session/session.h"
#include "skin/scene.h"

typedef enum {
    RESULT_ACTION_NONE,
    RESULT_ACTION_LEAVE,
    RESULT_ACTION_RETRY,
    RESULT_ACTION_RETRY_SAME,
    RESULT_ACTION_PRACTISE,
} ResultAction;

typedef struct {
    ResultAction action;
    int first_measure, last_measure; // to practise
} ResultChoice;

// All of it is borrowed for as long as the screen lives.
typedef struct {
    Session *play;                // in PHASE_OVER
    const SkinValue *play_values; // for the song's pictures, the keys' names and can_retry
    ResultChoice *choice;         // set just before the screen pops itself
} ResultSetup;

Screen *result_screen_new(App *app, const ResultSetup *setup);
