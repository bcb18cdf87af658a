// What the library is told about the shmup's stages: see LibraryConfig. Song select flies a stage
// with the first seed and the first branch of every #RANDOM, so these do too.
#pragma once

#include "library/library_config.h"

int stage_rater_estimate(const LibraryChart *chart, int difficulty);
int stage_rater_rate_stage(const char *path, const char *chart_path, int difficulty,
                           const atomic_bool *cancelled);
char *stage_rater_hash_stage(const char *path, int difficulty);
