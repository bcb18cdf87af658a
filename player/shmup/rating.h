// How hard the stage that is generated from a chart is. The generator builds to this figure, and it
// follows from the chart's size alone, so a whole library is rated without making one stage.
#pragma once

#include "shmup/field.h"

#include <stddef.h>

enum { RATING_LOWEST = 1, RATING_HIGHEST = 12 };

// On the scale of Dodge.rating, unrounded. It never falls as the notes get denser.
double rating_level(size_t notes, double last_note_s, Difficulty difficulty);
// As it is shown.
int rating_of_generated(size_t notes, double last_note_s, Difficulty difficulty);
