// A chart file's bytes as UTF-8.
#pragma once

#include "chart/chart_draft.h"

// A chart is nearly all ASCII, so only the rest goes through the decoder, in one call. Of a BMS
// chart that is its commands: comments come back empty, and wide blanks as plain ones. Sets the
// chart's `likely_encoding` and `garbling`.
char *chart_text_decode(ChartDraft *draft, const char *bytes, size_t size, GError **error);
