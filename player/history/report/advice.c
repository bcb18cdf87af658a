// What to practise, and the figures behind it: timing and accuracy.
#include "history/report/sections.h"

#include <math.h>

enum { MOST_FINDINGS = 12, MOST_NEXT_LAMPS = 8, ON_TIME_MS = 4 };

static const char *timing_style(double error_ms) {
    return error_ms <= -ON_TIME_MS ? "early" : error_ms >= ON_TIME_MS ? "late" : "hard";
}

static void add_finding(GString *page, const Finding *finding) {
    bool is_bias = finding->kind == FINDING_TIMING_BIAS || finding->kind == FINDING_LANE_BIAS;
    page_add(page, "<article class=\"finding %s\"><h3>%s</h3><p>%s</p><span class=\"note\">From ",
             is_bias ? timing_style(finding->value) : "warn", finding->headline, finding->detail);
    page_add_count(page, finding->notes);
    page_add(page, " notes");
    if (finding->chart)
        page_add(page, " · <code>--practice %d:%d</code>", finding->first_measure,
                 finding->last_measure);
    page_add(page, "</span></article>\n");
}

static void add_next_lamps(GString *page, const GArray *next_lamps) {
    page_begin_card(page, "Closest to their next lamp",
                    "Your cleanest play of each chart, run through the gauge that the lamp needs.");
    page_add(page, "<table><tr><th>Chart<th class=\"wide\">Now<th>Next<th class=\"number\">To go");
    for (guint i = 0; i < next_lamps->len && i < MOST_NEXT_LAMPS; i++) {
        const NextLamp *next = &g_array_index(next_lamps, NextLamp, i);
        g_autofree char *title = chart_record_label(&next->play->chart);
        page_add(page, "<tr><td>%s <span class=\"note\">%s</span><td class=\"wide\">", title,
                 next->play->rules);
        page_add_lamp(page, (int)next->lamp);
        page_add(page, "<td>");
        page_add_lamp(page, (int)next->next);
        if (next->notes_short == 0)
            page_add(page, "<td class=\"number good tinted\">ready");
        else
            page_add(page, "<td class=\"number\">%d <span class=\"note\">of %d notes</span>",
                     next->notes_short, next->notes);
    }
    page_add(page, "</table></article>\n");
}

void report_add_advice(const Report *report) {
    const Findings *findings = report->findings;
    if (findings->plays == 0)
        return;
    g_autofree char *basis = g_strdup_printf(
        findings->list->len ? "Habits that stand out in the replays of your last %d %s."
                            : "No habit stands out in the replays of your last %d %s. A finding is "
                              "withheld until enough notes support it.",
        findings->plays, findings->plays == 1 ? "play" : "plays");
    page_begin_section(report->page, "What to practise", basis);
    page_add(report->page, "<div class=\"grid cards\">");
    for (guint i = 0; i < findings->list->len && i < MOST_FINDINGS; i++)
        add_finding(report->page, &g_array_index(findings->list, Finding, i));
    page_end(report->page, "div");
    if (report->next_lamps->len > 0)
        add_next_lamps(report->page, report->next_lamps);
    page_end(report->page, "section");
}

static void add_histogram(GString *page, const Findings *findings) {
    g_autofree char *summary =
        g_strdup_printf("Mean %+.1f ms, spread ±%.1f ms, over %d notes.", findings->timing.mean_ms,
                        findings->timing.spread_ms, findings->timing.notes);
    page_begin_card(page, "All notes", summary);
    Range shares = {0, 0};
    for (int bin = 0; bin < TIMING_BINS; bin++)
        range_include(&shares, 100.0 * findings->histogram[bin] / findings->timing.notes);
    const double reach_ms = TIMING_BINS * TIMING_BIN_MS / 2.0;
    Plot plot = {page, 180, {-reach_ms, reach_ms}, range_rounded(shares, 1), false};
    plot_begin(&plot, "Histogram of timing errors");
    plot_y_axis(&plot, "%");
    for (int bin = 0; bin < TIMING_BINS; bin++) {
        double centre = (bin + 0.5) * TIMING_BIN_MS - reach_ms, half = 0.4 * TIMING_BIN_MS;
        g_autofree char *tip =
            g_strdup_printf("%+.0f ms: %d notes", centre, findings->histogram[bin]);
        plot_box(&plot, (Range){centre - half, centre + half},
                 (Range){0, 100.0 * findings->histogram[bin] / findings->timing.notes},
                 timing_style(centre), tip);
    }
    plot_x_label(&plot, -reach_ms, "FAST");
    plot_x_label(&plot, -40, "−40 ms");
    plot_x_label(&plot, 0, "0");
    plot_x_label(&plot, 40, "+40 ms");
    plot_x_label(&plot, reach_ms, "SLOW");
    plot_end(&plot);
    page_end(page, "article");
}

