#include "commands/output_guard.h"
#include "commands/scores/score_options.h"
#include "db/scores/transfer.h"

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    const char *path = invocation->arguments[0];
    if (!output_guard_allows(invocation, path, WRITES_BACKUP, NULL))
        return STATUS_FAILED;
    g_autoptr(ScoreDb) scores = score_options_open_database();
    if (!scores)
        return STATUS_FAILED;

    g_autoptr(GError) error = NULL;
    if (!scores_back_up(scores, path, invocation->force, &error))
        return g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED)
                   ? score_options_fail(error)
                   : command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "file", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command scores_backup_command = {
    .name = "scores backup",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Make a checked copy of the score database, even while the game runs",
    .example = "scores backup scores-2026-03-31.db",
    .writes_files = true,
    .run = run,
};
