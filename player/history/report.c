// The report's sections, in their order. Each adds nothing if it has nothing to show.
#include "history/report.h"
#include "base/unix_time.h"
#include "history/date_span.h"
#include "history/findings.h"
#include "history/html_plot.h"
#include "history/levels.h"
#include "history/next_lamps.h"

#include <math.h>

typedef struct {
    GString *page;
    json_t *stats;
    Timeline *timeline;
    DateSpan dates;
    const Levels *levels;
    SkillCurve *skill; // or NULL
    Findings *findings;
    GArray *next_lamps;
    GArray *sittings;
    RecordList *runs;
    ScoreRows bests, courses;
} Report;

// Progress over time: score rate, lamps and the amount of practice.

enum { MOST_DOTS = 1500, MOST_BARS = 90, TREND_POINTS = 60 };

// What a dot says of a play or an import under the pointer. Free with g_free().
static char *report_entry_tip(const TimelineEntry *entry) {
    g_autofree char *title = chart_record_label(entry->chart);
    g_autofree char *date =
        entry->time ? timeline_format_time(entry->time, "%F %H:%M") : g_strdup("no date");
    const char *remark = !entry->is_play         ? ", imported"
                         : entry->play.abandoned ? ", abandoned"
                                                 : "";
    return g_strdup_printf("%s\n%s%s\n%s, EX %d (%.2f%%)", title, date, remark,
                           lamp_class(entry->result.lamp), entry->result.ex_score,
                           standings_score_rate(entry->result));
}

// Every lamp that the level has had, with its count now.
static void report_add_lamp_legend(GString *page, const Level *level) {
    page_add(page, "<p class=\"legend\">");
    for (int lamp = LAMP_COUNT - 1; lamp >= 0; lamp--) {
        g_autofree char *words = g_strdelimit(g_strdup(LAMP_NAMES[lamp]), "_", ' ');
        bool is_drawn = false;
        for (guint i = 0; i < level->points->len; i++)
            is_drawn |= g_array_index(level->points, LevelPoint, i).lamps[lamp] > 0;
        if (is_drawn)
            page_add(page, "<span class=\"%s\">%s %d</span>", lamp_class(lamp), words,
                     level_now(level).lamps[lamp]);
    }
    page_end(page, "p");
}

// Those within the dates, with a score that stands for a whole chart.
static Spool *scored_entries(const Timeline *timeline, DateSpan dates) {
    Spool *entries = spool_new();
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry entry = timeline_entry(timeline, i);
        if (entry.selected && date_span_holds(dates, entry.time) &&
            (!entry.is_play || entry.play.finished) && !isnan(standings_score_rate(entry.result)))
            spool_add(entries, &entry, sizeof entry);
    }
    return entries;
}

// A mean that weighs the scores nearest in time the most.
static GArray *trend_of(Spool *entries, Range times) {
    double span = fmax(times.high - times.low, 1);
    struct {
        double time, weights, sum;
    } points[TREND_POINTS + 1] = {0};
    for (int point = 0; point <= TREND_POINTS; point++)
        points[point].time = times.low + span * point / TREND_POINTS;
    for (size_t i = 0; i < spool_count(entries); i++) {
        const TimelineEntry *entry = spool_get(entries, i);
        double rate = standings_score_rate(entry->result);
        for (int point = 0; point <= TREND_POINTS; point++) {
            double distance = ((double)entry->time - points[point].time) / (span / 14);
            double weight = exp(-distance * distance / 2);
            points[point].weights += weight;
            points[point].sum += weight * rate;
        }
    }
    GArray *trend = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    for (int i = 0; i <= TREND_POINTS; i++)
        plot_points_add(trend, points[i].time,
                        points[i].weights >= 1 ? points[i].sum / points[i].weights : NAN);
    return trend;
}

