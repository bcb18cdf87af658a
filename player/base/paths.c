#include "base/paths.h"

#include "platform/platform.h"

#include <glib.h>

// In the build tree `kind` is beside the program; installed, it is beside the program's folder.
static char *shipped(const char *kind, const char *name) {
    g_autofree char *program = platform_program_folder();
    g_autofree char *beside = g_build_filename(program, kind, "beatfall", NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_DIR))
        return g_build_filename(beside, name, NULL);
    g_autofree char *prefix = g_path_get_dirname(program);
    return g_build_filename(prefix, kind, "beatfall", name, NULL);
}

char *paths_bundled(const char *name) {
    return shipped("share", name);
}

char *paths_module(const char *name) {
    return shipped("lib", name);
}

char *paths_data(const char *name) {
    return g_build_filename(g_get_user_data_dir(), "beatfall", name, NULL);
}

char *paths_cache(const char *name) {
    return g_build_filename(g_get_user_cache_dir(), "beatfall", name, NULL);
}

char *paths_config(const char *name) {
    return g_build_filename(g_get_user_config_dir(), "beatfall", name, NULL);
}
