// Where the library's songs and files are. screens/library_setup.h makes one from the settings.
#pragma once

#include "base/diagnostics.h"
#include "db/library/library_db.h"

// Reads a stage file's head into `stage`, with its strings in `strings`. Returns false for a file
// that holds no stage, and for a broken one, whose errors go to `diagnostics`. It is called on any
// thread. The library is handed this because it knows nothing of the stage language.
typedef bool StageReader(const char *path, LibraryStage *stage, GStringChunk *strings,
                         Diagnostics *diagnostics);

// Adds to `paths`, which frees them, the files that a stage or a skin names. Likewise handed over.
typedef void NamedFileLister(const char *path, GPtrArray *paths, Diagnostics *diagnostics);

typedef struct LibraryConfig {
    char **folders;          // the player's song folders; absolute, without links
    char *bundled;           // the songs that ship with the game
    char *data;              // holds songs/, skins/, stages/, tables/ and favourites.txt
    char *database;          // library.db
    char *scores;            // scores.db
    StageReader *read_stage; // may be NULL
    // The song folders as they are saved now, which another instance may have changed. It is called
    // on any thread, and may be NULL.
    char **(*read_folders)(void);
    NamedFileLister *list_named_files; // may be NULL
} LibraryConfig;

// The usual places, and these song folders (NULL for none) as the settings spell them.
LibraryConfig *library_config_new(const char *const *folders);
LibraryConfig *library_config_copy(const LibraryConfig *config);
void library_config_free(LibraryConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibraryConfig, library_config_free)

// A copy with the song folders that are saved now.
LibraryConfig *library_config_now(const LibraryConfig *config);

// An absolute path as one line of UTF-8 with no blank at its end, which the settings can hold: as
// it is, or with a separator after it, or else as a file: address.
char *library_folder_spelling(const char *path);
// The real path of a folder that is spelt so, or by hand with "~/" for the home folder.
char *library_folder_path(const char *spelling);

// A path as one line to show. Each name in it may be in an encoding of its own.
char *library_path_text(const char *path);

// A path in the data folder, such as "songs".
char *library_config_data_path(const LibraryConfig *config, const char *name);

// The one spelling of a path: absolute and, as far as it exists, without links.
char *library_real_path(const char *path);

// Whether `inner` is `outer` or lies under it, going by their spelling.
bool library_path_is_within(const char *inner, const char *outer);

// Whether `path` is within one of the player's song folders.
bool library_config_covers(const LibraryConfig *config, const char *path);
