#include "library/library_config.h"

#include "base/paths.h"

static char *take_real_path(char *path) {
    char *real = library_real_path(path);
    g_free(path);
    return real;
}

static char **folder_paths(const char *const *spellings) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (; spellings != NULL && *spellings != NULL; spellings++)
        g_ptr_array_add(paths, library_folder_path(*spellings));
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_steal(paths, NULL);
}

LibraryConfig *library_config_new(const char *const *folders) {
    LibraryConfig *config = g_new0(LibraryConfig, 1);
    config->folders = folder_paths(folders);
    config->bundled = take_real_path(paths_bundled("charts"));
    config->data = take_real_path(paths_data(""));
    config->database = paths_cache("library.db");
    return config;
}

LibraryConfig *library_config_copy(const LibraryConfig *config) {
    LibraryConfig *copy = g_new(LibraryConfig, 1);
    *copy = (LibraryConfig){
        .folders = g_strdupv(config->folders),
        .bundled = g_strdup(config->bundled),
        .data = g_strdup(config->data),
        .database = g_strdup(config->database),
        .read_stage = config->read_stage,
        .estimate_rating = config->estimate_rating,
        .rate_stage = config->rate_stage,
        .hash_stage = config->hash_stage,
        .read_folders = config->read_folders,
        .list_named_files = config->list_named_files,
        .find_skin_pack = config->find_skin_pack,
        .read_advice = config->read_advice,
        .read_near_lamps = config->read_near_lamps,
        .review_rivals = config->review_rivals,
    };
    return copy;
}

LibraryConfig *library_config_now(const LibraryConfig *config) {
    LibraryConfig *now = library_config_copy(config);
    if (config->read_folders != NULL) {
        g_auto(GStrv) saved = config->read_folders();
        g_strfreev(now->folders);
        now->folders = folder_paths((const char *const *)saved);
    }
    return now;
}

void library_config_free(LibraryConfig *config) {
    if (config == NULL)
        return;
    g_strfreev(config->folders);
    g_free(config->bundled);
    g_free(config->data);
    g_free(config->database);
    g_free(config);
}

char *library_config_data_path(const LibraryConfig *config, const char *name) {
    return g_build_filename(config->data, name, NULL);
}

bool library_config_covers(const LibraryConfig *config, const char *path) {
    for (char **folder = config->folders; *folder != NULL; folder++)
        if (library_path_is_within(path, *folder))
            return true;
    return false;
}
