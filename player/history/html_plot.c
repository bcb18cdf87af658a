#include "history/html_plot.h"

#include "base/unix_time.h"
#include "history/timeline.h"

#include <math.h>

enum { MOST_TICKS = 5, DATE_LABELS = 4, LABEL_DROP_PX = 16 };

void range_include(Range *range, double value) {
    range->low = fmin(range->low, value);
    range->high = fmax(range->high, value);
}

// 1, 2 or 5 times a power of ten, and at least 1.
static double tick_step(Range range) {
    double least = fmax((range.high - range.low) / MOST_TICKS, 1);
    double power = pow(10, floor(log10(least)));
    double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

Range range_rounded(Range range, double least_span) {
    if (range.low > range.high)
        range = (Range){0, 0};
    double missing = fmax(least_span - (range.high - range.low), 0);
    double below = range.low >= 0 ? fmin(missing, range.low) : missing / 2;
    range = (Range){range.low - below, range.high + missing - below};
    double step = tick_step(range);
    return (Range){floor(range.low / step) * step, ceil(range.high / step) * step};
}

static double share_of(Range range, double value) {
    return range.high > range.low ? CLAMP((value - range.low) / (range.high - range.low), 0, 1)
                                  : 0.5;
}

static double x_percent(const Plot *plot, double x) {
    return 100 * share_of(plot->x, x);
}

static double y_pixels(const Plot *plot, double y) {
    return plot->height * (1 - share_of(plot->y, y));
}

void plot_begin(const Plot *plot, const char *description) {
    page_add(plot->page, "<div class=\"%s\"><svg height=\"%d\" role=\"img\" aria-label=\"%s\">",
             plot->bare ? "bare" : "plot", plot->height, description);
}

void plot_end(const Plot *plot) {
    page_add(plot->page, "</svg></div>\n");
}

void plot_segment(const Plot *plot, PlotPoint from, PlotPoint to, const char *style) {
    page_add(plot->page, "<line class=\"%s\" x1=\"%.2f%%\" y1=\"%.1f\" x2=\"%.2f%%\" y2=\"%.1f\"/>",
             style, x_percent(plot, from.x), y_pixels(plot, from.y), x_percent(plot, to.x),
             y_pixels(plot, to.y));
}

static void rule_across(const Plot *plot, double y, const char *style) {
    page_add(plot->page, "<line class=\"%s\" x2=\"100%%\" y1=\"%.1f\" y2=\"%.1f\"/>", style,
             y_pixels(plot, y), y_pixels(plot, y));
}

void plot_y_axis(const Plot *plot, const char *unit) {
    double step = tick_step(plot->y);
    double scale = step >= 1e6 ? 1e6 : step >= 1e3 ? 1e3 : 1;
    const char *prefix = step >= 1e6 ? "M" : step >= 1e3 ? "k" : "";
    for (long tick = lround(ceil(plot->y.low / step)); (double)tick * step <= plot->y.high;
         tick++) {
        double y = (double)tick * step;
        rule_across(plot, y, "");
        page_add(plot->page,
                 "<text x=\"-8\" y=\"%.1f\" dy=\"4\" text-anchor=\"end\">%.0f%s%s</text>",
                 y_pixels(plot, y), y / scale, tick ? prefix : "", unit);
    }
}

void plot_rank_guides(const Plot *plot) {
    for (DjRank rank = DJ_RANK_A; rank <= DJ_RANK_AAA; rank++) {
        double rate = dj_rank_ex_score(rank, 900) / 9.0;
        if (rate <= plot->y.low || rate >= plot->y.high)
            continue;
        rule_across(plot, rate, "guide");
        page_add(plot->page, "<text x=\"2\" y=\"%.1f\" dy=\"-4\">%s</text>", y_pixels(plot, rate),
                 DJ_RANK_NAMES[rank]);
    }
}

void plot_x_label(const Plot *plot, double x, const char *text) {
    double place = x_percent(plot, x);
    page_add(plot->page, "<text x=\"%.2f%%\" y=\"%d\" text-anchor=\"%s\">%s</text>", place,
             plot->height + LABEL_DROP_PX,
             place < 1    ? "start"
             : place > 99 ? "end"
                          : "middle",
             text);
}

void plot_date_axis(const Plot *plot) {
    double span = plot->x.high - plot->x.low;
    const char *format = span > 300.0 * DAY_S ? "%b %Y"
                         : span > 3.0 * DAY_S ? "%-d %b"
                                              : "%a %H:%M";
    for (int i = 0; i < (span > 0 ? DATE_LABELS : 1); i++) {
        double time = plot->x.low + span * i / (DATE_LABELS - 1);
        g_autofree char *text = timeline_format_time((int64_t)time, format);
        plot_x_label(plot, time, text);
    }
}

static void end_with_tip(const Plot *plot, const char *element, const char *tip) {
    if (tip)
        page_add(plot->page, "><title>%s</title></%s>", tip, element);
    else
        page_add(plot->page, "/>");
}

void plot_dot(const Plot *plot, PlotPoint point, double radius, const char *style,
              const char *tip) {
    page_add(plot->page, "<circle class=\"%s\" cx=\"%.2f%%\" cy=\"%.1f\" r=\"%g\"", style,
             x_percent(plot, point.x), y_pixels(plot, point.y), radius);
    end_with_tip(plot, "circle", tip);
}

void plot_box(const Plot *plot, Range x, Range y, const char *style, const char *tip) {
    if (x.high <= x.low || y.high <= y.low)
        return;
    page_add(
        plot->page,
        "<rect class=\"%s\" x=\"%.2f%%\" y=\"%.1f\" width=\"%.2f%%\" height=\"%.1f\" rx=\"1.5\"",
        style, x_percent(plot, x.low), y_pixels(plot, y.high),
        x_percent(plot, x.high) - x_percent(plot, x.low),
        y_pixels(plot, y.low) - y_pixels(plot, y.high));
    end_with_tip(plot, "rect", tip);
}

// Points cannot be given in percent, so they go in an inner picture that stretches.
void plot_line(const Plot *plot, const GArray *points, const char *style, bool filled) {
    g_autoptr(GString) list = g_string_new(NULL);
    Range across = EMPTY_RANGE;
    for (guint i = 0; i < points->len; i++) {
        PlotPoint point = g_array_index(points, PlotPoint, i);
        if (isnan(point.y))
            continue;
        range_include(&across, x_percent(plot, point.x));
        g_string_append_printf(list, "%.2f,%.1f ", x_percent(plot, point.x),
                               y_pixels(plot, point.y));
    }
    if (list->len == 0)
        return;
    page_add(plot->page, "<svg class=\"%s\" viewBox=\"0 0 100 %d\" preserveAspectRatio=\"none\">",
             style, plot->height);
    if (filled)
        page_add(plot->page, "<polygon points=\"%s%.2f,%d %.2f,%d\"/>", list->str, across.high,
                 plot->height, across.low, plot->height);
    page_add(plot->page, "<polyline points=\"%s\"/></svg>", list->str);
}

void plot_points_add(GArray *points, double x, double y) {
    PlotPoint point = {x, y};
    g_array_append_val(points, point);
}
