// The commands that show the player's progress: `history`, and `scores stats`, `sittings`,
// `findings` and `report`.
#include "base/files.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "commands/player_data.h"
#include "commands/score_selection.h"
#include "history/findings.h"
#include "history/next_lamps.h"
#include "history/report.h"
#include "history/stored_play.h"
#include "history/timeline.h"
#include "screens/coach.h"
#include "screens/history/history_screen.h"
#include "screens/levels_screen.h"
#include "screens/scenes.h"
#include "screens/table_levels.h"
#include "skin/skin.h"

#include <math.h>

// ---- history ----

static Status run_history(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    g_autofree char *skin = NULL;
    g_autofree char *picture = NULL;
    gboolean levels = FALSE;
    const GOptionEntry entries[] = {
        {"levels", 0, 0, G_OPTION_ARG_NONE, &levels, "Show lamps, BP and score rate by level",
         NULL},
        {"skin", 0, 0, G_OPTION_ARG_FILENAME, &skin, "The skin to use: its file, folder or name",
         "FILE"},
        {"picture", 0, 0, G_OPTION_ARG_FILENAME, &picture,
         "Save the screen as a picture, with no window", "FILE.png"},
        {0},
    };
    if (!chart_flags_parse(invocation, entries, &flags))
        return STATUS_USAGE;
    const char *name = invocation->arguments[0];
    if (levels && name)
        return command_usage_error(invocation, "--levels takes no chart");
    CommandInputs inputs = {
        .song = name, .chart_flags = &flags, .skin = skin ? skin : SKIN_DEFAULT_NAME};
    if (picture && !output_guard_allows(invocation, picture, WRITES_PICTURE, &inputs))
        return STATUS_FAILED;
    g_auto(ScoreSelection) selection = {.scores = command_open_scores()};
    if (!selection.scores ||
        (name && score_selection_set_chart(&selection, name, &flags) != STATUS_DONE))
        return STATUS_FAILED;

    Shot shot = {.of_result = true, .path = picture};
    AppOptions options = {
        .headless = picture != NULL, .skin = skin, .shots = &shot, .shot_count = picture != NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(App) app = app_new(ALL_SCENES, &options, &error);
    if (!app)
        return command_fail(NULL, error);
    app_push(app, levels ? levels_screen_new(app)
                         : history_screen_new(app, name ? &selection.chart : NULL));
    return app_run(app) ? STATUS_DONE : STATUS_FAILED;
}

// ---- scores stats ----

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

static Status run_scores_stats(Invocation *invocation) {
    gboolean csv = FALSE, by_level = FALSE;
    const GOptionEntry entries[] = {
        {"levels", 0, 0, G_OPTION_ARG_NONE, &by_level,
         "Show the lamps, BP and score rate of each level over time", NULL},
        OUTPUT_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!output_choose_format(invocation, csv, &format))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) stats = scores_stats(selection.scores, &selection.filter, &error);
    g_autoptr(Timeline) timeline =
        stats ? timeline_load(selection.scores, &selection.filter, &error) : NULL;
    if (!timeline)
        return command_fail_scores(error);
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

// ---- scores sittings ----

static json_t *time_cell(int64_t time) {
    g_autofree char *text = timeline_format_time(time, "%FT%TZ");
    return json_string(text);
}

static json_t *new_lamps_as_json(const GArray *lamps) {
    json_t *list = json_array();
    for (guint i = 0; i < lamps->len; i++) {
        const TimelineEntry *entry = &g_array_index(lamps, TimelineEntry, i);
        json_array_append_new(list,
                              json_pack("{so so ss}", "title", output_string(entry->chart->title),
                                        "sha256", output_string(entry->chart->sha256), "lamp",
                                        LAMP_NAMES[entry->result.lamp]));
    }
    return list;
}

static json_t *new_lamps_as_text(const GArray *lamps) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < lamps->len; i++) {
        const TimelineEntry *entry = &g_array_index(lamps, TimelineEntry, i);
        g_autofree char *title = chart_record_label(entry->chart);
        g_string_append_printf(text, "%s%s: %s", i > 0 ? "; " : "", LAMP_NAMES[entry->result.lamp],
                               title);
    }
    return json_string(text->str);
}

