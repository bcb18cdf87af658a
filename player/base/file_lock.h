// One writer at a time for a file that every instance of the game may change, so that none erases
// another's change. Readers need no lock.
//
//     g_autoptr(FileLock) lock = file_lock_take(path, error);
//     if (!lock)
//         return false;
//     // Read the file as it is now, and change what was read.
//     return file_lock_write(lock, bytes, size, error);
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FileLock FileLock;

// Waits for other processes and threads, and fails after some seconds. The file need not exist;
// its folder is made. A process that dies lets go.
FileLock *file_lock_take(const char *path, GError **error);
void file_lock_release(FileLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileLock, file_lock_release)

// As file_write(), but a file with several hard links stays one file.
bool file_lock_write(const FileLock *lock, const void *bytes, size_t size, GError **error);
