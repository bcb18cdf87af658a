#include "library/install/file_tree.h"

#include "base/error.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16, COPY_STEP_BYTES = 1 << 24 };

static bool list_folder(FileTree *tree, const char *root, const char *relative, uint64_t most_bytes,
                        GError **error) {
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name; listing != NULL && tree->bytes <= most_bytes &&
                           (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *child = g_build_filename(relative, name, NULL);
        g_autofree char *path = g_build_filename(root, child, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            return error_set_errno(error, errno);
        if (S_ISDIR(status.st_mode)) {
            if (!list_folder(tree, root, child, most_bytes, error))
                return false;
        } else if (S_ISREG(status.st_mode)) {
            tree->bytes += (uint64_t)status.st_size;
            g_ptr_array_add(tree->files, g_steal_pointer(&child));
        } else {
            tree->skipped_count++;
        }
    }
    return listing != NULL;
}

static int compare_names(gconstpointer left, gconstpointer right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool file_tree_list(FileTree *tree, const char *folder, uint64_t most_bytes, GError **error) {
    file_tree_clear(tree);
    *tree = (FileTree){.files = g_ptr_array_new_with_free_func(g_free)};
    bool succeeded = list_folder(tree, folder, "", most_bytes, error);
    g_ptr_array_sort(tree->files, compare_names);
    return succeeded;
}

void file_tree_clear(FileTree *tree) {
    g_clear_pointer(&tree->files, g_ptr_array_unref);
}

char *file_tree_wrapper(const FileTree *tree) {
    if (tree->files->len == 0)
        return NULL;
    const char *first = tree->files->pdata[0], *last = tree->files->pdata[tree->files->len - 1];
    size_t shared = 0;
    for (size_t i = 0; first[i] != '\0' && first[i] == last[i]; i++)
        if (G_IS_DIR_SEPARATOR(first[i]))
            shared = i;
    return shared > 0 ? g_strndup(first, shared) : NULL;
}

void file_tree_remove(const char *path) {
    if (g_unlink(path) == 0) // a file, or a link
        return;
    g_autoptr(GDir) listing =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        file_tree_remove(child);
    }
    g_rmdir(path);
}

bool file_tree_is_taken(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0;
}

static bool streams_match(int first, int second) {
    g_autofree char *blocks = g_malloc(2 * (size_t)BLOCK_BYTES);
    for (;;) {
        ssize_t size = read(first, blocks, BLOCK_BYTES);
        if (size < 0 || read(second, blocks + BLOCK_BYTES, BLOCK_BYTES) != size ||
            memcmp(blocks, blocks + BLOCK_BYTES, (size_t)size) != 0)
            return false;
        if (size == 0)
            return true;
    }
}

bool file_tree_files_match(const char *path, const char *other) {
    const int files[] = {file_open_regular(path, NULL), file_open_regular(other, NULL)};
    bool match = files[0] >= 0 && files[1] >= 0 && streams_match(files[0], files[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] >= 0)
            close(files[i]);
    return match;
}

bool file_tree_make_parents(const char *path, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0 || error_set_errno(error, errno);
}

uint64_t file_tree_free_bytes(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : UINT64_MAX;
}

bool file_tree_copy_file(const char *from, const char *to, GError **error) {
    int source = file_open_regular(from, error);
    if (source < 0)
        return false;
    int target = g_open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    ssize_t sent = target < 0 ? -1 : 1;
    while (sent > 0)
        sent = sendfile(target, source, NULL, COPY_STEP_BYTES);
    int cause = sent < 0 ? errno : 0;
    close(source);
    if (target >= 0 && close(target) != 0 && cause == 0)
        cause = errno;
    if (target >= 0 && cause != 0)
        g_unlink(to);
    return cause == 0 || error_set_errno(error, cause);
}

char *file_tree_numbered(const char *name, int number) {
    return number == 1 ? g_strdup(name) : g_strdup_printf("%s (%d)", name, number);
}

bool file_tree_share_file(const char *from, const char *to, GError **error) {
    if (linkat(AT_FDCWD, from, AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0)
        return true;
    if (errno == EEXIST)
        return error_set_errno(error, errno);
    g_autofree char *folder = g_path_get_dirname(to);
    g_autofree char *partial = g_build_filename(folder, ".beatfall-partial", NULL);
    int claim = file_tree_claim(folder, true);
    g_unlink(partial); // of an install that was killed
    bool succeeded = file_tree_is_taken(to)
                         ? error_set_errno(error, EEXIST)
                         : file_tree_copy_file(from, partial, error) &&
                               (g_rename(partial, to) == 0 || error_set_errno(error, errno));
    g_unlink(partial);
    if (claim >= 0)
        close(claim);
    return succeeded;
}

int file_tree_claim(const char *folder, bool waits) {
    int claim = g_open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (claim >= 0 && flock(claim, waits ? LOCK_EX : LOCK_EX | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        close(claim);
        return -1;
    }
    return claim;
}