static void add_score_rates(GString *page, Spool *entries) {
    size_t count = spool_count(entries);
    Range times = EMPTY_RANGE, rates = EMPTY_RANGE;
    for (size_t i = 0; i < count; i++) {
        const TimelineEntry *entry = spool_get(entries, i);
        range_include(&times, (double)entry->time);
        range_include(&rates, standings_score_rate(entry->result));
    }
    page_begin_card(page, "Score rate",
                    "A dot for each finished play in its lamp's colour, a ring for an imported "
                    "best, and the trend. Moving on to harder charts flattens it.");
    double room_for_ranks = (times.high - times.low) / 25;
    Plot plot = {
        page, 240, {times.low - room_for_ranks, times.high}, range_rounded(rates, 10), false};
    plot_begin(&plot, "Score rate over time");
    plot_y_axis(&plot, "%");
    plot_rank_guides(&plot);
    plot_date_axis(&plot);
    page_add(page, "<g class=\"faint\">");
    for (size_t i = 0; i < count; i += count / MOST_DOTS + 1) {
        const TimelineEntry *entry = spool_get(entries, i);
        g_autofree char *tip = report_entry_tip(entry);
        g_autofree char *style =
            g_strconcat(lamp_class(entry->result.lamp), entry->is_play ? "" : " hollow", NULL);
        plot_dot(&plot, (PlotPoint){(double)entry->time, standings_score_rate(entry->result)}, 3,
                 style, tip);
    }
    page_end(page, "g");
    g_autoptr(GArray) trend = trend_of(entries, times);
    plot_line(&plot, trend, "plain", false);
    plot_end(&plot);
    page_end(page, "article");
}

static void add_skill_line(const Plot *plot, const SkillCurve *skill, int gauge) {
    const char *style = lamp_class(LAMP_EASY + gauge);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    for (int i = 0; i < skill->count; i++)
        plot_points_add(line, (double)skill->points[i].time, skill->points[i].levels[gauge]);
    plot_line(plot, line, style, false);
    for (int i = 0; i < skill->count; i++) {
        g_autofree char *date = timeline_format_time(skill->points[i].time, "%F");
        g_autofree char *tip =
            g_strdup_printf("%s: %s %s", date, style, skill->points[i].labels[gauge]);
        plot_dot(plot, g_array_index(line, PlotPoint, i), 3, style, tip);
    }
}

static void add_skill(GString *page, const SkillCurve *skill) {
    g_autofree char *title = g_strconcat("Skill", skill->count ? ": " : NULL, skill->scale, NULL);
    page_begin_card(page, title,
                    skill->count ? "The level at which your chance of each clear is even."
                                 : "Too little data: it needs lamps on more charts of a table.");
    if (skill->count > 1) {
        Range times = EMPTY_RANGE, levels = EMPTY_RANGE;
        for (int i = 0; i < skill->count; i++) {
            range_include(&times, (double)skill->points[i].time);
            for (int gauge = 0; gauge < SKILL_GAUGES; gauge++)
                range_include(&levels, skill->points[i].levels[gauge]);
        }
        Plot plot = {page, 200, times, range_rounded(levels, 2), false};
        plot_begin(&plot, "Skill over time");
        plot_y_axis(&plot, "");
        plot_date_axis(&plot);
        for (int gauge = SKILL_GAUGES - 1; gauge >= 0; gauge--)
            add_skill_line(&plot, skill, gauge);
        plot_end(&plot);
    }
    page_add(page, "<p class=\"legend\">");
    for (int gauge = 0; gauge < SKILL_GAUGES && skill->count > 0; gauge++)
        page_add(page, "<span class=\"%s\">%s %s</span>", lamp_class(LAMP_EASY + gauge),
                 LAMP_NAMES[LAMP_EASY + gauge], skill->points[skill->count - 1].labels[gauge]);
    page_end(page, "p");
    page_end(page, "article");
}

static void add_lamps_over_time(GString *page, const Level *all) {
    page_begin_card(page, "Lamps", "Charts by their best lamp.");
    int count = (int)all->points->len;
    Range charts = {0, level_point_played(level_now(all))};
    Plot plot = {page, 160, {-0.5, count - 0.5}, range_rounded(charts, 2), false};
    plot_begin(&plot, "Lamps over time");
    plot_y_axis(&plot, "");
    double half = fmin(0.38, count * 0.05);
    for (int i = 0; i < count; i++) {
        LevelPoint point = g_array_index(all->points, LevelPoint, i);
        g_autofree char *date =
            point.time ? timeline_format_time(point.time, "%-d %b %y") : g_strdup("imported");
        for (int lamp = LAMP_COUNT - 1, below = 0; lamp >= 0; below += point.lamps[lamp--]) {
            g_autofree char *tip =
                g_strdup_printf("%s: %d %s", date, point.lamps[lamp], LAMP_NAMES[lamp]);
            plot_box(&plot, (Range){i - half, i + half}, (Range){below, below + point.lamps[lamp]},
                     lamp_class(lamp), tip);
        }
        if ((count - 1 - i) % (count / 4 + 1) == 0)
            plot_x_label(&plot, i, date);
    }
    plot_end(&plot);
    report_add_lamp_legend(page, all);
    page_end(page, "article");
}

