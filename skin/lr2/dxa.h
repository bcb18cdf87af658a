// Reads the DX Library's archives (.dxa) up to version 5, in which LR2's skins keep their fonts.
#pragma once

#include <glib.h>

typedef struct Dxa Dxa;

// Takes `bytes`, also when it fails.
Dxa *dxa_open(char *bytes, size_t size, GError **error);
void dxa_free(Dxa *dxa);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dxa, dxa_free)

// The set of its files' paths, in lower case and with `/`.
GHashTable *dxa_members(const Dxa *dxa);

// One of those files, if it has at most `limit` bytes.
GBytes *dxa_read(const Dxa *dxa, const char *member, size_t limit, GError **error);
