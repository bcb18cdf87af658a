// What is read from the disk about the selected row once the cursor rests on it: its pictures, its
// preview and a stage's bests. None of it blocks a frame.
#pragma once

#include "app/app.h"
#include "screens/select/list/song_list.h"
#include "skin/host.h"

typedef struct Spotlight Spotlight;

// Zeros until they are read.
typedef struct {
    SkinPicture stage_file, blurred, banner; // the second is the first in a few pixels
    int64_t pictures_shown_us;
    bool has_stage_bests;
    StageBests stage_bests; // at the player's shmup difficulty
} SpotlightFindings;

Spotlight *spotlight_new(App *app);
void spotlight_free(Spotlight *spotlight);

// Once a frame.
void spotlight_update(Spotlight *spotlight, Choice choice);
// Fades the preview, as another screen opens. The next update reads the bests afresh.
void spotlight_rest(Spotlight *spotlight);

const SpotlightFindings *spotlight_findings(const Spotlight *spotlight);
