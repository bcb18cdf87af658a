// The players of a shared machine. Each has scores, favourites and settings of their own, in
// profiles/NAME under the data and configuration folders; the first has those folders themselves.
// Songs, skins and tables are everyone's.
//
// The profile in use is named by $BEATFALL_PROFILE, as the folders are by the XDG variables.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PROFILE_FIRST "main"
#define PROFILE_SETTINGS_FILE "settings.ini"

// Good until the next profile_use().
const char *profile_current(void);

// Finds it in any letter case. Call it only while no file of a profile is in use.
bool profile_use(const char *name, GError **error);

// The first, and then the others by name.
char **profile_list(void);

// It starts with no scores, and with the saved settings of the profile in use.
bool profile_create(const char *name, GError **error);

// Where the profile in use has a file of the data or the configuration `folder`.
char *profile_path(const char *folder, const char *name);
char *profile_data_path(const char *name);
char *profile_config_path(const char *name);
