// Progress over time: score rate, lamps and the amount of practice.
#include "history/report/sections.h"

#include <math.h>

enum { MOST_DOTS = 1500, MOST_BARS = 90, TREND_POINTS = 60, DAY_S = 24 * 60 * 60 };

char *report_entry_tip(const TimelineEntry *entry) {
    g_autofree char *title = chart_record_label(entry->chart);
    g_autofree char *date =
        entry->time ? timeline_format_time(entry->time, "%F %H:%M") : g_strdup("no date");
    const char *remark = !entry->play ? ", imported" : entry->play->abandoned ? ", abandoned" : "";
    return g_strdup_printf("%s\n%s%s\n%s, EX %d (%.2f%%)", title, date, remark,
                           lamp_class(entry->result.lamp), entry->result.ex_score,
                           standings_score_rate(entry->result));
}

void report_add_lamp_legend(GString *page, const Level *level) {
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
static GPtrArray *scored_entries(const Timeline *timeline, DateSpan dates) {
    GPtrArray *entries = g_ptr_array_new();
    for (size_t i = 0; i < timeline->count; i++) {
        TimelineEntry *entry = &timeline->entries[i];
        if (entry->selected && date_span_holds(dates, entry->time) &&
            (!entry->play || entry->play->finished) && !isnan(standings_score_rate(entry->result)))
            g_ptr_array_add(entries, entry);
    }
    return entries;
}

// A mean that weighs the scores nearest in time the most.
static GArray *trend_of(const GPtrArray *entries, Range times) {
    GArray *trend = g_array_new(FALSE, FALSE, sizeof(PlotPoint));
    double span = fmax(times.high - times.low, 1);
    for (int point = 0; point <= TREND_POINTS; point++) {
        double time = times.low + span * point / TREND_POINTS, weights = 0, sum = 0;
        for (guint i = 0; i < entries->len; i++) {
            const TimelineEntry *entry = entries->pdata[i];
            double distance = ((double)entry->time - time) / (span / 14);
            double weight = exp(-distance * distance / 2);
            weights += weight;
            sum += weight * standings_score_rate(entry->result);
        }
        plot_points_add(trend, time, weights >= 1 ? sum / weights : NAN);
    }
    return trend;
}

static void add_score_rates(GString *page, const GPtrArray *entries) {
    Range times = EMPTY_RANGE, rates = EMPTY_RANGE;
    for (guint i = 0; i < entries->len; i++) {
        const TimelineEntry *entry = entries->pdata[i];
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
    for (guint i = 0; i < entries->len; i += entries->len / MOST_DOTS + 1) {
        const TimelineEntry *entry = entries->pdata[i];
        g_autofree char *tip = report_entry_tip(entry);
        g_autofree char *style =
            g_strconcat(lamp_class(entry->result.lamp), entry->play ? "" : " hollow", NULL);
        plot_dot(&plot, (PlotPoint){(double)entry->time, standings_score_rate(entry->result)}, 3,
                 style, tip);
    }
    page_end(page, "g");
    g_autoptr(GArray) trend = trend_of(entries, times);
    plot_line(&plot, trend, "plain", false);
    plot_end(&plot);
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

void report_add_progress(const Report *report) {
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
    g_autoptr(GPtrArray) entries = scored_entries(report->timeline, report->dates);
    if (entries->len > 0)
        add_score_rates(report->page, entries);
    page_add(report->page, "<div class=\"grid\">");
    add_lamps_over_time(report->page, report->levels->all);
    g_autoptr(GArray) sittings = sittings_within(report->sittings, report->dates);
    if (sittings->len > 0)
        add_activity(report->page, sittings);
    page_add(report->page, "</div></section>\n");
}
