// Reads BMS text (.bms, .bme, .bml, .pms) into a draft.
#pragma once

#include "chart/chart_draft.h"

// `text` is UTF-8 and is cut up in place. `nine_keys` is true for a .pms file.
bool bms_read(ChartDraft *draft, char *text, bool nine_keys, GError **error);
