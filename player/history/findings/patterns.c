// Accuracy by kind of note and by density.
#include "history/findings/comparison.h"
#include "history/findings/observations.h"

#include <glib/gi18n.h>

const char *const PATTERN_NAMES[PATTERN_COUNT] = {"single",  "chord",     "jack",
                                                  "scratch", "long_note", "dense"};
const char *const PATTERN_LABELS[PATTERN_COUNT] = {
    N_("Single notes"), N_("Chords"),     N_("Jacks"),
    N_("Scratches"),    N_("Long notes"), N_("Dense passages"),
};

enum { MIN_NOTES = 100 };
#define LEAST_POINTS_LOST 8.0

// ---- The figures ----

// Sorts a note into a group, for one table or one row of it.
typedef int (*Sorter)(const Observation *seen, Pattern pattern);

static int by_pattern(const Observation *seen, Pattern pattern) {
    return (int)(seen->patterns >> pattern & 1);
}

static int by_density(const Observation *seen, G_GNUC_UNUSED Pattern pattern) {
    return MIN((seen->density - 1) / DENSITY_BIN_NOTES, DENSITY_CLASSES - 1);
}

static void measure_groups(const GArray *observations, Sorter sort, Pattern pattern,
                           Accuracy *groups, int count) {
    g_autoptr(GArray) scores = g_array_sized_new(FALSE, FALSE, sizeof(Reading), observations->len);
    g_autoptr(GArray) misses = g_array_sized_new(FALSE, FALSE, sizeof(Reading), observations->len);
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        int group = sort(seen, pattern);
        groups[group].notes++;
        readings_add(scores, seen->play, group, seen->ex_score);
        readings_add(misses, seen->play, group, seen->missed);
    }
    double score_effects[COMPARISON_MOST_GROUPS], miss_effects[COMPARISON_MOST_GROUPS];
    double score = comparison_effects(scores, score_effects);
    double missed = comparison_effects(misses, miss_effects);
    for (int group = 0; group < count; group++) {
        groups[group].ex_score = groups[group].notes * CLAMP(score + score_effects[group], 0, 2);
        groups[group].misses = groups[group].notes * CLAMP(missed + miss_effects[group], 0, 1);
    }
}

static void measure_accuracy(Findings *findings, const GArray *observations) {
    measure_groups(observations, by_density, PATTERN_DENSE, findings->densities, DENSITY_CLASSES);
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        Accuracy sides[2] = {0};
        measure_groups(observations, by_pattern, pattern, sides, G_N_ELEMENTS(sides));
        findings->patterns[pattern] = sides[1];
    }
}

// ---- The findings ----

// What earlier findings account for.
typedef struct {
    bool lanes[MODE_COUNT][LANE_COUNT];
    unsigned patterns;
} Explained;

static Contrast contrast_of(const GArray *observations, Pattern pattern,
                            const Explained *explained) {
    g_autoptr(GArray) readings =
        g_array_sized_new(FALSE, FALSE, sizeof(Reading), observations->len);
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        if (explained->lanes[seen->mode][seen->lane] || (explained->patterns & seen->patterns) ||
            g_array_index(seen->chart->measures, MeasureStats, seen->measure).lost)
            continue;
        // A passage is mostly dense throughout or not at all, so density takes a wider view.
        int block = pattern == PATTERN_DENSE ? seen->passage / SECTION_PASSAGES : seen->passage;
        readings_add(readings, block, by_pattern(seen, pattern), 50 * seen->ex_score);
    }
    return comparison_contrast(readings, 1, 1);
}

// In standard errors; 0 if the loss is too small to matter.
static double weakness(Contrast contrast) {
    double lost = contrast.others - contrast.value;
    if (contrast.notes < MIN_NOTES || lost < LEAST_POINTS_LOST)
        return 0;
    return lost / contrast.error;
}

// Patterns overlap: chords make a passage dense. So only the clearest is believed at a time.
static bool find_weakest(const GArray *observations, const Explained *explained, Finding *finding) {
    double clearest = 0;
    for (Pattern pattern = PATTERN_SINGLE + 1; pattern < PATTERN_COUNT; pattern++) {
        Contrast contrast = contrast_of(observations, pattern, explained);
        if (weakness(contrast) <= clearest)
            continue;
        clearest = weakness(contrast);
        *finding = (Finding){.kind = FINDING_WEAK_PATTERN,
                             .notes = contrast.notes,
                             .value = contrast.value,
                             .usual = contrast.others,
                             .pattern = pattern};
    }
    return clearest >= FINDING_STANDARD_ERRORS;
}

void find_weak_patterns(Findings *findings, const GArray *observations) {
    measure_accuracy(findings, observations);
    Explained explained = {0};
    for (guint i = 0; i < findings->list->len; i++) {
        const Finding *finding = &g_array_index(findings->list, Finding, i);
        if (finding->kind == FINDING_LANE_BIAS || finding->kind == FINDING_LANE_SPREAD)
            explained.lanes[finding->mode][finding->lane] = true;
    }
    for (Finding finding = {0}; find_weakest(observations, &explained, &finding);) {
        g_array_append_val(findings->list, finding);
        explained.patterns |= 1U << finding.pattern;
    }
}
