// Reading and writing whole files that strangers named, and telling which file a path leads to.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

// Reads a regular file of at most `limit` bytes, with a NUL after them. A pipe or a device is
// refused, because reading one may never end. `size` may be NULL.
char *file_read(const char *path, size_t limit, size_t *size, GError **error);

// Opens a regular file for reading, unbuffered.
FILE *file_open_regular(const char *path, GError **error);

// Whether it could be opened so, for a file that a library will read.
bool file_check_regular(const char *path, GError **error);

// Replaces a file whole or not at all, as file_draft.h describes. Makes its folder if need be.
bool file_write(const char *path, const void *bytes, size_t size, GError **error);

// Whether `path` ends in `extension` (".bms"), ignoring case.
bool file_has_extension(const char *path, const char *extension);

// The absolute path with every link followed, also one to a file that does not exist yet.
char *file_real_path(const char *path);

// Whether both exist and are one file, by any kind of link.
bool file_is_same(const char *one, const char *other);

// What follows `folder` in `path`, going by their spelling: "" for the folder itself, and NULL
// for a path outside it.
const char *file_path_under(const char *path, const char *folder);
