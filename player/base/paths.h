// Where the game's own files are. Each function returns a new path and creates nothing.
#pragma once

// What ships with the game, such as "skins/default/play.skin": in the build tree or installed.
char *paths_bundled(const char *name);

// Code that is loaded only when it is needed.
char *paths_module(const char *name);

// What the player would miss: scores, favourites, tables, installed songs.
char *paths_data(const char *name);

// What can be made again.
char *paths_cache(const char *name);

char *paths_config(const char *name);
