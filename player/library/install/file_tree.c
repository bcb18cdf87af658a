#include "library/install/file_tree.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/platform.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 16 };

static bool list_folder(FileTree *tree, const char *root, const char *relative, uint64_t most_bytes,
                        GError **error) {
    g_autofree char *folder = g_build_filename(root, relative, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    for (const char *name; listing != NULL && tree->bytes <= most_bytes &&
                           (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *child = g_build_filename(relative, name, NULL);
        g_autofree char *path = g_build_filename(root, child, NULL);
        PlatformFileInfo info;
        if (!platform_link_info(path, &info))
            return error_set_errno(error, errno);
        if (info.kind == PLATFORM_FILE_FOLDER) {
            if (!list_folder(tree, root, child, most_bytes, error))
                return false;
        } else if (info.kind == PLATFORM_FILE_REGULAR) {
            tree->bytes += (uint64_t)info.size;
            g_ptr_array_add(tree->files, g_steal_pointer(&child));
        } else {
            tree->skipped_count++;
        }
    }
    return listing != NULL;
}

bool file_tree_list(FileTree *tree, const char *folder, uint64_t most_bytes, GError **error) {
    file_tree_clear(tree);
    *tree = (FileTree){.files = g_ptr_array_new_with_free_func(g_free)};
    bool succeeded = list_folder(tree, folder, "", most_bytes, error);
    g_ptr_array_sort(tree->files, string_order);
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
    g_autoptr(GDir) listing = file_is_link(path) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        file_tree_remove(child);
    }
    g_rmdir(path);
}

bool file_tree_is_taken(const char *path) {
    PlatformFileInfo info;
    return platform_link_info(path, &info);
}

static bool streams_match(FILE *first, FILE *second) {
    g_autofree char *blocks = g_malloc(2 * (size_t)BLOCK_BYTES);
    for (;;) {
        size_t size = fread(blocks, 1, BLOCK_BYTES, first);
        if (fread(blocks + BLOCK_BYTES, 1, BLOCK_BYTES, second) != size ||
            memcmp(blocks, blocks + BLOCK_BYTES, size) != 0)
            return false;
        if (size < BLOCK_BYTES)
            return !ferror(first) && !ferror(second);
    }
}

bool file_tree_files_match(const char *path, const char *other) {
    FILE *files[] = {file_open_regular(path, NULL), file_open_regular(other, NULL)};
    bool match = files[0] != NULL && files[1] != NULL && streams_match(files[0], files[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] != NULL)
            (void)fclose(files[i]);
    return match;
}

bool file_tree_make_parents(const char *path, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0 || error_set_errno(error, errno);
}

uint64_t file_tree_free_bytes(const char *folder) {
    const char *attribute = G_FILE_ATTRIBUTE_FILESYSTEM_FREE;
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), folder);
    g_autoptr(GFileInfo) disk = g_file_query_filesystem_info(file, attribute, NULL, NULL);
    bool is_known = disk != NULL && g_file_info_has_attribute(disk, attribute);
    return is_known ? g_file_info_get_attribute_uint64(disk, attribute) : UINT64_MAX;
}

bool file_tree_copy_file(const char *from, const char *to, GError **error) {
    return file_check_regular(from, error) &&
           (platform_copy_file(from, to) || error_set_errno(error, errno));
}

char *file_tree_numbered(const char *name, int number) {
    return number == 1 ? g_strdup(name) : g_strdup_printf("%s (%d)", name, number);
}

bool file_tree_share_file(const char *from, const char *to, GError **error) {
    if (platform_hard_link(from, to))
        return true;
    if (errno == EEXIST)
        return error_set_errno(error, errno);
    g_autofree char *folder = g_path_get_dirname(to);
    g_autofree char *partial = g_build_filename(folder, ".beatfall-partial", NULL);
    PlatformLock *claim = platform_lock_folder(folder, true);
    g_unlink(partial); // of an install that was killed
    bool succeeded = file_tree_is_taken(to) ? error_set_errno(error, EEXIST)
                                            : file_tree_copy_file(from, partial, error) &&
                                                  file_rename(partial, to, error);
    g_unlink(partial);
    platform_unlock(claim);
    return succeeded;
}
