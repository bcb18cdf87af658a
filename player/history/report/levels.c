// Each level as it stands, with the lines of how it came about.
#include "history/report/sections.h"

#include <math.h>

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

void report_add_levels(const Report *report) {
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
