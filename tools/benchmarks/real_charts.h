// The released charts that benchmarks read, and the least that reading them can cost.
#pragma once

#include <glib.h>

// The paths of the bmson charts, or of the BMS ones; empty where they are absent.
GPtrArray *real_charts_list(gboolean bmson);

// Reads each of a GPtrArray of paths and takes its MD5 and SHA-256.
void real_charts_read_and_hash(void *paths);
