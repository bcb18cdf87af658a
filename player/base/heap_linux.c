#include "base/heap.h"

#include "base/limits.h"

#include <malloc.h>

void heap_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, (int)MEGABYTES(16));
    mallopt(M_TRIM_THRESHOLD, (int)MEGABYTES(64));
#endif
}

void heap_return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
