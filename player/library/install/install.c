#include "library/install/install.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "library/install/extra_charts.h"
#include "library/install/file_roles.h"
#include "library/install/needed_files.h"
#include "library/install/skin_packs.h"
#include "library/install/song_match.h"
#include "library/install/staging.h"
#include "library/install/unpacking.h"
#include "library/scan.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

// A folder larger than this is somebody's collection, and is played where it is.
#define LARGEST_COPIED_FOLDER MEGABYTES(2048)

typedef struct {
    const LibraryConfig *config;
    const char *source;
    Diagnostics *diagnostics;
    Staging *staging;
    Placement *placement;
    InstallResult *result;
    const atomic_bool *cancelled;
    GPtrArray *left_out; // a GError for each chart that would be silent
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

static bool may_go_on(const Install *install, GError **error) {
    return install->cancelled == NULL || !*install->cancelled ||
           error_set(error, ERROR_FAILED, "cancelled");
}

// Takes `destination`, which is NULL after a failure.
static bool note_placed(Install *install, InstallKind kind, char *destination) {
    g_free(install->result->destination);
    install->result->kind = kind;
    install->result->destination = destination;
    return destination != NULL;
}

// `folder` is relative to the staging's root, as are all names below.
static char *name_of_folder(const Install *install, const char *folder) {
    return strcmp(folder, ".") == 0 ? g_strdup(install->staging->name)
                                    : g_filename_display_basename(folder);
}

static bool add_folder(Install *install, InstallKind kind, const char *staged, const char *home,
                       const char *name, GError **error) {
    g_autofree char *parent = library_config_data_path(install->config, home);
    return note_placed(install, kind,
                       placement_add_folder(install->placement, staged, parent, name, error));
}

static GList *sorted_keys(GHashTable *set) {
    return g_list_sort(g_hash_table_get_keys(set), (GCompareFunc)g_strcmp0);
}

// ---- Skins ----

static void add_named_by_skin(const Install *install, const char *path, GHashTable *paths) {
    g_autofree char *base = NULL;
    g_autoptr(GPtrArray) names = needed_files_list(install->config, path, &base, NULL);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(paths, g_build_filename(base, names->pdata[i], NULL));
}

// What is under a skin's folder is the skin's, but for songs. From their folders it takes only the
// files that it names.
static GHashTable *list_skin_files(const Install *install, const char *folder) {
    const Staging *staging = install->staging;
    g_autoptr(GHashTable) songs = file_roles_folders(&staging->tree, FILE_CHART);
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        g_autofree char *path = g_build_filename(staging->root, name, NULL);
        if (!library_path_is_within(path, folder))
            continue;
        if (file_role(name) == FILE_SKIN && g_hash_table_size(songs) > 0)
            add_named_by_skin(install, path, paths);
        else if (file_role(name) != FILE_STAGE && file_roles_outermost(songs, name) == NULL)
            g_hash_table_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

static bool install_skin(Install *install, const char *folder, GError **error) {
    g_autofree char *from = g_canonicalize_filename(folder, install->staging->root);
    g_autofree char *skin = staging_new_side_path(install->staging);
    g_autoptr(GHashTable) files = list_skin_files(install, from);
    g_autoptr(GList) paths = g_hash_table_get_keys(files);
    for (GList *link = paths; link != NULL; link = link->next) {
        const char *path = link->data;
        if (!library_path_is_within(path, from))
            continue;
        g_autofree char *to = g_build_filename(skin, path + strlen(from), NULL);
        if (!file_tree_make_parents(to, error) || !file_tree_share_file(path, to, error))
            return false;
    }
    g_autofree char *name = name_of_folder(install, folder);
    install->result->skins++;
    return add_folder(install, INSTALL_SKIN, skin, "skins", name, error);
}

// Whether nothing in a folder is a chart or a stage, which might need the skin's other files.
static bool is_only_a_skin(const char *folder) {
    g_auto(FileTree) tree = {0};
    return file_tree_list(&tree, folder, UINT64_MAX, NULL) &&
           file_roles_count(&tree, FILE_CHART) + file_roles_count(&tree, FILE_STAGE) == 0;
}

// The skins leave the staging area.
static bool install_skins(Install *install, GError **error) {
    Staging *staging = install->staging;
    g_autoptr(GHashTable) folders = file_roles_folders(&staging->tree, FILE_SKIN);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        if (file_role(name) != FILE_SKIN)
            continue;
        const char *folder = file_roles_outermost(folders, name);
        if (g_hash_table_add(done, (char *)folder)) {
            if (!install_skin(install, folder, error))
                return false;
            g_autofree char *staged = g_build_filename(staging->root, folder, NULL);
            if (strcmp(folder, ".") != 0 && is_only_a_skin(staged))
                file_tree_remove(staged);
        }
        g_autofree char *path = g_build_filename(staging->root, name, NULL);
        g_unlink(path);
    }
    return g_hash_table_size(done) == 0 ||
           file_tree_list(&staging->tree, staging->root, UINT64_MAX, error);
}

// ---- Packs of beatoraja's and LR2's skins ----

// Songs inside it stay behind. If it is itself a song's folder, it keeps its files for the song.
static bool install_pack(Install *install, const char *folder, GError **error) {
    const Staging *staging = install->staging;
    g_autoptr(GHashTable) songs = file_roles_folders(&staging->tree, FILE_CHART);
    g_autofree char *pack = staging_new_side_path(install->staging);
    g_autofree char *inside = g_build_filename(folder, "x", NULL);
    bool is_shared = file_roles_outermost(songs, inside) != NULL ||
                     file_roles_count(&staging->tree, FILE_STAGE) > 0;
    for (guint i = 0; i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        const char *within = strcmp(folder, ".") == 0 ? name : file_path_under(name, folder);
        if (within == NULL || file_role(name) == FILE_CHART || file_role(name) == FILE_STAGE ||
            (!is_shared && file_roles_outermost(songs, name) != NULL))
            continue;
        g_autofree char *from = g_build_filename(staging->root, name, NULL);
        g_autofree char *to = g_build_filename(pack, within, NULL);
        if (!file_tree_make_parents(to, error) ||
            !(is_shared ? file_tree_share_file : file_rename)(from, to, error))
            return false;
    }
    g_autofree char *own_name = name_of_folder(install, folder);
    g_autofree char *name = skin_packs_name(install->config, own_name);
    install->result->skins++;
    return add_folder(install, INSTALL_SKIN, pack, "skins", name, error);
}

static bool install_packs(Install *install, GError **error) {
    Staging *staging = install->staging;
    g_autoptr(GPtrArray) packs =
        skin_packs_find(install->config, staging->root, staging->name, &staging->tree);
    for (guint i = 0; i < packs->len; i++)
        if (!install_pack(install, packs->pdata[i], error))
            return false;
    return packs->len == 0 || file_tree_list(&staging->tree, staging->root, UINT64_MAX, error);
}

static bool has_same_entry(const FileTree *tree, const char *folder, const char *installed) {
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *theirs = g_build_filename(folder, tree->files->pdata[i], NULL);
        g_autofree char *ours = g_build_filename(installed, tree->files->pdata[i], NULL);
        if (skin_packs_may_be_entry(theirs) && file_tree_files_match(theirs, ours))
            return true;
    }
    return false;
}

