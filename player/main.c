#include "base/error.h"
#include "commands/command.h"
#include "db/scores/backups.h"
#include "platform/platform.h"

#include <errno.h>
#include <stdio.h>

// So that those who never open song select have backups too.
static void back_up_if_changed(const char *scores, const char *state_before) {
    g_autofree char *state = scores_file_state(scores);
    g_autoptr(GError) error = NULL;
    if (g_strcmp0(state, state_before) == 0 || scores_keep_backups(scores, &error))
        return;
    bool is_damaged = g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED);
    command_warn(scores, "no backup was made: %s%s", error->message,
                 is_damaged ? "; run `beatfall scores restore`" : "");
}

int main(int argc, char **argv) {
    PlatformProcess *process = platform_start();

    g_autofree char *scores = scores_default_path();
    g_autofree char *scores_state = scores_file_state(scores);
    Status status = command_dispatch(argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_autoptr(GError) error = NULL;
        error_set_errno(&error, errno);
        status = command_fail("standard output", error);
    }
    back_up_if_changed(scores, scores_state);
    platform_finish(process, status != STATUS_DONE);
    return (int)status;
}
