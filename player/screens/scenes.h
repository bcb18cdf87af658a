// Every scene that a skin can draw. Each is defined beside its screen.
#pragma once

#include "skin/scene.h"

// Ends with NULL.
extern const SkinScene *const ALL_SCENES[];
