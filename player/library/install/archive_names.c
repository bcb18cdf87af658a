#include "library/install/archive_names.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

// One name is too little text to tell Japanese from Korean, so all that are not UTF-8 are decoded
// in one piece, as a chart's names are.
static char **decode_legacy_names(const GPtrArray *raw_names) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < raw_names->len; i++) {
        if (g_utf8_validate(raw_names->pdata[i], -1, NULL))
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(raw_names->pdata[i]), "\n", '_');
        g_string_append_printf(joined, "\n%s", name);
    }
    g_autofree char *text = text_decode_names(joined->str, joined->len);
    return g_strsplit(*text != '\0' ? text + 1 : text, "\n", -1);
}

// macOS writes が as か and a mark. Other names are left alone, since composing also replaces
// some of CP932's kanji.
static char *compose(const char *name) {
    for (const char *at = name; *at != '\0'; at = g_utf8_next_char(at))
        if (g_unichar_iszerowidth(g_utf8_get_char(at)))
            return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return g_strdup(name);
}

// Sets `path` to NULL for macOS's side files.
static bool make_safe(const char *name, char **path, GError **error) {
    g_autofree char *composed = compose(name);
    // Only now that it is decoded: the second byte of 表 in CP932 is a backslash's.
    g_auto(GStrv) parts = g_strsplit_set(composed, "/\\", -1);
    bool has_drive = g_ascii_isalpha(name[0]) && name[1] == ':';
    if (parts[0] == NULL || *parts[0] == '\0' || has_drive ||
        g_strv_contains((const char *const *)parts, ".."))
        return error_set(error, ERROR_BAD_INPUT,
                         "'%s' in the archive would be written outside its folder", name);
    guint depth = g_strv_length(parts);
    if (depth > LIMIT_NESTING)
        return error_set(error, ERROR_LIMIT,
                         "the archive has folders nested deeper than the limit of %d",
                         LIMIT_NESTING);
    bool is_side_file = g_strv_contains((const char *const *)parts, "__MACOSX") ||
                        g_str_has_prefix(parts[depth - 1], "._");
    *path = is_side_file ? NULL : g_build_filenamev(parts);
    return true;
}

GPtrArray *archive_names_decode(const GPtrArray *raw_names, GError **error) {
    g_auto(GStrv) legacy = decode_legacy_names(raw_names);
    char **next_legacy = legacy;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < raw_names->len; i++) {
        const char *name = raw_names->pdata[i];
        if (!g_utf8_validate(name, -1, NULL))
            name = *next_legacy != NULL ? *next_legacy++ : "";
        char *path = NULL;
        if (!make_safe(name, &path, error))
            return NULL;
        g_ptr_array_add(paths, path);
    }
    return g_steal_pointer(&paths);
}
