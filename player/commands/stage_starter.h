// The files that `stage new` writes: a commented stage that fits its song, and a map for Tiled.
#pragma once

#include "chart/chart.h"

// In the stage's folder.
#define STARTER_MAP "ground.tmx"
#define STARTER_TILES "tiles"

// `chart_name` leads from the stage's folder to the chart.
char *stage_starter_text(const char *name, const Chart *chart, const char *chart_name);
char *stage_starter_map(void);
