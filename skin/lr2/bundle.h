// The files of an imported skin, by their names in its folder: made ones and ones to copy.
#pragma once

#include "base/diagnostics.h"

typedef struct Bundle Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);

// A name is a relative path with `/` and without `..`. These take `bytes` and `text`.
void bundle_add_bytes(Bundle *bundle, const char *name, GBytes *bytes);
void bundle_add_text(Bundle *bundle, const char *name, GString *text);

// The file is read when the bundle is saved. Fails if it is past a limit or cannot be opened.
bool bundle_add_copy(Bundle *bundle, const char *name, const char *path, GError **error);

bool bundle_has(const Bundle *bundle, const char *name);
int bundle_count(const Bundle *bundle);

// NULL for a copy or an unknown name.
GBytes *bundle_bytes(const Bundle *bundle, const char *name);

// The file that a copy is of; NULL for any other name.
const char *bundle_original(const Bundle *bundle, const char *name);

// Nothing is written if a link could lead out of the folder, or if a file that is there already
// differs and it `replaces` none.
bool bundle_save(const Bundle *bundle, const char *folder, bool replaces, Diagnostics *diagnostics);
