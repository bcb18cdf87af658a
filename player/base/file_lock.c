// The lock is on a file beside the real one, which is replaced and so cannot hold it. That file
// is there only while it is held.
#define _GNU_SOURCE // NOLINT: for fallocate()
#include "base/file_lock.h"

#include "base/error.h"
#include "base/file_draft.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_WAIT_US = 20 * G_USEC_PER_SEC, RETRY_US = 2000 };

struct FileLock {
    char *path;
    char *lock_path;
    int descriptor; // -1 unless it is held
};

// Whoever held it before may have removed it since it was opened.
static bool is_still_there(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static bool wait_for_turn(FileLock *lock, GError **error) {
    for (int64_t end_us = g_get_monotonic_time() + LONGEST_WAIT_US; g_get_monotonic_time() < end_us;
         g_usleep(RETRY_US)) {
        int descriptor = open(lock->lock_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return error_set_errno(error, errno);
        // On a file system that has no locks, saving without one is better than not saving.
        bool is_busy = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_busy && is_still_there(descriptor, lock->lock_path)) {
            lock->descriptor = descriptor;
            return true;
        }
        close(descriptor);
    }
    return error_set(error, ERROR_FAILED, "another program is writing the file");
}

FileLock *file_lock_take(const char *path, GError **error) {
    g_autoptr(FileLock) lock = g_new0(FileLock, 1);
    lock->descriptor = -1;
    lock->path = file_real_path(path);
    if (file_draft_is_stream(lock->path)) // a link to /dev/null, say: there is nothing to lose
        return g_steal_pointer(&lock);
    lock->lock_path = g_strconcat(lock->path, ".lock", NULL);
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
    if (lock->descriptor >= 0) {
        unlink(lock->lock_path);
        close(lock->descriptor);
    }
    g_free(lock->lock_path);
    g_free(lock->path);
    g_free(lock);
}

// The room is taken first, so that a full disk leaves the old contents whole.
static bool overwrite(const char *path, const void *bytes, size_t size, GError **error) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_set_errno(error, errno);
    bool has_room = size == 0 || fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0 ||
                    errno == EOPNOTSUPP;
    if (has_room)
        errno = EIO; // a short write names no cause
    bool is_written = has_room && write(descriptor, bytes, size) == (ssize_t)size &&
                      ftruncate(descriptor, (off_t)size) == 0 && fsync(descriptor) == 0;
    if (!is_written)
        error_set_errno(error, errno);
    close(descriptor);
    return is_written;
}

bool file_lock_write(const FileLock *lock, const void *bytes, size_t size, GError **error) {
    struct stat status;
    bool has_other_names =
        stat(lock->path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink > 1;
    return has_other_names ? overwrite(lock->path, bytes, size, error)
                           : file_write(lock->path, bytes, size, error);
}
