// Reading and finding files that strangers named.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Reads a regular file of at most `limit` bytes, with a NUL after them. A pipe or a device is
// refused, because reading one may never end. `size` may be NULL.
char *file_read(const char *path, size_t limit, size_t *size, GError **error);

// Opens a regular file for reading and returns its descriptor, or -1.
int file_open_regular(const char *path, GError **error);

// Replaces a file whole or not at all, as file_draft.h describes. Makes its folder if need be.
bool file_write(const char *path, const void *bytes, size_t size, GError **error);

// Whether `path` ends in `extension` (".bms"), ignoring case.
bool file_has_extension(const char *path, const char *extension);

// Finds files in a folder as Windows would: `\` parts a name and letter case is ignored. Each
// folder is listed once, so thousands of look-ups are cheap. Not thread-safe.
typedef struct FileFinder FileFinder;

FileFinder *file_finder_new(const char *folder);
void file_finder_free(FileFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileFinder, file_finder_free)

// The path of the regular file `name`, which is relative to the folder even if it starts with a
// separator; or else of the same name with one of `extensions` (".ogg"; NULL-terminated, or
// NULL). Returns NULL if there is none.
char *file_finder_find(FileFinder *finder, const char *name, const char *const *extensions);

// The same for a folder.
char *file_finder_find_folder(FileFinder *finder, const char *name);

// One look-up of `name` in the folder that holds `file`.
char *file_find_beside(const char *file, const char *name, const char *const *extensions);
