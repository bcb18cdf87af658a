// Draws the grounds that a Scenery block may name in place of a map.
#pragma once

#include "screens/shmup/scenery/vista.h"

// What lies under the land: a sea, a grid or the stars.
void lands_draw_floor(const Vista *vista);
// The land itself, with its props.
void lands_draw(const Vista *vista);
