#include "skin/beatoraja/pack.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

#include <string.h>

enum { DEEPEST_FOLDER = 8, MOST_ENTRIES = 20000, LONGEST_PATH = 4096 };

#define SKINS_FOLDER "skin"
#define THEMES_FOLDER "/lr2files/theme/"

struct SkinPack {
    const SkinSetup *setup;
    char *root, *real_root, *name, *entry_folder;
    FileFinder *finder;
    GPtrArray *chosen; // a pattern, then its name

    char *expanded, *key, *found, *bytes;
    GStrv candidates, listing;
};

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static GStrv finish_sorted(GPtrArray *names) {
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static GStrv names_in(const char *folder) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && names->len < MOST_ENTRIES && (name = g_dir_read_name(entries)))
        g_ptr_array_add(names, g_strdup(name));
    return finish_sorted(names);
}

// ---- Where a pack begins ----

static bool name_matches(const char *folder, const char *pattern) {
    g_autofree char *name = g_filename_display_basename(folder);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

static bool is_named_like_a_part(const char *folder) {
    return name_matches(folder, "^(music|course|grade|skin|key)?[-_ ]?"
                                "(play|select|decide|result|config|course|lua|json|src|scripts?|"
                                "main|sp|dp|single|double|\\d+ ?k(eys?)?)"
                                "([-_ ]?(\\d+(k|keys?)?|sp|dp))?$");
}

static bool has_readme(const char *folder) {
    g_auto(GStrv) names = names_in(folder);
    for (char **name = names; *name; name++) {
        if (g_ascii_strncasecmp(*name, "readme", strlen("readme")) == 0 ||
            g_ascii_strncasecmp(*name, "license", strlen("license")) == 0)
            return true;
    }
    return false;
}

// A folder that holds all kinds of things is never taken for the pack of one inside it.
static bool may_be_pack(const char *folder) {
    if (file_path_under(g_get_home_dir(), folder) || file_path_under(g_get_tmp_dir(), folder) ||
        name_matches(folder, "^(skins?|downloads|desktop|documents)$"))
        return false;
    for (GUserDirectory kind = 0; kind < G_USER_N_DIRECTORIES; kind++) {
        if (g_strcmp0(g_get_user_special_dir(kind), folder) == 0)
            return false;
    }
    return true;
}

static char *installed_root(const char *path, const char *const *skin_folders) {
    for (; skin_folders && *skin_folders; skin_folders++) {
        g_autofree char *skins = g_canonicalize_filename(*skin_folders, NULL);
        const char *inside = file_path_under(path, skins);
        if (inside && *inside)
            return g_strndup(path, (size_t)(inside - path) + strcspn(inside, "/\\"));
    }
    return NULL;
}

// LR2 keeps each pack in a path of LR2files/Theme.
static char *theme_root(const char *path) {
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(path, -1), "\\", '/');
    const char *themes = g_strrstr(lower, THEMES_FOLDER);
    const char *name = themes ? themes + strlen(THEMES_FOLDER) : NULL;
    return name ? g_strndup(path, (size_t)(name - lower) + strcspn(name, "/")) : NULL;
}

