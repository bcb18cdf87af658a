#include "base/text.h"
#include "commands/scores/score_options.h"
#include "history/findings.h"
#include "history/next_lamps.h"
#include "history/stored_play.h"

#include <math.h>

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
    for (int bin = 0; bin < DENSITY_BINS; bin++) {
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

static void print_for_people(const Analysis *analysis) {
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

static Status run(Invocation *invocation) {
    gboolean csv = FALSE;
    g_autofree char *table_name = NULL;
    const GOptionEntry entries[] = {
        {"by", 0, 0, G_OPTION_ARG_STRING, &table_name,
         "Show the figures by lane, pattern, density, measure or next-lamp", "WHAT"},
        SCORE_CSV_OPTION(&csv),
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    int table = -1;
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!score_options_format(invocation, csv, &format) ||
        !command_choose(invocation, "--by", table_name, TABLE_NAMES, G_N_ELEMENTS(TABLES), &table))
        return STATUS_USAGE;

    g_autoptr(GError) error = NULL;
    g_autoptr(Findings) findings = findings_load(selection.scores, &selection.filter, &error);
    g_autoptr(GArray) next_lamps =
        findings ? next_lamps_load(selection.scores, &selection.filter, &error) : NULL;
    if (!next_lamps)
        return score_options_fail(error);
    Analysis analysis = {findings, next_lamps};
    if (table < 0 && format == OUTPUT_TEXT) {
        print_for_people(&analysis);
        return STATUS_DONE;
    }
    g_autoptr(json_t) rows = json_array();
    (table < 0 ? add_findings : TABLES[table])(rows, &analysis);
    output_table(rows, format);
    return STATUS_DONE;
}

const Command scores_findings_command = {
    .name = "scores findings",
    .summary = "Say what to practise: timing habits, weak patterns, lost measures, near lamps",
    .example = "scores findings --chart song/another.bms",
    .run = run,
};
