// Judges presses of the strike key against a plan's notes, by the windows that the rhythm game has
// for the chart under its default rules. It needs nothing of the run, and is copied as a value: so
// the thread that reads the keys can keep one, and sound a note with no wait for a step.
//
// A press that takes no note is a stray, and jams the striker for a moment. A press while it is
// jammed is a stray too, so mashing takes no note at all.
#pragma once

#include "rules/judge_rules.h"
#include "shmup/plan.h"

// In real time. Eight presses a second keep it jammed, and the closest notes of a line do not.
enum { STRIKER_JAM_US = 130000 };

typedef struct {
    const StageNote *notes;  // the plan's
    size_t first, next, end; // those that it judges, and the earliest that is still open
    Windows windows;
    int64_t resolution_us;
    int speed_percent;
    int64_t jammed_until_us;
} Striker;

// For the notes from `from_us` until just before `until_us`. It borrows from `plan`.
Striker striker_make(const StagePlan *plan, int64_t from_us, int64_t until_us, int speed_percent);

typedef struct {
    Grade grade;      // GRADE_EMPTY_POOR for a stray
    size_t note;      // its index in the plan, unless it is a stray
    int64_t error_us; // in real time; late is positive
    int missed;       // earlier notes that were still open
} Strike;

// Presses come in time order.
Strike striker_press(Striker *striker, int64_t time_us);

// Closes the notes that can no longer be struck, and says how many.
int striker_pass(Striker *striker, int64_t time_us);

// How long after its time a note can still be hit, in song time.
int64_t striker_late_us(const Striker *striker);
