#include "library/install/install.h"

#include "base/error.h"
#include "base/io/files.h"
#include "base/limits.h"
#include "library/install/placement.h"
#include "library/install/song_match.h"
#include "library/install/staging.h"
#include "library/scan/scan.h"

#include <string.h>

// A folder larger than this is somebody's collection, and is played where it is.
#define LARGEST_COPIED_FOLDER MEGABYTES(2048)

typedef struct {
    const LibraryPlaces *places;
    const char *source;
    Diagnostics *diagnostics;
    Staging *staging;
    Placement *placement;
    InstallResult *result;
    Catalog *catalog; // loaded when first needed
} Install;

void install_result_clear(InstallResult *result) {
    g_clear_pointer(&result->destination, g_free);
}

const char *install_kind_name(InstallKind kind) {
    static const char *const NAMES[] = {
        [INSTALL_SONGS] = "songs", [INSTALL_EXTRA_CHARTS] = "extra_charts", [INSTALL_SKIN] = "skin",
        [INSTALL_STAGE] = "stage", [INSTALL_SONG_FOLDER] = "song_folder",
    };
    return NAMES[kind];
}

static size_t count_charts(const FileTree *tree) {
    size_t count = 0;
    for (guint i = 0; i < tree->files->len; i++)
        count += chart_has_extension(tree->files->pdata[i]);
    return count;
}

// The first of the files with that extension that lie least deep, or NULL.
static const char *find_file(const FileTree *tree, const char *extension) {
    const char *found = NULL;
    for (guint i = 0; i < tree->files->len; i++) {
        const char *name = tree->files->pdata[i];
        g_assert(name != NULL);
        if (file_has_extension(name, extension) &&
            (found == NULL || (strchr(found, G_DIR_SEPARATOR) && !strchr(name, G_DIR_SEPARATOR))))
            found = name;
    }
    return found;
}

static bool add_folder(Install *install, InstallKind kind, const char *staged, const char *home,
                       GError **error) {
    g_autofree char *parent = library_places_data_path(install->places, home);
    g_autofree char *name = strcmp(staged, install->staging->root) == 0
                                ? g_strdup(install->staging->name)
                                : g_filename_display_basename(staged);
    g_free(install->result->destination);
    install->result->kind = kind;
    install->result->destination =
        placement_add_folder(install->placement, staged, parent, name, error);
    return install->result->destination != NULL;
}

static bool install_skin(Install *install, const char *skin_file, GError **error) {
    g_autofree char *path = g_build_filename(install->staging->root, skin_file, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return add_folder(install, INSTALL_SKIN, folder, "skins", error);
}

// The library's folder for a staged chart that lacks its sounds; NULL if it has them, or if no
// song does.
static const char *find_song_for(Install *install, const Chart *chart, GError **error) {
    g_autoptr(GPtrArray) lacking = song_match_lacking_sounds(chart);
    if (lacking == NULL)
        return NULL;
    ScanResult scanned; // the song may have been installed a moment ago
    if (install->catalog == NULL &&
        scan_run(install->places, (ScanOptions){0}, &scanned, NULL, error))
        install->catalog = scan_load_catalog(install->places, error);
    if (install->catalog == NULL)
        return NULL;
    const char *song = song_match_find(install->catalog, install->places, chart, lacking, error);
    if (song != NULL || *error != NULL)
        return song;
    if (install->staging->tree.files->len == 1)
        error_set(error, ERROR_NOT_FOUND,
                  "no song in the library has this chart's sounds, such as '%s'; install the "
                  "song's folder or archive first",
                  (const char *)lacking->pdata[0]);
    else
        diagnostics_warn(install->diagnostics, (Place){.file = install->source},
                         "'%s' lacks its sounds, and no song in the library has them",
                         chart->header.title);
    return NULL;
}

static bool holds_other_charts(const FileTree *tree, const char *folder) {
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *parent = g_path_get_dirname(tree->files->pdata[i]);
        if (chart_has_extension(tree->files->pdata[i]) && strcmp(parent, folder) != 0 &&
            (strcmp(folder, ".") == 0 || library_path_is_within(parent, folder)))
            return true;
    }
    return false;
}

