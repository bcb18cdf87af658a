// Which file a path leads to, however it is spelt.
#pragma once

#include <stdbool.h>

// The absolute path with every link followed, also one to a file that does not exist yet.
char *file_real_path(const char *path);

// Whether both exist and are one file, by any kind of link.
bool file_is_same(const char *one, const char *other);

// What follows `folder` in `path`, going by their spelling: "" for the folder itself, and NULL
// for a path outside it.
const char *file_path_under(const char *path, const char *folder);
