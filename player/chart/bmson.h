// Reads bmson 1.0, with beatoraja's additions, into a draft.
#pragma once

#include "chart/chart_draft.h"

// `text` is UTF-8.
bool bmson_read(ChartDraft *draft, const char *text, GError **error);