// Extra charts take the rest of their folder with them, since they often bring a few sounds.
// That folder leaves the staging area.
static bool place_if_extra(Install *install, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(install->staging->root, name, NULL);
    g_autoptr(Chart) chart =
        chart_load(path, NULL, NULL, install->staging->tree.files->len == 1 ? error : NULL);
    const char *song = chart != NULL ? find_song_for(install, chart, error) : NULL;
    if (song == NULL)
        return *error == NULL;
    g_autofree char *folder = g_path_get_dirname(name);
    if (holds_other_charts(&install->staging->tree, folder))
        return true;
    if (!placement_merge(install->placement, chart->folder, song, error))
        return false;
    file_tree_remove(chart->folder);
    g_free(install->result->destination);
    install->result->kind = INSTALL_EXTRA_CHARTS;
    install->result->destination = g_strdup(song);
    return true;
}

static bool install_charts(Install *install, GError **error) {
    const Staging *staging = install->staging;
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        if (chart_has_extension(name) && g_hash_table_add(folders, g_path_get_dirname(name)) &&
            !place_if_extra(install, name, error))
            return false;
    }
    g_auto(FileTree) rest = {0};
    if (!file_tree_is_taken(staging->root))
        return true;
    return file_tree_list(&rest, staging->root, UINT64_MAX, error) &&
           (count_charts(&rest) == 0 ||
            add_folder(install, INSTALL_SONGS, staging->root, "songs", error));
}

static bool install_staged(Install *install, GError **error) {
    const FileTree *tree = &install->staging->tree;
    const char *skin = find_file(tree, ".skin");
    install->result->charts = count_charts(tree);
    // A skin may bring a chart to show itself on, in a folder below it.
    if (skin != NULL && (install->result->charts == 0 || strchr(skin, G_DIR_SEPARATOR) == NULL))
        return install_skin(install, skin, error);
    if (install->result->charts > 0)
        return install_charts(install, error);
    if (find_file(tree, ".stage") != NULL)
        return add_folder(install, INSTALL_STAGE, install->staging->root, "stages", error);
    if (find_file(tree, ".lr2skin") != NULL)
        return error_set(error, ERROR_BAD_INPUT,
                         "this is an LR2 skin; convert it with `beatfall skin import`");
    return error_set(error, ERROR_BAD_INPUT, "there is no chart, skin or stage in it");
}

static bool is_played_in_place(const LibraryPlaces *places, const char *folder) {
    g_autofree char *installed = library_places_data_path(places, "songs");
    if (library_places_hold(places, folder) || library_path_is_within(folder, installed) ||
        library_path_is_within(places->data, folder))
        return true;
    g_auto(FileTree) tree = {0};
    return file_tree_list(&tree, folder, LARGEST_COPIED_FOLDER, NULL) &&
           tree.bytes > LARGEST_COPIED_FOLDER;
}

bool install_run(const LibraryPlaces *places, const char *path, const atomic_bool *cancelled,
                 InstallResult *result, Diagnostics *diagnostics, GError **error) {
    *result = (InstallResult){0};
    g_autofree char *real_path = library_real_path(path);
    if (g_file_test(real_path, G_FILE_TEST_IS_DIR) && is_played_in_place(places, real_path)) {
        *result = (InstallResult){.kind = INSTALL_SONG_FOLDER,
                                  .destination = g_steal_pointer(&real_path)};
        return true;
    }

    g_auto(Staging) staging = {0};
    g_auto(Placement) placement = {0};
    Install install = {places, path, diagnostics, &staging, &placement, result, NULL};
    GError *cause = NULL;
    bool succeeded = staging_fill(&staging, places, path, cancelled, diagnostics, &cause) &&
                     install_staged(&install, &cause);
    catalog_unref(install.catalog);
    if (!succeeded) {
        install_result_clear(result);
        g_propagate_error(error, cause);
        return false;
    }
    result->new_files = placement.new_files;
    placement_keep(&placement);
    return true;
}
