// A parsed bmson document, and the ways of looking into it that its readers share.
#pragma once

#include "chart/draft/chart_draft.h"

#include <jansson.h>

typedef struct {
    ChartDraft *draft;
    const json_t *root;
    double pulses_per_beat;
} BmsonSource;

// A member as a number. Editors also write numbers as strings. `fallback` stands
// in for anything else, and for numbers too large to compute with.
double bmson_number(const json_t *object, const char *key, double fallback);

// A member as a string, or "".
const char *bmson_text(const json_t *object, const char *key);

// An object of a list, with its place in the chart.
typedef struct {
    double pulse;
    double beat;
    const json_t *object;
    int tag; // the caller's
} BmsonEvent;

GArray *bmson_events_new(void);

// Adds the objects of the list `parent[key]`, and warns of any that has no place.
void bmson_events_add(GArray *events, const BmsonSource *source, const json_t *parent,
                      const char *key, int tag);

// By pulse. Events on one pulse keep their order.
void bmson_events_sort(GArray *events);
