#include "base/io/files.h"
#include "base/text.h"

struct FileFinder {
    char *folder;
    GHashTable *listings; // folder's path -> (folded name -> name on disk)
};

FileFinder *file_finder_new(const char *folder) {
    FileFinder *finder = g_new0(FileFinder, 1);
    finder->folder = g_strdup(folder);
    finder->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return finder;
}

void file_finder_free(FileFinder *finder) {
    if (!finder)
        return;
    g_hash_table_unref(finder->listings);
    g_free(finder->folder);
    g_free(finder);
}

// One spelling for every form of a name: either case, composed or not (as macOS stores it), and
// still in Shift_JIS (as some unzip programs leave it).
static char *fold(const char *name) {
    if (g_str_is_ascii(name))
        return g_ascii_strdown(name, -1);
    g_autofree char *decoded = text_decode(name, strlen(name), NULL, NULL);
    g_autofree char *composed = decoded ? g_utf8_normalize(decoded, -1, G_NORMALIZE_NFC) : NULL;
    return composed ? g_utf8_casefold(composed, -1) : g_strdup(name);
}

static GHashTable *listing_of(FileFinder *finder, const char *folder) {
    GHashTable *listing = g_hash_table_lookup(finder->listings, folder);
    if (listing)
        return listing;
    listing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_hash_table_insert(finder->listings, g_strdup(folder), listing);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *key = fold(name);
        const char *rival = g_hash_table_lookup(listing, key);
        if (!rival || strcmp(name, rival) < 0) // the same choice in any listing order
            g_hash_table_insert(listing, g_steal_pointer(&key), g_strdup(name));
    }
    return listing;
}

// The bytes of many Korean names are valid Japanese too, so either a chart's text or a name on disk
// may have been taken for the wrong one.
static const char *look_up_misread(GHashTable *listing, const char *name) {
    static const char *const ENCODINGS[] = {"CP932", "CP949"};
    const char *on_disk = NULL;
    for (int taken_for = 0; !on_disk && taken_for < 2; taken_for++) {
        g_autofree char *bytes =
            g_convert(name, -1, ENCODINGS[taken_for], "UTF-8", NULL, NULL, NULL);
        g_autofree char *meant =
            bytes ? text_decode(bytes, strlen(bytes), ENCODINGS[!taken_for], NULL) : NULL;
        g_autofree char *key = meant ? fold(meant) : NULL;
        on_disk = key ? g_hash_table_lookup(listing, key) : NULL;
    }
    return on_disk;
}

static char *find_entry(FileFinder *finder, const char *folder, const char *name, GFileTest kind) {
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, kind))
        return g_steal_pointer(&exact);
    g_autofree char *key = fold(name);
    const char *on_disk = g_hash_table_lookup(listing_of(finder, folder), key);
    if (!on_disk && !g_str_is_ascii(name))
        on_disk = look_up_misread(listing_of(finder, folder), name);
    g_autofree char *path = on_disk ? g_build_filename(folder, on_disk, NULL) : NULL;
    return path && g_file_test(path, kind) ? g_steal_pointer(&path) : NULL;
}

static char *find_path(FileFinder *finder, const char *name, GFileTest kind) {
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    char *path = g_strdup(finder->folder);
    for (char **part = parts; path && *part; part++) {
        if (part[1] && (**part == '\0' || g_str_equal(*part, ".")))
            continue;
        g_autofree char *parent = path;
        path = find_entry(finder, parent, *part, part[1] ? G_FILE_TEST_IS_DIR : kind);
    }
    return path;
}

char *file_finder_find(FileFinder *finder, const char *name, const char *const *extensions) {
    if (*name == '\0')
        return NULL;
    char *path = find_path(finder, name, G_FILE_TEST_IS_REGULAR);
    const char *dot = strrchr(name, '.');
    int stem_length = (int)(dot && !strpbrk(dot, "/\\") ? (size_t)(dot - name) : strlen(name));
    for (; !path && extensions && *extensions; extensions++) {
        g_autofree char *other = g_strdup_printf("%.*s%s", stem_length, name, *extensions);
        path = find_path(finder, other, G_FILE_TEST_IS_REGULAR);
    }
    return path;
}

char *file_finder_find_folder(FileFinder *finder, const char *name) {
    return find_path(finder, name, G_FILE_TEST_IS_DIR);
}

char *file_find_beside(const char *file, const char *name, const char *const *extensions) {
    g_autofree char *folder = g_path_get_dirname(file);
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    return file_finder_find(finder, name, extensions);
}
