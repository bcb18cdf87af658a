// A stage at work, for its designer: it is loaded again on each save, and can be scrubbed, looped
// and taken apart. docs/stage-workbench.md has its keys.
#pragma once

#include "app/app.h"
#include "chart/chart.h"
#include "shmup/field.h"

// Its strings must outlive the screen.
typedef struct {
    const char *path;
    ChartOptions chart;
    Difficulty difficulty;
    uint64_t seed;
    const char *pattern; // to be seen alone; or NULL
    double from_beat;
    bool starts_paused, shows_hitboxes;
} StagePreviewOptions;

// Esc pops it. Headless, its time is that of the shots, and it ends after the last; it is then
// NULL, after a message, if the stage has an error.
Screen *stage_preview_screen_new(App *app, const StagePreviewOptions *options);
