#include "platform/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS_PER_SECOND 1000000000U

// ---- What a file is ----

static PlatformFileKind kind_of(mode_t mode) {
    switch (mode & S_IFMT) {
    case 0:
        return PLATFORM_FILE_UNKNOWN;
    case S_IFREG:
        return PLATFORM_FILE_REGULAR;
    case S_IFDIR:
        return PLATFORM_FILE_FOLDER;
    case S_IFLNK:
        return PLATFORM_FILE_LINK;
    default:
        return PLATFORM_FILE_SPECIAL;
    }
}

static bool read_info(int folder, const char *path, int flags, PlatformFileInfo *info) {
    struct stat status;
    if (fstatat(folder, path, &status, flags) != 0)
        return false;
    uint64_t seconds = (uint64_t)status.st_mtim.tv_sec; // unsigned: an absurd date may wrap
    *info = (PlatformFileInfo){
        .kind = kind_of(status.st_mode),
        .size = status.st_size,
        .modified_ns =
            (int64_t)(seconds * NANOSECONDS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec),
        .disk = status.st_dev,
        .number = status.st_ino,
        .name_count = status.st_nlink,
    };
    return true;
}

bool platform_file_info(const char *path, PlatformFileInfo *info) {
    return read_info(AT_FDCWD, path, 0, info);
}

bool platform_link_info(const char *path, PlatformFileInfo *info) {
    return read_info(AT_FDCWD, path, AT_SYMLINK_NOFOLLOW, info);
}

static bool is_open_as(const char *path, int descriptor) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

char *platform_absolute_path(const char *path) {
    return g_canonicalize_filename(path, NULL);
}

// A part at a time, because ".." after a link is the parent of the link's target.
static char *follow(const char *folder, const char *path, int *links_left) {
    char *real = g_strdup(*path == '/' ? "/" : folder);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *parent = real;
        g_autofree char *next = g_canonicalize_filename(*part, parent);
        g_autofree char *target = *links_left > 0 ? g_file_read_link(next, NULL) : NULL;
        *links_left -= target != NULL;
        real = target != NULL ? follow(parent, target, links_left) : g_steal_pointer(&next);
    }
    return real;
}

char *platform_real_path(const char *path) {
    enum { MOST_LINKS = 40 }; // as the kernel counts; more is a loop
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute = *path == '/' ? g_strdup(path) : g_build_filename(here, path, NULL);
    return follow(here, absolute, &(int){MOST_LINKS});
}

bool platform_ignores_case(void) {
    return false;
}

bool platform_is_hidden(const char *path) {
    const char *separator = strrchr(path, '/');
    return *(separator != NULL ? separator + 1 : path) == '.';
}

bool platform_is_own_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == getuid();
}

GStrv platform_drives(void) {
    static const char *const MOUNTS[] = {"/media", "/run/media"};
    g_autoptr(GStrvBuilder) drives = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(MOUNTS); i++) {
        g_autofree char *own = g_build_filename(MOUNTS[i], g_get_user_name(), NULL);
        if (g_file_test(own, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(drives, own);
    }
    g_strv_builder_add(drives, "/");
    return g_strv_builder_end(drives);
}

// The shell has done it.
GStrv platform_expand_wildcards(const char *argument) {
    return g_strdupv((char *[]){(char *)argument, NULL});
}

int platform_cause_of(int system_error) {
    return system_error;
}

bool platform_is_out_of_room(int cause) {
    return cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
}

// ---- Reading and writing ----

static void close_keeping_errno(int descriptor) {
    int cause = errno;
    close(descriptor);
    errno = cause;
}

static FILE *as_file(int descriptor, const char *mode) {
    if (descriptor < 0)
        return NULL;
    FILE *file = fdopen(descriptor, mode);
    if (file != NULL)
        (void)setvbuf(file, NULL, _IONBF, 0);
    else
        close_keeping_errno(descriptor);
    return file;
}

int platform_file_descriptor(FILE *file) {
    return fileno(file);
}

FILE *platform_open_to_read(const char *path) {
    return as_file(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), "r");
}

// The standard stream that a link such as /dev/stdout leads to, or -1.
static int standard_stream(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return -1;
    if (is_open_as(path, STDOUT_FILENO))
        return STDOUT_FILENO;
    return is_open_as(path, STDERR_FILENO) ? STDERR_FILENO : -1;
}

bool platform_is_stream(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
           (!S_ISREG(status.st_mode) || standard_stream(path) >= 0);
}

FILE *platform_open_stream(const char *path) {
    // Opened anew, a redirected output would have a second position, and be written over.
    int standard = standard_stream(path);
    return as_file(standard >= 0 ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                                 : open(path, O_WRONLY | O_CLOEXEC),
                   "w");
}

