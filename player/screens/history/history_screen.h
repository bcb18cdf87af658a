// The history screen: past plays and runs with a progress graph, what to practise, and any
// replay. docs/scores.md has its keys.
#pragma once

#include "app/screen.h"
#include "db/scores/records.h"

// Lists the plays of `chart`, of which it copies the hashes and the title, or all plays for NULL.
// The screen pops itself when the player leaves.
Screen *history_screen_new(App *app, const ChartRecord *chart);
