// A pack: the folder that a beatoraja skin came in, and all that it may read.
//
// Skins name files as they would from beatoraja's own folder, "skin/NAME/play/notes.png", and any
// NAME means the pack. Letter case is ignored and either slash parts a name.
#pragma once

#include "skin/skin.h"

typedef struct SkinPack SkinPack;

// The folder of the pack that a skin's file lies in. Under one of `skin_folders`, which may be
// NULL, that is the folder just inside. Elsewhere it goes by the folders' names and a readme.
char *skin_pack_root(const char *entry, const char *const *skin_folders);

// Every .luaskin, .json and .lr2skin under a folder, sorted.
GStrv skin_pack_entries(const char *folder);

// Borrows `setup`.
SkinPack *skin_pack_new(const char *entry, const SkinSetup *setup);
void skin_pack_free(SkinPack *pack);

const char *skin_pack_name(const SkinPack *pack);
// The entry's folder as skins name it, with a slash at its end.
const char *skin_pack_entry_folder(const SkinPack *pack);

// From now on the star of `pattern`, which starts at the entry's folder, stands for `name`.
void skin_pack_choose(SkinPack *pack, const char *pattern, const char *name);

// What the rest return lasts until the same function is called again.

// A path from the entry's folder as skins name it, with its star filled in: as chosen, or at
// random.
const char *skin_pack_expand(SkinPack *pack, const char *path);
// The sorted names that the star in such a path could stand for.
const char *const *skin_pack_candidates(SkinPack *pack, const char *pattern);

// One spelling for all the ways to name a file, or NULL for a path that leaves beatoraja's folder.
const char *skin_pack_key(SkinPack *pack, const char *path);

// Where the file is on disk. NULL if there is none, or it is outside the pack, by a link too.
const char *skin_pack_find(SkinPack *pack, const char *path);
// The bytes of a file that was found, or NULL.
const char *skin_pack_read(SkinPack *pack, const char *file, size_t *size);
// The sorted names in a folder, or NULL if there is no such folder.
const char *const *skin_pack_list(SkinPack *pack, const char *folder);
