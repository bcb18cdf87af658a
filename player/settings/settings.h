// The player's settings: the values of the table in setting.h, and the choices made for each
// skin. Every value is always valid. Not thread-safe.
#pragma once

#include "base/diagnostics.h"
#include "settings/setting.h"

typedef struct Settings Settings;

// The defaults, tied to no file: saving does nothing. Headless runs use these.
Settings *settings_new(void);

// Reads `path`, or settings.ini in the configuration folder when that is NULL. It never fails: a
// bad line is a warning and stays in the file, and its setting keeps its default.
Settings *settings_load(const char *path, Diagnostics *diagnostics);

void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

// Writes what has changed into the file as it is now, under a lock, so that edits made meanwhile by
// hand or by another process are kept: in a list, item by item. Does nothing when nothing has
// changed.
bool settings_save(Settings *settings, GError **error);
// Takes in the items that others have added to the file's lists, or removed, since it was read.
void settings_refresh_lists(Settings *settings);
const char *settings_path(const Settings *settings); // NULL for settings_new

// Chooses whose values the functions below read and write, of the settings that each key mode has
// for itself. With SETTING_ALL_MODES, as at first, they read 7 keys' and write every mode's.
// Returns the choice before.
Mode settings_use_mode(Settings *settings, Mode mode);
Mode settings_mode(const Settings *settings);
// Whichever mode is in use.
const char *settings_text_in_mode(const Settings *settings, SettingId id, Mode mode);

// These are cheap enough for every frame.
const char *settings_text(const Settings *settings, SettingId id); // of any kind
bool settings_is_on(const Settings *settings, SettingId id);
double settings_number(const Settings *settings, SettingId id);
int settings_int(const Settings *settings, SettingId id); // of a choice: its index

char **settings_list(const Settings *settings, SettingId id);

bool settings_set(Settings *settings, SettingId id, const char *value, GError **error);
void settings_set_on(Settings *settings, SettingId id, bool on);
void settings_set_number(Settings *settings, SettingId id, double number); // clamps and rounds

// Moves a number by `steps` of its step, or a switch or a choice round by that many places.
void settings_step(Settings *settings, SettingId id, int steps);

// Adding an item that is there already changes nothing.
bool settings_list_add(Settings *settings, SettingId id, const char *item, GError **error);
void settings_list_remove(Settings *settings, SettingId id, const char *item);

// What the player chose for a skin's option or file choice, by its title; NULL if nothing.
// `skin` names the skin's file, as "default/play".
const char *settings_skin_choice(const Settings *settings, const char *skin, const char *title);
void settings_set_skin_choice(Settings *settings, const char *skin, const char *title,
                              const char *choice);
