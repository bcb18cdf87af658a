#include "library/install/needed_files.h"

#include "base/file_finder.h"
#include "chart/chart_files.h"
#include "library/install/file_roles.h"
#include "library/install/song_match.h"

#include <string.h>

static void add_found(GPtrArray *paths, FileFinder *finder, const char *name,
                      const char *const *extensions) {
    char *path = file_finder_find(finder, name, extensions);
    if (path != NULL)
        g_ptr_array_add(paths, path);
}

void needed_files_find_for_chart(const Chart *chart, const char *folder, GPtrArray *paths) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    for (size_t i = 0; i < chart->sound_count; i++)
        if (i == 0 || chart->sounds[i].file != chart->sounds[i - 1].file)
            add_found(paths, finder, chart->sounds[i].file, CHART_SOUND_EXTENSIONS);
    for (size_t i = 0; i < chart->picture_count; i++)
        add_found(paths, finder, chart->pictures[i].file, CHART_PICTURE_EXTENSIONS);
    const ChartHeader *header = &chart->header;
    const char *pictures[] = {header->stage_file, header->banner, header->back_picture};
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        add_found(paths, finder, pictures[i], CHART_PICTURE_EXTENSIONS);
    add_found(paths, finder, header->preview, CHART_SOUND_EXTENSIONS);
}

static void add_for_lone_chart(const char *path, GPtrArray *paths) {
    g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
    g_autoptr(GPtrArray) lacking = chart != NULL ? song_match_lacking_sounds(chart) : NULL;
    if (lacking != NULL && song_match_lacks_most(chart, lacking))
        needed_files_find_for_chart(chart, chart->folder, paths);
}

// A stage's chart comes with its sounds.
static void add_for_skin_or_stage(const LibraryConfig *config, const char *path, GPtrArray *paths,
                                  Diagnostics *diagnostics) {
    if (config->list_named_files != NULL)
        config->list_named_files(path, paths, diagnostics);
    for (guint i = 0, count = paths->len; i < count; i++) {
        g_autoptr(Chart) chart = chart_has_extension(paths->pdata[i])
                                     ? chart_load(paths->pdata[i], NULL, NULL, NULL)
                                     : NULL;
        if (chart != NULL)
            needed_files_find_for_chart(chart, chart->folder, paths);
    }
}

// Skins, and the stages' library and sheets, are found by name from anywhere.
static bool is_the_games_own(const LibraryConfig *config, const char *path) {
    g_autofree char *shipped = g_path_get_dirname(config->bundled);
    g_autofree char *shipped_skins = g_build_filename(shipped, "skins", NULL);
    g_autofree char *skins = library_config_data_path(config, "skins");
    g_autofree char *stage_library = g_build_filename(config->bundled, "shmup", NULL);
    g_autofree char *real = library_real_path(path);
    return library_path_is_within(real, stage_library) ||
           library_path_is_within(real, shipped_skins) || library_path_is_within(real, skins);
}

GPtrArray *needed_files_list(const LibraryConfig *config, const char *path, char **base,
                             Diagnostics *diagnostics) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if (file_role(path) == FILE_CHART)
        add_for_lone_chart(absolute, found);
    else
        add_for_skin_or_stage(config, absolute, found, diagnostics);

    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autoptr(GHashTable) kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(kept, g_steal_pointer(&absolute));
    *base = g_strdup(folder);
    for (guint i = 0; i < found->len; i++) {
        g_autofree char *each = g_canonicalize_filename(found->pdata[i], NULL);
        if (!g_file_test(each, G_FILE_TEST_IS_REGULAR) ||
            (!library_path_is_within(each, folder) && is_the_games_own(config, each)))
            continue;
        while (!library_path_is_within(each, *base)) {
            g_autofree char *inner = *base;
            *base = g_path_get_dirname(inner);
        }
        g_hash_table_add(kept, g_steal_pointer(&each));
    }

    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GList) paths = g_hash_table_get_keys(kept);
    for (GList *link = paths; link != NULL; link = link->next) {
        const char *name = (const char *)link->data + strlen(*base);
        g_ptr_array_add(names, g_strdup(name + G_IS_DIR_SEPARATOR(*name)));
    }
    return names;
}
