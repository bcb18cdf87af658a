// A stage as one save of its files has it, laid out for the preview. Loading is a job; once
// loaded, any thread may read it.
#pragma once

#include "shmup/outline.h"

typedef struct {
    const char *path;
    ChartOptions chart;
    Difficulty difficulty;
    uint64_t seed;
    const char *pattern; // to be seen alone; or NULL
} StageChoice;

typedef struct {
    const char *name;
    int volley_count;
    bool is_own; // the stage defines it
} ListedPattern;

// Read the fields freely.
typedef struct {
    Diagnostics *problems;
    GPtrArray *files; // to watch, ending with NULL; after an error, only those that are known

    // The rest is for one whose `plan` is not NULL.
    Stage *stage;
    Stage *trial; // fires the chosen pattern, where the stage itself never does; or NULL
    Chart *chart; // a caller may take it, and then keeps it alive
    StagePlan *plan;
    GArray *waves, *volleys; // as outline.h gives them
    GArray *patterns;        // ListedPattern: its own, those that it fires, then the library's
    int chosen_pattern;      // -1 for the whole stage
    GStringChunk *names;
} PreviewedStage;

PreviewedStage *previewed_stage_load(const StageChoice *choice);
// Takes NULL.
void previewed_stage_free(PreviewedStage *previewed);
