#include "base/io/paths.h"

#include <glib.h>

char *paths_program_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? g_path_get_dirname(program) : g_get_current_dir();
}

char *paths_lasting_temporary_folder(void) {
    const char *chosen = g_getenv("TMPDIR");
    return g_strdup(chosen && *chosen ? chosen : "/var/tmp");
}
