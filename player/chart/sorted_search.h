// Binary search in an array of structs that is sorted by one `double` field.
#pragma once

#include <stddef.h>

// `first_key` is that field of the first struct, and `stride` the struct's size.
// Returns the last index whose key is at most `key`, or 0 if there is none.
static inline size_t sorted_last_not_after(const double *first_key, size_t stride, size_t count,
                                           double key) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        const void *middle = (const char *)first_key + (low + half) * stride;
        if (*(const double *)middle <= key)
            low += half;
        count -= half;
    }
    return low;
}
