// Asks the stage and skin languages which files one of their files needs, for installing it.
#pragma once

#include "base/diagnostics.h"

// A NamedFileLister. A stage's chart is among them unless the game can find it by its hash.
void named_files_list(const char *path, GPtrArray *paths, Diagnostics *diagnostics);
