#include "base/file_finder.h"

#include "base/encodings.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/platform.h"

struct FileFinder {
    char *folder;
    GHashTable *listings;  // folder's path -> (folded name -> name on disk)
    GHashTable *spellings; // the same by spellings_of(), for folders where a name was not found
    GIConv encoders[ENCODING_COUNT]; // opened when first needed
};

FileFinder *file_finder_new(const char *folder) {
    FileFinder *finder = g_new0(FileFinder, 1);
    finder->folder = g_strdup(folder);
    finder->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    finder->spellings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return finder;
}

static bool is_open(GIConv encoder) {
    return encoder != NULL && (gintptr)encoder != -1;
}

void file_finder_free(FileFinder *finder) {
    if (!finder)
        return;
    g_hash_table_unref(finder->listings);
    g_hash_table_unref(finder->spellings);
    for (TextEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++)
        if (is_open(finder->encoders[encoding]))
            g_iconv_close(finder->encoders[encoding]);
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

// The bytes that a name may first have been written as. Either a chart's text or a name on disk
// may have been taken for the wrong encoding, but they agree in one of these.
static GPtrArray *spellings_of(FileFinder *finder, const char *name) {
    GPtrArray *spellings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = text_decode_8bit(name, strlen(name));
    if (!g_str_equal(text, name))
        g_ptr_array_add(spellings, g_strdup(name));
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (TextEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        GIConv *encoder = &finder->encoders[encoding];
        if (*encoder == NULL)
            *encoder = g_iconv_open(encoding_name(encoding), "UTF-8");
        const char *forms[] = {text, lower};
        for (size_t i = 0; i < G_N_ELEMENTS(forms) && is_open(*encoder); i++) {
            char *bytes = g_convert_with_iconv(forms[i], -1, *encoder, NULL, NULL, NULL);
            if (bytes)
                g_ptr_array_add(spellings, bytes);
        }
    }
    return spellings;
}

static GHashTable *spellings_in(FileFinder *finder, const char *folder) {
    GHashTable *table = g_hash_table_lookup(finder->spellings, folder);
    if (table)
        return table;
    table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(finder->spellings, g_strdup(folder), table);
    GHashTableIter names;
    g_hash_table_iter_init(&names, listing_of(finder, folder));
    for (void *name = NULL; g_hash_table_iter_next(&names, NULL, &name);) {
        g_autoptr(GPtrArray) spellings = g_str_is_ascii(name) ? NULL : spellings_of(finder, name);
        for (guint i = 0; spellings && i < spellings->len; i++) {
            const char *rival = g_hash_table_lookup(table, spellings->pdata[i]);
            if (!rival || strcmp(name, rival) < 0)
                g_hash_table_insert(table, g_strdup(spellings->pdata[i]), name);
        }
    }
    return table;
}

static const char *look_up_misread(FileFinder *finder, const char *folder, const char *name) {
    g_autoptr(GPtrArray) spellings = spellings_of(finder, name);
    const char *on_disk = NULL;
    for (guint i = 0; !on_disk && i < spellings->len; i++)
        on_disk = g_hash_table_lookup(spellings_in(finder, folder), spellings->pdata[i]);
    return on_disk;
}

// A `?` is a byte that the decoder gave up on. NULL unless just one name can be meant.
static const char *look_up_damaged(GHashTable *listing, const char *key) {
    if (!strchr(key, '?') || strchr(key, '*'))
        return NULL;
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(key);
    const char *on_disk = NULL;
    int matches = 0;
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, listing);
    for (void *folded = NULL, *name = NULL; g_hash_table_iter_next(&entries, &folded, &name);) {
        if (!g_str_is_ascii(name) && g_pattern_spec_match_string(pattern, folded)) {
            on_disk = name;
            matches++;
        }
    }
    return matches == 1 ? on_disk : NULL;
}

// With the separator that the folder has; if it has none, as it would be on any other system.
static char *path_in(const char *folder, const char *name) {
    return strpbrk(folder, G_DIR_SEPARATOR_S) ? g_build_filename(folder, name, NULL)
                                              : g_build_path("/", folder, name, NULL);
}

static char *find_entry(FileFinder *finder, const char *folder, const char *name, GFileTest kind) {
    g_autofree char *exact = path_in(folder, name);
    // Callers compare paths, so each must be spelt as it is on the disk.
    if (!platform_ignores_case() && g_file_test(exact, kind))
        return g_steal_pointer(&exact);
    g_autofree char *key = fold(name);
    const char *on_disk = g_hash_table_lookup(listing_of(finder, folder), key);
    if (!on_disk && !g_str_is_ascii(name))
        on_disk = look_up_misread(finder, folder, name);
    if (!on_disk)
        on_disk = look_up_damaged(listing_of(finder, folder), key);
    if (!on_disk) {
        g_autofree char *portable = file_portable_name(key); // as it is unpacked
        on_disk = g_hash_table_lookup(listing_of(finder, folder), portable);
    }
    if (!on_disk && platform_ignores_case()) // "..", or a file that is newer than the listing
        on_disk = name;
    g_autofree char *path = on_disk ? path_in(folder, on_disk) : NULL;
    return path && g_file_test(path, kind) ? g_steal_pointer(&path) : NULL;
}

static char *follow_path(FileFinder *finder, const char *name, GFileTest kind) {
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

// The second byte of some characters is a backslash's, so an unpacker that misread one made
// folders.
static char *find_path(FileFinder *finder, const char *name, GFileTest kind) {
    char *path = follow_path(finder, name, kind);
    if (path || g_str_is_ascii(name))
        return path;
    g_autofree char *with_slashes = g_strdelimit(g_strdup(name), "\\", '/');
    g_autoptr(GPtrArray) spellings = spellings_of(finder, with_slashes);
    for (guint i = 0; !path && i < spellings->len; i++)
        if (strchr(spellings->pdata[i], '\\'))
            path = follow_path(finder, spellings->pdata[i], kind);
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
