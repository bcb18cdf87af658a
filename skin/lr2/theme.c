#include "skin/lr2/theme.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "skin/lr2/dxa.h"

#include <string.h>

#define LR2_FOLDER "lr2files"
#define THEMES_FOLDER "theme/"
#define ARCHIVE ".dxa"

// How far above a skin's file its theme's folder is looked for.
enum { FOLDERS_UP = 3, TEXT_BLOCK_SIZE = 4096, DEEPEST_NAME = 16 };

typedef struct {
    Dxa *dxa; // or else:
    GError *error;
} Archive;

struct Theme {
    GPtrArray *roots;      // the skin's folder, then those above it
    FileFinder *lr2_files; // or NULL, if the skin is not installed in LR2
    FileFinder *installed; // the skin folder that it is in here, or NULL
    const char *own_name;  // the theme's folder from there
    GHashTable *archives;  // by path
    GStringChunk *texts;
    size_t held_bytes;
};

static const char *keep(Theme *theme, char *text) {
    const char *kept = g_string_chunk_insert_const(theme->texts, text);
    g_free(text);
    return kept;
}

// Japanese editors show, and some save, a yen sign for a backslash.
static const char *tidy(Theme *theme, const char *written) {
    g_autoptr(GString) path = g_string_new(written);
    g_string_replace(path, "\\", "/", 0);
    g_string_replace(path, "¥", "/", 0);
    g_autofree char *whole = file_tidy_name(path->str);
    return keep(theme, g_utf8_strdown(whole, -1));
}

// What follows LR2's folder in a tidy path, or NULL.
static const char *within_lr2(const char *path) {
    const char *found = g_strrstr(path, LR2_FOLDER "/");
    return found ? found + strlen(LR2_FOLDER "/") : NULL;
}

static const char *within_theme(const char *path) {
    const char *inside = within_lr2(path);
    if (!inside || !g_str_has_prefix(inside, THEMES_FOLDER))
        return inside ? inside : path;
    const char *slash = strchr(inside + strlen(THEMES_FOLDER), '/');
    return slash ? slash + 1 : inside;
}

static void free_archive(void *data) {
    Archive *archive = data;
    dxa_free(archive->dxa);
    g_clear_error(&archive->error);
    g_free(archive);
}

static int count_slashes(const char *path) {
    int count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

// The folder as it was typed, while that has parts left, so that messages stay short.
static char *folder_above(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    bool is_spent = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    return is_spent ? g_build_filename(path, "..", NULL) : g_path_get_dirname(path);
}

// Returns how far its theme's folder is above an installed skin, or -1 for any other.
static int find_installed(Theme *theme, const char *skin_path, const char *const *skin_folders) {
    for (; skin_folders && *skin_folders; skin_folders++) {
        g_autofree char *folder = g_canonicalize_filename(*skin_folders, NULL);
        const char *inside = file_path_under(skin_path, folder);
        if (inside) {
            theme->installed = file_finder_new(folder);
            return MAX(count_slashes(keep(theme, g_strdelimit(g_strdup(inside), "\\", '/'))) - 1,
                       0);
        }
    }
    return -1;
}

Theme *lr2_theme_new(const char *skin_path, const char *const *skin_folders) {
    Theme *theme = g_new0(Theme, 1);
    theme->roots = g_ptr_array_new_with_free_func((GDestroyNotify)file_finder_free);
    theme->archives = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_archive);
    theme->texts = g_string_chunk_new(TEXT_BLOCK_SIZE);

    g_autofree char *whole = g_canonicalize_filename(skin_path, NULL);
    const char *own = tidy(theme, keep(theme, text_decode(whole, strlen(whole), NULL, NULL)));
    const char *inside = within_lr2(own);
    int to_installed = inside ? -1 : find_installed(theme, whole, skin_folders);
    int to_theme = inside              ? count_slashes(within_theme(own))
                   : to_installed >= 0 ? to_installed
                                       : FOLDERS_UP;
    int to_lr2 = inside ? count_slashes(inside) : -1;
    if (inside)
        theme->own_name = keep(theme, g_strndup(inside, (size_t)(within_theme(own) - inside)));
    const char *folder = skin_path;
    for (int up = 0; up <= MAX(to_theme, to_lr2); up++) {
        folder = keep(theme, folder_above(folder));
        if (up <= to_theme)
            g_ptr_array_add(theme->roots, file_finder_new(folder));
        if (up == to_lr2)
            theme->lr2_files = file_finder_new(folder);
    }
    return theme;
}

