#include "base/io/file_identity.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <string.h>

enum { MOST_LINKS = 40 }; // as the kernel counts; more is a loop

// A part at a time, because ".." after a link is the parent of the link's target.
static char *follow(const char *folder, const char *path, int *links_left) {
    const char *rest = g_path_skip_root(path);
    char *real = rest ? g_strndup(path, (size_t)(rest - path)) : g_strdup(folder);
    g_auto(GStrv) parts = g_strsplit_set(rest ? rest : path, "/" G_DIR_SEPARATOR_S, -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *parent = real;
        g_autofree char *joined = g_build_filename(parent, *part, NULL);
        g_autofree char *next = g_canonicalize_filename(joined, NULL);
        g_autofree char *target = *links_left > 0 ? g_file_read_link(next, NULL) : NULL;
        *links_left -= target != NULL;
        real = target ? follow(parent, target, links_left) : g_steal_pointer(&next);
    }
    return real;
}

char *file_real_path(const char *path) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
    while (G_IS_DIR_SEPARATOR(absolute[0]) && G_IS_DIR_SEPARATOR(absolute[1]) &&
           G_DIR_SEPARATOR == '/')
        memmove(absolute, absolute + 1, strlen(absolute)); // GLib would keep "//" apart from "/"
    return follow(here, absolute, &(int){MOST_LINKS});
}

bool file_is_same(const char *one, const char *other) {
    GStatBuf first, second;
    return g_stat(one, &first) == 0 && g_stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

const char *file_path_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (length == 0 || strncmp(path, folder, length) != 0)
        return NULL;
    if (G_IS_DIR_SEPARATOR(path[length]))
        return path + length + 1;
    return path[length] == '\0' || G_IS_DIR_SEPARATOR(folder[length - 1]) ? path + length : NULL;
}
