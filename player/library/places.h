// Where the library's songs and files are. screens/library_setup.h makes one from the settings.
#pragma once

#include "base/diagnostics.h"
#include "db/library/library_db.h"

// Reads a stage file's head into `stage`, with its strings in `strings`. Returns false for a file
// that holds no stage, and for a broken one, whose errors go to `diagnostics`. It is called on any
// thread. The library is handed this because it knows nothing of the stage language.
typedef bool StageReader(const char *path, LibraryStage *stage, GStringChunk *strings,
                         Diagnostics *diagnostics);

typedef struct {
    char **folders;          // the player's song folders; absolute, without links
    char *bundled;           // the songs that ship with the game
    char *data;              // holds songs/, skins/, stages/, tables/ and favourites.txt
    char *database;          // library.db
    char *scores;            // scores.db
    StageReader *read_stage; // may be NULL
} LibraryPlaces;

// The usual places, and these song folders (NULL for none), in which "~/" is the home folder.
LibraryPlaces *library_places_new(const char *const *folders);
LibraryPlaces *library_places_copy(const LibraryPlaces *places);
void library_places_free(LibraryPlaces *places);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibraryPlaces, library_places_free)

// A path in the data folder, such as "songs".
char *library_places_data_path(const LibraryPlaces *places, const char *name);

// The one spelling of a path: absolute and, as far as it exists, without links.
char *library_real_path(const char *path);

// Whether `inner` is `outer` or lies under it, going by their spelling.
bool library_path_is_within(const char *inner, const char *outer);

// Whether `path` is within one of the player's song folders.
bool library_places_hold(const LibraryPlaces *places, const char *path);
