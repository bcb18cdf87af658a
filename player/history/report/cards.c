// A card for each chart and each stage, with its attempts in order.
#include "history/report/sections.h"

#include <math.h>

enum { MOST_CARDS = 12, MOST_ATTEMPTS = 200 };

// Sorts things into groups by a key, which are kept in the order that they first came.
typedef struct {
    GPtrArray *groups; // of GPtrArrays
    GHashTable *by_key;
} Grouping;

static Grouping grouping_new(void) {
    return (Grouping){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void grouping_clear(Grouping *grouping) {
    g_hash_table_unref(grouping->by_key);
    g_ptr_array_unref(grouping->groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grouping, grouping_clear)

// Things arrive newest first, and a group keeps its newest ones, oldest first.
static void grouping_add(Grouping *grouping, const char *key, void *thing) {
    GPtrArray *group = g_hash_table_lookup(grouping->by_key, key);
    if (!group) {
        group = g_ptr_array_new();
        g_ptr_array_add(grouping->groups, group);
        g_hash_table_insert(grouping->by_key, g_strdup(key), group);
    }
    if (group->len < MOST_ATTEMPTS)
        g_ptr_array_insert(group, 0, thing);
}

static int largest_first(const void *a, const void *b) {
    return (int)(*(GPtrArray *const *)b)->len - (int)(*(GPtrArray *const *)a)->len;
}

static void add_figure(GString *page, const char *label, int64_t count) {
    if (count < 0)
        return;
    page_add(page, "<span>%s<b>", label);
    page_add_count(page, count);
    page_add(page, "</b></span>");
}

static Plot attempts_plot(GString *page, const GPtrArray *attempts, Range y) {
    double margin = fmax(0.5, attempts->len * 0.02);
    return (Plot){page, 110, {-margin, attempts->len - 1 + margin}, y, false};
}

static void label_ends(const Plot *plot, int64_t first, int64_t last) {
    g_autofree char *from = first ? timeline_format_time(first, "%-d %b %Y") : g_strdup("imported");
    g_autofree char *to = timeline_format_time(last, "%-d %b %Y");
    plot_x_label(plot, plot->x.low, from);
    if (last && !g_str_equal(from, to))
        plot_x_label(plot, plot->x.high, to);
}

static void add_chart_progress(GString *page, const GPtrArray *entries, Standings best) {
    // Plays that ended early would squeeze the others together, so they lie on the bottom edge.
    Range rates = EMPTY_RANGE;
    range_include(&rates, standings_score_rate(best));
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    for (guint i = 0; i < entries->len; i++) {
        const TimelineEntry *entry = entries->pdata[i];
        if (!entry->play || entry->play->finished)
            range_include(&rates, standings_score_rate(entry->result));
        plot_points_add(bests, i,
                        standings_score_rate(standings_best_of(entry->before, entry->result)));
    }
    Plot plot = attempts_plot(page, entries, range_rounded(rates, 10));
    plot_begin(&plot, "Score rate of each attempt");
    plot_y_axis(&plot, "%");
    plot_line(&plot, bests, "plain", true);
    for (guint i = 0; i < entries->len; i++) {
        const TimelineEntry *entry = entries->pdata[i];
        double rate = standings_score_rate(entry->result);
        g_autofree char *tip = report_entry_tip(entry);
        g_autofree char *style =
            g_strconcat(lamp_class(entry->result.lamp), entry->play ? "" : " hollow", NULL);
        if (!isnan(rate))
            plot_dot(&plot, (PlotPoint){i, rate}, entries->len > 40 ? 2.5 : 3.5, style, tip);
    }
    label_ends(&plot, ((const TimelineEntry *)entries->pdata[0])->time,
               ((const TimelineEntry *)entries->pdata[entries->len - 1])->time);
    plot_end(&plot);
}

static void add_measures(GString *page, const ChartStats *chart) {
    int count = (int)chart->measures->len;
    Range rates = {0, 8};
    for (int i = 0; i < count; i++)
        range_include(&rates,
                      accuracy_miss_rate(g_array_index(chart->measures, MeasureStats, i).accuracy));
    page_add(page,
             "<p class=\"note\">Misses in measures 0 to %d, over %d %s. The line is the rest of "
             "the same attempts.</p>",
             count - 1, chart->attempts, chart->attempts == 1 ? "attempt" : "attempts");
    Plot plot = {page, 26, {0, count}, rates, true};
    plot_begin(&plot, "Share of notes missed in each measure");
    g_autoptr(GArray) usual = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    plot_segment(&plot, (PlotPoint){0, 0}, (PlotPoint){count, 0}, "");
    for (int i = 0; i < count; i++) {
        const MeasureStats *measure = &g_array_index(chart->measures, MeasureStats, i);
        g_autofree char *tip = g_strdup_printf("Measure %d: %g of %d notes missed", i,
                                               measure->accuracy.misses, measure->accuracy.notes);
        plot_box(&plot, (Range){i + 0.1, i + 0.9},
                 (Range){0, accuracy_miss_rate(measure->accuracy)},
                 measure->lost ? "warn" : "muted", tip);
        if (measure->attempts > 0)
            plot_points_add(usual, i + 0.5, measure_usual_miss_rate(measure));
    }
    plot_line(&plot, usual, "plain", false);
    plot_end(&plot);
}

static void add_chart_card(const Report *report, const GPtrArray *entries) {
    GString *page = report->page;
    const TimelineEntry *last = entries->pdata[entries->len - 1];
    const ChartRecord *chart = last->chart;
    Standings best = standings_best_of(last->before, last->result);
    g_autofree char *title = chart_record_label(chart);
    page_add(page, "<article><div class=\"head\"><h3>%s</h3>", title);
    page_add_lamp(page, best.lamp);
    page_add(page, "</div><p class=\"note\">");
    if (chart->mode && chart->level != SCORE_NONE)
        page_add(page, "%s level %d · ", chart->mode, chart->level);
    page_add(page, "%s · %s</p><p class=\"figures\">", last->rules, last->ln);
    add_figure(page, "EX score", best.ex_score);
    if (!isnan(standings_score_rate(best)))
        page_add(page, "<span>Rank<b>%s %.1f%%</b></span>",
                 DJ_RANK_NAMES[dj_rank_of(best.ex_score, best.max_ex_score)],
                 standings_score_rate(best));
    add_figure(page, "BP", best.bp);
    page_end(page, "p");
    add_chart_progress(page, entries, best);
    const ChartStats *stats = findings_chart(report->findings, chart->sha256);
    if (stats)
        add_measures(page, stats);
    page_end(page, "article");
}

void report_add_charts(const Report *report) {
    g_auto(Grouping) charts = grouping_new();
    for (size_t i = report->timeline->count; i-- > 0;) {
        TimelineEntry *entry = &report->timeline->entries[i];
        g_autofree char *key = timeline_entry_key(entry);
        if (entry->selected && (entry->time || g_hash_table_contains(charts.by_key, key)))
            grouping_add(&charts, key, entry);
    }
    if (charts.groups->len == 0)
        return;
    g_ptr_array_sort(charts.groups, largest_first);
    page_begin_section(report->page, "Charts",
                       "The ones that you play most: each attempt, and the line of your best.");
    page_add(report->page, "<div class=\"grid cards\">");
    for (guint i = 0; i < charts.groups->len && i < MOST_CARDS; i++)
        add_chart_card(report, charts.groups->pdata[i]);
    page_add(report->page, "</div></section>\n");
}

static void add_run_scores(GString *page, const GPtrArray *runs, int64_t highest) {
    Plot plot = attempts_plot(page, runs, range_rounded((Range){0, (double)highest}, 10));
    plot_begin(&plot, "Score of each run");
    plot_y_axis(&plot, "");
    double half = fmin(0.38, runs->len * 0.05);
    for (guint i = 0; i < runs->len; i++) {
        const RunRecord *run = runs->pdata[i];
        g_autofree char *date = timeline_format_time(run->played_at, "%F %H:%M");
        g_autofree char *tip =
            g_strdup_printf("%s\n%" G_GINT64_FORMAT " points, %d hits, %d grazes%s", date,
                            run->score, run->hits, run->grazes, run->no_fail ? ", no-fail" : "");
        plot_box(&plot, (Range){i - half, i + half}, (Range){0, (double)run->score},
                 run->cleared ? "good" : "muted", tip);
    }
    label_ends(&plot, ((const RunRecord *)runs->pdata[0])->played_at,
               ((const RunRecord *)runs->pdata[runs->len - 1])->played_at);
    plot_end(&plot);
}

static void add_stage_card(GString *page, const GPtrArray *runs) {
    int64_t best_score = SCORE_NONE, highest_bar = 0;
    int fewest_hits = SCORE_NONE, most_grazes = 0;
    for (guint i = 0; i < runs->len; i++) {
        const RunRecord *run = runs->pdata[i];
        highest_bar = MAX(highest_bar, run->score);
        if (!run->no_fail)
            best_score = MAX(best_score, run->score);
        most_grazes = MAX(most_grazes, run->grazes);
        if (run->cleared && (fewest_hits == SCORE_NONE || run->hits < fewest_hits))
            fewest_hits = run->hits;
    }
    const RunRecord *run = runs->pdata[0];
    g_autofree char *title = chart_record_label(&run->chart);
    bool cleared = fewest_hits != SCORE_NONE;
    page_add(page,
             "<article><div class=\"head\"><h3>%s</h3><span class=\"lamp %s\">%s</span></div>"
             "<p class=\"note\">%s · %s</p><p class=\"figures\">",
             title, cleared ? "good" : "failed", cleared ? "cleared" : "not cleared", run->stage,
             run->difficulty);
    add_figure(page, "Score", best_score);
    add_figure(page, "Fewest hits", fewest_hits);
    add_figure(page, "Most grazes", most_grazes);
    page_end(page, "p");
    add_run_scores(page, runs, highest_bar);
    page_end(page, "article");
}

void report_add_stages(const Report *report) {
    g_auto(Grouping) stages = grouping_new();
    for (guint i = 0; i < report->runs->len; i++) {
        RunRecord *run = report->runs->pdata[i];
        const char *stage = run->stage_hash ? run->stage_hash : run->uid;
        g_autofree char *key = g_strjoin(" ", chart_record_key(&run->chart), stage, NULL);
        grouping_add(&stages, key, run);
    }
    if (stages.groups->len == 0)
        return;
    g_ptr_array_sort(stages.groups, largest_first);
    page_begin_section(
        report->page, "Shmup",
        "The stages that you fly most: the score of each run, green if you cleared it.");
    page_add(report->page, "<div class=\"grid cards\">");
    for (guint i = 0; i < stages.groups->len && i < MOST_CARDS; i++)
        add_stage_card(report->page, stages.groups->pdata[i]);
    page_add(report->page, "</div></section>\n");
}
