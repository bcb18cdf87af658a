// What LR2's and beatoraja's lists of songs hold beside the songs: favourites, and the difficulty
// tables that BeMusicSeeker keeps in LR2's. The files are only read, and one that lacks a table has
// nothing of its kind.
#pragma once

#include <glib.h>
#include <jansson.h>

// An array of objects with `title`, and either `sha256` (beatoraja) or `path`, as LR2 spells it.
json_t *foreign_songs_favourites(const char *path, GError **error);

// An array of objects with `name`, `symbol`, `page_url`, `header_url`, `folder_order` and `rows`.
// A row has `md5`, `title`, `artist`, `url`, `url_diff`, `level` and `folder`. Any may be absent.
json_t *foreign_songs_playlists(const char *path, GError **error);
