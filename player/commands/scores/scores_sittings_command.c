#include "commands/scores/score_options.h"
#include "history/timeline.h"

static json_t *time_cell(int64_t time) {
    g_autofree char *text = timeline_format_time(time, "%FT%TZ");
    return json_string(text);
}

static json_t *new_lamps_cell(const Sitting *sitting, OutputFormat format) {
    g_autoptr(json_t) list = json_array();
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = sitting->new_lamps->len; i-- > 0;) {
        const TimelineEntry *entry = sitting->new_lamps->pdata[i];
        g_autofree char *title = chart_record_label(entry->chart);
        const char *lamp = LAMP_NAMES[entry->result.lamp];
        g_string_append_printf(text, "%s%s: %s", text->len ? "; " : "", lamp, title);
        json_array_append_new(list, json_pack("{so so ss}", "title",
                                              output_string(entry->chart->title), "sha256",
                                              output_string(entry->chart->sha256), "lamp", lamp));
    }
    return format == OUTPUT_JSON ? json_incref(list) : json_string(text->str);
}

static Status run(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {SCORE_CSV_OPTION(&csv), {0}};
    g_auto(ScoreSelection) selection = {0};
    OutputFormat format = OUTPUT_TEXT;
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    if (!score_options_format(invocation, csv, &format))
        return STATUS_USAGE;

    int64_t limit = selection.filter.limited ? selection.filter.limit : G_MAXINT64;
    selection.filter.limited = false; // it counts sittings here, not plays
    g_autoptr(GError) error = NULL;
    g_autoptr(Timeline) timeline = timeline_load(selection.scores, &selection.filter, &error);
    if (!timeline)
        return score_options_fail(error);
    g_autoptr(GArray) sittings = timeline_sittings(timeline);
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < sittings->len && i < limit; i++) {
        const Sitting *sitting = &g_array_index(sittings, Sitting, i);
        json_array_append_new(
            rows, json_pack("{so so si si si so}", "started_at", time_cell(sitting->started_at),
                            "ended_at", time_cell(sitting->ended_at), "plays", sitting->plays,
                            "notes", sitting->notes, "new_scores", sitting->new_scores, "new_lamps",
                            new_lamps_cell(sitting, format)));
    }
    output_table(rows, format);
    return STATUS_DONE;
}

const Command scores_sittings_command = {
    .name = "scores sittings",
    .summary = "List sittings with their new lamps; a two-hour gap starts one",
    .example = "scores sittings --limit 5",
    .run = run,
};
