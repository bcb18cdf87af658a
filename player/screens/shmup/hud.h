// Turns views of a run into the values of the shmup skin. It notices what changes from one view to
// the next, for the skin's timers, which run on song time and so stand still in a pause.
#pragma once

#include "screens/names/playing/shmup_names.h"
#include "shmup/plan.h"
#include "shmup/view.h"

enum { HUD_HISTORY_POINTS = 240 };

typedef enum {
    MOMENT_HURT,
    MOMENT_ON_BEAT,
    MOMENT_BOSS,
    MOMENT_PHASE,
    MOMENT_BROKEN,
    MOMENT_COUNT
} HudMoment;

typedef struct {
    double moments_s[MOMENT_COUNT]; // NAN until it happens
    ShmupResult totals;
    int phase;
    float positions[HUD_HISTORY_POINTS], health[HUD_HISTORY_POINTS], scores[HUD_HISTORY_POINTS];
    int point_count;
} Hud;

// Before each attempt.
void hud_start(Hud *hud);
// Sets the values that come from `view`. They borrow from it and from `hud`.
void hud_follow(Hud *hud, const ShmupView *view, double time_s, SkinValue *values);

// `length` is the stage's, which its `end` may cut short: `progress` and the graphs span that.
void hud_fill_length(const StagePlan *plan, SkinValue *values);
