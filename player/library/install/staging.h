// Brings what is to be installed into a scratch folder, whole and with safe names, before any of
// it touches the library.
#pragma once

#include "base/diagnostics.h"
#include "library/install/file_tree.h"
#include "library/library_config.h"
#include "platform/platform.h"

#include <stdatomic.h>

typedef struct {
    char *scratch;       // in the data folder, so that its content can be renamed into place
    PlatformLock *claim; // on it, so that no other instance takes it for abandoned
    char *root;          // inside it: the innermost folder that holds everything
    char *name;          // that folder's, or else the source's without its extension
    FileTree tree;       // under `root`
    bool is_lone; // the source is a chart, a skin or a stage, and came with the files that it names
    size_t side_count;
} Staging;

// `source` is a folder, an archive, a chart, a skin or a stage. Archives inside it are unpacked.
bool staging_fill(Staging *staging, const LibraryConfig *config, const char *source,
                  const atomic_bool *cancelled, Diagnostics *diagnostics, GError **error);

// Brings in just these files of a folder, as they are. It sets neither `name` nor `tree`.
bool staging_copy(Staging *staging, const LibraryConfig *config, const char *folder,
                  const GPtrArray *names, const atomic_bool *cancelled, GError **error);

// A path in the scratch folder, outside `root`, that is not taken.
char *staging_new_side_path(Staging *staging);

// Removes whatever is left in the scratch folder.
void staging_clear(Staging *staging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, staging_clear)

// Removes the scratch folders of installs that were killed, and none that is in use.
void staging_remove_abandoned(const LibraryConfig *config);
