#define _GNU_SOURCE // NOLINT: for O_TMPFILE
#include "base/file_draft.h"

#include "base/error.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct FileDraft {
    int descriptor;
    char *target;  // NULL for a stream
    char *spare;   // the draft's name beside the target
    bool is_named; // whether `spare` is on the disk
};

// The standard stream that a link such as /dev/stdout leads to, or -1.
static int standard_stream(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return -1;
    if (file_is_same(path, "/proc/self/fd/1"))
        return STDOUT_FILENO;
    return file_is_same(path, "/proc/self/fd/2") ? STDERR_FILENO : -1;
}

bool file_draft_is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) || standard_stream(path) >= 0);
}

static int open_stream(const char *path) {
    // Opened anew, a redirected output would have a second position, and be written over.
    int standard = standard_stream(path);
    return standard >= 0 ? fcntl(standard, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_CLOEXEC);
}

// A file with no name leaves nothing behind when the program is killed. Not every file system
// has them, and naming one later takes /proc.
static int open_spare(FileDraft *draft, mode_t mode) {
    g_autofree char *folder = g_path_get_dirname(draft->target);
    draft->spare = g_strdup_printf("%s/.beatfall-%08x.part", folder, g_random_int());
    int descriptor = access("/proc/self/fd", F_OK) == 0
                         ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                         : -1;
    if (descriptor >= 0)
        return descriptor;
    descriptor = open(draft->spare, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
    draft->is_named = descriptor >= 0;
    return descriptor;
}

static int open_replacement(FileDraft *draft, const char *path) {
    draft->target = file_real_path(path);
    struct stat old;
    if (stat(draft->target, &old) != 0)
        return errno == ENOENT ? open_spare(draft, 0666) : -1;
    if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    int descriptor = access(draft->target, W_OK) == 0 ? open_spare(draft, 0600) : -1;
    if (descriptor >= 0) {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        G_GNUC_UNUSED bool has_owner = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                       fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return descriptor;
}

FileDraft *file_draft_new(const char *path, GError **error) {
    g_autoptr(FileDraft) draft = g_new0(FileDraft, 1);
    draft->descriptor =
        file_draft_is_stream(path) ? open_stream(path) : open_replacement(draft, path);
    if (draft->descriptor >= 0)
        return g_steal_pointer(&draft);
    error_set_errno(error, errno);
    return NULL;
}

void file_draft_free(FileDraft *draft) {
    if (!draft)
        return;
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    if (draft->is_named)
        unlink(draft->spare);
    g_free(draft->spare);
    g_free(draft->target);
    g_free(draft);
}

bool file_draft_write(FileDraft *draft, const void *bytes, size_t size, GError **error) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(draft->descriptor, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return error_set_errno(error, errno);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

int file_draft_descriptor(const FileDraft *draft) {
    return draft->descriptor;
}

static bool give_name(FileDraft *draft) {
    g_autofree char *open_file = g_strdup_printf("/proc/self/fd/%d", draft->descriptor);
    if (!draft->is_named)
        draft->is_named =
            linkat(AT_FDCWD, open_file, AT_FDCWD, draft->spare, AT_SYMLINK_FOLLOW) == 0;
    return draft->is_named;
}

static void sync_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool file_draft_commit(FileDraft *draft, GError **error) {
    if (!draft->target)
        return true;
    bool is_on_disk = fsync(draft->descriptor) == 0 || errno == EINVAL; // it cannot be asked to
    if (!is_on_disk || !give_name(draft) || rename(draft->spare, draft->target) != 0)
        return error_set_errno(error, errno);
    draft->is_named = false;
    sync_folder_of(draft->target);
    return true;
}
