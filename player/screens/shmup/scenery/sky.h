// What is between the ground and the craft: the overhead layer, rays of light and the weather.
// It is all large, or thin and faint, so that none of it can be taken for a bullet.
#pragma once

#include "screens/shmup/scenery/vista.h"

void sky_draw(const Vista *vista);
