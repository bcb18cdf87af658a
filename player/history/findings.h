// What the replays say about a player: the figures, and the habits that stand out from them.
//
// A finding must be large enough to matter, must rest on enough notes, and must be far beyond
// what chance would give; otherwise it is withheld. One habit gives one finding: notes that a
// late lane, a lost measure or a weaker pattern explains are left out when patterns are weighed.
// Notes are only ever compared with others of the same play, so a bad day blames nothing.
#pragma once

#include "db/scores/views.h"
#include "rules/judge.h"

enum {
    // Habits change, so unless the filter has a limit or a chart only so many newest plays count.
    FINDINGS_RECENT_PLAYS = 300,
    FINDINGS_MIN_NOTES = 50, // figures that rest on fewer are not worth showing
    TIMING_BIN_MS = 4,
    TIMING_BINS = 41,      // the middle one is centred on 0
    DENSITY_BIN_NOTES = 4, // a second
    DENSITY_CLASSES = 10,  // the last has no upper end
};

// Of notes that were hit; late is positive.
typedef struct {
    int notes;
    double mean_ms;
    double spread_ms; // the standard deviation
} Timing;

typedef struct {
    int notes;
    double ex_score;
    double misses; // BADs and POORs
} Accuracy;

double accuracy_score_rate(Accuracy accuracy); // percent of the EX score to be had
double accuracy_miss_rate(Accuracy accuracy);  // percent of the notes

typedef enum {
    PATTERN_SINGLE, // none of the next four
    PATTERN_CHORD,
    PATTERN_JACK, // the same key again within 200 ms
    PATTERN_SCRATCH,
    PATTERN_LONG,
    PATTERN_DENSE, // where the chart is a quarter denser than it mostly is
    PATTERN_COUNT,
} Pattern;

extern const char *const PATTERN_NAMES[PATTERN_COUNT];  // "chord"
extern const char *const PATTERN_LABELS[PATTERN_COUNT]; // "Chords"

// "5–8", or "37+" for the last bin. Free with g_free().
char *findings_density_label(int bin);

typedef struct {
    int attempts;        // that reached this measure
    int attempts_lost;   // where it went much worse than the rest of that attempt
    double usual_misses; // had it gone like the rest of each attempt
    int deaths;          // attempts whose gauge ran out here
    Accuracy accuracy;
    bool lost; // part of a finding
} MeasureStats;

// The percentage missed in the rest of the attempts that reached the measure.
double measure_usual_miss_rate(const MeasureStats *measure);

// One chart over all its attempts.
typedef struct {
    char *sha256;
    char *title;
    int attempts;
    GArray *measures; // MeasureStats, by number
} ChartStats;

typedef enum {
    FINDING_TIMING_BIAS, // early or late on every lane
    FINDING_LANE_BIAS,
    FINDING_LANE_SPREAD,
    FINDING_WEAK_PATTERN,
    FINDING_LOST_MEASURES,
    FINDING_KIND_COUNT,
} FindingKind;

extern const char *const FINDING_KIND_NAMES[FINDING_KIND_COUNT]; // "lane_bias"

typedef struct {
    FindingKind kind;
    int notes; // that it rests on
    // For a bias, the mean error in ms, and that of the other lanes. For a spread, likewise. For
    // a pattern, its score rate and that of the other notes. For measures, their miss rate and
    // that of the rest of the chart.
    double value, usual;
    double offset_ms; // for a bias: the input offset that would cancel it
    int sittings;     // for the bias on every lane: how many it was seen over
    Mode mode;
    Lane lane;
    Pattern pattern;
    const ChartStats *chart;
    int first_measure, last_measure;
    char *headline; // "Lane 3 is 12 ms late"
    char *detail;   // a sentence or two: the evidence, and what to do
} Finding;

// The share of a chart's notes, 0 to 1, that are of a finding's pattern or else in its lane.
double finding_share_of_chart(const Finding *finding, const Chart *chart);

typedef struct {
    int plays; // whose replays were read
    int notes;

    // Timing counts only plays under the newest play's offset, so it tells of today's set-up.
    double offset_ms;
    Mode main_mode; // the one with the most notes
    Timing timing;
    int histogram[TIMING_BINS];
    // In a typical play, each lane against the notes around it.
    Timing lanes[MODE_COUNT][LANE_COUNT];

    // Had every play held the same mix of notes.
    Accuracy patterns[PATTERN_COUNT];
    Accuracy densities[DENSITY_CLASSES];
    GPtrArray *charts; // ChartStats, the most lately played first

    GArray *list; // Finding: by kind, and the worst measures first
} Findings;

// Judges the plays that pass `filter` again, in about a millisecond each: keep it off the frame.
// An untouched play is passed over. So is one that cannot be read; `scores verify` names it.
Findings *findings_load(ScoreDb *scores, const ScoreFilter *filter, GError **error);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

// The first entry for that chart, or NULL. A chart with #RANDOM has one for each set of branches.
const ChartStats *findings_chart(const Findings *findings, const char *sha256);
