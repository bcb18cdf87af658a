#include "platform/platform.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

void platform_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

void platform_return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void platform_prefer_large_pages(void *memory, size_t bytes) {
    madvise(memory, bytes, MADV_HUGEPAGE);
}

void platform_release_pages(void *memory, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t skipped = (page - (uintptr_t)memory % page) % page;
    if (bytes > skipped)
        madvise((char *)memory + skipped, (bytes - skipped) / page * page, MADV_DONTNEED);
}
