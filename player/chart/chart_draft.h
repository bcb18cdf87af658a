// A chart while it is being read: what the BMS and bmson readers share.
//
// A reader fills in the header, adds tempo events and calls
// chart_draft_build_tempo(). It appends to the chart's lists in beat order,
// setting only the `beat` of each moment. chart_draft_finish() does the rest.
#pragma once

#include "chart/chart.h"
#include "chart/list_append.h"

#define CHART_DEFAULT_BPM 130
#define CHART_DEFAULT_RANK 2
#define CHART_HIGHEST_RANK 4
#define CHART_BEATS_PER_MEASURE 4

typedef enum {
    TEMPO_EVENT_BPM,
    TEMPO_EVENT_STOP, // in beats; those on one beat add up
    TEMPO_EVENT_SCROLL,
    TEMPO_EVENT_SPEED,
} TempoEventKind;

typedef struct {
    double beat;
    TempoEventKind kind;
    double value;
} TempoEvent;

typedef struct {
    Chart *chart;
    const ChartOptions *options;
    Diagnostics *diagnostics;
    GHashTable *warning_counts; // by format string
    Place error_place;          // where reading failed, if that is known
    TempoEvent *tempo_events;   // by beat; of two changes on one beat the later wins
    size_t tempo_event_count;
} ChartDraft;

// A chart with every header at its default and nothing in it, not even a tempo.
Chart *chart_new_empty(void);

void chart_draft_clear(ChartDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChartDraft, chart_draft_clear)

// Warns about `line`, or about the file if that is 0. Past a few warnings of one
// format it falls silent: a generated chart can repeat a slip thousands of times.
void chart_draft_warn(ChartDraft *draft, int line, const char *format, ...) G_GNUC_PRINTF(3, 4);

// A copy that the chart owns, without blanks at its ends.
const char *chart_draft_keep_text(ChartDraft *draft, const char *text);

// A copy of a file name that the chart owns, with `/` for `\`.
const char *chart_draft_keep_file_name(ChartDraft *draft, const char *name);

// Adds a slot that plays part of `file`, a string that the chart owns.
SoundSlot chart_draft_add_sound(ChartDraft *draft, const char *file, double start_s, double end_s,
                                int line);

// Adds a background sound, unless the slot is silence.
static inline void chart_draft_add_background(ChartDraft *draft, double beat, SoundSlot sound) {
    Chart *chart = draft->chart;
    if (sound != CHART_NO_SLOT)
        LIST_APPEND(chart->background, chart->background_count,
                    (ChartBackgroundSound){.at.beat = beat, .sound = sound});
}

// Makes the tempo map from the events. Chart.bpm is 0 if the header gave none.
void chart_draft_build_tempo(ChartDraft *draft);

// Settles what shares a lane and a beat, and gives everything its time.
// Fails if the chart is longer than the limit.
bool chart_draft_finish(ChartDraft *draft, GError **error);
