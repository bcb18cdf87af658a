// Writes the reference page from the tables that skins are checked against.
#pragma once

#include "skin/scene.h"

// Markdown for the language and for each of `scenes`, which ends with NULL.
char *skin_reference(const SkinScene *const *scenes);
