#include "history/date_span.h"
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

// Gives a finding its headline and detail.
static void finding_put_in_words(Finding *finding, const Findings *findings) {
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
    return bin == DENSITY_CLASSES - 1
               ? g_strdup_printf("%d+", from)
               : g_strdup_printf("%d–%d", from, from + DENSITY_BIN_NOTES - 1);
}

static void chart_stats_free(void *pointer) {
    ChartStats *chart = pointer;
    g_free(chart->sha256);
    g_free(chart->title);
    g_array_unref(chart->measures);
    g_free(chart);
}

static void finding_clear(void *pointer) {
    Finding *finding = pointer;
    g_free(finding->headline);
    g_free(finding->detail);
}

void findings_free(Findings *findings) {
    if (!findings)
        return;
    g_array_unref(findings->list);
    g_ptr_array_unref(findings->charts);
    g_free(findings);
}

// Other #RANDOM branches are other notes, so they are counted apart.
static ChartStats *stats_for(Findings *findings, GHashTable *by_key, const StoredPlay *play) {
    const PlayRecord *record = play->record;
    const char *hash = chart_record_key(&record->chart);
    g_autofree char *key = g_strconcat(hash, record->random_branches, NULL);
    ChartStats *chart = g_hash_table_lookup(by_key, key);
    if (chart)
        return chart;
    chart = g_new(ChartStats, 1);
    *chart = (ChartStats){.sha256 = g_strdup(hash),
                          .title = chart_record_label(&record->chart),
                          .measures = g_array_new(FALSE, TRUE, sizeof(MeasureStats))};
    g_array_set_size(chart->measures, (guint)play->chart->measure_count - 1);
    g_ptr_array_add(findings->charts, chart);
    g_hash_table_insert(by_key, g_steal_pointer(&key), chart);
    return chart;
}

static double offset_of(const PlayRecord *play) {
    return isnan(play->offset_ms) ? 0 : play->offset_ms;
}

// A play dated in the future would stay the newest for ever.
static double newest_offset_ms(RecordList *plays) {
    for (size_t i = 0; i < record_list_count(plays); i++)
        if (!date_is_in_future(((const PlayRecord *)record_list_get(plays, i))->played_at))
            return offset_of(record_list_get(plays, i));
    return record_list_count(plays) > 0 ? offset_of(record_list_get(plays, 0)) : 0;
}

static void observe(Findings *findings, ScoreDb *scores, RecordList *plays, GArray *observations,
                    const atomic_bool *cancelled) {
    g_autoptr(GHashTable) charts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    findings->offset_ms = newest_offset_ms(plays);
    int sitting = 0;
    int64_t next_play_at = 0;
    for (size_t i = 0; i < record_list_count(plays) && !(cancelled && *cancelled); i++) {
        const PlayRecord *listed = record_list_get(plays, i);
        sitting += i > 0 && next_play_at - listed->played_at >= SITTING_GAP_S;
        next_play_at = listed->played_at;
        g_autoptr(StoredPlay) play = stored_play_load(scores, listed->id, NULL);
        if (!play)
            continue;
        PlayPlace place = {.play = findings->plays++,
                           .sitting = sitting,
                           .timed = offset_of(listed) == findings->offset_ms};
        observations_add_play(observations, play, place, stats_for(findings, charts, play));
    }
    findings->notes = (int)observations->len;
}

// A finger's habit that shows in the main mode is no news in the others.
static bool repeats_main_mode(const Findings *findings, const Finding *finding) {
    bool of_lane = finding->kind == FINDING_LANE_BIAS || finding->kind == FINDING_LANE_SPREAD;
    for (guint i = 0; of_lane && i < findings->list->len; i++) {
        const Finding *other = &g_array_index(findings->list, Finding, i);
        if (other != finding && other->mode == findings->main_mode &&
            other->kind == finding->kind && other->lane == finding->lane &&
            other->value * finding->value > 0)
            return true;
    }
    return false;
}

static int by_kind(const void *a, const void *b) {
    return (int)((const Finding *)a)->kind - (int)((const Finding *)b)->kind;
}

Findings *findings_observe(ScoreDb *scores, const ScoreFilter *filter, GArray *observations,
                           const atomic_bool *cancelled, GError **error) {
    ScoreFilter recent = *filter;
    recent.with_replay = recent.touched = true;
    if (!filter->limited && !filter->sha256 && !filter->md5) {
        recent.limited = true;
        recent.limit = FINDINGS_RECENT_PLAYS;
    }
    g_autoptr(RecordList) plays = scores_plays(scores, &recent, error);
    if (!plays)
        return NULL;

    Findings *findings = g_new0(Findings, 1);
    findings->charts = g_ptr_array_new_with_free_func(chart_stats_free);
    findings->list = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(findings->list, finding_clear);
    observe(findings, scores, plays, observations, cancelled);
    return findings;
}

Findings *findings_load(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    Findings *findings = findings_observe(scores, filter, observations, NULL, error);
    if (!findings)
        return NULL;
    find_timing_habits(findings, observations);
    find_lost_measures(findings);
    find_weak_patterns(findings, observations);

    for (guint i = findings->list->len; i-- > 0;)
        if (repeats_main_mode(findings, &g_array_index(findings->list, Finding, i)))
            g_array_remove_index(findings->list, i);
    g_array_sort(findings->list, by_kind); // it is stable
    for (guint i = 0; i < findings->list->len; i++)
        finding_put_in_words(&g_array_index(findings->list, Finding, i), findings);
    return findings;
}

const ChartStats *findings_chart(const Findings *findings, const char *sha256) {
    for (guint i = 0; i < findings->charts->len; i++) {
        const ChartStats *chart = findings->charts->pdata[i];
        if (g_strcmp0(chart->sha256, sha256) == 0)
            return chart;
    }
    return NULL;
}