// A file with no name leaves nothing behind when the program is killed. Not every file system
// has them, and naming one later takes /proc.
static int open_spare(const char *spare, mode_t mode) {
    g_autofree char *folder = g_path_get_dirname(spare);
    int descriptor = access("/proc/self/fd", F_OK) == 0
                         ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                         : -1;
    return descriptor >= 0 ? descriptor
                           : open(spare, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
}

FILE *platform_open_draft(const char *target, const char *spare) {
    struct stat old;
    if (stat(target, &old) != 0)
        return errno == ENOENT ? as_file(open_spare(spare, 0666), "w") : NULL;
    if (S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return NULL;
    }
    int descriptor = access(target, W_OK) == 0 ? open_spare(spare, 0600) : -1;
    if (descriptor >= 0) {
        // Only root may give a file away, and some file systems have neither owners nor modes.
        G_GNUC_UNUSED bool has_owner = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                       fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return as_file(descriptor, "w");
}

FILE *platform_open_private_draft(const char *spare) {
    return as_file(open_spare(spare, 0600), "w");
}

static bool give_name(int descriptor, const char *name) {
    g_autofree char *open_file = g_strdup_printf("/proc/self/fd/%d", descriptor);
    return is_open_as(name, descriptor) || platform_hard_link(open_file, name);
}

static void sync_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool platform_commit_draft(FILE *draft, const char *target, const char *spare) {
    int descriptor = fileno(draft);
    bool is_on_disk = fsync(descriptor) == 0 || errno == EINVAL; // it cannot be asked to
    if (!is_on_disk || !give_name(descriptor, spare) || rename(spare, target) != 0)
        return false;
    sync_folder_of(target);
    return true;
}

bool platform_overwrite_file(const char *path, const void *bytes, size_t size) {
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool has_room = size == 0 || fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size) == 0 ||
                    errno == EOPNOTSUPP;
    if (has_room)
        errno = EIO; // a short write names no cause
    bool is_written = has_room && write(descriptor, bytes, size) == (ssize_t)size &&
                      ftruncate(descriptor, (off_t)size) == 0 && fsync(descriptor) == 0;
    close_keeping_errno(descriptor);
    return is_written;
}

bool platform_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool platform_hard_link(const char *from, const char *to) {
    return linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0;
}

bool platform_copy_file(const char *from, const char *to) {
    enum { STEP_BYTES = 1 << 24 };
    int source = open(from, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (source < 0)
        return false;
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    ssize_t sent = target < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(target, source, NULL, STEP_BYTES);
    int cause = sent < 0 ? errno : 0;
    close(source);
    if (target >= 0 && close(target) != 0 && cause == 0)
        cause = errno;
    if (target >= 0 && cause != 0)
        unlink(to);
    errno = cause;
    return cause == 0;
}

// ---- Locks ----

struct PlatformLock {
    int descriptor;
    char *file; // NULL for a folder
};

// Any other failure is a disk without locks, where saving without one is better than not saving.
static bool is_held_by_another(int descriptor, bool waits) {
    return flock(descriptor, waits ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

static PlatformLock *refuse_lock(int descriptor) {
    close(descriptor);
    errno = EBUSY;
    return NULL;
}

PlatformLock *platform_try_lock_file(const char *path) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    // Whoever held it before may have removed it since it was opened.
    if (is_held_by_another(descriptor, false) || !is_open_as(path, descriptor))
        return refuse_lock(descriptor);
    return g_memdup2(&(PlatformLock){descriptor, g_strdup(path)}, sizeof(PlatformLock));
}

PlatformLock *platform_lock_folder(const char *path, bool waits) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    if (is_held_by_another(descriptor, waits))
        return refuse_lock(descriptor);
    return g_memdup2(&(PlatformLock){.descriptor = descriptor}, sizeof(PlatformLock));
}

void platform_unlock(PlatformLock *lock) {
    if (lock == NULL)
        return;
    if (lock->file != NULL)
        unlink(lock->file);
    close(lock->descriptor);
    g_free(lock->file);
    g_free(lock);
}

// ---- Listing a folder: a PlatformFolder is a DIR ----

PlatformFolder *platform_folder_open(const char *path) {
    return (PlatformFolder *)opendir(path);
}

void platform_folder_close(PlatformFolder *folder) {
    closedir((DIR *)folder);
}

static bool is_dot_or_dots(const char *name) {
    return name[0] == '.' && (name[1] == '\0' || strcmp(name, "..") == 0);
}

const char *platform_folder_next(PlatformFolder *folder, PlatformFileKind *kind) {
    errno = 0;
    const struct dirent *entry = readdir((DIR *)folder);
    while (entry != NULL && is_dot_or_dots(entry->d_name))
        entry = readdir((DIR *)folder);
    if (entry == NULL)
        return NULL;
    *kind = kind_of(DTTOIF(entry->d_type));
    return entry->d_name;
}

bool platform_folder_info(PlatformFolder *folder, const char *name, PlatformFileInfo *info) {
    return read_info(dirfd((DIR *)folder), name, 0, info);
}
