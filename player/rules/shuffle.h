// The lane options. A stored play keeps only its seed, so every number drawn here is part of
// RULES_VERSION 1, like the tables.
#pragma once

#include "rules/sheet.h"

// Moves the sheet's notes, mines and invisible notes from the chart's lanes to the play's, and
// fills in its lane order.
void shuffle_lanes(Sheet *sheet);
