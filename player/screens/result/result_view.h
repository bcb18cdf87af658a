// Turns a finished attempt into the values of the result skin: old against new, the gauge through
// the song, the spread of the timing, and the measures where the play was lost.
#pragma once

#include "screens/names/playing/result_names.h"
#include "session/pacemaker.h"
#include "session/request.h"

typedef struct ResultView ResultView;

typedef struct {
    const Judge *judge;
    const PersonalBest *past; // or NULL
    const char *pacemaker;    // the setting
    KeySource source;
    Ending ending;
    Lamp lamp;
    const char *save_problem; // or NULL
} ResultFacts;

// Works everything out now, and then borrows only the judge's chart.
ResultView *result_view_new(const ResultFacts *facts);
void result_view_free(ResultView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultView, result_view_free)

// The caller sets the screen's own: the timers, reveal, can_retry, the keys and the pictures.
SkinValue *result_view_values(ResultView *view);