void lr2_theme_free(Theme *theme) {
    g_ptr_array_unref(theme->roots);
    file_finder_free(theme->lr2_files);
    file_finder_free(theme->installed);
    g_hash_table_unref(theme->archives);
    g_string_chunk_free(theme->texts);
    g_free(theme);
}

const char *lr2_theme_key(Theme *theme, const char *written) {
    return within_theme(tidy(theme, written));
}

static size_t room_for(const Theme *theme, size_t limit) {
    return MIN(limit, LIMIT_LR2_HELD_BYTES - theme->held_bytes);
}

static const Archive *open_archive(Theme *theme, const char *path) {
    Archive *archive = g_hash_table_lookup(theme->archives, path);
    if (archive)
        return archive;
    archive = g_new0(Archive, 1);
    g_hash_table_insert(theme->archives, g_strdup(path), archive);
    size_t size = 0;
    char *bytes = file_read(path, room_for(theme, LIMIT_LR2_HELD_BYTES), &size, &archive->error);
    theme->held_bytes += size;
    archive->dxa = bytes ? dxa_open(bytes, size, &archive->error) : NULL;
    return archive;
}

typedef struct {
    const char *path; // NULL if nothing was found
    const Archive *archive;
    const char *member;
} Found;

// The nearest archive that stands for one of the folders in the name.
static Found find_archive(Theme *theme, Spot spot) {
    for (size_t end = strlen(spot.name); end-- > 0 && count_slashes(spot.name) < DEEPEST_NAME;) {
        if (spot.name[end] != '/')
            continue;
        g_autofree char *name = g_strdup_printf("%.*s" ARCHIVE, (int)end, spot.name);
        char *path = file_finder_find(spot.root, name, NULL);
        if (path) {
            const Archive *archive = open_archive(theme, path);
            return (Found){keep(theme, path), archive, spot.name + end + 1};
        }
    }
    return (Found){0};
}

// An archive that cannot be read counts as having the file, so that reading it gives the cause.
static Found find(Theme *theme, Spot spot) {
    char *path = file_finder_find(spot.root, spot.name, NULL);
    if (path)
        return (Found){.path = keep(theme, path)};
    Found found = find_archive(theme, spot);
    const Dxa *dxa = found.archive ? found.archive->dxa : NULL;
    return dxa && !g_hash_table_contains(dxa_members(dxa), found.member) ? (Found){0} : found;
}

const char *lr2_theme_path(Theme *theme, Spot spot) {
    Found found = find(theme, spot);
    return found.archive ? keep(theme, g_build_filename(found.path, found.member, NULL))
                         : found.path;
}

bool lr2_theme_is_packed(Theme *theme, Spot spot) {
    return find(theme, spot).archive != NULL;
}

GBytes *lr2_theme_read(Theme *theme, Spot spot, size_t limit, GError **error) {
    Found found = find(theme, spot);
    GBytes *bytes = NULL;
    if (!found.path) {
        error_set(error, ERROR_NOT_FOUND, "no such file");
    } else if (!found.archive) {
        size_t size = 0;
        char *contents = file_read(found.path, room_for(theme, limit), &size, error);
        bytes = contents ? g_bytes_new_take(contents, size) : NULL;
    } else if (found.archive->dxa) {
        bytes = dxa_read(found.archive->dxa, found.member, room_for(theme, limit), error);
    } else {
        error_set(error, ERROR_BAD_INPUT, "%s: %s", found.path, found.archive->error->message);
    }
    theme->held_bytes += bytes ? g_bytes_get_size(bytes) : 0;
    return bytes;
}

Spot lr2_theme_beside(Theme *theme, Spot file, const char *written) {
    g_autofree char *path = g_strconcat(file.name, "/../", written, NULL);
    return (Spot){file.root, tidy(theme, path)};
}

Spot lr2_theme_with_stem(Theme *theme, Spot pattern, const char *stem) {
    g_autoptr(GString) name = g_string_new(pattern.name);
    g_string_replace(name, "*", stem, 1);
    return (Spot){pattern.root, tidy(theme, name->str)};
}

