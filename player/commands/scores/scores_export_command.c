#include "commands/scores/score_options.h"
#include "history/tachi.h"

typedef enum { FORMAT_TACHI, FORMAT_CSV, FORMAT_JSON, FORMAT_COUNT } Format;
static const char *const FORMAT_NAMES[FORMAT_COUNT] = {"tachi", "csv", "json"};

static void warn_of_left_out(const int left_out[TACHI_REASON_COUNT], guint plays) {
    g_autoptr(GString) reasons = g_string_new(NULL);
    int total = 0;
    for (int reason = 0; reason < TACHI_REASON_COUNT; reason++) {
        if (left_out[reason])
            g_string_append_printf(reasons, "%s%d %s", total ? ", " : "", left_out[reason],
                                   TACHI_REASONS[reason]);
        total += left_out[reason];
    }
    g_autofree char *path = scores_default_path();
    if (total)
        command_warn(path, "left out %d of %u plays: %s", total, plays, reasons->str);
}

static Status export_for_tachi(const ScoreSelection *selection) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) plays = scores_plays(selection->scores, &selection->filter, &error);
    if (!plays)
        return score_options_fail(error);
    bool doubles = g_strcmp0(selection->filter.mode, mode_name(MODE_14K)) == 0;
    int left_out[TACHI_REASON_COUNT];
    g_autoptr(json_t) batch =
        tachi_batch(plays, doubles ? MODE_14K : tachi_usual_mode(plays), left_out);
    output_record(batch, true);
    warn_of_left_out(left_out, plays->len);
    return STATUS_DONE;
}

static Status run(Invocation *invocation) {
    g_autofree char *format_name = NULL;
    gboolean stages = FALSE, bests = FALSE;
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
         "tachi (BATCH-MANUAL), csv, or json (an object a line)", "FORMAT"},
        {"stages", 0, 0, G_OPTION_ARG_NONE, &stages, "Shmup runs instead of plays", NULL},
        {"bests", 0, 0, G_OPTION_ARG_NONE, &bests, "Bests, imported ones too, instead of plays",
         NULL},
        {0},
    };
    g_auto(ScoreSelection) selection = {0};
    Status status = score_options_parse(invocation, entries, &selection);
    if (status != STATUS_DONE)
        return status;
    int format = invocation->json ? FORMAT_JSON : -1;
    if (!command_choose(invocation, "--format", format_name, FORMAT_NAMES, FORMAT_COUNT, &format))
        return STATUS_USAGE;
    if (format < 0)
        return command_usage_error(invocation, "expected --format tachi, csv or json");
    if (format == FORMAT_CSV && invocation->json)
        return command_usage_error(invocation, "choose one of --format csv and --json");
    if (stages + bests + (format == FORMAT_TACHI) > 1)
        return command_usage_error(invocation,
                                   "choose one of --stages, --bests and --format tachi");

    if (format == FORMAT_TACHI)
        return export_for_tachi(&selection);
    ScoreView view = stages ? VIEW_STAGE_HISTORY : bests ? VIEW_BEST_SCORES : VIEW_PLAY_HISTORY;
    return score_view_print(&selection, view, format == FORMAT_CSV ? OUTPUT_CSV : OUTPUT_JSON);
}

const Command scores_export_command = {
    .name = "scores export",
    .summary = "Print every play for Tachi, a spreadsheet or a script",
    .example = "scores export --format tachi > tachi-7k.json",
    .run = run,
};
