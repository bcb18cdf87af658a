// Whether a play counts towards the player's bests and, if not, why not.
#pragma once

#include "rules/options.h"

typedef enum {
    STANDING_COUNTS,
    STANDING_COURSE,   // its score counts; its lamp belongs to the course, not the chart
    STANDING_ASSISTED, // only its lamp counts, and that is `assist` at best
    STANDING_PRACTICE, // nothing counts
} Standing;

// Give these the fitted options (Sheet.options) once a chart is known.
Standing standing_of(const PlayOptions *options);
// Whether any assist is on, in practice or not.
bool standing_is_assisted(const PlayOptions *options);

// A sentence for the screen, before and after the play, such as "Assisted by auto scratch: only
// an assist lamp counts." NULL when the score counts. Free with g_free().
char *standing_reason(const PlayOptions *options);
