// How a rule set judges one key mode: its timing windows and its habits. These are the tables of
// RULES_VERSION 1. Stored plays are judged again by them, so a change means a new version beside
// this one, never an edit.
#pragma once

#include "rules/grade.h"
#include "rules/options.h"

// How far from a note a press may be, edges included.
typedef struct {
    int64_t early_us, late_us;
} JudgeWindow;

typedef struct {
    JudgeWindow grades[GRADE_BAD + 1]; // narrowest first
    JudgeWindow empty_poor;
} Windows;

typedef struct {
    Windows note;
    Windows release; // around a long note's end; has no empty POOR
} LaneWindows;

typedef struct {
    LaneWindows key, scratch;
    int64_t resolution_us;    // times are rounded down to this before they are compared
    int64_t release_grace_us; // a long note let go too early is saved by a press within this

    // A press sees only the lane's earliest note or mine, and a BAD runs on to the next note.
    bool earliest_only;
    bool long_start_has_late_bad;
    bool bad_leaves_note; // it can still be hit, and passes without a POOR
    bool judged_notes_give_empty_poor;
    bool empty_poor_breaks_combo;
    bool full_combo_needs_gauge;
} JudgeRules;

// The rules with their windows scaled to the chart's rank and to the options.
JudgeRules judge_rules_for(const Chart *chart, const PlayOptions *options);

static inline bool window_holds(JudgeWindow window, int64_t error_us) {
    return error_us >= -window.early_us && error_us <= window.late_us;
}

// PGREAT to BAD, or GRADE_NONE outside them all.
Grade windows_grade(const Windows *windows, int64_t error_us);
