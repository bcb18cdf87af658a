// Turns a finished attempt into the values of the result skin: old against new, the gauge through
// the song, the spread of the timing, and the measures where the play was lost.
#pragma once

#include "history/lost_stretch.h"
#include "screens/result/result_names.h"
#include "session/session.h"

typedef struct ResultView ResultView;

typedef struct {
    const Judge *judge;
    const PersonalBest *best; // or NULL
    const char *pacemaker;    // the setting
    KeySource source;
    Ending ending;
    Lamp lamp;
    const char *save_problem; // or NULL
} ResultFacts;

// Of a play that has ended. They borrow from both.
ResultFacts result_facts_of(const Session *session, const Settings *settings);

// Works everything out now, and then borrows only the judge's chart.
ResultView *result_view_new(const ResultFacts *facts);
void result_view_free(ResultView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultView, result_view_free)

// The measures that it offers to practise, or NULL.
const LostStretch *result_view_lost_stretch(const ResultView *view);

// All but the screen's own: the timers, reveal, can_retry, the keys, the pictures, the settings,
// the clock, the chart's origin and what is read from the disk.
SkinValue *result_view_values(ResultView *view);
