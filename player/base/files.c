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

bool file_rename(const char *from, const char *to, GError **error) {
    return platform_rename(from, to) || error_set_errno(error, errno);
}

bool file_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && g_ascii_strcasecmp(path + length - tail, extension) == 0;
}

char *file_tidy_name(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    GString *tidy = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        if (g_str_equal(*part, "..")) {
            const char *slash = strrchr(tidy->str, '/');
            g_string_truncate(tidy, slash ? (size_t)(slash - tidy->str) : 0);
        } else if (**part && !g_str_equal(*part, ".")) {
            g_string_append(tidy->len > 0 ? g_string_append_c(tidy, '/') : tidy, *part);
        }
    }
    return g_string_free(tidy, FALSE);
}

// With any ending, and blanks before that, such a name is still the device.
static bool names_a_device(const char *name) {
    static const char *const PLAIN[] = {"con", "prn", "aux", "nul", "conin$", "conout$", NULL};
    static const char *const NUMBERS[] = {"0", "1", "2", "3", "4", "5", "6",
                                          "7", "8", "9", "¹", "²", "³", NULL};
    g_autofree char *stem = g_strchomp(g_ascii_strdown(name, (gssize)strcspn(name, ".")));
    bool is_port = g_str_has_prefix(stem, "com") || g_str_has_prefix(stem, "lpt");
    return g_strv_contains(PLAIN, stem) || (is_port && g_strv_contains(NUMBERS, stem + 3));
}

static char *portable_part(const char *name) {
    char *portable = g_strconcat(names_a_device(name) ? "_" : "", name, NULL);
    for (char *at = portable; *at; at++) {
        bool is_dropped = at[1] == '\0' && (*at == '.' || *at == ' ');
        if (is_dropped || (guchar)*at < ' ' || strchr("<>:\"|?*\\", *at))
            *at = '_';
    }
    return portable;
}

char *file_portable_name(const char *name) {
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *written = *part;
        *part = portable_part(written);
    }
    return g_strjoinv("/", parts);
}

char *file_absolute_path(const char *path) {
    return platform_absolute_path(path);
}

bool file_name_is_absolute(const char *name) {
    bool is_remote = G_DIR_SEPARATOR == '\\' && G_IS_DIR_SEPARATOR(name[0]) &&
                     (G_IS_DIR_SEPARATOR(name[1]) || name[1] == '?');
    return g_path_is_absolute(name) && !is_remote;
}

char *file_real_path(const char *path) {
    return platform_real_path(path);
}

bool file_is_link(const char *path) {
    PlatformFileInfo info;
    return platform_link_info(path, &info) && info.kind == PLATFORM_FILE_LINK;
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
