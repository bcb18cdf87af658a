// The date, for stamping records. It jumps when the computer's clock is set, so nothing is timed by
// it.
#pragma once

#include <glib.h>
#include <stdint.h>

enum { DAY_S = 24 * 60 * 60 };

// Whole seconds since 1970.
static inline int64_t unix_now(void) {
    return g_get_real_time() / G_USEC_PER_SEC;
}
