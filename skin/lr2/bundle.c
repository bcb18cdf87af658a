#include "skin/lr2/bundle.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    GBytes *bytes; // or else:
    char *path;
} Entry;

struct Bundle {
    GHashTable *entries;
    GPtrArray *names; // in the order added
    size_t copied_bytes;
};

static void free_entry(void *data) {
    Entry *entry = data;
    g_bytes_unref(entry->bytes);
    g_free(entry->path);
    g_free(entry);
}

Bundle *bundle_new(void) {
    Bundle *bundle = g_new0(Bundle, 1);
    bundle->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
    bundle->names = g_ptr_array_new_with_free_func(g_free);
    return bundle;
}

void bundle_free(Bundle *bundle) {
    if (!bundle)
        return;
    g_hash_table_unref(bundle->entries);
    g_ptr_array_unref(bundle->names);
    g_free(bundle);
}

static void add(Bundle *bundle, const char *name, Entry entry) {
    g_autofree char *tidy = file_tidy_name(name);
    g_assert(strcmp(tidy, name) == 0 && !bundle_has(bundle, name));
    char *key = g_strdup(name);
    g_ptr_array_add(bundle->names, key);
    g_hash_table_insert(bundle->entries, key, g_memdup2(&entry, sizeof entry));
}

void bundle_add_bytes(Bundle *bundle, const char *name, GBytes *bytes) {
    add(bundle, name, (Entry){.bytes = bytes});
}

void bundle_add_text(Bundle *bundle, const char *name, GString *text) {
    bundle_add_bytes(bundle, name, g_string_free_to_bytes(text));
}

bool bundle_add_copy(Bundle *bundle, const char *name, const char *path, GError **error) {
    if (!file_check_regular(path, error))
        return false;
    GStatBuf status = {0};
    g_stat(path, &status);
    size_t size = (size_t)status.st_size;
    if (size > LIMIT_PICTURE_FILE_BYTES || bundle->copied_bytes + size > LIMIT_LR2_COPIED_BYTES)
        return error_set(error, ERROR_LIMIT, "the limits are %zu MB for a file and %zu MB in all",
                         LIMIT_PICTURE_FILE_BYTES / MEGABYTES(1),
                         LIMIT_LR2_COPIED_BYTES / MEGABYTES(1));
    bundle->copied_bytes += size;
    add(bundle, name, (Entry){.path = g_strdup(path)});
    return true;
}

bool bundle_has(const Bundle *bundle, const char *name) {
    return g_hash_table_contains(bundle->entries, name);
}

int bundle_count(const Bundle *bundle) {
    return (int)bundle->names->len;
}

GBytes *bundle_bytes(const Bundle *bundle, const char *name) {
    const Entry *entry = g_hash_table_lookup(bundle->entries, name);
    return entry ? entry->bytes : NULL;
}

const char *bundle_original(const Bundle *bundle, const char *name) {
    const Entry *entry = g_hash_table_lookup(bundle->entries, name);
    return entry ? entry->path : NULL;
}

static GBytes *read_bytes(const char *path, GError **error) {
    size_t size = 0;
    char *bytes = file_read(path, LIMIT_PICTURE_FILE_BYTES, &size, error);
    return bytes ? g_bytes_new_take(bytes, size) : NULL;
}

static GBytes *contents_of(const Bundle *bundle, const char *name, GError **error) {
    const Entry *entry = g_hash_table_lookup(bundle->entries, name);
    return entry->bytes ? g_bytes_ref(entry->bytes) : read_bytes(entry->path, error);
}

static bool way_is_clear(const char *folder, const char *name, GError **error) {
    for (const char *end = name; *end;) {
        end += 1 + strcspn(end + 1, "/");
        g_autofree char *part = g_strndup(name, (size_t)(end - name));
        g_autofree char *path = g_build_filename(folder, part, NULL);
        if (file_is_link(path))
            return error_set(error, ERROR_BAD_INPUT, "'%s' is a link, which is not followed", part);
        if (*end && g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR))
            return error_set(error, ERROR_BAD_INPUT, "'%s' is not a folder", part);
    }
    return true;
}

typedef bool Step(const Bundle *bundle, const char *folder, const char *name, GError **error);

static bool check_way(const Bundle *bundle, const char *folder, const char *name, GError **error) {
    g_autofree char *portable = file_portable_name(name);
    return way_is_clear(folder, portable, error);
}

// A name from an archive may be one that Windows forbids.
static char *path_in(const char *folder, const char *name) {
    g_autofree char *portable = file_portable_name(name);
    return g_build_filename(folder, portable, NULL);
}

static bool check_file(const Bundle *bundle, const char *folder, const char *name, GError **error) {
    g_autofree char *path = path_in(folder, name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GBytes) there = read_bytes(path, error);
    g_autoptr(GBytes) wanted = there ? contents_of(bundle, name, error) : NULL;
    return wanted &&
           (g_bytes_equal(there, wanted) ||
            error_set(
                error, ERROR_BAD_INPUT,
                "a different file is there already; import into another folder, or add --force"));
}

static bool write_file(const Bundle *bundle, const char *folder, const char *name, GError **error) {
    g_autofree char *path = path_in(folder, name);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && check_file(bundle, folder, name, NULL))
        return true;
    g_autoptr(GBytes) bytes = contents_of(bundle, name, error);
    return bytes && file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool for_each_file(const Bundle *bundle, Step *step, const char *folder,
                          Diagnostics *diagnostics) {
    for (guint i = 0; i < bundle->names->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!step(bundle, folder, bundle->names->pdata[i], &error)) {
            g_autofree char *path = g_build_filename(folder, bundle->names->pdata[i], NULL);
            diagnostics_add_gerror(diagnostics, path, error);
            return false;
        }
    }
    return true;
}

bool bundle_save(const Bundle *bundle, const char *folder, bool replaces,
                 Diagnostics *diagnostics) {
    return for_each_file(bundle, check_way, folder, diagnostics) &&
           (replaces || for_each_file(bundle, check_file, folder, diagnostics)) &&
           for_each_file(bundle, write_file, folder, diagnostics);
}