// The folder that has this pack already, or else a free one.
static char *home_of_pack(const LibraryConfig *config, const FileTree *tree, const char *folder) {
    g_autofree char *own_name = g_filename_display_basename(folder);
    g_autofree char *name = skin_packs_name(config, own_name);
    for (int number = 1;; number++) {
        g_autofree char *numbered = file_tree_numbered(name, number);
        g_autofree char *home = g_build_filename(config->data, "skins", numbered, NULL);
        if (!file_tree_is_taken(home) || has_same_entry(tree, folder, home))
            return g_steal_pointer(&home);
    }
}

bool install_skin_pack(const LibraryConfig *config, const char *folder,
                       const atomic_bool *cancelled, InstallResult *result, GError **error) {
    *result = (InstallResult){0};
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, folder, LIMIT_ARCHIVE_BYTES, error))
        return false;
    if (tree.bytes > LIMIT_ARCHIVE_BYTES)
        return error_set(error, ERROR_LIMIT, "the pack is larger than the limit of %d MB",
                         (int)(LIMIT_ARCHIVE_BYTES / MEGABYTES(1)));
    g_autofree char *home = home_of_pack(config, &tree, folder);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (guint i = 0; i < tree.files->len; i++) {
        g_autofree char *ours = g_build_filename(home, tree.files->pdata[i], NULL);
        if (!file_tree_is_taken(ours))
            g_ptr_array_add(lacking, tree.files->pdata[i]);
    }
    g_auto(Staging) staging = {0};
    g_auto(Placement) placement = {0};
    if (!staging_copy(&staging, config, folder, lacking, cancelled, error))
        return false;
    bool is_moved = file_tree_make_parents(home, NULL) && !file_tree_is_taken(home) &&
                    file_rename(staging.root, home, NULL);
    if (!is_moved && !placement_merge_files(&placement, lacking, staging.root, home, error))
        return false;
    placement_keep(&placement);
    *result = (InstallResult){INSTALL_SKIN, g_steal_pointer(&home), .skins = 1,
                              .new_files = lacking->len};
    return true;
}

