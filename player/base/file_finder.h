// Finds files in a folder as Windows would: `\` parts a name and letter case is ignored. Each
// folder is listed once, so thousands of look-ups are cheap. Not thread-safe.
#pragma once

#include <glib.h>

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
