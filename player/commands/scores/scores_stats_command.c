#include "commands/scores/score_options.h"
#include "screens/history/table_levels.h"

#include <math.h>

static json_t *tenths(double value) {
    return output_number(round(value * 10) / 10);
}

static void set_figures(json_t *row, LevelPoint point) {
    json_object_set_new(row, "played", json_integer(level_point_played(point)));
    json_object_set_new(row, "cleared", json_integer(point.cleared));
    json_object_set_new(row, "score_rate", tenths(point.score_rate));
    json_object_set_new(row, "bp", tenths(point.bp));
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++)
        json_object_set_new(row, LAMP_NAMES[lamp], json_integer(point.lamps[lamp]));
}

static json_t *level_row(const Level *level, LevelPoint point) {
    g_autofree char *date = point.time ? timeline_format_time(point.time, "%F") : NULL;
    json_t *row =
        json_pack("{so so so si}", "table", output_string(level->table), "level",
                  output_string(level->name), "date", output_string(date), "charts", level->charts);
    set_figures(row, point);
    return row;
}

// A row for each level that has been played: as it stands, or `over_time` one for each date.
static json_t *level_rows(const Levels *levels, bool over_time) {
    json_t *rows = json_array();
    for (guint i = 0; i < levels->list->len; i++) {
        const Level *level = levels->list->pdata[i];
        for (guint at = over_time ? 0 : level->points->len - 1; at < level->points->len; at++) {
            LevelPoint point = g_array_index(level->points, LevelPoint, at);
            if (level_point_played(point) > 0)
                json_array_append_new(rows, level_row(level, point));
        }
    }
    return rows;
}

static void print_totals(json_t *stats, const Levels *levels, OutputFormat format) {
    g_autoptr(json_t) rows = level_rows(levels, format == OUTPUT_JSON);
    if (format == OUTPUT_CSV) {
        g_autoptr(json_t) one_row = json_pack("[O]", stats);
        output_table(one_row, format);
    } else if (format == OUTPUT_JSON) {
        json_object_set(stats, "levels", rows);
        output_record(stats, true);
    } else {
        output_record(stats, false);
        for (size_t i = 0; i < json_array_size(rows); i++)
            json_object_del(json_array_get(rows, i), "date");
        if (json_array_size(rows) > 0)
            putchar('\n');
        output_table(rows, format);
    }
}

static Status run(Invocation *invocation) {
    gboolean csv = FALSE, by_level = FALSE;
    const GOptionEntry entries[] = {
        {"levels", 0, 0, G_OPTION_ARG_NONE, &by_level,
         "Lamps, BP and score rate of each level over time", NULL},
        SCORE_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!score_options_format(invocation, csv, &format))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) stats = scores_stats(selection.scores, &selection.filter, &error);
    g_autoptr(Timeline) timeline =
        stats ? timeline_load(selection.scores, &selection.filter, &error) : NULL;
    if (!timeline)
        return score_options_fail(error);
    g_autoptr(Levels) levels = table_levels_load();
    levels_measure(levels, timeline);
    if (by_level) {
        g_autoptr(json_t) rows = level_rows(levels, true);
        output_table(rows, format);
    } else {
        print_totals(stats, levels, format);
    }
    return STATUS_DONE;
}

const Command scores_stats_command = {
    .name = "scores stats",
    .summary = "Show totals, and lamps, BP and score rate by level",
    .example = "scores stats --since 2026-01-01",
    .run = run,
};