static void add_lanes(GString *page, const Findings *findings, Mode mode) {
    Lane lanes[LANE_COUNT], shown[LANE_COUNT];
    size_t lane_count = mode_lanes(mode, lanes);
    int count = 0;
    double reach_ms = 0;
    for (size_t i = 0; i < lane_count; i++) {
        Timing timing = findings->lanes[mode][lanes[i]];
        if (timing.notes >= FINDINGS_MIN_NOTES) {
            shown[count++] = lanes[i];
            reach_ms = fmax(reach_ms, fabs(timing.mean_ms) + timing.spread_ms);
        }
    }
    if (count == 0)
        return;
    g_autofree char *title = g_strdup_printf("By lane, %s", mode_name(mode));
    page_begin_card(page, title,
                    "The error in ms in a typical play, and the spread around it. Up is late.");
    Plot plot = {
        page, 180, {-0.5, count - 0.5}, range_rounded((Range){-reach_ms, reach_ms}, 20), false};
    plot_begin(&plot, title);
    plot_y_axis(&plot, "");
    plot_segment(&plot, (PlotPoint){-1, 0}, (PlotPoint){count, 0}, "guide");
    for (int i = 0; i < count; i++) {
        Timing timing = findings->lanes[mode][shown[i]];
        const char *name = lane_name(shown[i]);
        g_autofree char *range_style = g_strconcat("range ", timing_style(timing.mean_ms), NULL);
        g_autofree char *tip = g_strdup_printf(
            "Lane %s: %+.1f ± %.1f ms over %d notes; an offset of %+.0f ms would cancel it", name,
            timing.mean_ms, timing.spread_ms, timing.notes, findings->offset_ms + timing.mean_ms);
        plot_segment(&plot, (PlotPoint){i, timing.mean_ms - timing.spread_ms},
                     (PlotPoint){i, timing.mean_ms + timing.spread_ms}, range_style);
        plot_dot(&plot, (PlotPoint){i, timing.mean_ms}, 5, timing_style(timing.mean_ms), tip);
        plot_x_label(&plot, i, lane_name(lane_at(0, lane_number(shown[i])))); // without its side
    }
    plot_end(&plot);
    page_end(page, "article");
}

void report_add_timing(const Report *report) {
    const Findings *findings = report->findings;
    if (findings->timing.notes < FINDINGS_MIN_NOTES)
        return;
    g_autofree char *basis =
        g_strdup_printf("How early or late you hit, in plays with an audio offset of %.0f ms.",
                        findings->offset_ms);
    page_begin_section(report->page, "Timing", basis);
    page_add(report->page, "<div class=\"grid\">");
    add_histogram(report->page, findings);
    for (int i = 0; i < MODE_COUNT; i++)
        add_lanes(report->page, findings, (Mode)((findings->main_mode + i) % MODE_COUNT));
    page_add(report->page, "</div></section>\n");
}

static void add_accuracy_row(GString *page, const char *label, Accuracy accuracy, bool weak) {
    if (accuracy.notes < FINDINGS_MIN_NOTES)
        return;
    page_add(page, "<tr><td class=\"tight\">%s<td>", label);
    Plot plot = {page, 10, {0, 100}, {0, 1}, true};
    plot_begin(&plot, "Score rate");
    plot_box(&plot, plot.x, plot.y, "unplayed", NULL);
    plot_box(&plot, (Range){0, accuracy_score_rate(accuracy)}, plot.y, weak ? "warn" : "plain",
             NULL);
    plot_end(&plot);
    page_add(page,
             "<td class=\"number tight\">%.1f%%<td class=\"number tight\">%.1f%%"
             "<td class=\"number tight note wide\">",
             accuracy_score_rate(accuracy), accuracy_miss_rate(accuracy));
    page_add_count(page, accuracy.notes);
}

static void begin_accuracy_table(GString *page, const char *heading) {
    page_add(page,
             "<article><table><tr><th>%s<th><th class=\"number\">Score<th class=\"number\">Missed"
             "<th class=\"number wide\">Notes",
             heading);
}

static bool is_weak(const Findings *findings, Pattern pattern) {
    for (guint i = 0; i < findings->list->len; i++) {
        const Finding *finding = &g_array_index(findings->list, Finding, i);
        if (finding->kind == FINDING_WEAK_PATTERN && finding->pattern == pattern)
            return true;
    }
    return false;
}

void report_add_accuracy(const Report *report) {
    GString *page = report->page;
    const Findings *findings = report->findings;
    if (findings->notes < 2 * FINDINGS_MIN_NOTES)
        return;
    page_begin_section(page, "Accuracy",
                       "The share of the EX score that you get, by kind of note and by density, "
                       "compared within each play.");
    page_add(page, "<div class=\"grid\">");
    begin_accuracy_table(page, "Kind of note");
    for (Pattern pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add_accuracy_row(page, PATTERN_LABELS[pattern], findings->patterns[pattern],
                         is_weak(findings, pattern));
    page_add(page, "</table></article>\n");
    begin_accuracy_table(page, "Notes a second");
    for (int bin = 0; bin < DENSITY_BINS; bin++) {
        g_autofree char *label = findings_density_label(bin);
        add_accuracy_row(page, label, findings->densities[bin], false);
    }
    page_add(page, "</table></article></div></section>\n");
}
