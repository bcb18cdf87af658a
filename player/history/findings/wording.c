#include "history/findings/observations.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const FINDING_KIND_NAMES[FINDING_KIND_COUNT] = {
    "timing_bias", "lane_bias", "lane_spread", "weak_pattern", "lost_measures",
};

static char *lane_words(const Finding *finding, const Findings *findings) {
    g_autofree char *lane = finding->lane == LANE_SCRATCH
                                ? g_strdup(_("The scratch"))
                                : g_strdup_printf(_("Lane %s"), lane_name(finding->lane));
    return finding->mode == findings->main_mode
               ? g_steal_pointer(&lane)
               : g_strdup_printf(_("%s in %s"), lane, mode_name(finding->mode));
}

static void word_timing_bias(Finding *finding, const Findings *findings) {
    long late_ms = lround(finding->value);
    finding->headline = g_strdup_printf(
        late_ms > 0 ? _("You play %ld ms late") : _("You play %ld ms early"), labs(late_ms));
    g_autofree char *cure =
        g_strdup_printf(_("Your lanes share this bias. An audio offset of %+ld ms "
                          "would cancel it; it is %+ld ms now."),
                        lround(finding->offset_ms), lround(findings->offset_ms));
    finding->detail =
        g_strjoin(" ", cure, finding->sittings == 1 ? _("It rests on one sitting.") : NULL, NULL);
}

static void word_lane_bias(Finding *finding, const char *lane) {
    long late_ms = lround(finding->value), usual_ms = lround(finding->usual);
    finding->headline = late_ms == 0 ? g_strdup_printf(_("%s is on time"), lane)
                                     : g_strdup_printf(late_ms > 0 ? _("%s is %ld ms late")
                                                                   : _("%s is %ld ms early"),
                                                       lane, labs(late_ms));
    g_autofree char *others =
        usual_ms == 0 ? g_strdup(_("Your other lanes are on time."))
                      : g_strdup_printf(usual_ms > 0 ? _("Your other lanes are %ld ms late.")
                                                     : _("Your other lanes are %ld ms early."),
                                        labs(usual_ms));
    g_autofree char *cure =
        g_strdup_printf(_("An offset of %+ld ms would cancel it, but would move them too."),
                        lround(finding->offset_ms));
    finding->detail = g_strjoin(" ", others, cure, NULL);
}

static void word_lost_measures(Finding *finding) {
    int first = finding->first_measure, last = finding->last_measure;
    const MeasureStats *measures = &g_array_index(finding->chart->measures, MeasureStats, 0);
    int attempts = measures[first].attempts, deaths = 0;
    for (int number = first; number <= last; number++)
        deaths += measures[number].deaths;
    const char *title = finding->chart->title;
    finding->headline =
        first == last ? g_strdup_printf(_("You lose measure %d of %s"), first, title)
                      : g_strdup_printf(_("You lose measures %d–%d of %s"), first, last, title);
    finding->detail =
        deaths ? g_strdup_printf(_("%.0f%% missed there against %.0f%% elsewhere, in %d attempts; "
                                   "%d ended there."),
                                 finding->value, finding->usual, attempts, deaths)
               : g_strdup_printf(_("%.0f%% missed there against %.0f%% elsewhere, in %d attempts."),
                                 finding->value, finding->usual, attempts);
}

void finding_put_in_words(Finding *finding, const Findings *findings) {
    g_autofree char *lane = lane_words(finding, findings);
    switch (finding->kind) {
    case FINDING_TIMING_BIAS:
        word_timing_bias(finding, findings);
        break;
    case FINDING_LANE_BIAS:
        word_lane_bias(finding, lane);
        break;
    case FINDING_LANE_SPREAD:
        finding->headline = g_strdup_printf(_("%s is unsteady"), lane);
        finding->detail =
            g_strdup_printf(_("It scatters by ±%.0f ms, and your other lanes by ±%.0f ms."),
                            finding->value, finding->usual);
        break;
    case FINDING_WEAK_PATTERN:
        finding->headline =
            g_strdup_printf(_("%s cost you accuracy"), _(PATTERN_LABELS[finding->pattern]));
        finding->detail =
            g_strdup_printf(_("You score %.0f%% on them, and %.0f%% on the notes around them."),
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
