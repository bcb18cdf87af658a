// Whether a chart leaves the kind of its long notes to the player.
#pragma once

#include "chart/chart.h"

// "cn" or "hcn" if that is how it plays whatever the player chose; otherwise NULL.
const char *chart_fixed_ln(const Chart *chart);
