// Binary search in an array of structs that is sorted by one `double` field.
#pragma once

#include <math.h>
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

// How many keys are at most `key`. `first_key` is not read when there are none.
static inline size_t sorted_count_not_after(const double *first_key, size_t stride, size_t count,
                                            double key) {
    if (count == 0 || *first_key > key)
        return 0;
    return 1 + sorted_last_not_after(first_key, stride, count, key);
}

// How many keys are below `key`.
static inline size_t sorted_count_before(const double *first_key, size_t stride, size_t count,
                                         double key) {
    return sorted_count_not_after(first_key, stride, count, nextafter(key, -INFINITY));
}