static GArray *sittings_within(const GArray *sittings, DateSpan dates) {
    GArray *within = g_array_new(FALSE, FALSE, sizeof(Sitting));
    for (guint i = 0; i < sittings->len; i++)
        if (date_span_holds(dates, g_array_index(sittings, Sitting, i).ended_at))
            g_array_append_vals(within, &g_array_index(sittings, Sitting, i), 1);
    return within;
}

static void add_activity(GString *page, const GArray *sittings) {
    int64_t last_day = g_array_index(sittings, Sitting, 0).ended_at / DAY_S;
    int64_t days = last_day - g_array_index(sittings, Sitting, sittings->len - 1).ended_at / DAY_S;
    int64_t days_per_bar = days / MOST_BARS + 1;
    int64_t bars = MAX(days / days_per_bar + 1, 7);
    double notes[MOST_BARS] = {0}; // the newest first
    Range range = {0, 0};
    for (guint i = 0; i < sittings->len; i++) {
        const Sitting *sitting = &g_array_index(sittings, Sitting, i);
        double *bar = &notes[(last_day - sitting->ended_at / DAY_S) / days_per_bar];
        *bar += sitting->notes;
        range_include(&range, *bar);
    }
    g_autofree char *unit = days_per_bar == 1
                                ? g_strdup("Notes a day.")
                                : g_strdup_printf("Notes in each %d days.", (int)days_per_bar);
    page_begin_card(page, "Practice", unit);
    double bar_s = (double)(days_per_bar * DAY_S), end = (double)((last_day + 1) * DAY_S - 1);
    Plot plot = {page, 160, {end + 1 - (double)bars * bar_s, end}, range_rounded(range, 10), false};
    plot_begin(&plot, unit);
    plot_y_axis(&plot, "");
    plot_date_axis(&plot);
    for (int i = 0; i < bars; i++) {
        double right = end - i * bar_s;
        g_autofree char *date = timeline_format_time((int64_t)right, "%F");
        g_autofree char *tip = g_strdup_printf("%s: %.0f notes", date, notes[i]);
        plot_box(&plot, (Range){right - 0.87 * bar_s, right - 0.13 * bar_s}, (Range){0, notes[i]},
                 "plain", tip);
    }
    plot_end(&plot);
    page_end(page, "article");
}

static void report_add_progress(const Report *report) {
    if (report->timeline->count == 0)
        return;
    Growth growth = timeline_growth(report->timeline);
    g_autofree char *verdict = g_strdup_printf(
        "On the %d %s that you came back to, your score rate went from %.1f%% to %.1f%%, "
        "and your BP from %.1f to %.1f.",
        growth.charts, growth.charts == 1 ? "chart" : "charts", growth.first_rate,
        growth.latest_rate, growth.first_bp, growth.latest_bp);
    page_begin_section(report->page, "Progress",
                       growth.charts ? verdict
                                     : "Play a chart twice to see how far you have come.");
    if (report->skill)
        add_skill(report->page, report->skill);
    g_autoptr(Spool) entries = scored_entries(report->timeline, report->dates);
    if (spool_count(entries) > 0)
        add_score_rates(report->page, entries);
    page_add(report->page, "<div class=\"grid\">");
    add_lamps_over_time(report->page, report->levels->all);
    g_autoptr(GArray) sittings = sittings_within(report->sittings, report->dates);
    if (sittings->len > 0)
        add_activity(report->page, sittings);
    page_add(report->page, "</div></section>\n");
}

// Each level as it stands, with the lines of how it came about.

static double cleared_at(LevelPoint point) {
    return point.cleared;
}

static double score_rate_at(LevelPoint point) {
    return point.score_rate;
}

static double bp_at(LevelPoint point) {
    return point.bp;
}

typedef struct {
    const char *heading;
    double (*value_at)(LevelPoint point);
    int decimals;
    const char *unit, *style;
} LevelColumn;

static const LevelColumn LEVEL_COLUMNS[] = {
    {"Cleared", cleared_at, 0, "", "good"},
    {"Score", score_rate_at, 1, "%", "plain"},
    {"BP", bp_at, 1, "", "warn"},
};

