#include "commands/player_data.h"

#include "db/scores/backups.h"
#include "screens/library_setup.h"

Settings *command_load_settings(void) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Settings *settings = settings_load(NULL, diagnostics);
    diagnostics_print(diagnostics, stderr);
    return settings;
}

LibraryConfig *command_library_config(void) {
    g_autoptr(Settings) settings = command_load_settings();
    return library_setup_config(settings);
}

#define RESTORE_ADVICE "`beatfall scores restore` brings your scores back"

Status command_fail_scores(const GError *error) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GError) advised = g_error_copy(error);
    if (g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED) ||
        g_error_matches(error, DATABASE_ERROR, DATABASE_ERROR_MISSING)) {
        g_free(advised->message);
        advised->message = g_strconcat(error->message, "; " RESTORE_ADVICE, NULL);
    }
    return command_fail(path, advised);
}

ScoreDb *command_open_scores(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GError) error = NULL;
    ScoresCondition condition = SCORES_SOUND;
    ScoreDb *scores = scores_examine(path, &condition, &error) ? scores_open_own(&error) : NULL;
    if (!scores)
        command_fail_scores(error);
    else if (condition == SCORES_DAMAGED)
        command_warn(path, "the database is damaged, so some scores may be wrong or left out; %s",
                     RESTORE_ADVICE);
    else if (condition == SCORES_BEHIND)
        command_warn(path, "the database lacks scores that its backups hold; %s", RESTORE_ADVICE);
    return scores;
}

ScoreDb *command_open_or_start_scores(void) {
    g_autofree char *path = scores_default_path();
    g_autoptr(GError) error = NULL;
    ScoresCondition condition = SCORES_SOUND;
    if (scores_examine(path, &condition, &error) &&
        (condition != SCORES_MISSING || scores_start_anew(path, &error)))
        return command_open_scores();
    command_fail_scores(error);
    return NULL;
}
