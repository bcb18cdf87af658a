// Makes a stage of any chart, and proves it dodgeable. One chart, difficulty and seed always give
// the same stage.
#pragma once

#include "shmup/dodge.h"

#define GENERATED_STAGE_NAME "generated"

typedef struct {
    Difficulty difficulty;
    uint64_t seed;
    const char *chart_name;       // for the stage's `chart` key; NULL leaves only the hash
    const atomic_bool *cancelled; // may be NULL
} GenerateOptions;

typedef struct {
    char *text; // an ordinary stage file
    Stage *stage;
    StagePlan *plan;
    Dodge dodge;
    size_t thinned; // volleys that were taken out to open a way
} GeneratedStage;

// The result borrows `chart`. False, with an error in `diagnostics`, if there is no proved stage.
bool stage_generate(const Chart *chart, const GenerateOptions *options, GeneratedStage *generated,
                    Diagnostics *diagnostics);

void generated_stage_clear(GeneratedStage *generated);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GeneratedStage, generated_stage_clear)
