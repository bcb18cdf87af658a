// What the stage commands share: their flags, and getting from a file to a plan.
#pragma once

#include "commands/chart_flags.h"
#include "shmup/generate.h"

typedef struct {
    ChartFlags chart;
    Difficulty difficulty;
    uint64_t seed;
} StageFlags;

// command_parse() for `entries` (which may be NULL), --difficulty, --seed and the chart's flags.
bool stage_flags_parse(Invocation *invocation, const GOptionEntry *entries, StageFlags *flags);
void stage_flags_clear(StageFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StageFlags, stage_flags_clear)

typedef struct {
    Stage *stage;
    Chart *chart;
    StagePlan *plan;
    Dodge proof; // of a generated stage; its keys are NULL for a stage file
} StageSource;

// The way from the folder that will hold `stage` to `chart`, for its `chart` key.
char *stage_source_chart_name(const char *stage, const char *chart);

// The chart that a playable stage names. NULL, with an error, if it cannot be read.
Chart *stage_source_load_chart(const Stage *stage, const ChartFlags *flags,
                               Diagnostics *diagnostics);

// Loads a stage and its chart, or generates the stage of a chart, and plans it. False after adding
// errors to `diagnostics`.
bool stage_source_load(StageSource *source, const char *path, const StageFlags *flags,
                       Diagnostics *diagnostics);
void stage_source_clear(StageSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StageSource, stage_source_clear)