typedef struct {
    const Timeline *timeline;
    const GArray *sittings;
    OutputFormat format;
} SittingRows;

static json_t *sitting_row(const void *data, size_t index) {
    const SittingRows *rows = data;
    const Sitting *sitting = &g_array_index(rows->sittings, Sitting, index);
    g_autoptr(GArray) lamps = timeline_new_lamps(rows->timeline, sitting);
    return json_pack("{so so si si si so}", "started_at", time_cell(sitting->started_at),
                     "ended_at", time_cell(sitting->ended_at), "plays", sitting->plays, "notes",
                     sitting->notes, "new_scores", sitting->new_scores, "new_lamps",
                     rows->format == OUTPUT_JSON ? new_lamps_as_json(lamps)
                                                 : new_lamps_as_text(lamps));
}

static Status run_scores_sittings(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {OUTPUT_CSV_OPTION(&csv), {0}};
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!output_choose_format(invocation, csv, &format))
        return STATUS_USAGE;

    int64_t limit = selection.filter.limited ? selection.filter.limit : G_MAXINT64;
    selection.filter.limited = false; // it counts sittings here, not plays
    g_autoptr(GError) error = NULL;
    g_autoptr(Timeline) timeline = timeline_load(selection.scores, &selection.filter, &error);
    if (!timeline)
        return command_fail_scores(error);
    g_autoptr(GArray) sittings = timeline_sittings(timeline);
    SittingRows rows = {timeline, sittings, format};
    output_rows((OutputRows){(size_t)MIN(sittings->len, limit), sitting_row, &rows}, format);
    return STATUS_DONE;
}

// ---- scores findings ----

enum { NEXT_LAMPS_SHOWN = 5 };

typedef struct {
    const Findings *findings;
    const GArray *next_lamps;
} Analysis;

static json_t *hundredths(double value) {
    return output_number(round(value * 100) / 100);
}

static json_t *finding_row(const Finding *finding) {
    bool of_lane = finding->kind == FINDING_LANE_BIAS || finding->kind == FINDING_LANE_SPREAD;
    bool is_bias = finding->kind == FINDING_LANE_BIAS || finding->kind == FINDING_TIMING_BIAS;
    const ChartStats *chart = finding->chart;
    return json_pack("{ss si so so so? ss? ss? ss? so so? so? so so}", "kind",
                     FINDING_KIND_NAMES[finding->kind], "notes", finding->notes, "value",
                     hundredths(finding->value), "usual", hundredths(finding->usual), "offset_ms",
                     is_bias ? hundredths(finding->offset_ms) : NULL, "mode",
                     of_lane ? mode_name(finding->mode) : NULL, "lane",
                     of_lane ? lane_name(finding->lane) : NULL, "pattern",
                     finding->kind == FINDING_WEAK_PATTERN ? PATTERN_NAMES[finding->pattern] : NULL,
                     "sha256", output_string(chart ? chart->sha256 : NULL), "first_measure",
                     chart ? json_integer(finding->first_measure) : NULL, "last_measure",
                     chart ? json_integer(finding->last_measure) : NULL, "headline",
                     output_string(finding->headline), "detail", output_string(finding->detail));
}

static void add_findings(json_t *rows, const Analysis *analysis) {
    const GArray *list = analysis->findings->list;
    for (guint i = 0; i < list->len; i++)
        json_array_append_new(rows, finding_row(&g_array_index(list, Finding, i)));
}

