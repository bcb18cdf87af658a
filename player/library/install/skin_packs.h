// Where the packs of beatoraja's and LR2's skins lie in a download. Their skins reach for pictures
// anywhere in the pack, some by paths from the program's folder, so a pack that is cut too narrow
// or too wide loses them.
#pragma once

#include "library/install/file_tree.h"
#include "library/library_config.h"

// Whether a file of this name may be such a skin.
bool skin_packs_may_be_entry(const char *name);

// The folder of each pack in `tree`, which lists `root`; "." is the root, which is called `name`.
GPtrArray *skin_packs_find(const LibraryConfig *config, const char *root, const char *name,
                           const FileTree *tree);

// As file_tree_wrapper(), but never a folder inside a pack.
char *skin_packs_wrapper(const LibraryConfig *config, const char *root, const FileTree *tree);

// What to install a pack as. beatoraja's own is called "default", as ours is.
char *skin_packs_name(const LibraryConfig *config, const char *name);
