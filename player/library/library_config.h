// Where the library's songs and files are, and what it is handed by the parts that it may not use.
#pragma once

#include "base/diagnostics.h"
#include "db/library.h"
#include "library/library_path.h"

#include <stdatomic.h>

// Reads a stage file's head into `stage`, with its strings in `strings`. Returns false for a file
// that holds no stage, and for a broken one, whose errors go to `diagnostics`. It is called on any
// thread. The library is handed this because it knows nothing of the stage language.
typedef bool StageReader(const char *path, LibraryStage *stage, GStringChunk *strings,
                         Diagnostics *diagnostics);

// Adds to `paths`, which frees them, the files that a stage or a skin names. Likewise handed over.
typedef void NamedFileLister(const char *path, GPtrArray *paths, Diagnostics *diagnostics);

// The folder of the pack that a file lies in, if it is a skin of beatoraja's or LR2's that the game
// can show; otherwise NULL. Likewise handed over.
typedef char *SkinPackFinder(const char *path);

struct ReplayAdvice;

typedef struct LibraryConfig {
    char **folders;          // the player's song folders; absolute, without links
    char *bundled;           // the songs that ship with the game
    char *data;              // holds songs/, skins/, stages/, tables/ and favourites.txt
    char *database;          // library.db
    StageReader *read_stage; // may be NULL
    // The shmup's, for any thread; all may be NULL. A difficulty is its Difficulty, and a rating is
    // from 1 to 12, or 0 for none. The first is quick, and is of a chart's generated stage; the
    // second measures that one for a NULL `path`.
    int (*estimate_rating)(const LibraryChart *chart, int difficulty);
    int (*rate_stage)(const char *path, const char *chart_path, int difficulty,
                      const atomic_bool *cancelled);
    char *(*hash_stage)(const char *path, int difficulty); // NULL for a broken one
    // The song folders as they are saved now, which another instance may have changed. It is called
    // on any thread, and may be NULL.
    char **(*read_folders)(void);
    NamedFileLister *list_named_files;                // may be NULL
    SkinPackFinder *find_skin_pack;                   // may be NULL
    void (*read_advice)(struct ReplayAdvice *advice); // for tonight.h, on any thread; may be NULL
    // For chances.h, likewise: NearLamps, the closest first, in an array that frees them; or NULL.
    GPtrArray *(*read_near_lamps)(void);
    // Called after a scan, on its thread: rivals' replays are judged on the player's own charts,
    // which takes the rules. May be NULL.
    void (*review_rivals)(const struct LibraryConfig *config, bool has_new_charts,
                          const atomic_bool *cancelled);
} LibraryConfig;

// The usual paths, and these song folders (NULL for none) as the settings spell them.
LibraryConfig *library_config_new(const char *const *folders);
LibraryConfig *library_config_copy(const LibraryConfig *config);
void library_config_free(LibraryConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LibraryConfig, library_config_free)

// A copy with the song folders that are saved now.
LibraryConfig *library_config_now(const LibraryConfig *config);

// A path in the data folder, such as "songs".
char *library_config_data_path(const LibraryConfig *config, const char *name);

// Whether `path` is within one of the player's song folders.
bool library_config_covers(const LibraryConfig *config, const char *path);
