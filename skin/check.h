// Finds the problems of a skin that one load would not show.
#pragma once

#include "skin/skin.h"

// Loads the file in each key mode that it serves and with each label of each option, and reports
// every problem once, with the lanes that are never drawn. `setup->mode` and `setup->chosen` are
// not used. Returns the skin as it loads by default, or NULL if there was any error.
Skin *skin_check(const char *path, const SkinSetup *setup, Diagnostics *diagnostics);