static void add_lanes(json_t *rows, const Analysis *analysis) {
    const Findings *findings = analysis->findings;
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (Lane lane = 0; lane < LANE_COUNT; lane++) {
            Timing timing = findings->lanes[mode][lane];
            if (timing.notes >= FINDINGS_MIN_NOTES)
                json_array_append_new(rows,
                                      json_pack("{ss ss si so so so}", "mode", mode_name(mode),
                                                "lane", lane_name(lane), "notes", timing.notes,
                                                "mean_ms", hundredths(timing.mean_ms), "spread_ms",
                                                hundredths(timing.spread_ms), "offset_ms",
                                                hundredths(findings->offset_ms + timing.mean_ms)));
        }
    }
}

// Takes `row`, which names what was counted.
static void add_accuracy(json_t *rows, json_t *row, Accuracy accuracy, int least_notes) {
    json_object_set_new(row, "notes", json_integer(accuracy.notes));
    json_object_set_new(row, "score_rate", hundredths(accuracy_score_rate(accuracy)));
    json_object_set_new(row, "miss_rate", hundredths(accuracy_miss_rate(accuracy)));
    if (accuracy.notes >= least_notes)
        json_array_append(rows, row);
    json_decref(row);
}

static void add_patterns(json_t *rows, const Analysis *analysis) {
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add_accuracy(rows, json_pack("{ss}", "pattern", PATTERN_NAMES[pattern]),
                     analysis->findings->patterns[pattern], FINDINGS_MIN_NOTES);
}

static void add_densities(json_t *rows, const Analysis *analysis) {
    for (int bin = 0; bin < DENSITY_CLASSES; bin++) {
        g_autofree char *label = findings_density_label(bin);
        add_accuracy(rows, json_pack("{ss}", "notes_per_second", label),
                     analysis->findings->densities[bin], FINDINGS_MIN_NOTES);
    }
}

static void add_measures(json_t *rows, const Analysis *analysis) {
    for (guint i = 0; i < analysis->findings->charts->len; i++) {
        const ChartStats *chart = analysis->findings->charts->pdata[i];
        for (guint number = 0; number < chart->measures->len; number++) {
            const MeasureStats *measure = &g_array_index(chart->measures, MeasureStats, number);
            add_accuracy(rows,
                         json_pack("{ss si si si so}", "chart", chart->title, "measure",
                                   (int)number, "attempts", measure->attempts, "deaths",
                                   measure->deaths, "usual_miss_rate",
                                   hundredths(measure_usual_miss_rate(measure))),
                         measure->accuracy, 1);
        }
    }
}

static void add_next_lamps(json_t *rows, const Analysis *analysis) {
    for (guint i = 0; i < analysis->next_lamps->len; i++) {
        const NextLamp *next = &g_array_index(analysis->next_lamps, NextLamp, i);
        g_autofree char *title = chart_record_label(&next->play->chart);
        json_array_append_new(
            rows, json_pack("{ss so ss ss si si sI}", "chart", title, "rules",
                            output_string(next->play->rules), "lamp", LAMP_NAMES[next->lamp],
                            "next", LAMP_NAMES[next->next], "notes_short", next->notes_short,
                            "notes", next->notes, "play", (json_int_t)next->play->id));
    }
}

static const char *const TABLE_NAMES[] = {"lane", "pattern", "density", "measure", "next-lamp"};
static void (*const TABLES[])(json_t *rows, const Analysis *analysis) = {
    add_lanes, add_patterns, add_densities, add_measures, add_next_lamps,
};

