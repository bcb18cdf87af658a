// The player's settings, library and scores, opened for a command. Problems are printed.
#pragma once

#include "commands/command.h"
#include "db/scores.h"
#include "settings/settings.h"

typedef struct LibraryConfig LibraryConfig;

// Reads settings.ini, with a warning for each bad line.
Settings *command_load_settings(void);

// The library's usual paths, with the song folders of the settings.
LibraryConfig *command_library_config(void);

// Opens scores.db, and warns if it needs restoring. On NULL it has said why.
ScoreDb *command_open_scores(void);

// The same, but one that is missing beside its backups is started anew.
ScoreDb *command_open_or_start_scores(void);

// Reports an error of that database, and returns STATUS_FAILED.
Status command_fail_scores(const GError *error);
