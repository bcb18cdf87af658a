// Charts as short strings, so that a test can say all it expects in one line.
#pragma once

#include "chart/chart.h"

typedef struct {
    const char *name; // the situation; its extension, if any, is the chart's
    const char *text;
    // "MODE LANE@TIME[-END][=SOUND[+LAYER]][^RELEASE] ... *LANE@TIME:DAMAGE ... ?LANE@TIME=SOUND
    // ... bg@TIME=SOUND": notes, mines, invisible notes, background. A slice is "FILE[FROM:TO]".
    const char *story;
    const char *warning; // part of the printed warnings; NULL if there must be none
    int random;
    bool for_authors;
} ChartCase;

// Adds a test under `group` for each case. It also checks the chart's promises.
void chart_cases_add(const char *group, const char *extension, const ChartCase *cases,
                     size_t count);

char *chart_story(const Chart *chart);

// Fails the test if the text is refused.
Chart *chart_from_text(const char *path, const char *text);

// Asserts what chart.h promises, and that packing keeps every bit.
void assert_chart_is_sound(const Chart *chart);
