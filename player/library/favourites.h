// The player's favourite charts: favourites.txt in the data folder, with a line for each that
// begins with its SHA-256. The title after it is only for people.
#pragma once

#include "library/library_config.h"

// A set of SHA-256s. It is empty if there is no file.
GHashTable *favourites_load(const LibraryConfig *config);

// Changes one line of the file as it is now, and keeps the rest.
bool favourites_set(const LibraryConfig *config, const char *sha256, const char *title,
                    bool is_favourite, GError **error);

// Adds those of `titles`, which is by SHA-256, that are not there yet, and counts them in `added`.
bool favourites_add(const LibraryConfig *config, GHashTable *titles, size_t *added, GError **error);
