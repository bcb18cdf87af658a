// An attempt as the values of score_names.h, for the play and result scenes.
#pragma once

#include "screens/play/score_names.h"
#include "session/pacemaker.h"
#include "session/request.h"

// The texts that the values borrow.
typedef struct {
    char *standing;
    char *options;
} ScoreTexts;

void score_texts_clear(ScoreTexts *texts);

// Fills what holds for a whole attempt.
void score_values_start(SkinValue *values, const Sheet *sheet, KeySource source, ScoreTexts *texts);

// Fills what changes, without allocating. `best` may be NULL. Once the attempt `is_over`, the
// notes that it never reached count against it.
void score_values_update(SkinValue *values, const Judge *judge, const PersonalBest *best, Pace pace,
                         bool is_over);

// LR2's: a PGREAT is worth two GREATs or four GOODs, and all PGREATs make 200,000.
int64_t score_points(const Totals *totals);

// As skins number them, with 0 for none.
static inline int score_lamp_number(Lamp lamp) {
    return (int)lamp + 1;
}
int score_best_lamp_number(const PersonalBest *best);
