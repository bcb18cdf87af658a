#include "library/chart_dates.h"

#include "base/file_lock.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

#define FILE_NAME "dates-added.txt"
#define MOST_BYTES MEGABYTES(256) // three million charts

enum { HASH_LENGTH = SHA256_HEX_SIZE - 1 };

// Every line of it is ended, even where an editor left the last one open.
static char *read_text(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup("");
    g_autofree char *text = text_read_file(path, MOST_BYTES, error);
    if (text != NULL && *text != '\0' && !g_str_has_suffix(text, "\n"))
        return g_strconcat(text, "\n", NULL);
    return g_steal_pointer(&text);
}

// By SHA-256, the digits of its date. It cuts `text` up, and points into it.
static GHashTable *index_dates(char *text) {
    GHashTable *dates = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *line = text, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        if (end - line <= HASH_LENGTH + 1)
            continue;
        line[HASH_LENGTH] = '\0';
        g_hash_table_insert(dates, line, line + HASH_LENGTH + 1);
    }
    return dates;
}

bool chart_dates_add(const LibraryConfig *config, const GPtrArray *hashes, int64_t now,
                     GError **error) {
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(path, error);
    g_autofree char *old = lock != NULL ? read_text(path, error) : NULL;
    if (old == NULL)
        return false;
    g_autoptr(GString) text = g_string_new(old);
    g_autoptr(GHashTable) dates = index_dates(old);
    for (guint i = 0; i < hashes->len; i++)
        if (!g_hash_table_contains(dates, hashes->pdata[i]))
            g_string_append_printf(text, "%s %" G_GINT64_FORMAT "\n",
                                   (const char *)hashes->pdata[i], now);
    return file_lock_write(lock, text->str, text->len, error);
}

void chart_dates_apply(const LibraryConfig *config, LibraryChart *charts, size_t count) {
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    g_autofree char *text = read_text(path, NULL);
    if (text == NULL || *text == '\0')
        return;
    g_autoptr(GHashTable) dates = index_dates(text);
    for (size_t i = 0; i < count; i++) {
        const char *date = g_hash_table_lookup(dates, charts[i].sha256);
        if (date != NULL)
            charts[i].added_at = g_ascii_strtoll(date, NULL, 10);
    }
}