// A folder that holds all kinds of things would be copied whole for the one skin in it.
static bool is_general_folder(const LibraryConfig *config, const char *folder) {
    for (GUserDirectory kind = 0; kind < G_USER_N_DIRECTORIES; kind++)
        if (g_strcmp0(g_get_user_special_dir(kind), folder) == 0)
            return true;
    g_autofree char *name = g_path_get_basename(folder);
    return library_path_is_within(config->data, folder) ||
           library_path_is_within(g_get_home_dir(), folder) ||
           library_path_is_within(g_get_tmp_dir(), folder) ||
           g_ascii_strcasecmp(name, "Downloads") == 0 || g_ascii_strcasecmp(name, "Desktop") == 0;
}

static bool install_pack_of(const LibraryConfig *config, const char *skin,
                            const atomic_bool *cancelled, InstallResult *result, GError **error) {
    if (!file_check_regular(skin, error))
        return false;
    g_autofree char *pack = config->find_skin_pack != NULL ? config->find_skin_pack(skin) : NULL;
    if (pack == NULL)
        return error_set(error, ERROR_BAD_INPUT,
                         "it is no skin that can be used; `beatfall skin check` says why");
    if (is_general_folder(config, pack))
        return error_set(error, ERROR_BAD_INPUT,
                         "a skin is installed with its folder, so move it and its pictures into "
                         "one of their own");
    return install_skin_pack(config, pack, cancelled, result, error);
}

// ---- Finding extra charts ----

typedef struct {
    char *name; // of its file
    Chart *chart;
    GPtrArray *lacking;
    bool is_silent;   // it lacks most sounds, and they are not beside it under other names
    const char *song; // its folder, once found
    GError *why_no_song;
} ExtraChart;

static void extra_chart_free(ExtraChart *chart) {
    g_free(chart->name);
    g_ptr_array_unref(chart->lacking);
    chart_free(chart->chart);
    g_clear_error(&chart->why_no_song);
    g_free(chart);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExtraChart, extra_chart_free)

// A folder of charts that lack sounds. It takes its other files along, which are often a few more.
typedef struct {
    char *folder;
    bool holds_songs; // in folders of their own, so only its silent charts leave it
    char *staged;     // where it was set aside
    GPtrArray *charts;
} Extra;

static void extra_clear(void *data) {
    Extra *extra = data;
    g_free(extra->folder);
    g_free(extra->staged);
    g_ptr_array_unref(extra->charts);
}

