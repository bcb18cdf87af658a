// How kind a play's shuffle was to this player's hands. It comes a moment after the result opens.
#pragma once

#include "rules/sheet.h"
#include "skin/scene.h"

typedef struct ShuffleVerdict ShuffleVerdict;

// Borrows the sheet's chart. Freeing it does not wait for the replays to be read.
ShuffleVerdict *shuffle_verdict_new(const Sheet *sheet);
void shuffle_verdict_free(ShuffleVerdict *verdict);

// Once a frame: sets its values of result_names.h once it has them.
void shuffle_verdict_update(ShuffleVerdict *verdict, bool wait, SkinValue *values);
