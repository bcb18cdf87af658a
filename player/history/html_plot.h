// Charts in SVG. A plot has a fixed height and takes whatever width there is; its text and dots
// keep their size. Values outside its ranges are drawn at the edge.
#pragma once

#include "history/html_page.h"

typedef struct {
    double low, high;
} Range;

#define EMPTY_RANGE ((Range){G_MAXDOUBLE, -G_MAXDOUBLE})

// Widens `range` to hold `value`, unless that is NAN.
void range_include(Range *range, double value);
// Widens it to round numbers at least `least_span` apart. An empty one starts at 0.
Range range_rounded(Range range, double least_span);

typedef struct {
    GString *page;
    int height; // pixels
    Range x, y;
    bool bare; // no room for labels around it
} Plot;

typedef struct {
    double x, y;
} PlotPoint;

// `description` is for screen readers.
void plot_begin(const Plot *plot, const char *description);
void plot_end(const Plot *plot);

// Grid lines at round numbers, each with `unit` after it.
void plot_y_axis(const Plot *plot, const char *unit);
// Dashed lines at the DJ ranks, for a plot of score rates.
void plot_rank_guides(const Plot *plot);
void plot_x_label(const Plot *plot, double x, const char *text);
// Labels for an x range in Unix seconds.
void plot_date_axis(const Plot *plot);

// `style` is a list of CSS classes. `tip`, which may be NULL, shows under the pointer.
void plot_dot(const Plot *plot, PlotPoint point, double radius, const char *style, const char *tip);
void plot_box(const Plot *plot, Range x, Range y, const char *style, const char *tip);
void plot_segment(const Plot *plot, PlotPoint from, PlotPoint to, const char *style);
// A line through PlotPoints, leaving out those at NAN; `filled` shades what is under it.
void plot_line(const Plot *plot, const GArray *points, const char *style, bool filled);

void plot_points_add(GArray *points, double x, double y);
