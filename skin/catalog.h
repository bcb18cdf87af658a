// The skins that a player can choose from, of every kind. Listing them reads only their heads, but
// of every pack, so it belongs on a worker. A setup here needs only `scenes` and `skin_folders`.
#pragma once

#include "skin/skin.h"

// What draws one scene.
typedef struct {
    // For the settings: the folder's name for a skin of ours, and "PACK/play/play7.luaskin" for
    // beatoraja's and LR2's. One that is not installed goes by its path.
    char *name;
    char *pack;  // its folder's name
    char *title; // its own, or else its file's name
    const SkinScene *scene;
    unsigned modes; // as in SkinInfo
    bool is_foreign;
} SkinEntry;

void skin_entry_clear(SkinEntry *entry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SkinEntry, skin_entry_clear)

// Every SkinEntry in the skin folders, by pack and then by file.
GArray *skin_catalog_list(const SkinSetup *setup);

// Reads the head of one of beatoraja's or LR2's skins. False if it cannot be shown here.
bool skin_catalog_read(const char *path, const SkinSetup *setup, SkinEntry *entry,
                       Diagnostics *diagnostics);

// Whether a folder holds any such skin.
bool skin_catalog_is_pack(const char *folder, const SkinSetup *setup);

// The file that a foreign entry's name stands for. Any other name is returned as it is.
char *skin_catalog_path(const char *name, const char *const *skin_folders);
