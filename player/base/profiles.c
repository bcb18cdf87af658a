#include "base/profiles.h"

#include "base/error.h"
#include "base/paths.h"

#include <errno.h>
#include <string.h>

#define VARIABLE "BEATFALL_PROFILE"
#define FOLDER "profiles"

enum { LONGEST_NAME = 32, FOLDER_PERMISSIONS = 0777 };

const char *profile_current(void) {
    const char *name = g_getenv(VARIABLE);
    return name && *name ? name : PROFILE_FIRST;
}

// It must be a folder's name on any system, so it has no dot and is none of Windows' devices.
static bool is_name(const char *name) {
    return g_utf8_validate(name, -1, NULL) && g_utf8_strlen(name, -1) <= LONGEST_NAME &&
           g_regex_match_simple("^[\\pL\\pN]([\\pL\\pM\\pN _-]*[\\pL\\pM\\pN])?\\z", name, 0, 0) &&
           !g_regex_match_simple("^(con|prn|aux|nul|com[0-9]|lpt[0-9])$", name, G_REGEX_CASELESS,
                                 0);
}

static bool are_same(const char *one, const char *other) {
    g_autofree char *folded = g_utf8_casefold(one, -1), *other_folded = g_utf8_casefold(other, -1);
    return g_str_equal(folded, other_folded);
}

static int compare_names(const void *one, const void *other) {
    return strcmp(*(char *const *)one, *(char *const *)other);
}

char **profile_list(void) {
    GPtrArray *names = g_ptr_array_new();
    g_autofree char *folder = paths_data(FOLDER);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_name(name) && !are_same(name, PROFILE_FIRST) &&
            g_file_test(path, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_insert(names, 0, g_strdup(PROFILE_FIRST));
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

// As its folder spells it, or NULL.
static char *find(const char *name) {
    g_auto(GStrv) names = profile_list();
    for (char **each = names; is_name(name) && *each; each++)
        if (are_same(*each, name))
            return g_strdup(*each);
    return NULL;
}

bool profile_use(const char *name, GError **error) {
    g_autofree char *found = find(name);
    if (!found)
        return error_set(error, ERROR_NOT_FOUND,
                         "there is no profile '%s'; see `beatfall profiles list`", name);
    g_setenv(VARIABLE, found, TRUE);
    return true;
}

static char *path_of(const char *profile, const char *folder, const char *name) {
    return g_str_equal(profile, PROFILE_FIRST)
               ? g_build_filename(folder, name, NULL)
               : g_build_filename(folder, FOLDER, profile, name, NULL);
}

static bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, FOLDER_PERMISSIONS) == 0 || error_set_errno(error, errno);
}

// Settings that are there already, from a profile of this name whose data was removed, are kept.
static bool copy_settings(const char *profile, GError **error) {
    g_autofree char *config = paths_config("");
    g_autofree char *from = profile_config_path(PROFILE_SETTINGS_FILE);
    g_autofree char *to = path_of(profile, config, PROFILE_SETTINGS_FILE);
    g_autofree char *folder = g_path_get_dirname(to);
    if (!g_file_test(from, G_FILE_TEST_IS_REGULAR) || g_file_test(to, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = NULL;
    gsize size = 0;
    return g_file_get_contents(from, &text, &size, error) && make_folder(folder, error) &&
           g_file_set_contents(to, text, (gssize)size, error);
}

bool profile_create(const char *name, GError **error) {
    if (!is_name(name))
        return error_set(error, ERROR_BAD_INPUT,
                         "a profile's name is up to %d letters and digits, with blanks, - or _ "
                         "between them, and no device's name",
                         LONGEST_NAME);
    g_autofree char *found = find(name);
    if (found)
        return error_set(error, ERROR_BAD_INPUT, "there is a profile '%s' already", found);
    g_autofree char *profiles = paths_data(FOLDER);
    g_autofree char *folder = g_build_filename(profiles, name, NULL);
    return copy_settings(name, error) && make_folder(folder, error);
}

char *profile_path(const char *folder, const char *name) {
    return path_of(profile_current(), folder, name);
}

char *profile_data_path(const char *name) {
    g_autofree char *folder = paths_data("");
    return profile_path(folder, name);
}

char *profile_config_path(const char *name) {
    g_autofree char *folder = paths_config("");
    return profile_path(folder, name);
}
