// Brings what is to be installed into a scratch folder, whole and with safe names, before any of
// it touches the library.
#pragma once

#include "base/diagnostics.h"
#include "library/install/file_tree.h"
#include "library/places.h"

#include <stdatomic.h>

typedef struct {
    char *scratch; // in the data folder, so that its content can be renamed into place
    char *root;    // inside it: the innermost folder that holds everything
    char *name;    // that folder's, or else the source's without its extension
    FileTree tree; // under `root`
} Staging;

// `source` is a folder, an archive, or one file that staging_takes_alone().
bool staging_fill(Staging *staging, const LibraryPlaces *places, const char *source,
                  const atomic_bool *cancelled, Diagnostics *diagnostics, GError **error);

// Removes whatever is left in the scratch folder.
void staging_clear(Staging *staging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Staging, staging_clear)

// Whether a file is a chart, a skin or a stage, and so no archive.
bool staging_takes_alone(const char *path);
