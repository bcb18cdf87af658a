// Reads BMS text (.bms, .bme, .bml, .pms) into a draft, in three steps:
//
//   bms_reader.c   splits lines, passes them through bms_control_flow.c, and
//                  collects headers (bms_headers.c) and channel lines
//   bms_objects.c  merges the channel lines into objects in beat order
//   bms_resolve.c  turns objects into notes, sounds, pictures and tempo events
#pragma once

#include "chart/draft/chart_draft.h"

// `text` is UTF-8 and is cut up in place. `nine_keys` is true for a .pms file.
bool bms_read(ChartDraft *draft, char *text, bool nine_keys, GError **error);