static bool holds_other_charts(GHashTable *chart_folders, const char *folder) {
    g_autoptr(GList) others = g_hash_table_get_keys(chart_folders);
    for (GList *link = others; link != NULL; link = link->next)
        if (strcmp(link->data, folder) != 0 &&
            (strcmp(folder, ".") == 0 || library_path_is_within(link->data, folder)))
            return true;
    return false;
}

static ExtraChart *read_chart(const Install *install, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(install->staging->root, name, NULL);
    Chart *chart = chart_load(path, NULL, NULL, error);
    if (chart == NULL)
        return NULL;
    ExtraChart read = {g_path_get_basename(name), chart,
                       .lacking = song_match_lacking_sounds(chart)};
    return g_memdup2(&read, sizeof read);
}

static size_t count_used_sounds(const Extra *extra) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < extra->charts->len; i++) {
        const Chart *chart = ((const ExtraChart *)extra->charts->pdata[i])->chart;
        needed_files_find_for_chart(chart, chart->folder, paths);
    }
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++)
        if (file_role(paths->pdata[i]) == FILE_SOUND)
            g_hash_table_add(used, paths->pdata[i]);
    return g_hash_table_size(used);
}

// Reads the charts that follow file `first` in its folder, and tells which of them all are silent.
static void read_other_charts(const Install *install, guint first, Extra *extra) {
    const GPtrArray *files = install->staging->tree.files;
    bool is_root = strcmp(extra->folder, ".") == 0;
    size_t sound_count = 0;
    for (guint i = 0; i < files->len; i++) {
        const char *name = files->pdata[i];
        const char *inside = is_root ? name : file_path_under(name, extra->folder);
        if (inside == NULL)
            continue;
        bool is_beside = strchr(inside, G_DIR_SEPARATOR) == NULL;
        sound_count += (is_beside || !extra->holds_songs) && file_role(name) == FILE_SOUND;
        ExtraChart *chart = is_beside && i > first && chart_has_extension(name)
                                ? read_chart(install, name, NULL)
                                : NULL;
        if (chart != NULL)
            g_ptr_array_add(extra->charts, chart);
    }
    // Enough sounds that no chart finds are the lacking ones, under names in another encoding.
    size_t used_count = count_used_sounds(extra);
    size_t unused_count = sound_count - MIN(used_count, sound_count);
    for (guint i = extra->charts->len; i-- > 0;) {
        ExtraChart *chart = extra->charts->pdata[i];
        chart->is_silent = song_match_lacks_most(chart->chart, chart->lacking) &&
                           3 * unused_count < 2 * (size_t)chart->lacking->len;
        if (extra->holds_songs && !chart->is_silent)
            g_ptr_array_remove_index(extra->charts, i);
    }
}

// A folder's first chart says whether it is a song. In a pack, one that lacks a few sounds is just
// a sloppy song, and its other charts are not read.
static GArray *find_extras(const Install *install, GError **error) {
    const Staging *staging = install->staging;
    g_autoptr(GArray) extras = g_array_new(false, false, sizeof(Extra));
    g_array_set_clear_func(extras, extra_clear);
    g_autoptr(GHashTable) folders = file_roles_folders(&staging->tree, FILE_CHART);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        g_autofree char *folder = g_path_get_dirname(name);
        if (!chart_has_extension(name) || g_hash_table_contains(seen, folder))
            continue;
        if (!may_go_on(install, error))
            return NULL;
        g_autoptr(ExtraChart) first = read_chart(install, name, staging->is_lone ? error : NULL);
        if (first == NULL && staging->is_lone)
            return NULL;
        if (first == NULL)
            continue;
        g_hash_table_add(seen, g_strdup(folder));
        bool lacks_most = song_match_lacks_most(first->chart, first->lacking);
        if (!lacks_most && (first->lacking->len == 0 || g_hash_table_size(folders) > 1))
            continue;
        Extra extra = {.holds_songs = holds_other_charts(folders, folder),
                       .charts = g_ptr_array_new_with_free_func((GDestroyNotify)extra_chart_free)};
        extra.folder = g_steal_pointer(&folder);
        g_ptr_array_add(extra.charts, g_steal_pointer(&first));
        if (lacks_most)
            read_other_charts(install, i, &extra);
        g_array_append_val(extras, extra);
    }
    return g_steal_pointer(&extras);
}