// The figure now, and its line over time.
static void add_level_cells(GString *page, const Level *level, const LevelColumn *column) {
    double now = column->value_at(level_now(level));
    g_autofree char *figure = g_strdup_printf("%.*f%s", column->decimals, now, column->unit);
    page_add(page, "<td class=\"number tight\">%s", isnan(now) ? "–" : figure);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    Plot plot = {page, 18, {0, level->points->len - 1}, EMPTY_RANGE, true};
    for (guint i = 0; i < level->points->len; i++) {
        double value = column->value_at(g_array_index(level->points, LevelPoint, i));
        plot_points_add(points, i, value);
        range_include(&plot.y, value);
    }
    page_add(page, "<td class=\"wide\" style=\"width:13%%;padding-right:28px\">");
    plot_begin(&plot, column->heading);
    plot_line(&plot, points, column->style, true);
    plot_end(&plot);
}

static void add_level(GString *page, const Level *level) {
    page_add(page, "<tr><td class=\"tight\"><b>%s</b><td>", level->name);
    LevelPoint now = level_now(level);
    Plot plot = {page, 14, {0, level->charts}, {0, 1}, true};
    plot_begin(&plot, "Lamps");
    g_autofree char *total = g_strdup_printf("%d charts", level->charts);
    plot_box(&plot, plot.x, plot.y, lamp_class(NO_LAMP), total);
    for (int lamp = LAMP_COUNT - 1, before = 0; lamp >= 0; before += now.lamps[lamp--]) {
        g_autofree char *tip =
            g_strdup_printf("%s: %d of %d", LAMP_NAMES[lamp], now.lamps[lamp], level->charts);
        plot_box(&plot, (Range){before, before + now.lamps[lamp]}, plot.y, lamp_class(lamp), tip);
    }
    plot_end(&plot);
    for (size_t i = 0; i < G_N_ELEMENTS(LEVEL_COLUMNS); i++)
        add_level_cells(page, level, &LEVEL_COLUMNS[i]);
}

static void report_add_levels(const Report *report) {
    GString *page = report->page;
    const char *table = NULL;
    for (guint i = 0; i < report->levels->list->len; i++) {
        const Level *level = report->levels->list->pdata[i];
        if (!table)
            page_begin_section(page, "Levels",
                               "Lamps, and the mean of your bests, on each level that you have "
                               "played. The lines show how they came about.");
        if (g_strcmp0(table, level->table) != 0) {
            if (table)
                page_add(page, "</table></article>\n");
            page_add(page, "<article><h3>%s</h3><table><tr><th>Level<th>Lamps", level->table);
            for (size_t column = 0; column < G_N_ELEMENTS(LEVEL_COLUMNS); column++)
                page_add(page, "<th class=\"number\">%s<th class=\"wide\">",
                         LEVEL_COLUMNS[column].heading);
        }
        table = level->table;
        add_level(page, level);
    }
    if (!table)
        return;
    page_add(page, "</table></article>");
    report_add_lamp_legend(page, report->levels->all);
    page_end(page, "section");
}

// What to practise, and the figures behind it: timing and accuracy.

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