char *skin_pack_root(const char *entry, const char *const *skin_folders) {
    g_autofree char *absolute = g_canonicalize_filename(entry, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    char *installed = installed_root(folder, skin_folders);
    installed = installed ? installed : theme_root(folder);
    if (installed)
        return installed;
    for (bool climbs = true; climbs;) {
        g_autofree char *parent = g_path_get_dirname(folder);
        climbs = is_named_like_a_part(folder);
        if (g_str_equal(parent, folder) || !may_be_pack(parent) ||
            (!climbs && (has_readme(folder) || !has_readme(parent))))
            break;
        g_free(folder);
        folder = g_steal_pointer(&parent);
    }
    return g_steal_pointer(&folder);
}

static void add_entries(const char *folder, int depth, int *seen, GPtrArray *entries) {
    g_auto(GStrv) names = names_in(folder);
    for (char **name = names; *name && (*seen)++ < MOST_ENTRIES; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (**name == '.')
            continue;
        if (skin_is_foreign(path))
            g_ptr_array_add(entries, g_steal_pointer(&path));
        else if (depth < DEEPEST_FOLDER && g_file_test(path, G_FILE_TEST_IS_DIR))
            add_entries(path, depth + 1, seen, entries);
    }
}

GStrv skin_pack_entries(const char *folder) {
    GPtrArray *entries = g_ptr_array_new();
    int seen = 0;
    add_entries(folder, 0, &seen, entries);
    return finish_sorted(entries);
}

SkinPack *skin_pack_new(const char *entry, const SkinSetup *setup) {
    SkinPack *pack = g_new0(SkinPack, 1);
    g_autofree char *absolute = g_canonicalize_filename(entry, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    pack->setup = setup;
    pack->root = skin_pack_root(entry, setup->skin_folders);
    pack->real_root = file_real_path(pack->root);
    pack->name = g_strdelimit(g_path_get_basename(pack->root), "/\\", '_');
    pack->entry_folder = g_strdelimit(
        g_build_path("/", SKINS_FOLDER, pack->name, file_path_under(folder, pack->root), "/", NULL),
        "\\", '/');
    pack->finder = file_finder_new(pack->root);
    pack->chosen = g_ptr_array_new_with_free_func(g_free);
    return pack;
}

void skin_pack_free(SkinPack *pack) {
    if (!pack)
        return;
    char *texts[] = {pack->root,     pack->real_root, pack->name,  pack->entry_folder,
                     pack->expanded, pack->key,       pack->found, pack->bytes};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(pack->candidates);
    g_strfreev(pack->listing);
    g_ptr_array_unref(pack->chosen);
    file_finder_free(pack->finder);
    g_free(pack);
}

const char *skin_pack_name(const SkinPack *pack) {
    return pack->name;
}

const char *skin_pack_entry_folder(const SkinPack *pack) {
    return pack->entry_folder;
}

// ---- Paths ----

// Without "." and "..". NULL if it is absolute or climbs out.
static char *plain_path(const char *path, bool *is_in_pack) {
    if (strlen(path) > LONGEST_PATH || *path == '/' || *path == '\\' ||
        (g_ascii_isalpha(*path) && path[1] == ':'))
        return NULL;
    g_autofree char *text = text_decode_names(path, strlen(path));
    g_auto(GStrv) parts = g_strsplit_set(text, "/\\", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        bool climbs = g_str_equal(*part, "..");
        if (climbs && kept->len == 0)
            return NULL;
        if (climbs)
            g_ptr_array_remove_index(kept, kept->len - 1);
        else if (strspn(*part, ". ") < strlen(*part)) // Windows would drop the dots and spaces
            g_ptr_array_add(kept, *part);
    }
    *is_in_pack = kept->len >= 2 && g_ascii_strcasecmp(kept->pdata[0], SKINS_FOLDER) == 0;
    g_ptr_array_add(kept, NULL);
    return g_strjoinv("/", (char **)kept->pdata + (*is_in_pack ? 2 : 0));
}

static void replace(char **kept, char *text) {
    g_free(*kept);
    *kept = text;
}

const char *skin_pack_key(SkinPack *pack, const char *path) {
    bool is_in_pack = false;
    g_autofree char *plain = plain_path(path, &is_in_pack);
    g_autofree char *folded = plain ? g_utf8_casefold(plain, -1) : NULL;
    replace(&pack->key, folded ? g_strconcat(is_in_pack ? "" : "/", folded, NULL) : NULL);
    return pack->key;
}

static char *find(SkinPack *pack, const char *path, bool wants_folder) {
    bool is_in_pack = false;
    g_autofree char *plain = plain_path(path, &is_in_pack);
    if (!plain || !is_in_pack)
        return NULL;
    g_autofree char *found = !wants_folder ? file_finder_find(pack->finder, plain, NULL)
                             : *plain      ? file_finder_find_folder(pack->finder, plain)
                                           : g_strdup(pack->root);
    if (!wants_folder && pack->setup->depends_on) {
        g_autofree char *missed = g_build_filename(pack->root, plain, NULL);
        pack->setup->depends_on(pack->setup->data, found ? found : missed);
    }
    g_autofree char *real = found ? file_real_path(found) : NULL;
    return real && file_path_under(real, pack->real_root) ? g_steal_pointer(&found) : NULL;
}

const char *skin_pack_find(SkinPack *pack, const char *path) {
    replace(&pack->found, find(pack, path, false));
    return pack->found;
}

const char *skin_pack_read(SkinPack *pack, const char *file, size_t *size) {
    replace(&pack->bytes, file_read(file, LIMIT_TEXT_BYTES, size, NULL));
    return pack->bytes;
}

const char *const *skin_pack_list(SkinPack *pack, const char *folder) {
    g_autofree char *found = find(pack, folder, true);
    g_strfreev(pack->listing);
    pack->listing = found ? names_in(found) : NULL;
    for (char **name = pack->listing; name && *name; name++)
        replace(name, text_decode_names(*name, strlen(*name)));
    return (const char *const *)pack->listing;
}

// ---- Stars ----

static char *with_slashes(const char *path) {
    return g_strdelimit(text_decode_names(path, text_length_within(path, LONGEST_PATH)), "\\", '/');
}

// What a name must end in: all that follows the star in its own part, but for a "|tag|".
static char *ending_of(const char *star) {
    g_autofree char *part = g_ascii_strdown(star + 1, (gssize)strcspn(star + 1, "/"));
    const char *tag_end = strrchr(part, '|');
    return g_strdup_printf("%.*s%s", (int)strcspn(part, "|"), part, tag_end ? tag_end + 1 : "");
}

// The length of the folders that come before the star's part.
static int folder_length(const char *pattern, const char *star) {
    while (star > pattern && star[-1] != '/')
        star--;
    return (int)(star - pattern);
}

const char *const *skin_pack_candidates(SkinPack *pack, const char *pattern) {
    g_autofree char *path = with_slashes(pattern);
    const char *star = strrchr(path, '*');
    GPtrArray *names = g_ptr_array_new();
    if (star) {
        g_autofree char *ending = ending_of(star);
        g_autofree char *folder =
            g_strdup_printf("%s%.*s", pack->entry_folder, folder_length(path, star), path);
        for (const char *const *name = skin_pack_list(pack, folder); name && *name; name++) {
            if (file_has_extension(*name, ending) && **name != '.')
                g_ptr_array_add(names, g_strdup(*name));
        }
    }
    g_strfreev(pack->candidates);
    pack->candidates = finish_sorted(names);
    return (const char *const *)pack->candidates;
}

void skin_pack_choose(SkinPack *pack, const char *pattern, const char *name) {
    g_ptr_array_add(pack->chosen, with_slashes(pattern));
    g_ptr_array_add(pack->chosen, g_strdup(name));
}

const char *skin_pack_expand(SkinPack *pack, const char *path) {
    g_autofree char *plain = with_slashes(path);
    const char *star = strrchr(plain, '*'), *name = NULL, *rest = NULL;
    for (guint i = 0; star && i < pack->chosen->len; i += 2) {
        const char *pattern = pack->chosen->pdata[i];
        // The longest, since "*.png" is also the start of "*.png|tag|".
        if (g_str_has_prefix(plain, pattern) && plain + strlen(pattern) > (rest ? rest : star)) {
            name = pack->chosen->pdata[i + 1];
            rest = plain + strlen(pattern);
        }
    }
    if (name && *rest == '.' && file_has_extension(name, rest)) // "*" was chosen for "*.png"
        rest = "";
    const char *const *names = star && !name ? skin_pack_candidates(pack, plain) : NULL;
    if (names && *names) {
        name = names[g_random_int_range(0, (gint32)g_strv_length((char **)names))];
        rest = star + strcspn(star, "/");
    }
    replace(&pack->expanded, name ? g_strdup_printf("%s%.*s%s%s", pack->entry_folder,
                                                    folder_length(plain, star), plain, name, rest)
                                  : g_strconcat(pack->entry_folder, plain, NULL));
    return pack->expanded;
}
