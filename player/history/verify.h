// Judges every stored replay again, and compares the outcome with the stored result.
#pragma once

#include "db/scores/views.h"

typedef struct {
    int plays, runs;     // checked; an imported play has no replay and is not
    GPtrArray *problems; // a sentence for each play or run that does not match
} Verification;

void verification_clear(Verification *verification);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verification, verification_clear)

// Fails only if the database cannot be read, or is damaged.
bool verify_scores(ScoreDb *scores, const ScoreFilter *filter, Verification *verification,
                   GError **error);