// Moves a chart out of the folder `from`, with a copy of each file that it finds there.
static bool take_chart(const ExtraChart *chart, const char *from, const char *to, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_build_filename(from, chart->name, NULL));
    needed_files_find_for_chart(chart->chart, from, paths);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *path = g_canonicalize_filename(paths->pdata[i], NULL);
        const char *name = file_path_under(path, from);
        g_autofree char *copy = name != NULL ? g_build_filename(to, name, NULL) : NULL;
        if (copy != NULL && !file_tree_is_taken(copy) &&
            !(file_tree_make_parents(copy, error) && file_tree_share_file(path, copy, error)))
            return false;
    }
    return g_unlink(paths->pdata[0]) == 0 || error_set_errno(error, errno);
}

static bool set_aside(Install *install, Extra *extra, GError **error) {
    g_autofree char *from = g_canonicalize_filename(extra->folder, install->staging->root);
    extra->staged = staging_new_side_path(install->staging);
    if (!extra->holds_songs)
        return (file_rename(from, extra->staged, NULL) &&
                g_mkdir_with_parents(install->staging->root, 0777) == 0) ||
               error_set_errno(error, errno);
    for (guint i = 0; i < extra->charts->len; i++)
        if (!take_chart(extra->charts->pdata[i], from, extra->staged, error))
            return false;
    return true;
}

// ---- Songs and stages ----

// The installed pack that `name`, a staged chart, lies in at the same place; or NULL.
static char *pack_with_chart(const Install *install, const Catalog *catalog, const char *name) {
    g_autofree char *path = g_build_filename(install->staging->root, name, NULL);
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_CHART_BYTES, &size, NULL);
    char sha256[SHA256_HEX_SIZE] = "";
    if (bytes != NULL)
        hash_sha256(bytes, size, sha256);
    const LibraryChart *known = catalog_find_chart(catalog, sha256);
    g_autofree char *installed = library_config_data_path(install->config, "songs");
    if (known == NULL || !library_path_is_within(known->path, installed))
        return NULL;
    const char *pack = known->path + strlen(installed) + 1, *inside = strchr(pack, G_DIR_SEPARATOR);
    return inside != NULL && strcmp(inside + 1, name) == 0
               ? g_strndup(pack, (size_t)(inside - pack))
               : NULL;
}

// A pack's next version often has another name. It is known by having most charts of an installed
// one. Returns the name to install under.
static char *name_for_songs(const Install *install) {
    const Staging *staging = install->staging;
    g_autofree char *installed = library_config_data_path(install->config, "songs");
    g_autoptr(Catalog) catalog =
        g_file_test(installed, G_FILE_TEST_IS_DIR) ? catalog_load(install->config, NULL) : NULL;
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; catalog != NULL && i < staging->tree.files->len; i++) {
        const char *name = staging->tree.files->pdata[i];
        char *pack = chart_has_extension(name) && strchr(name, G_DIR_SEPARATOR) != NULL
                         ? pack_with_chart(install, catalog, name)
                         : NULL;
        if (pack != NULL)
            g_hash_table_insert(
                shared, pack,
                GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(shared, pack)) + 1));
    }
    g_autoptr(GList) packs = sorted_keys(shared);
    for (GList *link = packs; catalog != NULL && link != NULL; link = link->next) {
        g_autofree char *folder = g_build_filename(installed, link->data, NULL);
        size_t charts = 0;
        for (size_t i = 0; i < catalog->chart_count; i++)
            charts += library_path_is_within(catalog->charts[i].path, folder);
        if (2 * GPOINTER_TO_SIZE(g_hash_table_lookup(shared, link->data)) > charts)
            return g_strdup(link->data);
    }
    return g_strdup(staging->name);
}

