#include "library/install/placement.h"

#include "base/error.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "library/install/file_roles.h"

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

// A folder goes only if it is empty by then: another instance may have put something into it.
void placement_clear(Placement *placement) {
    for (guint i = placement->created != NULL ? placement->created->len : 0; i > 0; i--)
        g_remove(placement->created->pdata[i - 1]);
    placement_keep(placement);
}

static bool make_parents(Placement *placement, const char *path, GError **error) {
    g_autofree char *parent = g_path_get_dirname(path);
    if (file_tree_is_taken(parent))
        return true;
    if (!make_parents(placement, parent, error))
        return false;
    if (g_mkdir(parent, 0777) != 0)
        return errno == EEXIST || error_set_errno(error, errno);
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
        if (!make_parents(placement, path, error) || !file_tree_share_file(staged, path, error)) {
            g_prefix_error(error, "cannot write '%s': ", path);
            return false;
        }
        note_created(placement, path);
        placement->new_files++;
        return true;
    }
}

// Where `name` belongs in a folder that may spell it, or the folders above it, in another case.
static char *spell_as_found(FileFinder *finder, const char *folder, const char *name,
                            bool is_file) {
    if (strcmp(name, ".") == 0)
        return g_strdup(folder);
    char *found =
        is_file ? file_finder_find(finder, name, NULL) : file_finder_find_folder(finder, name);
    if (found != NULL)
        return found;
    g_autofree char *above = g_path_get_dirname(name);
    g_autofree char *parent = spell_as_found(finder, folder, above, false);
    g_autofree char *last = g_path_get_basename(name);
    return g_build_filename(parent, last, NULL);
}

bool placement_merge_files(Placement *placement, const GPtrArray *names, const char *staged,
                           const char *folder, GError **error) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *from = g_build_filename(staged, names->pdata[i], NULL);
        g_autofree char *to = spell_as_found(finder, folder, names->pdata[i], true);
        if (!add_file(placement, from, to, error))
            return false;
    }
    return true;
}

bool placement_merge(Placement *placement, const char *staged, const char *folder, GError **error) {
    g_auto(FileTree) tree = {0};
    return file_tree_list(&tree, staged, UINT64_MAX, error) &&
           placement_merge_files(placement, tree.files, staged, folder, error);
}

typedef struct {
    bool shares_a_file; // that is no note
    bool shares_a_chart;
    bool has_other_chart; // under the same name
    bool clashes;
} Likeness;

// Files are looked up as the game does: "06.wav" is also "06.OGG".
static Likeness compare(const GPtrArray *names, const char *staged, const char *folder) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    Likeness likeness = {0};
    for (guint i = 0; i < names->len && !likeness.clashes; i++) {
        FileRole role = file_role(names->pdata[i]);
        g_autofree char *old = role == FILE_NOTE ? NULL
                                                 : file_finder_find(finder, names->pdata[i],
                                                                    file_role_extensions(role));
        if (old == NULL)
            continue;
        g_autofree char *new = g_build_filename(staged, names->pdata[i], NULL);
        bool is_same = file_tree_files_match(new, old);
        likeness.shares_a_file |= is_same;
        likeness.shares_a_chart |= is_same && role == FILE_CHART;
        likeness.has_other_chart |= !is_same && role == FILE_CHART;
        likeness.clashes |= !is_same && role != FILE_CHART;
    }
    return likeness;
}

bool placement_clashes(const char *staged, const char *folder) {
    g_auto(FileTree) tree = {0};
    return !file_tree_list(&tree, staged, UINT64_MAX, NULL) ||
           compare(tree.files, staged, folder).clashes;
}

static bool is_earlier_version(Likeness likeness) {
    return !likeness.clashes && likeness.shares_a_file &&
           (likeness.shares_a_chart || !likeness.has_other_chart);
}

