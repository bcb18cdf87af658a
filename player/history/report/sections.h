// The parts of the report, in their order. Each adds nothing if it has nothing to show.
#pragma once

#include "history/date_span.h"
#include "history/findings.h"
#include "history/levels.h"
#include "history/next_lamps.h"
#include "history/report/plot.h"

typedef struct {
    GString *page;
    json_t *stats;
    Timeline *timeline;
    DateSpan dates;
    const Levels *levels;
    Findings *findings;
    GArray *next_lamps;
    GArray *sittings;
    GPtrArray *runs;
    ScoreRows bests, courses;
} Report;

void report_add_progress(const Report *report);
void report_add_advice(const Report *report);
void report_add_levels(const Report *report);
void report_add_timing(const Report *report);
void report_add_accuracy(const Report *report);
void report_add_charts(const Report *report);
void report_add_sittings(const Report *report);
void report_add_stages(const Report *report);
void report_add_records(const Report *report);

// What a dot says of a play or an import under the pointer. Free with g_free().
char *report_entry_tip(const TimelineEntry *entry);
// Every lamp that the level has had, with its count now.
void report_add_lamp_legend(GString *page, const Level *level);