static void report_add_advice(const Report *report) {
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

static void report_add_timing(const Report *report) {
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

static void report_add_accuracy(const Report *report) {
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
    for (int bin = 0; bin < DENSITY_CLASSES; bin++) {
        g_autofree char *label = findings_density_label(bin);
        add_accuracy_row(page, label, findings->densities[bin], false);
    }
    page_add(page, "</table></article></div></section>\n");
}

// A card for each chart and each stage, with its attempts in order.

enum { MOST_CARDS = 12, MOST_ATTEMPTS = 200 };

// The newest attempts at one chart or stage, by their places in the list that they come from.
typedef struct {
    size_t count;
    size_t places[MOST_ATTEMPTS]; // the newest first
} Card;

// Says which group the attempt at a place belongs to, by a number from 0; or -1 for none.
typedef int (*GroupFinder)(void *data, size_t place);

typedef struct {
    int number;
    size_t newest; // the place of its newest attempt
    size_t count;  // up to MOST_ATTEMPTS
} Group;

static int largest_first(const void *a, const void *b) {
    const Group *one = a, *other = b;
    if (one->count != other->count)
        return one->count > other->count ? -1 : 1;
    return (one->newest > other->newest) - (one->newest < other->newest);
}

// A Card for each of the largest groups among `count` attempts, of which place 0 is the newest.
static GArray *choose_cards(size_t count, GroupFinder group_of, void *data) {
    g_autoptr(GArray) groups = g_array_new(FALSE, TRUE, sizeof(Group));
    for (size_t place = 0; place < count; place++) {
        int number = group_of(data, place);
        if (number < 0)
            continue;
        g_array_set_size(groups, MAX(groups->len, (guint)number + 1));
        Group *group = &g_array_index(groups, Group, number);
        *group = (Group){number, group->count ? group->newest : place,
                         MIN(group->count + 1, MOST_ATTEMPTS)};
    }
    g_array_sort(groups, largest_first);

    GArray *cards = g_array_new(FALSE, TRUE, sizeof(Card));
    while (cards->len < MIN(groups->len, MOST_CARDS) &&
           g_array_index(groups, Group, cards->len).count > 0)
        g_array_set_size(cards, cards->len + 1);
    for (size_t place = 0; place < count; place++) {
        int number = group_of(data, place);
        for (guint i = 0; i < cards->len; i++) {
            Card *card = &g_array_index(cards, Card, i);
            if (g_array_index(groups, Group, i).number == number && card->count < MOST_ATTEMPTS)
                card->places[card->count++] = place;
        }
    }
    return cards;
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
        if (!entry->is_play || entry->play.finished)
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
            g_strconcat(lamp_class(entry->result.lamp), entry->is_play ? "" : " hollow", NULL);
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

typedef struct {
    const Timeline *timeline;
    bool *has_date; // by series
} ChartAttempts;

// Imports without a date are the oldest, and count only in a series that has more.
static int series_at(void *data, size_t place) {
    const ChartAttempts *attempts = data;
    TimelineEntry entry = timeline_entry(attempts->timeline, attempts->timeline->count - 1 - place);
    attempts->has_date[entry.series] |= entry.selected && entry.time;
    return entry.selected && attempts->has_date[entry.series] ? entry.series : -1;
}

static GPtrArray *entries_on(const Card *card, const Timeline *timeline) {
    GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = card->count; i-- > 0;) {
        TimelineEntry entry = timeline_entry(timeline, timeline->count - 1 - card->places[i]);
        g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
    }
    return entries;
}

static void report_add_charts(const Report *report) {
    const Timeline *timeline = report->timeline;
    g_autofree bool *has_date = g_new0(bool, timeline->series_count);
    g_autoptr(GArray) cards =
        choose_cards(timeline->count, series_at, &(ChartAttempts){timeline, has_date});
    if (cards->len == 0)
        return;
    page_begin_section(report->page, "Charts",
                       "The ones that you play most: each attempt, and the line of your best.");
    page_add(report->page, "<div class=\"grid cards\">");
    for (guint i = 0; i < cards->len; i++) {
        g_autoptr(GPtrArray) entries = entries_on(&g_array_index(cards, Card, i), timeline);
        add_chart_card(report, entries);
    }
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

typedef struct {
    RecordList *runs;
    GHashTable *numbers; // of the stages, by chart and hash
} StageAttempts;

static int stage_at(void *data, size_t place) {
    const StageAttempts *attempts = data;
    const RunRecord *run = record_list_get(attempts->runs, place);
    const char *stage = run->stage_hash ? run->stage_hash : run->uid;
    char *key = g_strjoin(" ", chart_record_key(&run->chart), stage, NULL);
    void *number = NULL;
    if (!g_hash_table_lookup_extended(attempts->numbers, key, NULL, &number))
        number = GUINT_TO_POINTER(g_hash_table_size(attempts->numbers));
    g_hash_table_insert(attempts->numbers, key, number);
    return GPOINTER_TO_INT(number);
}

static GPtrArray *runs_on(const Card *card, RecordList *all) {
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_record_free);
    for (size_t i = card->count; i-- > 0;)
        g_ptr_array_add(runs, record_list_copy(all, card->places[i]));
    return runs;
}

static void report_add_stages(const Report *report) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) cards = choose_cards(record_list_count(report->runs), stage_at,
                                           &(StageAttempts){report->runs, numbers});
    if (cards->len == 0)
        return;
    page_begin_section(
        report->page, "Shmup",
        "The stages that you fly most: the score of each run, green if you cleared it.");
    page_add(report->page, "<div class=\"grid cards\">");
    for (guint i = 0; i < cards->len; i++) {
        g_autoptr(GPtrArray) runs = runs_on(&g_array_index(cards, Card, i), report->runs);
        add_stage_card(report->page, runs);
    }
    page_add(report->page, "</div></section>\n");
}

