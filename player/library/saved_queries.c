#include "library/saved_queries.h"

#include "base/file_lock.h"
#include "base/limits.h"
#include "base/text.h"

#define FILE_NAME "queries.txt"

static char **read_lines(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_new0(char *, 1);
    g_autofree char *text = text_read_file(path, LIMIT_SETTINGS_BYTES, error);
    return text != NULL ? g_strsplit(g_strstrip(text), "\n", -1) : NULL;
}

static char *query_of(const char *line) {
    const char *bar = strchr(line, '|');
    return g_strstrip(g_strdup(bar != NULL ? bar + 1 : line));
}

static void clear_saved(void *data) {
    SavedQuery *saved = data;
    g_free(saved->name);
    g_free(saved->query);
}

GArray *saved_queries_load(const LibraryConfig *config) {
    GArray *queries = g_array_new(false, false, sizeof(SavedQuery));
    g_array_set_clear_func(queries, clear_saved);
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_auto(GStrv) lines = read_lines(path, NULL);
    for (char **line = lines; line != NULL && *line != NULL; line++) {
        g_autofree char *name = g_strstrip(g_strndup(*line, strcspn(*line, "|")));
        g_autofree char *query = query_of(*line);
        if (*query == '\0')
            continue;
        SavedQuery saved = {g_strdup(*name != '\0' ? name : query), g_strdup(query)};
        g_array_append_val(queries, saved);
    }
    return queries;
}

bool saved_queries_set(const LibraryConfig *config, const char *query, bool is_saved,
                       GError **error) {
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(path, error);
    g_auto(GStrv) lines = lock != NULL ? read_lines(path, error) : NULL;
    if (lines == NULL)
        return false;
    g_autofree char *wanted = g_strstrip(g_strdelimit(g_strdup(query), "\r\n", ' '));
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *known = query_of(*line);
        if (!g_str_equal(known, wanted))
            g_string_append_printf(text, "%s\n", *line);
        else if (is_saved)
            return true;
    }
    if (is_saved) // a bar of the query's own must not be taken for the end of a name
        g_string_append_printf(text, "%s%s\n", strchr(wanted, '|') != NULL ? "| " : "", wanted);
    return file_lock_write(lock, text->str, text->len, error);
}
