// What each file of a download is to the game, going by its name.
#pragma once

#include "library/install/file_tree.h"

typedef enum {
    FILE_CHART,
    FILE_SKIN,
    FILE_FOREIGN_SKIN, // beatoraja's in Lua, or LR2's; only its content tells one in JSON
    FILE_STAGE,
    FILE_SOUND,
    FILE_PICTURE, // or a video
    FILE_NOTE,    // a readme or the like, which nothing loads
    FILE_OTHER,   // such as a map or a font
} FileRole;

FileRole file_role(const char *path);

// Whether it is a chart, a skin in our language or a stage.
bool file_role_is_installed(FileRole role);

// The extensions that stand in for its own, for file_finder_find(); or NULL.
const char *const *file_role_extensions(FileRole role);

size_t file_roles_count(const FileTree *tree, FileRole role);

// The set of folders that directly hold such a file; "." is the tree's own.
GHashTable *file_roles_folders(const FileTree *tree, FileRole role);

// The outermost of those folders that `name` lies under, or NULL. It belongs to the set.
const char *file_roles_outermost(GHashTable *folders, const char *name);
