// Accuracy by kind of note and by density.
#include "history/findings/observations.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const PATTERN_NAMES[PATTERN_COUNT] = {"single",  "chord",     "jack",
                                                  "scratch", "long_note", "dense"};
const char *const PATTERN_LABELS[PATTERN_COUNT] = {
    N_("Single notes"), N_("Chords"),     N_("Jacks"),
    N_("Scratches"),    N_("Long notes"), N_("Dense passages"),
};

enum { MIN_NOTES = 100 };
#define LEAST_POINTS_LOST 8.0
// A note's score rate is 0, 50 or 100, so its standard deviation is at most this.
#define HIGHEST_DEVIATION 50.0

// A pattern against the other notes of the same plays. Comparing across plays would blame chords
// for the harder charts that have more of them.
typedef struct {
    Accuracy with, without; // in the play being read
    int notes;
    double weight, weighted_with, weighted_without;
} Comparison;

static void comparison_end_play(Comparison *comparison) {
    double with = comparison->with.notes, without = comparison->without.notes;
    if (with > 0 && without > 0) {
        double weight = with * without / (with + without);
        comparison->notes += comparison->with.notes;
        comparison->weight += weight;
        comparison->weighted_with += weight * accuracy_score_rate(comparison->with);
        comparison->weighted_without += weight * accuracy_score_rate(comparison->without);
    }
    comparison->with = comparison->without = (Accuracy){0};
}

static void weigh(Findings *findings, Pattern pattern, const Comparison *comparison) {
    if (pattern == PATTERN_SINGLE || comparison->notes < MIN_NOTES)
        return;
    Finding finding = {.kind = FINDING_WEAK_PATTERN,
                       .notes = comparison->notes,
                       .value = comparison->weighted_with / comparison->weight,
                       .usual = comparison->weighted_without / comparison->weight,
                       .pattern = pattern};
    double chance = HIGHEST_DEVIATION / sqrt(comparison->weight);
    if (finding.usual - finding.value >= fmax(LEAST_POINTS_LOST, FINDING_STANDARD_ERRORS * chance))
        g_array_append_val(findings->list, finding);
}

void find_weak_patterns(Findings *findings, const GArray *observations) {
    bool lane_explained[MODE_COUNT][LANE_COUNT] = {0};
    for (guint i = 0; i < findings->list->len; i++) {
        const Finding *finding = &g_array_index(findings->list, Finding, i);
        if (finding->kind == FINDING_LANE_BIAS || finding->kind == FINDING_LANE_SPREAD)
            lane_explained[finding->mode][finding->lane] = true;
    }

    Comparison comparisons[PATTERN_COUNT] = {0};
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        bool last_of_play = i + 1 == observations->len || seen[1].play != seen->play;
        bool explained = lane_explained[seen->mode][seen->lane] ||
                         g_array_index(seen->chart->measures, MeasureStats, seen->measure).lost;
        int density_bin = MIN((seen->density - 1) / DENSITY_BIN_NOTES, DENSITY_BINS - 1);
        accuracy_add(&findings->densities[density_bin], seen->grade);
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            Comparison *comparison = &comparisons[pattern];
            bool has_it = seen->patterns >> pattern & 1;
            if (has_it)
                accuracy_add(&findings->patterns[pattern], seen->grade);
            if (!explained)
                accuracy_add(has_it ? &comparison->with : &comparison->without, seen->grade);
            if (last_of_play)
                comparison_end_play(comparison);
        }
    }
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        weigh(findings, (Pattern)pattern, &comparisons[pattern]);
}
