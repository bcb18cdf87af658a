#include "library/install/extra_charts.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "library/install/file_roles.h"
#include "library/install/needed_files.h"
#include "library/install/song_match.h"

#include <string.h>

static const char BORROWER_NOTE[] =
    "The charts here brought sounds or pictures under names that their song has for others.\n"
    "So they have a folder of their own, with the rest of the song's files.\n";

// The song's own folder, and those under it in which the charts find anything. They are taken
// whole, since another branch of a #RANDOM may play other sounds.
static GHashTable *list_lending_folders(const FileTree *tree, const char *staged,
                                        const char *song) {
    g_autoptr(GPtrArray) used = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *path = g_build_filename(staged, tree->files->pdata[i], NULL);
        g_autoptr(Chart) chart =
            file_role(path) == FILE_CHART ? chart_load(path, NULL, NULL, NULL) : NULL;
        if (chart != NULL)
            needed_files_find_for_chart(chart, song, used);
    }
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(folders, g_strdup(song));
    for (guint i = 0; i < used->len; i++) {
        g_autofree char *path = g_canonicalize_filename(used->pdata[i], NULL);
        if (library_path_is_within(path, song))
            g_hash_table_add(folders, g_path_get_dirname(path));
    }
    return folders;
}

// Shares the sounds and pictures of one of those folders, but for the names that were brought.
static bool lend(Placement *placement, const char *lender, const char *song, FileFinder *brought,
                 const char *folder, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(lender, 0, error);
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(lender, entry, NULL);
        const char *name = path + strlen(song) + 1;
        const char *const *extensions = file_role_extensions(file_role(name));
        g_autofree char *own =
            extensions != NULL ? file_finder_find(brought, name, extensions) : NULL;
        if (extensions != NULL && own == NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(names, g_strdup(name));
    }
    return listing != NULL && placement_merge_files(placement, names, song, folder, error);
}

// Beside the song, unless that is outside the library.
static char *home_beside(const LibraryConfig *config, const char *song) {
    g_autofree char *parent = g_path_get_dirname(song);
    g_autofree char *installed = library_config_data_path(config, "songs");
    return library_config_covers(config, parent) || library_path_is_within(parent, installed)
               ? g_steal_pointer(&parent)
               : g_steal_pointer(&installed);
}

static char *place_apart(Placement *placement, const LibraryConfig *config, const char *staged,
                         const char *name, const char *song, GError **error) {
    g_autofree char *note = g_build_filename(staged, SONG_MATCH_BORROWER_NOTE, NULL);
    g_auto(FileTree) tree = {0};
    if (!file_write(note, BORROWER_NOTE, strlen(BORROWER_NOTE), error) ||
        !file_tree_list(&tree, staged, UINT64_MAX, error))
        return NULL;
    g_autoptr(GHashTable) lenders = list_lending_folders(&tree, staged, song);
    g_autofree char *home = home_beside(config, song);
    g_autofree char *song_name = g_path_get_basename(song);
    g_autofree char *both = g_strdup_printf("%s (%s)", song_name, name);
    g_autofree char *folder = placement_add_folder(placement, staged, home, both, error);
    if (folder == NULL)
        return NULL;
    g_autoptr(GList) each = g_hash_table_get_keys(lenders);
    for (GList *link = each; link != NULL; link = link->next) {
        g_autoptr(FileFinder) brought = file_finder_new(folder);
        if (!lend(placement, link->data, song, brought, folder, error))
            return NULL;
    }
    return g_steal_pointer(&folder);
}

char *extra_charts_place(Placement *placement, const LibraryConfig *config, const char *staged,
                         const char *name, const char *song, GError **error) {
    if (placement_clashes(staged, song))
        return place_apart(placement, config, staged, name, song, error);
    return placement_merge(placement, staged, song, error) ? g_strdup(song) : NULL;
}
