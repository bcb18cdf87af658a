#include "commands/library/library_commands.h"
#include "commands/scores/score_options.h"
#include "history/import.h"
#include "library/score_charts.h"
#include "rules/options.h"

static bool import_one(ScoreDb *scores, const char *path, const char *player, const char *rules,
                       bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    ImportCounts counts = import_scores_of(scores, path, player, rules, diagnostics);
    const Diagnostic *failure = diagnostics_first_error(diagnostics);
    if (failure && counts.imported + counts.known == 0) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) record = json_pack(
        "{so sI sI sI sI sI so*}", "file", output_string(path), "imported",
        (json_int_t)counts.imported, "skipped", (json_int_t)counts.known + counts.unusable,
        "already_here", (json_int_t)counts.known, "courses_or_unplayed",
        (json_int_t)counts.unusable, "unreadable", (json_int_t)counts.unreadable, "error",
        failure ? output_string(failure->message) : NULL);
    output_record(record, json);
    return !failure;
}

// The song library knows both hashes and the title of every installed chart, and its tables the
// titles of others. The scores are in whether or not this works, and the next scan tries again.
static void name_charts(void) {
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autoptr(Catalog) catalog = scan_load_catalog(places, NULL);
    score_charts_identify(places, catalog, NULL);
}

static Status run(Invocation *invocation) {
    g_autofree char *rules_name = NULL;
    g_autofree char *player = NULL;
    const GOptionEntry entries[] = {
        {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name,
         "What a beatoraja file was played under: beatoraja, or lr2 for LR2oraja", "RULES"},
        {"player", 0, 0, G_OPTION_ARG_STRING, &player,
         "Whose scores, where a folder holds several players", "NAME"},
        {0},
    };
    int rules = -1;
    if (!command_parse(invocation, entries) ||
        !command_choose(invocation, "--rules", rules_name, RULES_NAMES, RULES_COUNT, &rules))
        return STATUS_USAGE;
    g_autoptr(ScoreDb) scores = score_options_open_or_start_database();
    if (!scores)
        return STATUS_FAILED;

    Status status = STATUS_DONE;
    for (char **path = invocation->arguments; *path; path++)
        if (!import_one(scores, *path, player, rules < 0 ? NULL : RULES_NAMES[rules],
                        invocation->json))
            status = STATUS_FAILED;
    name_charts();
    return status;
}

const Command scores_import_command = {
    .name = "scores import",
    .arguments = "FILE|DIR…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Take in the scores of LR2, beatoraja or another scores.db",
    .example = "scores import ~/games/lr2oraja --rules lr2",
    .run = run,
};
