// A lane holds one thing at a time. This settles charts that ask for more.
#pragma once

#include "chart/draft/chart_draft.h"

// Orders the notes of each beat by lane, turns a note on or inside a long note
// into background sound, and drops mines that lie on or inside a note.
void lane_conflicts_settle(ChartDraft *draft);
