#include "rules/grade.h"

#include <glib.h>

enum { RANK_STEPS = 9 };

const char *const GRADE_NAMES[GRADE_COUNT + 1] = {"pgreat", "great",      "good", "bad",
                                                  "poor",   "empty_poor", NULL};
const char *const LAMP_NAMES[LAMP_COUNT + 1] = {"failed", "assist",     "easy",    "normal", "hard",
                                                "exhard", "full_combo", "perfect", "max",    NULL};
const char *const DJ_RANK_NAMES[DJ_RANK_COUNT + 1] = {"F", "E",  "D",   "C", "B",
                                                      "A", "AA", "AAA", NULL};

bool grade_is_hit(Grade grade) {
    return grade <= GRADE_GOOD;
}

int grade_ex_score(Grade grade) {
    return grade == GRADE_PGREAT ? 2 : grade == GRADE_GREAT ? 1 : 0;
}

int totals_ex_score(const Totals *totals) {
    return 2 * totals->grades[GRADE_PGREAT] + totals->grades[GRADE_GREAT];
}

int totals_max_ex_score(const Totals *totals) {
    return 2 * totals->notes;
}

int totals_misses(const Totals *totals) {
    const int *grades = totals->grades;
    return grades[GRADE_BAD] + grades[GRADE_POOR] + grades[GRADE_EMPTY_POOR];
}

int totals_bp(const Totals *totals) {
    return totals_misses(totals) + totals->notes - totals->notes_judged;
}

bool totals_are_untouched(const Totals *totals) {
    const int *grades = totals->grades;
    return grades[GRADE_PGREAT] + grades[GRADE_GREAT] + grades[GRADE_GOOD] + grades[GRADE_BAD] == 0;
}

bool totals_mean_error_ms(const Totals *totals, double *mean_ms) {
    const int *grades = totals->grades;
    int hits = grades[GRADE_PGREAT] + grades[GRADE_GREAT] + grades[GRADE_GOOD];
    *mean_ms = hits > 0 ? (double)totals->error_sum_us / 1000.0 / hits : 0;
    return hits > 0;
}

DjRank dj_rank_of(int ex_score, int max_ex_score) {
    if (max_ex_score <= 0)
        return DJ_RANK_F;
    int64_t ninths = (int64_t)RANK_STEPS * ex_score / max_ex_score;
    return (DjRank)CLAMP(ninths - 1, DJ_RANK_F, DJ_RANK_AAA);
}

int dj_rank_ex_score(DjRank rank, int max_ex_score) {
    if (rank == DJ_RANK_F)
        return 0;
    return (int)(((int64_t)(rank + 1) * max_ex_score + RANK_STEPS - 1) / RANK_STEPS);
}
