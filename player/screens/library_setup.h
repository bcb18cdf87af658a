// Joins the library to the settings and the stage language, which it does not know.
#pragma once

#include "library/places.h"
#include "settings/settings.h"

// The usual places, with the song folders of `settings`.
LibraryPlaces *library_setup_places(const Settings *settings);

// Adds a song folder to the settings, unless it is inside one of them, and saves them.
bool library_setup_add_folder(Settings *settings, const char *folder, GError **error);
