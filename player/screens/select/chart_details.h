// What song select knows only by reading a chart's file and its stored plays, and the player's
// totals. All of it is read off the frame, a chart's once the cursor rests on it.
#pragma once

#include "app/app.h"
#include "db/library.h"
#include "db/scores/summaries.h"
#include "rules/options.h"

typedef struct ChartDetails ChartDetails;

ChartDetails *chart_details_new(App *app);
void chart_details_free(ChartDetails *details);

// Once a frame. `chart` is the selected one and `best` its summary; either may be NULL.
void chart_details_update(ChartDetails *details, const LibraryChart *chart,
                          const ChartSummary *best);
// Has everything read again, as after a play.
void chart_details_refresh(ChartDetails *details);

// Sets those values of select_names.h that have been read. `chart` may be NULL, and `rules` are
// what it would be played under.
void chart_details_fill(const ChartDetails *details, const LibraryChart *chart, RulesName rules,
                        SkinValue *values);
