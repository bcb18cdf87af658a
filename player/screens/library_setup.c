#include "screens/library_setup.h"

#include "base/error.h"
#include "base/file_finder.h"
#include "library/catalog.h"
#include "screens/named_files.h"
#include "shmup/stage.h"

static const char *keep(GStringChunk *strings, const char *text) {
    return g_string_chunk_insert(strings, text != NULL ? text : "");
}

static bool read_stage(const char *path, LibraryStage *record, GStringChunk *strings,
                       Diagnostics *diagnostics) {
    g_autoptr(Stage) stage = stage_load(path, diagnostics);
    if (stage == NULL)
        return false;
    const StageInfo *info = stage_info(stage);
    g_autofree char *found = info->chart != NULL ? file_find_beside(path, info->chart, NULL) : NULL;
    g_autofree char *chart_path = found != NULL ? g_canonicalize_filename(found, NULL) : NULL;
    *record = (LibraryStage){
        .title = keep(strings, info->title),
        .chart_path = keep(strings, chart_path),
        .chart_sha256 = keep(strings, info->chart_sha256),
    };
    return info->is_playable;
}

static char **read_folders(void) {
    g_autoptr(Settings) saved = settings_load(NULL, NULL);
    return settings_list(saved, SETTING_LIBRARY_FOLDERS);
}

LibraryConfig *library_setup_config(const Settings *settings) {
    g_auto(GStrv) folders = settings_list(settings, SETTING_LIBRARY_FOLDERS);
    LibraryConfig *config = library_config_new((const char *const *)folders);
    config->read_stage = read_stage;
    config->read_folders = read_folders;
    config->list_named_files = named_files_list;
    return config;
}

void library_setup_rescan(Library *library, Settings *settings) {
    settings_refresh_lists(settings);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    library_rescan(library, config);
}

char *library_setup_find_chart(const char *sha256) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    return catalog_find_path(config, sha256);
}

bool library_setup_add_folder(Settings *settings, const char *folder, GError **error) {
    settings_refresh_lists(settings);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    g_autofree char *path = library_real_path(folder);
    g_autofree char *installed = library_config_data_path(config, "songs");
    if (library_config_covers(config, path) || library_path_is_within(path, installed))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return error_set(error, ERROR_NOT_FOUND,
                         g_file_test(path, G_FILE_TEST_EXISTS) ? "not a folder" : "no such folder");
    g_autofree char *spelling = library_folder_spelling(path);
    return settings_list_add(settings, SETTING_LIBRARY_FOLDERS, spelling, error) &&
           settings_save(settings, error);
}
