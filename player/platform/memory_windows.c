#include "platform/platform.h"

#include <windows.h>

// The heap has no such setting.
void platform_keep_freed_memory(void) {}

void platform_return_freed_memory(void) {
    HeapCompact(GetProcessHeap(), 0);
}

// Large pages take a privilege that players do not have.
void platform_prefer_large_pages(void *memory, size_t bytes) {}

void platform_release_pages(void *memory, size_t bytes) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    size_t page = system.dwPageSize;
    size_t skipped = (page - (uintptr_t)memory % page) % page;
    size_t whole = bytes > skipped ? (bytes - skipped) / page * page : 0;
    // Unlocking pages that are not locked takes them out of the working set.
    if (whole > 0 && VirtualAlloc((char *)memory + skipped, whole, MEM_RESET, PAGE_READWRITE))
        VirtualUnlock((char *)memory + skipped, whole);
}
