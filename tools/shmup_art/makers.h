// Each of these writes one kind of the shmup's bundled files into an existing folder.
#pragma once

#include <glib.h>
#include <stdbool.h>

bool make_craft(const char *folder, GError **error);
bool make_bullets(const char *folder, GError **error);
bool make_tiles(const char *folder, GError **error);
bool make_sounds(const char *folder, GError **error);