// Installs the charts and stages that are in the staging area, if there are any.
static bool install_rest(Install *install, GError **error) {
    Staging *staging = install->staging;
    if (!file_tree_list(&staging->tree, staging->root, UINT64_MAX, error))
        return false;
    if (file_roles_count(&staging->tree, FILE_CHART) > 0) {
        g_autofree char *name = name_for_songs(install);
        return add_folder(install, INSTALL_SONGS, staging->root, "songs", name, error);
    }
    return file_roles_count(&staging->tree, FILE_STAGE) == 0 ||
           add_folder(install, INSTALL_STAGE, staging->root, "stages", staging->name, error);
}

// ---- Placing extra charts ----

static void pass_on_cancel(const ScanProgress *progress, void *install) {
    if (!may_go_on(install, NULL))
        ((ScanProgress *)progress)->cancelled = true;
}

// The song may have been installed a moment ago.
static Catalog *scan_library(Install *install, GError **error) {
    ScanResult scanned;
    ScanOptions options = {.on_progress = pass_on_cancel, .data = install};
    return scan_run(install->config, options, &scanned, NULL, error) && may_go_on(install, error)
               ? scan_load_catalog(install->config, error)
               : NULL;
}

// Returns the song if all the charts are for the same one.
static const char *find_songs(const Install *install, const Catalog *catalog, const Extra *extra) {
    const char *shared = NULL;
    for (guint i = 0; i < extra->charts->len && may_go_on(install, NULL); i++) {
        ExtraChart *chart = extra->charts->pdata[i];
        if (chart->lacking->len > 0)
            chart->song = song_match_find(catalog, install->config, chart->chart, chart->lacking,
                                          &chart->why_no_song);
        shared = i == 0 || g_strcmp0(shared, chart->song) == 0 ? chart->song : NULL;
    }
    return shared;
}

static bool add_to_song(Install *install, const char *staged, const char *name, const char *song,
                        GError **error) {
    char *folder =
        extra_charts_place(install->placement, install->config, staged, name, song, error);
    if (folder == NULL || install->result->destination == NULL ||
        install->result->kind != INSTALL_SONGS)
        return note_placed(install, INSTALL_EXTRA_CHARTS, folder);
    g_free(folder);
    return true;
}

static bool add_one_to_song(Install *install, const Extra *extra, const ExtraChart *chart,
                            GError **error) {
    g_autofree char *alone = staging_new_side_path(install->staging);
    g_autofree char *name = unpacking_name_of(chart->name);
    return take_chart(chart, extra->staged, alone, error) &&
           add_to_song(install, alone, name, chart->song, error);
}

static bool leave_out(Install *install, const Extra *extra, ExtraChart *chart, GError **error) {
    GError *cause = g_steal_pointer(&chart->why_no_song);
    if (cause == NULL)
        error_set(
            &cause, ERROR_NOT_FOUND,
            "no song in the library has this chart's sounds, such as '%s', and its title or "
            "music; install the song's folder or archive first, or copy the chart into its folder",
            (const char *)chart->lacking->pdata[0]);
    g_autofree char *inside = strcmp(extra->folder, ".") == 0
                                  ? g_strdup(chart->name)
                                  : g_build_filename(extra->folder, chart->name, NULL);
    g_autofree char *shown = library_path_text(inside);
    if (!install->staging->is_lone)
        g_prefix_error(&cause, "'%s' in it is not installed: ", shown);
    g_ptr_array_add(install->left_out, cause);
    install->result->charts--;
    g_autofree char *path = g_build_filename(extra->staged, chart->name, NULL);
    return g_unlink(path) == 0 || error_set_errno(error, errno);
}

static bool holds_a_stage(const char *folder) {
    g_auto(FileTree) tree = {0};
    return file_tree_list(&tree, folder, UINT64_MAX, NULL) &&
           file_roles_count(&tree, FILE_STAGE) > 0;
}

