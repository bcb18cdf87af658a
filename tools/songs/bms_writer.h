// Writes one chart of a piece as a BMS file that any player reads.
#pragma once

#include "songs/keysounds.h"

// Also prints the chart's note count and density, to check its level against.
bool bms_write(const Keysounds *keysounds, const ChartPlan *plan, const char *folder,
               GError **error);
