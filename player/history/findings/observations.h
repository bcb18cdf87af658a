// The steps from replays to findings. Nothing outside history/ includes this.
#pragma once

#include "history/findings.h"
#include "history/stored_play.h"

#include <stdatomic.h>

enum {
    PASSAGE_NOTES = 48, // a few seconds, in which a player's form hardly changes
    SECTION_PASSAGES = 4,
};

// Where a play stands among the others. Both numbers count from the newest.
typedef struct {
    int play, sitting;
    bool timed; // whether its errors count
} PlayPlace;

// What became of one note in one play.
typedef struct {
    const ChartStats *chart;
    int play, sitting;
    int passage; // numbered on through all plays; each play begins a section
    int measure;
    Mode mode;
    Lane lane;
    LaneSet chord;     // the lanes that are struck with it, and its own
    float ex_score;    // for a CN or HCN, the mean of its ends
    float missed;      // likewise, from 0 to 1
    unsigned patterns; // a bit for each Pattern
    int density;       // notes in the second around it
    bool timed;        // whether `error_ms` counts
    float error_ms;
} Observation;

// The lanes that are struck together with a note of the sheet, and its own.
LaneSet chord_at(const Sheet *sheet, size_t index);

// Appends an Observation for each note that the play reached, and adds it to `chart`'s measures.
void observations_add_play(GArray *observations, const StoredPlay *play, PlayPlace place,
                           ChartStats *chart);

// The first step of findings_load(): only the counts and the charts, which `observations` point to.
Findings *findings_observe(ScoreDb *scores, const ScoreFilter *filter, GArray *observations,
                           const atomic_bool *cancelled, GError **error);

// Each fills in its figures and appends its findings, without their words. Patterns go last.
void find_timing_habits(Findings *findings, const GArray *observations);
void find_lost_measures(Findings *findings);
void find_weak_patterns(Findings *findings, const GArray *observations);

// How many standard errors from "no habit" a finding must be. Chance gives that about once in
// 15,000 tries, and an analysis makes a few dozen.
#define FINDING_STANDARD_ERRORS 4.0