// Each chart goes to its own song, and a silent one that has none is left out. Sets `has_rest` if
// the folder still holds something to play.
static bool place_extra(Install *install, const Catalog *catalog, const Extra *extra,
                        bool *has_rest, GError **error) {
    const char *song = find_songs(install, catalog, extra);
    if (!may_go_on(install, error))
        return false;
    g_autofree char *name = name_of_folder(install, extra->folder);
    if (song != NULL)
        return add_to_song(install, extra->staged, name, song, error);

    for (guint i = 0; i < extra->charts->len; i++) {
        ExtraChart *chart = extra->charts->pdata[i];
        if (chart->song != NULL ? !add_one_to_song(install, extra, chart, error)
                                : chart->is_silent && !leave_out(install, extra, chart, error))
            return false;
        if (chart->song != NULL || chart->is_silent)
            continue;
        *has_rest = true;
        if (song_match_lacks_most(chart->chart, chart->lacking))
            diagnostics_warn(install->diagnostics, (Place){.file = install->source},
                             "'%s' does not find its sounds, such as '%s', among those beside it",
                             chart->chart->header.title, (const char *)chart->lacking->pdata[0]);
    }
    *has_rest |= holds_a_stage(extra->staged);
    return true;
}

// What joined no song keeps its place in the pack.
static bool put_back(Install *install, const Extra *extra, const char *pack, GError **error) {
    if (pack != NULL) {
        g_autofree char *placed =
            placement_add_folder(install->placement, extra->staged, pack, extra->folder, error);
        return placed != NULL;
    }
    g_autofree char *to = g_canonicalize_filename(extra->folder, install->staging->root);
    return file_tree_make_parents(to, error) && file_rename(extra->staged, to, error);
}

// Whole songs go first, since a pack may hold both a song and extra charts for it.
static bool install_charts(Install *install, GError **error) {
    g_autoptr(GArray) extras = find_extras(install, error);
    for (guint i = 0; extras != NULL && i < extras->len; i++)
        if (!set_aside(install, &g_array_index(extras, Extra, i), error))
            return false;
    if (extras == NULL || !install_rest(install, error))
        return false;
    if (extras->len == 0)
        return true;
    g_autofree char *pack =
        install->result->kind == INSTALL_SONGS ? g_strdup(install->result->destination) : NULL;
    g_autoptr(Catalog) catalog = scan_library(install, error);
    bool has_put_back = false;
    for (guint i = 0; catalog != NULL && i < extras->len; i++) {
        Extra *extra = &g_array_index(extras, Extra, i);
        bool has_rest = false;
        if (!place_extra(install, catalog, extra, &has_rest, error) ||
            (has_rest && !put_back(install, extra, pack, error)))
            return false;
        has_put_back |= has_rest;
    }
    return catalog != NULL && (pack != NULL || !has_put_back || install_rest(install, error));
}

// ---- The whole ----

static bool refuse_empty(const Install *install, GError **error) {
    if (install->left_out->len > 0) {
        g_propagate_error(error, g_ptr_array_steal_index(install->left_out, 0));
        return false;
    }
    const GPtrArray *files = install->staging->tree.files;
    for (guint i = 0; i < files->len; i++)
        if (file_has_extension(files->pdata[i], ".lr2skin"))
            return error_set(error, ERROR_BAD_INPUT,
                             "of LR2's skins only those for playing can be used, and it has none");
    return error_set(error, ERROR_BAD_INPUT, "there is no chart, skin or stage in it");
}

static bool install_staged(Install *install, GError **error) {
    const Staging *staging = install->staging;
    install->result->charts = file_roles_count(&staging->tree, FILE_CHART);
    if (staging->is_lone && file_role(install->source) == FILE_STAGE)
        return add_folder(install, INSTALL_STAGE, staging->root, "stages", staging->name, error);
    if (!install_packs(install, error) || !install_skins(install, error) ||
        !install_charts(install, error))
        return false;
    bool succeeded = install->result->destination != NULL || refuse_empty(install, error);
    for (guint i = 0; i < install->left_out->len; i++)
        diagnostics_warn(install->diagnostics, (Place){.file = install->source}, "%s",
                         ((const GError *)install->left_out->pdata[i])->message);
    return succeeded;
}

