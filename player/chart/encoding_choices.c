#include "chart/encoding_choices.h"

#include "base/file_lock.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/text.h"
#include "chart/chart.h"

#include <string.h>

#define FILE_NAME "encodings.txt"

struct EncodingChoices {
    GHashTable *by_path;
    GHashTable *followed; // those of them that are not in the file yet
    // The last folder asked about, since a scan asks about its charts in a row.
    char *folder, *real_folder;
};

static EncodingChoices *choices_of_text(const char *text) {
    EncodingChoices *choices = g_new0(EncodingChoices, 1);
    choices->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    choices->followed = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        char *space = strpbrk(g_strstrip(*line), " \t");
        char *path = space ? g_uri_unescape_string(g_strchug(space + 1), NULL) : NULL;
        if (path)
            g_hash_table_insert(choices->by_path, path, g_strndup(*line, (size_t)(space - *line)));
    }
    return choices;
}

EncodingChoices *encoding_choices_load(void) {
    g_autofree char *file = paths_data(FILE_NAME);
    g_autofree char *text = text_read_file(file, LIMIT_TEXT_BYTES, NULL);
    return choices_of_text(text);
}

void encoding_choices_free(EncodingChoices *choices) {
    g_hash_table_unref(choices->followed);
    g_hash_table_unref(choices->by_path);
    g_free(choices->folder);
    g_free(choices->real_folder);
    g_free(choices);
}

// A link to a chart counts as in the link's folder, as its sounds are.
static char *key_of_chart(EncodingChoices *choices, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_strcmp0(folder, choices->folder) != 0) {
        g_free(choices->folder);
        g_free(choices->real_folder);
        choices->real_folder = file_real_path(folder);
        choices->folder = g_steal_pointer(&folder);
    }
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(choices->real_folder, name, NULL);
}

static const char *held_key(const EncodingChoices *choices, const char *key) {
    gpointer held = NULL;
    g_hash_table_lookup_extended(choices->by_path, key, &held, NULL);
    return held;
}

// Tries "/a/b/c.bms", "/a/b", "/a/b/", "/a/" and "/".
static const char *nearest_key(const EncodingChoices *choices, const char *chart) {
    g_autofree char *folder = g_path_get_dirname(chart);
    const char *key = held_key(choices, chart);
    if (!key)
        key = held_key(choices, folder);
    g_autofree char *tree = g_strdup(chart);
    for (char *slash = NULL; !key && (slash = strrchr(tree, G_DIR_SEPARATOR)); *slash = '\0') {
        slash[1] = '\0';
        key = held_key(choices, tree);
    }
    return key;
}

const char *encoding_choices_find(EncodingChoices *choices, const char *chart_path) {
    if (g_hash_table_size(choices->by_path) == 0)
        return NULL;
    g_autofree char *chart = key_of_chart(choices, chart_path);
    const char *key = nearest_key(choices, chart);
    const char *encoding = key ? g_hash_table_lookup(choices->by_path, key) : NULL;
    return encoding && g_ascii_strcasecmp(encoding, CHART_ENCODING_AUTO) != 0 ? encoding : NULL;
}

bool encoding_choices_accept(const char *encoding) {
    static const char COMMANDS[] = "#TITLE a+b\n#WAV01 c\\d.wav\n";
    if (g_ascii_strcasecmp(encoding, CHART_ENCODING_AUTO) == 0)
        return true;
    g_autofree char *text = text_decode(COMMANDS, strlen(COMMANDS), encoding, NULL);
    return *encoding && !strpbrk(encoding, " \t\r\n/") && g_strcmp0(text, COMMANDS) == 0;
}

static char *key_of(EncodingChoices *choices, const char *path, EncodingReach reach) {
    if (reach == ENCODING_FOR_ALL && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autofree char *real = file_real_path(path);
        return g_build_filename(real, G_DIR_SEPARATOR_S, NULL);
    }
    g_autofree char *chart = key_of_chart(choices, path);
    return reach == ENCODING_FOR_SONG ? g_path_get_dirname(chart) : g_steal_pointer(&chart);
}

static gboolean is_overruled(gpointer older_key, gpointer encoding, gpointer newer_key) {
    const char *older = older_key, *newer = newer_key;
    if (g_str_has_suffix(newer, G_DIR_SEPARATOR_S)) {
        g_autofree char *as_tree = g_strconcat(older, G_DIR_SEPARATOR_S, NULL);
        return g_str_has_prefix(as_tree, newer);
    }
    g_autofree char *folder = g_path_get_dirname(older);
    return chart_has_extension(older) && g_str_equal(folder, newer);
}

static char *text_of_choices(const EncodingChoices *choices) {
    GString *text = g_string_new(NULL);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(choices->by_path), (GCompareFunc)strcmp);
    for (const GList *path = paths; path; path = path->next) {
        g_string_append_printf(text, "%s ",
                               (char *)g_hash_table_lookup(choices->by_path, path->data));
        g_string_append_uri_escaped(text, path->data, "/\\:()[]", true);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}

// Puts `changes` into the file as it is now.
static bool store(GHashTable *changes, bool overrules, GError **error) {
    g_autofree char *file = paths_data(FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(file, error);
    if (!lock)
        return false;
    g_autofree char *old_text = g_file_test(file, G_FILE_TEST_EXISTS)
                                    ? text_read_file(file, LIMIT_TEXT_BYTES, error)
                                    : g_strdup("");
    if (!old_text)
        return false;
    g_autoptr(EncodingChoices) choices = choices_of_text(old_text);
    GHashTableIter each;
    g_hash_table_iter_init(&each, changes);
    for (gpointer key, encoding; g_hash_table_iter_next(&each, &key, &encoding);) {
        if (overrules)
            g_hash_table_foreach_remove(choices->by_path, is_overruled, key);
        g_hash_table_insert(choices->by_path, g_strdup(key), g_strdup(encoding));
    }
    g_autofree char *text = text_of_choices(choices);
    return file_lock_write(lock, text, strlen(text), error);
}

bool encoding_choices_set(const char *path, EncodingReach reach, const char *encoding,
                          GError **error) {
    g_autoptr(EncodingChoices) change = choices_of_text(NULL);
    g_hash_table_insert(change->by_path, key_of(change, path, reach), g_strdup(encoding));
    return store(change->by_path, true, error);
}

// The choice goes to the song's folder at most. The tree that it was made for may have been merged
// into another, whose songs it must not garble.
void encoding_choices_follow(EncodingChoices *choices, const char *old_path, const char *path) {
    g_autofree char *old_chart = key_of_chart(choices, old_path);
    g_autofree char *chart = key_of_chart(choices, path);
    const char *old_key = nearest_key(choices, old_chart);
    const char *present = nearest_key(choices, chart);
    bool is_its_own = g_strcmp0(old_key, old_chart) == 0;
    // A chart's own choice still goes before the one that its neighbour has just brought.
    bool goes_before = is_its_own && present && g_hash_table_contains(choices->followed, present) &&
                       !g_str_equal(present, chart);
    if (!old_key || (present && !goes_before))
        return;
    char *encoding = g_strdup(g_hash_table_lookup(choices->by_path, old_key));
    char *key = is_its_own ? g_strdup(chart) : g_path_get_dirname(chart);
    g_hash_table_insert(choices->by_path, key, encoding);
    g_hash_table_insert(choices->followed, key, encoding);
}

bool encoding_choices_save_followed(EncodingChoices *choices, GError **error) {
    if (g_hash_table_size(choices->followed) > 0 && !store(choices->followed, false, error))
        return false;
    g_hash_table_remove_all(choices->followed);
    return true;
}