// A folder of songs' folders. One song, a skin or a stage is no pack, and has no `songs`.
typedef struct {
    GPtrArray *songs;  // their folders
    GPtrArray *charts; // in those; borrowed from the tree, as are the next
    GPtrArray *loose;  // the files outside them
} Pack;

static void pack_clear(Pack *pack) {
    g_ptr_array_unref(pack->songs);
    g_ptr_array_unref(pack->charts);
    g_ptr_array_unref(pack->loose);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pack, pack_clear)

static Pack pack_of(const FileTree *tree) {
    Pack pack = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(GHashTable) folders = file_roles_folders(tree, FILE_CHART);
    const char *previous = NULL; // a folder's files are neighbours in the sorted tree
    for (guint i = 0; i < tree->files->len && !g_hash_table_contains(folders, "."); i++) {
        char *name = tree->files->pdata[i];
        const char *song = file_roles_outermost(folders, name);
        if (song == NULL)
            g_ptr_array_add(pack.loose, name);
        else if (song != previous)
            g_ptr_array_add(pack.songs, g_strdup(song));
        if (file_role(name) == FILE_CHART)
            g_ptr_array_add(pack.charts, name);
        previous = song;
    }
    return pack;
}

static bool is_earlier_pack(const Pack *pack, const char *staged, const char *folder) {
    return compare(pack->charts, staged, folder).shares_a_chart &&
           !compare(pack->loose, staged, folder).clashes;
}

// A pack's readme changes with every version, and the one that is there stays.
static bool update_pack(Placement *placement, const Pack *pack, const char *staged,
                        const char *folder, GError **error) {
    for (guint i = 0; i < pack->songs->len; i++) {
        g_autofree char *song = g_build_filename(staged, pack->songs->pdata[i], NULL);
        g_autofree char *placed =
            placement_add_folder(placement, song, folder, pack->songs->pdata[i], error);
        if (placed == NULL)
            return false;
    }
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < pack->loose->len; i++) {
        g_autofree char *old = g_build_filename(folder, pack->loose->pdata[i], NULL);
        if (file_role(old) != FILE_NOTE || !file_tree_is_taken(old))
            g_ptr_array_add(wanted, pack->loose->pdata[i]);
    }
    return placement_merge_files(placement, wanted, staged, folder, error);
}

static void note_moved(Placement *placement, const FileTree *tree, const char *folder) {
    note_created(placement, folder);
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *path = g_build_filename(folder, tree->files->pdata[i], NULL);
        for (const char *end = path + strlen(folder);
             (end = strchr(end + 1, G_DIR_SEPARATOR)) != NULL;) {
            char *above = g_strndup(path, (size_t)(end - path));
            if (g_hash_table_add(noted, above))
                note_created(placement, above);
        }
        note_created(placement, path);
    }
    placement->new_files += tree->files->len;
}

char *placement_add_folder(Placement *placement, const char *staged, const char *parent,
                           const char *name, GError **error) {
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, staged, UINT64_MAX, error))
        return NULL;
    g_auto(Pack) pack = pack_of(&tree);
    for (int number = 1;; number++) {
        g_autofree char *numbered = file_tree_numbered(name, number);
        g_autofree char *folder = g_build_filename(parent, numbered, NULL);
        if (!make_parents(placement, folder, error))
            return NULL;
        if (!file_tree_is_taken(folder) && file_rename(staged, folder, NULL)) {
            note_moved(placement, &tree, folder);
            return g_steal_pointer(&folder);
        }
        bool is_free = !file_tree_is_taken(folder); // then it is on another disk
        bool succeeded = false;
        if (!is_free && is_earlier_pack(&pack, staged, folder))
            succeeded = update_pack(placement, &pack, staged, folder, error);
        else if (is_free || is_earlier_version(compare(tree.files, staged, folder)))
            succeeded = placement_merge_files(placement, tree.files, staged, folder, error);
        else
            continue;
        return succeeded ? g_steal_pointer(&folder) : NULL;
    }
}
