#include "library/library_config.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "db/scores.h"

#include <stdlib.h>
#include <string.h>

char *library_real_path(const char *path) {
    g_autofree char *in_home =
        g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL) : NULL;
    char *real = realpath(in_home != NULL ? in_home : path, NULL);
    if (real != NULL)
        return real;

    g_autofree char *absolute = g_canonicalize_filename(in_home != NULL ? in_home : path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    if (strcmp(parent, absolute) == 0)
        return g_steal_pointer(&absolute);
    g_autofree char *real_parent = library_real_path(parent);
    g_autofree char *name = g_path_get_basename(absolute);
    return g_build_filename(real_parent, name, NULL);
}

static char *take_real_path(char *path) {
    char *real = library_real_path(path);
    g_free(path);
    return real;
}

char *library_folder_spelling(const char *path) {
    bool is_text = *path != '\0' && g_utf8_validate(path, -1, NULL);
    for (const char *at = path; is_text && *at != '\0'; at = g_utf8_next_char(at))
        is_text = !g_unichar_iscntrl(g_utf8_get_char(at));
    if (!is_text)
        return g_filename_to_uri(path, NULL, NULL);
    bool ends_blank = g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(path + strlen(path))));
    return g_strconcat(path, ends_blank ? G_DIR_SEPARATOR_S : "", NULL);
}

char *library_folder_path(const char *spelling) {
    g_autofree char *from_address = g_filename_from_uri(spelling, NULL, NULL);
    return library_real_path(from_address != NULL ? from_address : spelling);
}

char *library_path_text(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, G_DIR_SEPARATOR_S, -1);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *bytes = *name;
        *name = text_decode_8bit(bytes, strlen(bytes));
    }
    g_autofree char *text = g_strjoinv(G_DIR_SEPARATOR_S, names);
    return text_for_terminal(text);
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
    config->scores = scores_default_path();
    return config;
}

LibraryConfig *library_config_copy(const LibraryConfig *config) {
    LibraryConfig *copy = g_new(LibraryConfig, 1);
    *copy = (LibraryConfig){
        .folders = g_strdupv(config->folders),
        .bundled = g_strdup(config->bundled),
        .data = g_strdup(config->data),
        .database = g_strdup(config->database),
        .scores = g_strdup(config->scores),
        .read_stage = config->read_stage,
        .read_folders = config->read_folders,
        .list_named_files = config->list_named_files,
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
    g_free(config->scores);
    g_free(config);
}

char *library_config_data_path(const LibraryConfig *config, const char *name) {
    return g_build_filename(config->data, name, NULL);
}

bool library_path_is_within(const char *inner, const char *outer) {
    return file_path_under(inner, outer) != NULL;
}

bool library_config_covers(const LibraryConfig *config, const char *path) {
    for (char **folder = config->folders; *folder != NULL; folder++)
        if (library_path_is_within(path, *folder))
            return true;
    return false;
}
