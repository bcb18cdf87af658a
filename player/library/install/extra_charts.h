// Adds extra charts to their song, with whatever they brought.
//
// A chart is known by its hash, so the names in it are never rewritten. If it brings a sound under
// a name that the song has for another, it gets a folder beside the song's that shares the rest.
#pragma once

#include "library/install/placement.h"
#include "library/library_config.h"

// `staged` holds the charts, and `name` is what it is called. Returns the folder that they went to.
char *extra_charts_place(Placement *placement, const LibraryConfig *config, const char *staged,
                         const char *name, const char *song, GError **error);