// A stage is listed beside its song, so without one it would seem not to have come. Listing what
// a stage needs warns of that. Its other flaws are the scan's to report.
static void warn_of_absent_songs(const Install *install) {
    const LibraryConfig *config = install->config;
    const char *home = install->result->destination;
    g_auto(FileTree) tree = {0};
    if (config->read_stage == NULL || config->list_named_files == NULL ||
        !file_tree_list(&tree, home, UINT64_MAX, NULL))
        return;
    for (guint i = 0; i < tree.files->len; i++) {
        if (file_role(tree.files->pdata[i]) != FILE_STAGE)
            continue;
        g_autofree char *path = g_build_filename(home, tree.files->pdata[i], NULL);
        g_autoptr(GStringChunk) strings = g_string_chunk_new(BUFSIZ);
        g_autoptr(Diagnostics) flaws = diagnostics_new();
        g_autoptr(GPtrArray) needed = g_ptr_array_new_with_free_func(g_free);
        LibraryStage stage;
        if (config->read_stage(path, &stage, strings, flaws))
            config->list_named_files(path, needed, install->diagnostics);
    }
}

// Packs of skins with videos reach a collection's size, and may be kept among the songs.
static bool is_only_skin_packs(FileTree *start, const char *folder) {
    bool is_whole = start->bytes <= LARGEST_COPIED_FOLDER;
    return file_roles_count(start, FILE_CHART) == 0 &&
           (is_whole || file_tree_list(start, folder, LIMIT_ARCHIVE_BYTES, NULL)) &&
           file_roles_count(start, FILE_CHART) == 0 &&
           file_roles_count(start, FILE_FOREIGN_SKIN) > 0;
}

static bool is_played_in_place(const LibraryConfig *config, const char *folder) {
    g_autofree char *installed = library_config_data_path(config, "songs");
    if (library_path_is_within(folder, installed) || library_path_is_within(config->data, folder))
        return true;
    g_auto(FileTree) tree = {0};
    bool is_listed = file_tree_list(&tree, folder, LARGEST_COPIED_FOLDER, NULL);
    return (library_config_covers(config, folder) ||
            (is_listed && tree.bytes > LARGEST_COPIED_FOLDER)) &&
           !is_only_skin_packs(&tree, folder);
}

bool install_run(const LibraryConfig *config, const char *path, const atomic_bool *cancelled,
                 InstallResult *result, Diagnostics *diagnostics, GError **error) {
    *result = (InstallResult){0};
    staging_remove_abandoned(config);
    g_autofree char *real_path = library_real_path(path);
    bool is_folder = g_file_test(real_path, G_FILE_TEST_IS_DIR);
    if (!is_folder && skin_packs_may_be_entry(path))
        return install_pack_of(config, real_path, cancelled, result, error);
    if (is_folder && is_played_in_place(config, real_path)) {
        *result = (InstallResult){.kind = INSTALL_SONG_FOLDER,
                                  .destination = g_steal_pointer(&real_path)};
        return true;
    }

    g_auto(Staging) staging = {0};
    g_auto(Placement) placement = {0};
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    Install install = {config,     path,   diagnostics, &staging,
                       &placement, result, cancelled,   left_out};
    if (!staging_fill(&staging, config, path, cancelled, diagnostics, error) ||
        !may_go_on(&install, error) || !install_staged(&install, error) ||
        !may_go_on(&install, error)) {
        install_result_clear(result);
        return false;
    }
    if (result->kind == INSTALL_STAGE && !staging.is_lone)
        warn_of_absent_songs(&install);
    result->new_files = placement.new_files;
    placement_keep(&placement);
    return true;
}
