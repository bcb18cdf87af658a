// What a replay holds from end to end, known before it is watched: its gauge, its misses, and
// what became of each press, or of each strike in a run.
#pragma once

#include "rules/judge.h"
#include "shmup/striker.h"
#include "shmup/view.h"

enum { SURVEY_POINTS = 160 };

typedef enum {
    PRESS_DOWN,
    PRESS_UP,     // that ended a long note
    PRESS_MISSED, // none came for this note
} PressKind;

typedef struct {
    int64_t time_us;
    int64_t due_us; // when its note was due; `time_us` if it took none
    Lane lane;      // of a play
    PressKind kind;
    Grade grade;      // GRADE_NONE for one that was near no note
    int32_t error_us; // if it took a note
} Press;

// Read the fields freely.
typedef struct {
    int64_t start_us; // of the lead-in
    int64_t last_us;  // the last moment at which anything is at stake: a note's, or the failure
    int64_t end_us;   // what a graph spans, from song time 0

    // How full the gauge or the ship's health was, 0 to 100, at each share of `end_us`.
    float levels[SURVEY_POINTS], positions[SURVEY_POINTS];
    int point_count;
    float border; // the fullness that clears, or 0

    GArray *misses_us; // int64_t, rising; those that come together count once
    GArray *presses;   // Press, in time order

    // Private.
    ShmupView *view;
    int hits;
} Survey;

Survey *survey_new(int64_t start_us, int64_t end_us);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

// Takes in a whole play. `until_us` is as for judge_replay().
void survey_play(Survey *survey, const Sheet *sheet, const GArray *keys, int64_t until_us);

// Takes in a run as it is at `time_us`, which rises by about this much from call to call.
enum { SURVEY_RUN_STEP_US = 100000 };
void survey_run(Survey *survey, const Shmup *shmup, int64_t time_us);

// Once that has reached the end. `striker` is as the run starts with it.
void survey_strikes(Survey *survey, Striker striker, const GArray *keys);

// How many misses lie at or before a time, and how many presses before it.
guint survey_misses_until(const Survey *survey, int64_t time_us);
guint survey_presses_before(const Survey *survey, int64_t time_us);
