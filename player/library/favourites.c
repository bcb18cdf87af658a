#include "library/favourites.h"

#include "base/file_lock.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "base/text.h"

#include <string.h>

#define FILE_NAME "favourites.txt"

enum { HASH_LENGTH = SHA256_HEX_SIZE - 1 };

static char **read_lines(const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_new0(char *, 1);
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, error);
    return text != NULL ? g_strsplit(g_strstrip(text), "\n", -1) : NULL;
}

static GHashTable *hashes_in(char **lines) {
    GHashTable *hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **line = lines; line != NULL && *line != NULL; line++)
        if (strlen(g_strchug(*line)) >= HASH_LENGTH)
            g_hash_table_add(hashes, g_ascii_strdown(*line, HASH_LENGTH));
    return hashes;
}

GHashTable *favourites_load(const LibraryConfig *config) {
    g_autofree char *path = profile_path(config->data, FILE_NAME);
    g_auto(GStrv) lines = read_lines(path, NULL);
    return hashes_in(lines);
}

static void append_line(GString *text, const char *sha256, const char *title) {
    g_autofree char *one_line = text_for_terminal(title);
    g_string_append_printf(text, "%s %s\n", sha256, one_line);
}

bool favourites_set(const LibraryConfig *config, const char *sha256, const char *title,
                    bool is_favourite, GError **error) {
    g_autofree char *path = profile_path(config->data, FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(path, error);
    g_auto(GStrv) lines = lock != NULL ? read_lines(path, error) : NULL;
    if (lines == NULL)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++)
        if (g_ascii_strncasecmp(g_strchug(*line), sha256, HASH_LENGTH) != 0)
            g_string_append_printf(text, "%s\n", *line);
    if (is_favourite)
        append_line(text, sha256, title);
    return file_lock_write(lock, text->str, text->len, error);
}

bool favourites_add(const LibraryConfig *config, GHashTable *titles, size_t *added,
                    GError **error) {
    *added = 0;
    g_autofree char *path = profile_path(config->data, FILE_NAME);
    g_autoptr(FileLock) lock = file_lock_take(path, error);
    g_auto(GStrv) lines = lock != NULL ? read_lines(path, error) : NULL;
    if (lines == NULL)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines; *line != NULL; line++)
        g_string_append_printf(text, "%s\n", *line);
    g_autoptr(GHashTable) known = hashes_in(lines);
    g_autoptr(GList) hashes = g_list_sort(g_hash_table_get_keys(titles), (GCompareFunc)g_strcmp0);
    for (const GList *hash = hashes; hash != NULL; hash = hash->next) {
        if (g_hash_table_contains(known, hash->data))
            continue;
        append_line(text, hash->data, g_hash_table_lookup(titles, hash->data));
        (*added)++;
    }
    return *added == 0 || file_lock_write(lock, text->str, text->len, error);
}
