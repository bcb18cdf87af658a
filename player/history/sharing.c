#include "history/sharing.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "chart/chart_pack.h"
#include "db/scores/rivals.h"

// On any system, since the file travels.
static bool leaves_its_folder(const char *name, bool counts_upwards) {
    bool has_drive =
        g_ascii_isalpha(name[0]) && name[1] == ':' && name[2] && strchr("/\\", name[2]);
    return has_drive || (*name && strchr("/\\~", *name)) ||
           (counts_upwards && strstr(name, "..") != NULL);
}

static const char *last_part(const char *name) {
    const char *part = name;
    for (const char *at = name; *at; at++)
        if (*at == '/' || *at == '\\')
            part = at + 1;
    return part;
}

static GBytes *unless_enormous(GBytes *snapshot) {
    if (g_bytes_get_size(snapshot) > LIMIT_RIVAL_SNAPSHOT_BYTES)
        g_clear_pointer(&snapshot, g_bytes_unref);
    return snapshot;
}

// A stage may fire by a sound's name, so those stay.
static GBytes *chart_without_paths(GBytes *snapshot) {
    g_autoptr(Chart) chart =
        chart_unpack(g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot), NULL);
    if (!chart)
        return NULL;
    ChartHeader *header = &chart->header;
    header->comment = header->stage_file = header->banner = header->back_picture = header->preview =
        "";
    for (size_t i = 0; i < chart->sound_count; i++)
        if (leaves_its_folder(chart->sounds[i].file, true))
            chart->sounds[i].file = last_part(chart->sounds[i].file);
    return unless_enormous(chart_pack(chart));
}

// A BulletML block goes by its file's path, so two paths must stay two names.
static gboolean shorten_string(const GMatchInfo *match, GString *text, void *paths) {
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *chart_key = g_match_info_fetch(match, 1);
    g_autofree char *value = g_match_info_fetch(match, 2);
    guint number = 0;
    if (value && *chart_key) {
        g_string_append_printf(text, "%s\"%s\"", chart_key, last_part(value));
    } else if (value && leaves_its_folder(value, false)) {
        if (!g_ptr_array_find_with_equal_func(paths, value, g_str_equal, &number)) {
            number = ((GPtrArray *)paths)->len;
            g_ptr_array_add(paths, g_strdup(value));
        }
        g_string_append_printf(text, "\"%u-%s\"", number, last_part(value));
    } else {
        g_string_append(text, whole);
    }
    return FALSE;
}

// The way to its chart is no part of a stage's hash. Its other files stay as they are named, unless
// that is from a root.
static GBytes *stage_without_paths(GBytes *snapshot) {
    g_autoptr(GRegex) strings =
        g_regex_new("\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\""
                    "|( chart = |)\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"",
                    G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    char *shortened =
        text ? g_regex_replace_eval(strings, text, -1, 0, 0, shorten_string, paths, NULL) : NULL;
    return shortened ? unless_enormous(g_bytes_new_take(shortened, strlen(shortened))) : NULL;
}

Share *sharing_write(ScoreDb *scores, const char *name, ShareChoice choice, const char *path,
                     GError **error) {
    static const SnapshotFilters FILTERS = {chart_without_paths, stage_without_paths};
    g_autoptr(Share) share = share_new(scores, name, choice, &FILTERS, error);
    g_autoptr(GBytes) bytes = share ? share_to_bytes(share, error) : NULL;
    if (!bytes || !file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return NULL;
    return g_steal_pointer(&share);
}

char *sharing_folder(void) {
    return profile_data_path("shared");
}

char *sharing_path(const char *name, const char *title) {
    g_autofree char *player = rival_name_clean(name);
    g_autofree char *song = rival_name_clean(title);
    g_autofree char *stem = g_strjoin(" - ", player ? player : "Player", song, NULL);
    g_autofree char *whole = g_strconcat(g_strdelimit(stem, "/\\", '_'), SHARE_EXTENSION, NULL);
    g_autofree char *file = file_portable_name(whole);
    g_autofree char *folder = sharing_folder();
    return g_build_filename(folder, file, NULL);
}

SharingKind sharing_kind_of(const char *path) {
    enum { ID_AT = 68 };
    char head[ID_AT + sizeof "BFSH"] = "";
    FILE *file = file_open_regular(path, NULL);
    if (!file)
        return SHARING_OTHER;
    bool is_whole = fread(head, sizeof head - 1, 1, file) == 1;
    (void)fclose(file);
    if (is_whole && g_str_equal(head, "SQLite format 3"))
        return g_str_equal(head + ID_AT, "BFSH") ? SHARING_SHARE : SHARING_DATABASE;
    // A damaged one, whose reader can then say so.
    return file_has_extension(path, SHARE_EXTENSION) ? SHARING_SHARE : SHARING_OTHER;
}
