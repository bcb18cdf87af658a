// Notices when any of some files is saved, for reloading a skin or a stage while it shows.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FileWatch FileWatch;

// `paths` ends with NULL. They need not exist yet. A folder stands for the files in it.
FileWatch *file_watch_new(const char *const *paths);
void file_watch_free(FileWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileWatch, file_watch_free)

// True once for each save, a moment after it: editors save in several steps. Call it each frame.
bool file_watch_poll(FileWatch *watch);
// Whether there is a save that it has yet to tell of.
bool file_watch_has_seen_change(FileWatch *watch);
