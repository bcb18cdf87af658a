// The inside of a Stage, for the planner.
#pragma once

#include "shmup/language/ground.h"
#include "shmup/stage.h"

struct Stage {
    const char *name; // of its file, or as given with its text
    StageInfo info;
    BlockReader reader;
    SymbolTable symbols;
    StageGround ground;
    const StageDef *definitions[DIFFICULTY_COUNT]; // NULL unless it is playable
};
