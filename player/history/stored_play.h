// A stored play, judged again from what the database holds. The chart's file is not needed.
#pragma once

#include "db/scores.h"
#include "rules/judge.h"

typedef struct {
    PlayRecord *record;
    Chart *chart;
    Sheet *sheet;
    Judge *judge; // at the end of the play
} StoredPlay;

StoredPlay *stored_play_load(ScoreDb *scores, int64_t id, GError **error);
void stored_play_free(StoredPlay *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredPlay, stored_play_free)

// A lamp by its stored name, or NO_LAMP, which is below them all.
#define NO_LAMP (-1)
int lamp_from_name(const char *name);

// What people call the chart: its title, or the start of its hash if it has none. A song's charts
// often share a title, so one with no "[ANOTHER]" gets "[7k 9]". Free with g_free().
char *chart_record_label(const ChartRecord *chart);
// The one hash by which a loaded record's chart is known.
const char *chart_record_key(const ChartRecord *chart);
