#include "base/files.h"
#include "base/error.h"
#include "base/file_draft.h"
#include "base/limits.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static FILE *open_regular(const char *path, size_t *size, GError **error) {
    PlatformFileInfo info = {0};
    // Checked before opening, since merely opening some devices has effects.
    if (platform_file_info(path, &info) && info.kind != PLATFORM_FILE_REGULAR) {
        error_set(error, ERROR_BAD_INPUT, "%s",
                  info.kind == PLATFORM_FILE_FOLDER ? "is a folder, not a file"
                                                    : "is a pipe or a device, not a file");
        return NULL;
    }
    FILE *file = platform_open_to_read(path);
    if (!file)
        error_set_errno(error, errno);
    *size = (size_t)info.size;
    return file;
}

FILE *file_open_regular(const char *path, GError **error) {
    size_t size = 0;
    return open_regular(path, &size, error);
}

bool file_check_regular(const char *path, GError **error) {
    FILE *file = file_open_regular(path, error);
    if (!file)
        return false;
    (void)fclose(file);
    return true;
}

static char *read_up_to(FILE *file, size_t *size, GError **error) {
    g_autofree char *bytes = g_malloc(*size + 1);
    *size = fread(bytes, 1, *size, file);
    if (ferror(file)) {
        error_set_errno(error, errno);
        return NULL;
    }
    bytes[*size] = '\0';
    return g_steal_pointer(&bytes);
}

char *file_read(const char *path, size_t limit, size_t *size, GError **error) {
    size_t length = 0;
    FILE *file = open_regular(path, &length, error);
    if (!file)
        return NULL;
    char *bytes = NULL;
    if (length > limit)
        error_set(error, ERROR_LIMIT, "the file is larger than the limit of %g MB",
                  (double)limit / MEGABYTES(1));
    else
        bytes = read_up_to(file, &length, error);
    (void)fclose(file);
    if (size)
        *size = bytes ? length : 0;
    return bytes;
}

bool file_write(const char *path, const void *bytes, size_t size, GError **error) {
    g_autofree char *real = file_real_path(path);
    g_autofree char *folder = g_path_get_dirname(real);
    if (!file_draft_is_stream(path) && g_mkdir_with_parents(folder, 0777) != 0)
        return error_set_errno(error, errno);
    g_autoptr(FileDraft) draft = file_draft_new(path, error);
    return draft && file_draft_write(draft, bytes, size, error) && file_draft_commit(draft, error);
}

bool file_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && g_ascii_strcasecmp(path + length - tail, extension) == 0;
}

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
    PlatformFileInfo first, second;
    return platform_file_info(one, &first) && platform_file_info(other, &second) &&
           first.disk == second.disk && first.number == second.number;
}

const char *file_path_under(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (length == 0 || strncmp(path, folder, length) != 0)
        return NULL;
    if (G_IS_DIR_SEPARATOR(path[length]))
        return path + length + 1;
    return path[length] == '\0' || G_IS_DIR_SEPARATOR(folder[length - 1]) ? path + length : NULL;
}
