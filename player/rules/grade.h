// What a play is measured in: the grade of one note, and the totals, DJ rank and lamp of a play.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GRADE_PGREAT,
    GRADE_GREAT,
    GRADE_GOOD,
    GRADE_BAD,
    GRADE_POOR,       // a missed note
    GRADE_EMPTY_POOR, // a press near a note that takes none
    GRADE_COUNT,
    GRADE_NONE = GRADE_COUNT,
} Grade;

// Rising: a better lamp compares greater.
typedef enum {
    LAMP_FAILED,
    LAMP_ASSIST,
    LAMP_EASY,
    LAMP_NORMAL,
    LAMP_HARD,
    LAMP_EXHARD,
    LAMP_FULL_COMBO,
    LAMP_PERFECT,
    LAMP_MAX,
    LAMP_COUNT,
} Lamp;

// Rising.
typedef enum {
    DJ_RANK_F,
    DJ_RANK_E,
    DJ_RANK_D,
    DJ_RANK_C,
    DJ_RANK_B,
    DJ_RANK_A,
    DJ_RANK_AA,
    DJ_RANK_AAA,
    DJ_RANK_COUNT,
} DjRank;

// "pgreat" ... "empty_poor", "failed" ... "max" and "F" ... "AAA"; each list ends with NULL.
extern const char *const GRADE_NAMES[GRADE_COUNT + 1];
extern const char *const LAMP_NAMES[LAMP_COUNT + 1];
extern const char *const DJ_RANK_NAMES[DJ_RANK_COUNT + 1];

// The running totals of a play.
typedef struct {
    int notes;        // in the whole play; a CN or HCN counts twice
    int notes_judged; // of those, so far
    int grades[GRADE_COUNT];
    int mines_hit;
    int combo;            // as shown: in a course it runs on from the chart before
    int max_combo;        // within this chart
    int max_course_combo; // the highest that `combo` has been
    int fast, slow;       // GREATs, GOODs and BADs that were early, and late
    int64_t error_sum_us; // over PGREATs to GOODs; late is positive
} Totals;

// PGREAT, GREAT and GOOD: the grades that keep a combo going.
bool grade_is_hit(Grade grade);
// 2 for a PGREAT, 1 for a GREAT, else 0.
int grade_ex_score(Grade grade);

int totals_ex_score(const Totals *totals);
int totals_max_ex_score(const Totals *totals);
// BADs, POORs and empty POORs so far.
int totals_misses(const Totals *totals);
// The miss count of a play that is over: the above, plus the notes never reached.
int totals_bp(const Totals *totals);
// No press has taken a note, even as a BAD. Such a play sets no lamp and no best.
bool totals_are_untouched(const Totals *totals);
// False when no note was hit.
bool totals_mean_error_ms(const Totals *totals, double *mean_ms);

// By ninths of the maximum.
DjRank dj_rank_of(int ex_score, int max_ex_score);
// The lowest EX score that earns `rank`.
int dj_rank_ex_score(DjRank rank, int max_ex_score);
