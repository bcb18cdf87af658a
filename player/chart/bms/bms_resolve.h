// Gives BMS objects their meaning: notes, long notes in all three notations,
// mines, sounds, pictures and tempo events, and from the lanes used, the mode.
#pragma once

#include "chart/bms/bms_objects.h"

void bms_resolve(BmsSource *source, const BmsObjects *objects);