// The names in a folder, whose own name is empty or ends in `/`. A folder's or an archive's has a
// `/` after it.
static GPtrArray *list_folder(Theme *theme, Spot folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *itself = g_strconcat(folder.name, ".", NULL);
    g_autofree char *path = file_finder_find_folder(folder.root, itself);
    g_autoptr(GDir) entries = path ? g_dir_open(path, 0, NULL) : NULL;
    const char *entry = NULL;
    while (entries && names->len < LIMIT_LR2_FILES && (entry = g_dir_read_name(entries))) {
        g_autofree char *whole = g_build_filename(path, entry, NULL);
        size_t ending = file_has_extension(entry, ARCHIVE) ? strlen(ARCHIVE) : 0;
        g_autofree char *name = text_decode(entry, strlen(entry) - ending, NULL, NULL);
        bool is_folder = ending > 0 || g_file_test(whole, G_FILE_TEST_IS_DIR);
        g_ptr_array_add(names, g_strconcat(name ? name : "", is_folder ? "/" : "", NULL));
    }
    Found packed = find_archive(theme, folder);
    const Dxa *dxa = packed.archive ? packed.archive->dxa : NULL;
    g_autoptr(GList) members = dxa ? g_hash_table_get_keys(dxa_members(dxa)) : NULL;
    for (const GList *member = members; member; member = member->next) {
        if (!g_str_has_prefix(member->data, packed.member))
            continue;
        const char *name = (char *)member->data + strlen(packed.member);
        g_ptr_array_add(names, g_strndup(name, strcspn(name, "/") + 1));
    }
    return names;
}

// What stands for the `*` of `part` in `name`, in the name's own case where that can be told.
static char *stem_of(const char *part, const char *name) {
    g_autofree char *lower = g_utf8_strdown(name, -1);
    size_t before = strcspn(part, "*");
    const char *after = part + before + 1;
    size_t rest = before + strlen(after);
    if (strlen(lower) <= rest || strncmp(lower, part, before) != 0 ||
        !g_str_has_suffix(lower, after))
        return NULL;
    const char *start = (strlen(lower) == strlen(name) ? name : lower) + before;
    size_t length = strlen(lower) - rest;
    return g_strndup((g_utf8_validate(start, (gssize)length, NULL) ? start : lower + before),
                     length);
}

// It has to be one part of a path, and to fit between quotes on a line.
static bool is_usable(const char *stem) {
    for (const char *at = stem; *at; at++) {
        if (g_ascii_iscntrl(*at) || strchr("\"\\/*", *at))
            return false;
    }
    return *stem != '.';
}

GPtrArray *lr2_theme_stems(Theme *theme, Spot pattern) {
    const char *star = strchr(pattern.name, '*');
    const char *start = star;
    while (start > pattern.name && start[-1] != '/')
        start--;
    const char *end = star + strcspn(star, "/");
    bool names_folders = !star[1];
    g_autofree char *folder = g_strndup(pattern.name, (size_t)(start - pattern.name));
    g_autofree char *part =
        g_strdup_printf("%.*s%s", (int)(end - start), start, *end || names_folders ? "/" : "");

    g_autoptr(GPtrArray) names = list_folder(theme, (Spot){pattern.root, folder});
    g_ptr_array_sort(names, string_order);
    GPtrArray *stems = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++) {
        bool is_repeat = i > 0 && string_order(&names->pdata[i], &names->pdata[i - 1]) == 0;
        g_autofree char *stem = is_repeat ? NULL : stem_of(part, names->pdata[i]);
        if (stem && is_usable(stem) &&
            (names_folders || find(theme, lr2_theme_with_stem(theme, pattern, stem)).path))
            g_ptr_array_add(stems, (void *)keep(theme, g_steal_pointer(&stem)));
    }
    return stems;
}

static bool is_there(Theme *theme, Spot spot) {
    if (!strchr(spot.name, '*'))
        return find(theme, spot).path != NULL;
    g_autoptr(GPtrArray) stems = lr2_theme_stems(theme, spot);
    return stems->len > 0;
}

Spot lr2_theme_locate(Theme *theme, const char *written) {
    const char *path = tidy(theme, written);
    Spot spot = {theme->lr2_files, within_lr2(path)};
    if (spot.root && spot.name && !g_str_has_prefix(spot.name, theme->own_name) &&
        is_there(theme, spot))
        return spot;
    const char *name = within_theme(path);
    for (guint i = 0; i < theme->roots->len; i++) {
        spot = (Spot){theme->roots->pdata[i], name};
        if (is_there(theme, spot))
            return spot;
    }
    const char *inside = within_lr2(path);
    if (theme->installed && inside && g_str_has_prefix(inside, THEMES_FOLDER)) {
        spot = (Spot){theme->installed, inside + strlen(THEMES_FOLDER)};
        if (is_there(theme, spot))
            return spot;
    }
    // The skin's folder may have been renamed, or taken out of its theme.
    spot = (Spot){theme->roots->pdata[0], name};
    for (int cut = 0; cut < FOLDERS_UP && spot.name[strcspn(spot.name, "/*")] == '/'; cut++) {
        spot.name = strchr(spot.name, '/') + 1;
        if (*spot.name != '*' && is_there(theme, spot))
            return spot;
    }
    return (Spot){spot.root, name};
}
