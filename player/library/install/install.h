// Puts what a player has downloaded where the game finds it.
//
//   songs          a folder or an archive with charts: to songs/ in the data folder
//   extra charts   charts without their sounds: into the song in the library that has them
//   a skin         to skins/ in the data folder; beatoraja's and LR2's with their whole pack
//   a stage        to stages/ in the data folder
//
// An extra chart whose song is absent would be silent, and is left out.
//
// A pack may hold all of these, and further archives. No file is ever replaced by a different one,
// and a failed install leaves nothing behind. Scan afterwards.
#pragma once

#include "base/diagnostics.h"
#include "library/library_config.h"

#include <stdatomic.h>

typedef enum {
    INSTALL_SONGS,
    INSTALL_EXTRA_CHARTS,
    INSTALL_SKIN,
    INSTALL_STAGE,
    // Too large to copy, or in the library already: nothing was written. The caller adds
    // `destination` to the song folders in the settings.
    INSTALL_SONG_FOLDER,
} InstallKind;

typedef struct {
    InstallKind kind;  // of a mixed pack, that of its songs or else its stages
    char *destination; // a folder
    size_t charts;
    size_t skins;     // a pack of songs may bring some too
    size_t new_files; // 0 if all of it was there already
} InstallResult;

void install_result_clear(InstallResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InstallResult, install_result_clear)

// "songs", "extra_charts", "skin", "stage", "song_folder".
const char *install_kind_name(InstallKind kind);

// `path` is a folder, an archive (zip, rar, 7z, lzh, tar), a chart, a skin or a stage.
// Once `cancelled` is set it fails, and takes back what it did. `cancelled` and `diagnostics` may
// be NULL.
bool install_run(const LibraryConfig *config, const char *path, const atomic_bool *cancelled,
                 InstallResult *result, Diagnostics *diagnostics, GError **error);

// Copies a pack of beatoraja's or LR2's skins as it is, so that its files keep their paths in it.
// If it is installed already, that only gains the files that it lacks: a pack in use writes into
// its own folder, and is not another one for that.
bool install_skin_pack(const LibraryConfig *config, const char *folder,
                       const atomic_bool *cancelled, InstallResult *result, GError **error);
