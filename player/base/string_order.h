// Puts names in one order on every machine, whatever its locale.
#pragma once

#include <glib.h>
#include <string.h>

// For g_ptr_array_sort() on an array of strings.
static inline int string_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
