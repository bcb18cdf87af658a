// Counts the calling thread's calls to the heap, under a sanitizer too. It replaces malloc, so
// include it in one file of a program.
#pragma once

#include <stdlib.h>

static _Thread_local volatile int heap_calls;

// NOLINTBEGIN: these are the C library's and the sanitizers' names.
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HAS_SANITIZER_HEAP
#endif
#endif

#if defined(HAS_SANITIZER_HEAP) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(const volatile void *memory, size_t size) {
    heap_calls++;
}

void __sanitizer_free_hook(const volatile void *memory);
void __sanitizer_free_hook(const volatile void *memory) {
    heap_calls++;
}
#elif defined(__GLIBC__)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

void *malloc(size_t size) {
    heap_calls++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    heap_calls++;
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    heap_calls++;
    return __libc_realloc(memory, size);
}

void free(void *memory) {
    heap_calls++;
    __libc_free(memory);
}
#endif
// NOLINTEND
