#include "base/paths.h"

#include "platform/platform.h"

#include <glib.h>

// Paths are compared by their spelling, so each has only the system's own separator.
static char *joined(const char *folder, const char *name) {
    return g_strdelimit(g_build_filename(folder, name, NULL), "/", G_DIR_SEPARATOR);
}

// In the build tree `kind` is beside the program; installed, it is beside the program's folder.
static char *shipped(const char *kind, const char *name) {
    g_autofree char *program = platform_program_folder();
    g_autofree char *beside = g_build_filename(program, kind, "beatfall", NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_DIR))
        return joined(beside, name);
    g_autofree char *prefix = g_path_get_dirname(program);
    g_autofree char *installed = g_build_filename(prefix, kind, "beatfall", NULL);
    return joined(installed, name);
}

char *paths_bundled(const char *name) {
    return shipped("share", name);
}

char *paths_module(const char *name) {
    return shipped("lib", name);
}

static char *users(PlatformUserFolder kind, const char *name) {
    g_autofree char *folder = platform_user_folder(kind);
    return joined(folder, name);
}

char *paths_data(const char *name) {
    return users(PLATFORM_USER_DATA, name);
}

char *paths_cache(const char *name) {
    return users(PLATFORM_USER_CACHE, name);
}

char *paths_config(const char *name) {
    return users(PLATFORM_USER_CONFIG, name);
}
