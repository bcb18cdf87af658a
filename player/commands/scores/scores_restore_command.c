#include "base/error.h"
#include "commands/scores/score_options.h"
#include "db/scores/backups.h"
#include "db/scores/transfer.h"

#include <inttypes.h>

static bool is_our_backup(const char *file, GError **error) {
    ScoreFileKind kind = SCORE_FILE_OTHER;
    return score_file_kind(file, &kind, error) &&
           (kind == SCORE_FILE_BEATFALL ||
            error_set(error, ERROR_BAD_INPUT, "this is not a backup of Beatfall's scores"));
}

static Status restore(const char *path, const char *own_backup, bool json) {
    g_autoptr(GError) error = NULL;
    if (own_backup && !is_our_backup(own_backup, &error))
        return command_fail(own_backup, error);
    g_auto(Restoration) result = {0};
    if (!scores_restore(path, own_backup, &result, &error))
        return command_fail(path, error);
    if (result.unreadable > 0)
        command_warn(path, "records that could not be read, and were in no backup: %" PRId64,
                     result.unreadable);
    g_autoptr(json_t) record = json_pack(
        "{sI sI sI sI so}", "plays", (json_int_t)result.plays, "stage_runs",
        (json_int_t)result.runs, "unreadable", (json_int_t)result.unreadable, "without_replay",
        (json_int_t)result.without_replay, "damaged_file", output_string(result.damaged_file));
    output_record(record, json);
    return STATUS_DONE;
}

static Status set_aside(const char *path, bool json) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = scores_set_backups_aside(path, &error);
    if (!folder)
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{so}", "set_aside", output_string(folder));
    output_record(record, json);
    return STATUS_DONE;
}

static Status run(Invocation *invocation) {
    gboolean declines = FALSE;
    const GOptionEntry entries[] = {
        {"decline", 0, 0, G_OPTION_ARG_NONE, &declines,
         "Restore nothing: set the backups aside, and go on without their scores", NULL},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    const char *own_backup = invocation->arguments[0];
    if (declines && own_backup)
        return command_usage_error(invocation, "--decline takes no file");
    g_autofree char *path = scores_default_path();
    return declines ? set_aside(path, invocation->json)
                    : restore(path, own_backup, invocation->json);
}

const Command scores_restore_command = {
    .name = "scores restore",
    .arguments = "[FILE]",
    .max_arguments = 1,
    .summary = "Bring back the scores in the backups, and in FILE, keeping the plays made since",
    .example = "scores restore",
    .run = run,
};
