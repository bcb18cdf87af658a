#include "base/file_lock.h"

#include "base/error.h"
#include "base/files.h"
#include "platform/platform.h"

#include <errno.h>

enum { LONGEST_WAIT_US = 20 * G_USEC_PER_SEC, RETRY_US = 2000 };

struct FileLock {
    char *path;
    PlatformLock *held;
};

// The lock is on a file beside the real one, which is replaced and so cannot hold it.
static bool wait_for_turn(FileLock *lock, GError **error) {
    g_autofree char *beside = g_strconcat(lock->path, ".lock", NULL);
    for (int64_t end_us = g_get_monotonic_time() + LONGEST_WAIT_US; g_get_monotonic_time() < end_us;
         g_usleep(RETRY_US)) {
        lock->held = platform_try_lock_file(beside);
        if (lock->held)
            return true;
        if (errno != EBUSY)
            return error_set_errno(error, errno);
    }
    return error_set(error, ERROR_FAILED, "another program is writing the file");
}

FileLock *file_lock_take(const char *path, GError **error) {
    g_autoptr(FileLock) lock = g_new0(FileLock, 1);
    lock->path = file_real_path(path);
    if (platform_is_stream(lock->path)) // a link to /dev/null, say: there is nothing to lose
        return g_steal_pointer(&lock);
    g_autofree char *folder = g_path_get_dirname(lock->path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        error_set_errno(error, errno);
        return NULL;
    }
    return wait_for_turn(lock, error) ? g_steal_pointer(&lock) : NULL;
}

void file_lock_release(FileLock *lock) {
    if (!lock)
        return;
    platform_unlock(lock->held);
    g_free(lock->path);
    g_free(lock);
}

bool file_lock_write(const FileLock *lock, const void *bytes, size_t size, GError **error) {
    PlatformFileInfo info;
    bool has_other_names = platform_file_info(lock->path, &info) &&
                           info.kind == PLATFORM_FILE_REGULAR && info.name_count > 1;
    if (!has_other_names)
        return file_write(lock->path, bytes, size, error);
    return platform_overwrite_file(lock->path, bytes, size) || error_set_errno(error, errno);
}
