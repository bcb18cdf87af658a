// The props and landmarks of a stage's scenery. Each is a few solids, and takes its colours from
// the ground that it stands on.
#pragma once

#include "screens/shmup/scenery/vista.h"

// One of the ground's props. `chance`, 0 to 1, varies its size, turn and colour.
void models_draw_prop(const Vista *vista, Spot foot, float chance);
// A piece of rock in the air.
void models_draw_boulder(const Vista *vista, Spot foot, float chance, float alpha);
void models_draw_landmarks(const Vista *vista);

// It needs open floor under it, and not land.
static inline bool landmark_floats(const Landmark *landmark) {
    return !landmark->has_art &&
           (landmark->kind == LANDMARK_LINER || landmark->kind == LANDMARK_LOTUS ||
            landmark->kind == LANDMARK_BRIDGE);
}
