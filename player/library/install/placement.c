#include "library/install/placement.h"

#include "base/error.h"
#include "library/install/file_tree.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static void note_created(Placement *placement, const char *path) {
    if (placement->created == NULL)
        placement->created = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(placement->created, g_strdup(path));
}

void placement_keep(Placement *placement) {
    g_clear_pointer(&placement->created, g_ptr_array_unref);
}

void placement_clear(Placement *placement) {
    for (guint i = placement->created != NULL ? placement->created->len : 0; i > 0; i--)
        file_tree_remove(placement->created->pdata[i - 1]);
    placement_keep(placement);
}

static bool make_parents(Placement *placement, const char *path, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    if (file_tree_is_taken(parent))
        return true;
    if (!make_parents(placement, parent, error))
        return false;
    if (g_mkdir(parent, 0777) != 0)
        return error_set_errno(error, errno);
    note_created(placement, parent);
    return true;
}

// "a.bms", then "a (2).bms" and so on.
static char *numbered_file(const char *path, int number) {
    const char *extension = strrchr(path, '.');
    if (extension == NULL || strchr(extension, G_DIR_SEPARATOR) != NULL)
        extension = path + strlen(path);
    return number == 1
               ? g_strdup(path)
               : g_strdup_printf("%.*s (%d)%s", (int)(extension - path), path, number, extension);
}

static bool add_file(Placement *placement, const char *staged, const char *wanted, GError **error) {
    for (int number = 1;; number++) {
        g_autofree char *path = numbered_file(wanted, number);
        if (file_tree_files_match(path, staged))
            return true;
        if (file_tree_is_taken(path))
            continue;
        if (!make_parents(placement, path, error) || !file_tree_copy_file(staged, path, error)) {
            g_prefix_error(error, "cannot write '%s': ", path);
            return false;
        }
        note_created(placement, path);
        placement->new_files++;
        return true;
    }
}

bool placement_merge(Placement *placement, const char *staged, const char *folder, GError **error) {
    g_auto(FileTree) tree = {0};
    bool succeeded = file_tree_list(&tree, staged, UINT64_MAX, error);
    for (guint i = 0; succeeded && i < tree.files->len; i++) {
        g_autofree char *from = g_build_filename(staged, tree.files->pdata[i], NULL);
        g_autofree char *to = g_build_filename(folder, tree.files->pdata[i], NULL);
        succeeded = add_file(placement, from, to, error);
    }
    return succeeded;
}

// They share a file, and differ in none.
static bool is_earlier_copy(const FileTree *tree, const char *staged, const char *folder) {
    bool shares_a_file = false;
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *new = g_build_filename(staged, tree->files->pdata[i], NULL);
        g_autofree char *old = g_build_filename(folder, tree->files->pdata[i], NULL);
        if (!file_tree_is_taken(old))
            continue;
        if (!file_tree_files_match(new, old))
            return false;
        shares_a_file = true;
    }
    return shares_a_file;
}

char *placement_add_folder(Placement *placement, const char *staged, const char *parent,
                           const char *name, GError **error) {
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, staged, UINT64_MAX, error))
        return NULL;
    for (int number = 1;; number++) {
        g_autofree char *numbered =
            number == 1 ? g_strdup(name) : g_strdup_printf("%s (%d)", name, number);
        g_autofree char *folder = g_build_filename(parent, numbered, NULL);
        if (file_tree_is_taken(folder)) {
            if (!is_earlier_copy(&tree, staged, folder))
                continue;
            return placement_merge(placement, staged, folder, error) ? g_steal_pointer(&folder)
                                                                     : NULL;
        }
        if (!make_parents(placement, folder, error))
            return NULL;
        if (g_rename(staged, folder) == 0) {
            note_created(placement, folder);
            placement->new_files += tree.files->len;
        } else if (!placement_merge(placement, staged, folder, error)) { // it is on another disk
            return NULL;
        }
        return g_steal_pointer(&folder);
    }
}
