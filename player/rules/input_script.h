// The text form of key events, as `--input` reads it:
//
//   # seconds  key  down|up
//   2.000000 1 down
//   2.05     1 up
//
// Letter case, line ends, blank lines and the order of the lines do not matter; events at one time
// keep their order.
#pragma once

#include "base/diagnostics.h"
#include "base/keys.h"

// KeyEvents in time order, or NULL after reporting each fault to `diagnostics` with its line.
GArray *input_script_load(const char *path, Diagnostics *diagnostics);
// The same for UTF-8 text; `path` only names it.
GArray *input_script_parse(const char *path, const char *text, Diagnostics *diagnostics);

// Text that reads back to exactly these events. Free with g_free().
char *input_script_format(const KeyEvent *events, size_t count);

// Puts KeyEvents in time order; those at one time keep theirs.
void key_events_sort(GArray *events);
