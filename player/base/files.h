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

// Moves a file or a folder on its disk, over a file at `to`. On failure errno has the cause too.
bool file_rename(const char *from, const char *to, GError **error);

// Whether `path` ends in `extension` (".bms"), ignoring case.
bool file_has_extension(const char *path, const char *extension);

// A name with slashes, without "." and ".." and with no slash at either end. It is the same on
// every system, and never leads upwards.
char *file_tidy_name(const char *name);

// Such a name, with `_` for whatever Windows would refuse, drop or take for a device.
char *file_portable_name(const char *name);

// Whether a name in a stranger's file starts at a root of this computer. Windows would sign in to
// another computer merely to look for a file on it.
bool file_name_is_absolute(const char *name);

// From the root or the drive, with no "." or "..".
char *file_absolute_path(const char *path);

// The absolute path with every link followed, also one to a file that does not exist yet.
char *file_real_path(const char *path);

// A symbolic link, or a junction on Windows.
bool file_is_link(const char *path);

// Whether both exist and are one file, by any kind of link.
bool file_is_same(const char *one, const char *other);

// What follows `folder` in `path`, going by their spelling: "" for the folder itself, and NULL
// for a path outside it.
const char *file_path_under(const char *path, const char *folder);