// Sittings, courses and bests, as tables.

enum { MOST_SITTINGS = 12, MOST_ROWS = 5000, ROWS_SHOWN_AT_ONCE = 20 };

static void add_sitting(GString *page, const Timeline *timeline, const Sitting *sitting) {
    page_add(page, "<tr><td class=\"tight\">");
    page_add_time(page, sitting->started_at, "%a %-d %b");
    page_add(page, " <span class=\"note wide\">");
    page_add_time(page, sitting->started_at, "%H:%M–");
    page_add_time(page, sitting->ended_at, "%H:%M");
    page_add(page, "</span><td class=\"number tight\">%d<td class=\"number tight wide\">",
             sitting->plays);
    page_add_count(page, sitting->notes);
    page_add(page, "<td class=\"number tight wide\">%d<td><ul>", sitting->new_scores);
    g_autoptr(GArray) lamps = timeline_new_lamps(timeline, sitting);
    for (guint i = 0; i < lamps->len; i++) {
        const TimelineEntry *entry = &g_array_index(lamps, TimelineEntry, i);
        g_autofree char *title = chart_record_label(entry->chart);
        page_add(page, "<li>");
        page_add_lamp(page, entry->result.lamp);
        page_add(page, " %s", title);
    }
    page_end(page, "ul");
}

static void report_add_sittings(const Report *report) {
    GString *page = report->page;
    if (report->sittings->len == 0)
        return;
    page_begin_section(page, "Sittings", "The latest. A break of two hours starts a new one.");
    page_add(page, "<article><table><tr><th>When<th class=\"number\">Plays"
                   "<th class=\"number wide\">Notes<th class=\"number wide\">New scores"
                   "<th>New lamps");
    for (guint i = 0; i < report->sittings->len && i < MOST_SITTINGS; i++)
        add_sitting(page, report->timeline, &g_array_index(report->sittings, Sitting, i));
    page_add(page, "</table></article></section>\n");
}

static const char *text_of(const json_t *row, const char *column) {
    return json_string_value(json_object_get(row, column));
}

static void add_number_cell(GString *page, const json_t *row, const char *column,
                            const char *style) {
    const json_t *cell = json_object_get(row, column);
    page_add(page, "<td class=\"number %s\">", style);
    if (json_is_integer(cell))
        page_add_count(page, json_integer_value(cell));
}

// A row of best_scores or of course_history.
static void add_record(GString *page, const json_t *row) {
    bool is_course = json_object_get(row, "name") != NULL;
    ChartRecord chart = {.title = text_of(row, is_course ? "name" : "title"),
                         .subtitle = text_of(row, "subtitle"),
                         .sha256 = text_of(row, "sha256"),
                         .mode = text_of(row, "mode"),
                         .level = (int)json_integer_value(json_object_get(row, "level")),
                         .md5 = is_course ? "" : text_of(row, "md5")};
    g_autofree char *title = chart_record_label(&chart);
    const char *remark = text_of(row, is_course ? "trophy" : "artist");
    const char *rules = text_of(row, "rules");
    const char *date = text_of(row, is_course ? "played_at" : "last_played_at");
    page_add(page,
             "<tr><td>%s <span class=\"note wide\">%s</span><td class=\"tight note wide\">%s"
             "<td class=\"tight\">",
             title, remark ? remark : "", rules ? rules : "");
    page_add_lamp(page, lamp_from_name(text_of(row, "lamp")));
    add_number_cell(page, row, "ex_score", "");
    add_number_cell(page, row, "bp", "");
    add_number_cell(page, row, "max_combo", "wide");
    page_add(page, "<td class=\"number note wide\">%.10s\n", date ? date : "");
}

static void add_record_table(GString *page, const char *title, const ScoreRows *rows) {
    size_t count = rows->count;
    if (count == 0)
        return;
    page_add(page, "<article><details%s><summary>%s (", count <= ROWS_SHOWN_AT_ONCE ? " open" : "",
             title);
    if (count > MOST_ROWS)
        page_add(page, "the latest %d of ", MOST_ROWS);
    page_add(
        page,
        "%zu)</summary><table><tr><th><th class=\"wide\">Rules<th>Lamp<th class=\"number\">EX"
        "<th class=\"number\">BP<th class=\"number wide\">Combo<th class=\"number wide\">Played",
        count);
    for (size_t i = 0; i < count && i < MOST_ROWS; i++) {
        json_t *row = score_rows_get(rows, i);
        add_record(page, row);
        json_decref(row);
    }
    page_add(page, "</table></details></article>\n");
}

