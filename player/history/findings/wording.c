#include "history/findings/observations.h"

#include <math.h>

const char *const FINDING_KIND_NAMES[FINDING_KIND_COUNT] = {
    "timing_bias", "lane_bias", "lane_spread", "weak_pattern", "lost_measures",
};

static char *timing_words(double error_ms) {
    long whole = lround(error_ms);
    return whole == 0 ? g_strdup("on time")
                      : g_strdup_printf("%ld ms %s", labs(whole), whole > 0 ? "late" : "early");
}

static char *lane_words(const Finding *finding, const Findings *findings) {
    g_autofree char *lane = finding->lane == LANE_SCRATCH
                                ? g_strdup("The scratch")
                                : g_strconcat("Lane ", lane_name(finding->lane), NULL);
    return finding->mode == findings->main_mode
               ? g_steal_pointer(&lane)
               : g_strdup_printf("%s in %s", lane, mode_name(finding->mode));
}

static void word_lost_measures(Finding *finding) {
    int first = finding->first_measure, last = finding->last_measure;
    int deaths = 0;
    for (int number = first; number <= last; number++)
        deaths += g_array_index(finding->chart->measures, MeasureStats, number).deaths;
    g_autofree char *died = deaths ? g_strdup_printf("; %d ended there", deaths) : g_strdup("");
    finding->headline =
        first == last
            ? g_strdup_printf("You lose measure %d of %s", first, finding->chart->title)
            : g_strdup_printf("You lose measures %d–%d of %s", first, last, finding->chart->title);
    finding->detail = g_strdup_printf(
        "%.0f%% missed there against %.0f%% elsewhere, in %d attempts%s.", finding->value,
        finding->usual, g_array_index(finding->chart->measures, MeasureStats, first).attempts,
        died);
}

void finding_put_in_words(Finding *finding, const Findings *findings) {
    g_autofree char *lane = lane_words(finding, findings);
    g_autofree char *timing = timing_words(finding->value);
    g_autofree char *usual_timing = timing_words(finding->usual);
    switch (finding->kind) {
    case FINDING_TIMING_BIAS:
        finding->headline = g_strdup_printf("You play %s", timing);
        finding->detail = g_strdup_printf("Your lanes share this bias. An audio offset of %+ld ms "
                                          "would cancel it; it is %+ld ms now.",
                                          lround(finding->offset_ms), lround(findings->offset_ms));
        break;
    case FINDING_LANE_BIAS:
        finding->headline = g_strdup_printf("%s is %s", lane, timing);
        finding->detail = g_strdup_printf("Your other lanes are %s. An offset of %+ld ms would "
                                          "cancel it, but would move them too.",
                                          usual_timing, lround(finding->offset_ms));
        break;
    case FINDING_LANE_SPREAD:
        finding->headline = g_strdup_printf("%s is unsteady", lane);
        finding->detail =
            g_strdup_printf("It scatters by ±%.0f ms, and your other lanes by ±%.0f ms.",
                            finding->value, finding->usual);
        break;
    case FINDING_WEAK_PATTERN:
        finding->headline =
            g_strdup_printf("%s cost you accuracy", PATTERN_LABELS[finding->pattern]);
        finding->detail =
            g_strdup_printf("You score %.0f%% on them, and %.0f%% on the rest of the same plays.",
                            finding->value, finding->usual);
        break;
    default:
        word_lost_measures(finding);
    }
}

char *findings_density_label(int bin) {
    int from = bin * DENSITY_BIN_NOTES + 1;
    return bin == DENSITY_BINS - 1 ? g_strdup_printf("%d+", from)
                                   : g_strdup_printf("%d–%d", from, from + DENSITY_BIN_NOTES - 1);
}
