// Moves staged files into the library, never over a different file, and can take it all back.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPtrArray *created; // every file and folder that was not there before, in order
    size_t new_files;
} Placement;

// Removes what was created, unless placement_keep() was called.
void placement_clear(Placement *placement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placement, placement_clear)

void placement_keep(Placement *placement);

// Makes the folder `staged` into `parent`/`name`, and returns that path. If an earlier version of
// it is there, what that lacks is added, song by song. If something else is, the name gets a
// number.
char *placement_add_folder(Placement *placement, const char *staged, const char *parent,
                           const char *name, GError **error);

// Whether `folder` has another sound, picture or the like where `staged` has one. Together, either
// the newcomer or what is there would load the wrong one.
bool placement_clashes(const char *staged, const char *folder);

// Adds the files under `staged` to `folder`. One whose name is taken by a different file gets a
// number.
bool placement_merge(Placement *placement, const char *staged, const char *folder, GError **error);

// The same for some of them.
bool placement_merge_files(Placement *placement, const GPtrArray *names, const char *staged,
                           const char *folder, GError **error);
