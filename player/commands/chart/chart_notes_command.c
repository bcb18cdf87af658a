#include "commands/chart_options.h"
#include "commands/output.h"

static json_t *describe(const Chart *chart, const ChartNote *note) {
    return json_pack("{s:f, s:f, s:s, s:o, s:I, s:s?}", "time", note->at.time_s, "beat",
                     note->at.beat, "lane", lane_name(note->lane), "end",
                     note->is_long ? output_number(note->end.time_s) : json_null(), "measure",
                     (json_int_t)chart_measure_at_beat(chart, note->at.beat), "sound",
                     note->sound == CHART_NO_SLOT ? NULL : chart->sounds[note->sound].file);
}

static Status run(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_options_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    ChartOptions options = chart_options_repeatable(&flags);
    g_autoptr(Chart) chart =
        chart_options_load(invocation->arguments[0], &options, invocation->json);
    if (chart == NULL)
        return STATUS_FAILED;

    // A table needs every row before it can align them; JSON lines do not.
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < chart->note_count; i++) {
        g_autoptr(json_t) row = describe(chart, &chart->notes[i]);
        if (invocation->json)
            output_record(row, true);
        else
            json_array_append(rows, row);
    }
    if (json_array_size(rows) > 0)
        output_table(rows, OUTPUT_TEXT);
    return STATUS_DONE;
}

const Command chart_notes_command = {
    .name = "chart notes",
    .arguments = "CHART",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "List a chart's notes by time",
    .example = "chart notes song/hyper.bms --random 2",
    .run = run,
};
