#include "base/heap.h"
#include "commands/chart_options.h"
#include "commands/output.h"

static json_t *time_of_note(const Chart *chart, size_t index) {
    return chart->note_count == 0 ? json_null() : output_number(chart->notes[index].at.time_s);
}

static json_t *describe(const Chart *chart) {
    const ChartHeader *header = &chart->header;
    const struct {
        const char *name;
        json_t *value;
    } fields[] = {
        {"file", output_string(chart->path)},
        {"title", output_string(header->title)},
        {"subtitle", output_string(header->subtitle)},
        {"artist", output_string(header->artist)},
        {"genre", output_string(header->genre)},
        {"level", json_integer(header->level)},
        {"md5", output_string(chart->md5)},
        {"sha256", output_string(chart->sha256)},
        {"mode", output_string(mode_name(chart->mode))},
        {"notes", json_integer((json_int_t)chart->note_count)},
        {"long_notes", json_integer((json_int_t)chart->long_note_count)},
        {"mines", json_integer((json_int_t)chart->mine_count)},
        {"bpm", output_number(chart->bpm)},
        {"min_bpm", output_number(chart->min_bpm)},
        {"max_bpm", output_number(chart->max_bpm)},
        {"main_bpm", output_number(chart->main_bpm)},
        {"first_note_s", time_of_note(chart, 0)},
        {"last_note_s", time_of_note(chart, chart->note_count - 1)},
        {"randoms", json_integer((json_int_t)chart->random_count)},
    };
    json_t *record = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set_new(record, fields[i].name, fields[i].value);
    return record;
}

// Several charts for people: a line each, with the columns that fit a terminal.
static json_t *shorten(const json_t *record) {
    static const char *const COLUMNS[] = {"file", "mode",  "level", "notes",
                                          "bpm",  "title", "artist"};
    json_t *row = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        json_object_set(row, COLUMNS[i], json_object_get(record, COLUMNS[i]));
    return row;
}

static Status run(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_options_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_options_repeatable(&flags);
    options.skips_background = true;

    heap_keep_freed_memory();
    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path != NULL; path++) {
        g_autoptr(Chart) chart = chart_options_load(*path, &options, invocation->json);
        if (chart == NULL) {
            status = STATUS_FAILED;
            continue;
        }
        g_autoptr(json_t) record = describe(chart);
        if (invocation->json || invocation->argument_count == 1)
            output_record(record, invocation->json);
        else
            json_array_append_new(rows, shorten(record));
    }
    if (json_array_size(rows) > 0)
        output_table(rows, OUTPUT_TEXT);
    return status;
}

const Command chart_info_command = {
    .name = "chart info",
    .arguments = "CHART…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Show a chart's title, hashes, mode, note counts and tempos",
    .example = "chart info song/hyper.bms --json",
    .run = run,
};
