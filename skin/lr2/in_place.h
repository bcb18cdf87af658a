// An .lr2skin that is used where it lies. Each load imports it in memory, and the compiler reads
// the result as a folder that has the skin's own path. Nothing is written into its pack.
#pragma once

#include "skin/skin.h"

// Each as its namesake in skin.h and check.h. Only the check tells what is not carried over: most
// real skins name files that they do not ship, which LR2 passes over in silence.
Skin *lr2_skin_load(const char *path, const SkinSetup *setup, Diagnostics *diagnostics);
Skin *lr2_skin_check(const char *path, const SkinSetup *setup, Diagnostics *diagnostics);

// The play skin that best suits `mode`, or NULL. `place` is a pack's folder, or a skin in it, which
// is taken if it serves.
char *lr2_skin_find(const char *place, Mode mode, const char *const *skin_folders);
