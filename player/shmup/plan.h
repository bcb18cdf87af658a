// A stage laid out on its chart's clock, for one difficulty and seed: when every
// enemy comes and goes, and when every volley is announced and launched. Nothing
// that the player does can add to it or move it.
#pragma once

#include "chart/chart.h"
#include "shmup/field.h"
#include "shmup/stage.h"

typedef struct StagePlan StagePlan;

// Borrows `stage` and `chart`, which must outlive the plan. Returns NULL, with an
// error in `diagnostics`, if the stage is not playable or passes a limit.
StagePlan *stage_plan_new(const Stage *stage, const Chart *chart, Difficulty difficulty,
                          uint64_t seed, Diagnostics *diagnostics);
void stage_plan_free(StagePlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StagePlan, stage_plan_free)

typedef struct {
    Moment at;
    int64_t time_us;
    const ChartNote *played; // whose sound a strike plays; NULL if the chart has none there
    bool is_downbeat;
} StageNote;

typedef struct {
    const Stage *stage;
    const Chart *chart;
    Difficulty difficulty;
    uint64_t seed;
    int64_t start_us; // the lead-in begins: -2 s
    int64_t end_us;   // a ship alive now has cleared the stage
    // 200 ms, or 100 ms on hyper. Enemies that look at the ship see it
    // where it was at the latest multiple of this time.
    int64_t hold_us;
    Point ship_start; // whole pixels
    double ship_radius;
    // Pixels a second; diagonals move 3/4 of it on each axis, and focus halves
    // both. A multiple of 80, so every move covers whole pixels in 100 ms.
    int ship_speed;
    size_t volley_count;
    const StageNote *notes; // the line to strike, in time order
    size_t note_count;
} StagePlanInfo;

const StagePlanInfo *stage_plan_info(const StagePlan *plan);

typedef struct {
    double time_s; // of the launch
    double beat;
    double warned_s;     // when its warning begins
    const char *pattern; // its name; "shot", "beam" or "shell" for a cannon with none
    int line;            // of its Cannon or Volley block
} VolleyInfo;

// Volleys are numbered in the order of their warnings.
const VolleyInfo *stage_plan_volley(const StagePlan *plan, size_t index);

// Takes a volley out, or puts it back, in every run that has not announced it yet.
// Every other volley stays bit for bit the same, just as if this one's beat were
// deleted from the text. This is how a generator thins a bar and resumes from a
// saved run; a plan with muted volleys must not be played for a score.
void stage_plan_mute_volley(StagePlan *plan, size_t index, bool muted);