static void report_add_records(const Report *report) {
    if (report->bests.count + report->courses.count == 0)
        return;
    page_begin_section(report->page, "Records",
                       "The best lamp, EX score, BP and combo may each come from another play.");
    add_record_table(report->page, "Bests", &report->bests);
    add_record_table(report->page, "Courses", &report->courses);
    page_end(report->page, "section");
}

static void report_clear(Report *report) {
    if (report->page)
        g_string_free(report->page, TRUE);
    json_decref(report->stats);
    g_free(report->skill);
    g_clear_pointer(&report->sittings, g_array_unref);
    timeline_free(report->timeline);
    findings_free(report->findings);
    g_clear_pointer(&report->next_lamps, g_array_unref);
    record_list_free(report->runs);
    score_rows_clear(&report->bests);
    score_rows_clear(&report->courses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Report, report_clear)

static bool gather(Report *report, ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    return (report->stats = scores_stats(scores, filter, error)) &&
           (report->timeline = timeline_load(scores, filter, error)) &&
           (report->findings = findings_load(scores, filter, error)) &&
           (report->next_lamps = next_lamps_load(scores, filter, NEXT_LAMPS_USUAL_CHARTS, error)) &&
           (report->runs = scores_runs(scores, filter, error)) &&
           scores_view_rows(scores, VIEW_BEST_SCORES, filter, &report->bests, error) &&
           scores_view_rows(scores, VIEW_COURSE_HISTORY, filter, &report->courses, error);
}

static void add_tile(GString *page, int64_t count, const char *label) {
    page_add(page, "<article><b>");
    page_add_count(page, count);
    page_add(page, "</b><span class=\"note\">%s</span></article>", label);
}

static int64_t stat_of(const Report *report, const char *name) {
    return json_integer_value(json_object_get(report->stats, name));
}

static void add_header(const Report *report) {
    GString *page = report->page;
    page_add(page,
             "<header><p class=\"brand\">BEATFALL</p><h1>Score history</h1><p class=\"lead\">");
    if (report->sittings->len > 0) {
        page_add_time(page, report->dates.first, "%-d %B %Y to ");
        page_add_time(page, report->dates.last, "%-d %B %Y");
    } else if (report->timeline->count + record_list_count(report->runs) == 0) {
        page_add(page, "Nothing here yet. Play a chart, or bring your lamps along with "
                       "<code>beatfall scores import</code>.");
    }
    page_add(page, "</p><div class=\"grid tiles\">");
    add_tile(page, stat_of(report, "plays"), "plays");
    add_tile(page, stat_of(report, "charts"), "charts played");
    add_tile(page, level_now(report->levels->all).cleared, "charts cleared");
    add_tile(page, stat_of(report, "notes"), "notes");
    add_tile(page, report->sittings->len, "sittings");
    add_tile(page, stat_of(report, "stage_runs"), "shmup runs");
    page_add(page, "</div></header>\n");
}

char *report_html(ScoreDb *scores, const ScoreFilter *filter, Levels *levels,
                  SkillReader *read_skill, GError **error) {
    g_auto(Report) report = {.page = g_string_new(NULL), .levels = levels};
    if (!gather(&report, scores, filter, error))
        return NULL;
    levels_measure(levels, report.timeline);
    report.skill = read_skill ? read_skill(scores, report.timeline, NULL) : NULL;
    report.dates = date_span_of(report.timeline);
    report.sittings = timeline_sittings(report.timeline);

    page_add(report.page,
             "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<title>Beatfall score history</title>\n");
    page_add_style(report.page);
    page_add(report.page, "</head><body>\n");
    add_header(&report);
    report_add_progress(&report);
    report_add_advice(&report);
    report_add_levels(&report);
    report_add_timing(&report);
    report_add_accuracy(&report);
    report_add_charts(&report);
    report_add_sittings(&report);
    report_add_stages(&report);
    report_add_records(&report);
    page_add(report.page, "<footer>Written by <code>beatfall scores report</code>. Dates and times "
                          "are UTC. Point at a dot or a bar for its figures.</footer>\n"
                          "</body></html>\n");
    return g_utf8_make_valid(report.page->str, -1);
}
