// Joins the library to the settings and to the stage and skin languages, which it does not know.
#pragma once

#include "history/rivals.h"
#include "library/library.h"
#include "settings/settings.h"
#include "takeover/takeover.h"

// The usual places, with the song folders of `settings`.
LibraryConfig *library_setup_config(const Settings *settings);

// Scans the song folders, with those that another instance has added or removed meanwhile.
void library_setup_rescan(Library *library, Settings *settings);

// The path of the library's chart with this SHA-256, or NULL. It is a ChartLocator.
char *library_setup_find_chart(const char *sha256);

// The charts of `catalog`, which is borrowed and may be NULL, to judge rivals' replays on.
OwnCharts library_setup_own_charts(const Catalog *catalog, const atomic_bool *cancelled);

// Adds a song folder to the settings, unless it is inside one of them, and saves them.
bool library_setup_add_folder(Settings *settings, const char *folder, GError **error);

// takeover_run() with the game's scenes and skin folders. Any thread may call it.
Takeover *library_setup_take_over(const LibraryConfig *config, const char *path, const char *player,
                                  const char *rules, const atomic_bool *cancelled);