static void print_findings(const Analysis *analysis) {
    const Findings *findings = analysis->findings;
    printf("Read %d replays with %d notes.\n", findings->plays, findings->notes);
    if (findings->list->len == 0)
        puts("No habit stands out. A finding is withheld until enough notes support it.");
    for (guint i = 0; i < findings->list->len; i++) {
        const Finding *finding = &g_array_index(findings->list, Finding, i);
        g_autofree char *headline = text_for_terminal(finding->headline);
        printf("\n%s (from %d notes)\n  %s\n", headline, finding->notes, finding->detail);
        if (finding->chart)
            printf("  Try --practice %d:%d.\n", finding->first_measure, finding->last_measure);
    }
    if (analysis->next_lamps->len > 0)
        puts("\nClosest to their next lamp");
    for (guint i = 0; i < analysis->next_lamps->len && i < NEXT_LAMPS_SHOWN; i++) {
        const NextLamp *next = &g_array_index(analysis->next_lamps, NextLamp, i);
        g_autofree char *title = chart_record_label(&next->play->chart);
        g_autofree char *safe_title = text_for_terminal(title);
        g_autofree char *words = next_lamp_words(next);
        printf("  %-26s%s\n", words, safe_title);
    }
}

static Status run_scores_findings(Invocation *invocation) {
    gboolean csv = FALSE;
    g_autofree char *table_name = NULL;
    const GOptionEntry entries[] = {
        {"by", 0, 0, G_OPTION_ARG_STRING, &table_name,
         "Show the figures by lane, pattern, density, measure or next-lamp", "WHAT"},
        OUTPUT_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    int table = -1;
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!output_choose_format(invocation, csv, &format) ||
        !command_choose(invocation, "--by", table_name, TABLE_NAMES, G_N_ELEMENTS(TABLES), &table))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(Findings) findings = findings_load(selection.scores, &selection.filter, &error);
    g_autoptr(GArray) next_lamps = findings ? next_lamps_load(selection.scores, &selection.filter,
                                                              NEXT_LAMPS_USUAL_CHARTS, &error)
                                            : NULL;
    if (!next_lamps)
        return command_fail_scores(error);
    Analysis analysis = {findings, next_lamps};
    if (table < 0 && format == OUTPUT_TEXT) {
        print_findings(&analysis);
        return STATUS_DONE;
    }
    g_autoptr(json_t) rows = json_array();
    (table < 0 ? add_findings : TABLES[table])(rows, &analysis);
    output_table(rows, format);
    return STATUS_DONE;
}

// ---- scores report ----

static Status run_scores_report(Invocation *invocation) {
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, "The HTML page to write", "FILE.html"},
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    Status status = score_selection_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!path)
        return command_usage_error(invocation, "expected -o FILE.html");
    if (!output_guard_allows(invocation, path, WRITES_REPORT, NULL))
        return STATUS_FAILED;

    g_autoptr(GError) error = NULL;
    g_autoptr(Levels) levels = table_levels_load();
    g_autofree char *page = report_html(
        selection.scores, &selection.filter, levels,
        selection.chart.sha256 || selection.chart.md5 ? NULL : coach_read_skill, &error);
    if (!page)
        return command_fail_scores(error);
    if (!file_write(path, page, strlen(page), &error))
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "file", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command SCORES_PROGRESS_COMMANDS[] = {
    {
        .name = "history",
        .arguments = "[CHART]",
        .max_arguments = 1,
        .summary = "Open the history screen: past plays, progress and replays",
        .example = "history song/another.bms",
        .writes_files = true,
        .run = run_history,
    },
    {
        .name = "scores stats",
        .summary = "Show totals, and lamps, BP and score rate by level",
        .example = "scores stats --since 2026-01-01",
        .run = run_scores_stats,
    },
    {
        .name = "scores sittings",
        .summary = "List sittings with their new lamps; a two-hour gap starts one",
        .example = "scores sittings --limit 5",
        .run = run_scores_sittings,
    },
    {
        .name = "scores findings",
        .summary = "Say what to practise: timing habits, weak patterns, lost measures, near lamps",
        .example = "scores findings --chart song/another.bms",
        .run = run_scores_findings,
    },
    {
        .name = "scores report",
        .summary = "Write your progress and habits as one HTML page with charts",
        .example = "scores report -o scores.html",
        .writes_files = true,
        .run = run_scores_report,
    },
    {0},
};
