// Reads what the player has chosen, off the frame, and then opens the screen that plays it. What
// cannot be read ends in a message.
#pragma once

#include "app/app.h"
#include "screens/select/list/song_list.h"

typedef enum {
    LAUNCH_PLAY, // a chart, a stage or a course
    LAUNCH_AUTOPLAY,
    LAUNCH_PRACTICE,
    LAUNCH_REPLAY, // the chart's best stored play
    LAUNCH_SHMUP,  // the stage that is generated from the chart
    LAUNCH_LESSON, // needs no choice
} LaunchKind;

typedef struct Launcher Launcher;

Launcher *launcher_new(App *app);
void launcher_free(Launcher *launcher);

// Only while it is not busy. The listing of `choice` must last until the screen has closed again.
void launcher_start(Launcher *launcher, LaunchKind kind, Choice choice);
bool launcher_is_busy(const Launcher *launcher);

// Once a frame.
void launcher_update(Launcher *launcher);
