// The files that a skin writes. They lie over its pack, which never changes: in memory, and from
// there in a folder of the player's, where each is named by a hash of its key.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct SkinStorage SkinStorage;
typedef struct StoredFile StoredFile;

// `folder` may be NULL. Unless it `saves`, what is written is forgotten.
SkinStorage *skin_storage_new(const char *folder, bool saves);
// Saves what is left, and waits for that.
void skin_storage_free(SkinStorage *storage);

// Files last as long as the storage. NULL if none has this key.
StoredFile *skin_storage_find(SkinStorage *storage, const char *key);
// An empty file, in place of any with this key. NULL past the limits.
StoredFile *skin_storage_create(SkinStorage *storage, const char *key);
void skin_storage_remove(SkinStorage *storage, StoredFile *file);

const GString *stored_file_bytes(const StoredFile *file);
// False, with nothing written, past the limits.
bool skin_storage_write(SkinStorage *storage, StoredFile *file, size_t at, const char *bytes,
                        size_t size);

// Hands what has changed to another thread, a few times a second at most.
void skin_storage_save(SkinStorage *storage);
