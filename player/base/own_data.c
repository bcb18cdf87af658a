#include "base/own_data.h"

#include "base/files.h"
#include "base/paths.h"

#include <glib.h>
#include <string.h>

// Any other folder there is the game's.
static const char *const PLAYERS_FOLDERS[] = {"songs", "skins", "stages", "screenshots", NULL};

// Directly in one of the three folders, where a player may well keep a report or a backup too.
static const char *const OWN_NAMES[] = {
    "scores.db",       "scores.db-*",      "*damaged*",       "rescue*",
    "library.db*",     "favourites.txt",   "encodings.txt",   "*.ini",
    "*.lock",          "tables",           "scores-backups*", "scores.db.restoring",
    "loudness",        "queries.txt",      "dates-added.txt", "my-courses.json",
    "daily-tour.json", "scores.db.v*.bak",
};

// Plays wait in such a folder among the temporary files while the data folder cannot be written.
#define RESCUE_FOLDER G_DIR_SEPARATOR_S "beatfall-rescue-"

enum { DEEPEST_FOLDER = 3 }; // also ends a loop of links

static bool is_own_name(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    char *separator = strchr(lower, G_DIR_SEPARATOR);
    if (separator) {
        *separator = '\0';
        return !g_strv_contains(PLAYERS_FOLDERS, lower);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_NAMES); i++)
        if (g_pattern_match_simple(OWN_NAMES[i], lower))
            return true;
    return *name == '\0';
}

// SQLite keeps these beside the real file, wherever a link has put that.
static bool is_companion(const char *path, const char *file) {
    static const char *const ENDINGS[] = {"", "-wal", "-shm", "-journal", ".lock", NULL};
    return g_str_has_prefix(path, file) && g_strv_contains(ENDINGS, path + strlen(file));
}

static bool leads_to(const char *own, const char *path, int depth) {
    if (file_is_link(own)) {
        g_autofree char *real = file_real_path(own);
        if (is_companion(path, real) || file_path_under(path, real))
            return true;
    }
    g_autoptr(GDir) listing = depth < DEEPEST_FOLDER ? g_dir_open(own, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(own, name, NULL);
        if (leads_to(inner, path, depth + 1))
            return true;
    }
    return file_is_same(own, path);
}

static bool folder_includes(const char *folder, const char *path) {
    g_autofree char *real = file_real_path(folder);
    const char *inside = file_path_under(path, real);
    if (inside && is_own_name(inside))
        return true;
    g_autoptr(GDir) listing = g_dir_open(real, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *entry = g_build_filename(real, name, NULL);
        bool is_own = g_file_test(entry, G_FILE_TEST_IS_DIR)
                          ? !g_strv_contains(PLAYERS_FOLDERS, name)
                          : is_own_name(name);
        if (is_own && leads_to(entry, path, 0))
            return true;
    }
    return false;
}

bool own_data_includes(const char *path) {
    // A device is nobody's data, even if the settings are a link to /dev/null.
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        return false;
    g_autofree char *real = file_real_path(path);
    g_autofree char *data = paths_data("");
    g_autofree char *cache = paths_cache("");
    g_autofree char *config = paths_config("");
    return strstr(real, RESCUE_FOLDER) || folder_includes(data, real) ||
           folder_includes(config, real) || folder_includes(cache, real);
}
