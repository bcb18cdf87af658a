#include "base/error.h"
#include "base/profiles.h"
#include "commands/command.h"
#include "db/scores/backups.h"
#include "platform/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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

// Takes a leading `--profile NAME` out of `argv`, which it returns.
static char **take_profile(char **argv, const char **name) {
    static const char JOINED[] = "--profile=";
    int words = 0;
    if (argv[1] && g_str_has_prefix(argv[1], JOINED)) {
        *name = argv[1] + strlen(JOINED);
        words = 1;
    } else if (g_strcmp0(argv[1], "--profile") == 0 && argv[2]) {
        *name = argv[2];
        words = 2;
    }
    argv[words] = argv[0];
    return argv + words;
}

static Status run_command(char **argv) {
    g_autofree char *scores = scores_default_path();
    g_autofree char *scores_state = scores_file_state(scores);
    Status status = command_dispatch(argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        g_autoptr(GError) error = NULL;
        error_set_errno(&error, errno);
        status = command_fail("standard output", error);
    }
    back_up_if_changed(scores, scores_state);
    return status;
}

// A window in which the player chooses another profile closes, and its command starts again.
static Status run_in_profiles(char **argv) {
    const char *name = profile_current();
    argv = take_profile(argv, &name);
    g_autoptr(GError) error = NULL;
    if (!profile_use(name, &error))
        return command_fail(NULL, error);
    for (;;) {
        g_autofree char *profile = g_strdup(profile_current());
        Status status = run_command(argv);
        if (g_str_equal(profile, profile_current()))
            return status;
    }
}

int main(int argc, char **argv) {
    PlatformProcess *process = platform_start();
    Status status = run_in_profiles(argv);
    platform_finish(process, status != STATUS_DONE);
    return (int)status;
}
