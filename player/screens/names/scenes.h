// Every scene that a skin can draw. The build makes the list from this folder: `NAME_names.c`
// defines `const SkinScene NAME_names`, and `NAME_names.h` holds the enum of its names.
#pragma once

#include "skin/scene.h"

// Ends with NULL.
extern const SkinScene *const ALL_SCENES[];
