// The path of a song or a song folder: as the library keeps it, as the settings hold it, and as it
// is shown.
#pragma once

#include <stdbool.h>

// The one spelling of a path: absolute and, as far as it exists, without links.
char *library_real_path(const char *path);

// Whether `inner` is `outer` or lies under it, going by their spelling.
bool library_path_is_within(const char *inner, const char *outer);

// An absolute path as one line of UTF-8 with no blank at its end, which the settings can hold: as
// it is, or with a separator after it, or else as a file: address.
char *library_folder_spelling(const char *path);
// The real path of a folder that is spelt so, or by hand with "~/" for the home folder.
char *library_folder_path(const char *spelling);

// A path as one line to show. Each name in it may be in an encoding of its own.
char *library_path_text(const char *path);
