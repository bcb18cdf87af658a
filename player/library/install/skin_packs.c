#include "library/install/skin_packs.h"

#include "base/files.h"
#include "library/install/file_roles.h"

#include <string.h>

bool skin_packs_may_be_entry(const char *name) {
    return file_role(name) == FILE_FOREIGN_SKIN || file_has_extension(name, ".json");
}

// One in Lua counts even if it is broken, so that the player hears why when choosing it.
static bool is_entry(const LibraryConfig *config, const char *root, const char *name) {
    if (!skin_packs_may_be_entry(name))
        return false;
    if (file_has_extension(name, ".luaskin") || config->find_skin_pack == NULL)
        return file_role(name) == FILE_FOREIGN_SKIN;
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *pack = config->find_skin_pack(path);
    return pack != NULL;
}

static bool is_named(const char *name, const char *pattern) {
    g_autofree char *text = g_filename_display_name(name);
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static bool is_named_for_a_screen(const char *name) {
    return is_named(name, "^((music|course|grade)?[-_ ]?(play|select|decide|result)|lua|json|src|"
                          "main|csv|[sd]p|[12]p|\\d+ ?k(eys?)?)([-_ ]?(\\d+ ?(k|keys?)?|[sd]p))?$");
}

// What lies in one folder, or in one folder of that, at any depth.
typedef struct {
    char *name;
    bool has_entry;
    bool has_readme; // directly in it
    bool has_parts;  // files that a skin might load
} Content;

static void content_clear(void *content) {
    g_free(((Content *)content)->name);
}

typedef struct {
    const FileTree *tree;
    GHashTable *entries; // those of the tree's names
    GHashTable *songs;   // their folders
    GHashTable *own;     // the folders of skins in our language
    GPtrArray *packs;
} Search;

static void add_file(const Search *search, Content *content, const char *name, bool is_direct) {
    FileRole role = file_role(name);
    bool is_screenshot = content->name == NULL && role == FILE_PICTURE;
    content->has_entry |= g_hash_table_contains(search->entries, name);
    content->has_readme |= is_direct && role == FILE_NOTE;
    content->has_parts |= role != FILE_NOTE && !is_screenshot &&
                          file_roles_outermost(search->songs, name) == NULL &&
                          file_roles_outermost(search->own, name) == NULL;
}

// First the files directly in it, with no name, and then each folder.
static GArray *list_contents(const Search *search, const char *folder) {
    GArray *contents = g_array_new(false, true, sizeof(Content));
    g_array_set_clear_func(contents, content_clear);
    g_array_set_size(contents, 1);
    for (guint i = 0; i < search->tree->files->len; i++) {
        const char *name = search->tree->files->pdata[i];
        const char *inside = strcmp(folder, ".") == 0 ? name : file_path_under(name, folder);
        const char *rest = inside != NULL ? strchr(inside, G_DIR_SEPARATOR) : NULL;
        if (rest == NULL) {
            if (inside != NULL)
                add_file(search, &g_array_index(contents, Content, 0), name, true);
            continue;
        }
        // A folder's files are neighbours in the sorted tree.
        g_autofree char *child = g_strndup(inside, (size_t)(rest - inside));
        if (g_strcmp0(child, g_array_index(contents, Content, contents->len - 1).name) != 0)
            g_array_append_vals(contents, &(Content){.name = g_steal_pointer(&child)}, 1);
        add_file(search, &g_array_index(contents, Content, contents->len - 1), name,
                 strchr(rest + 1, G_DIR_SEPARATOR) == NULL);
    }
    return contents;
}

// Whether a folder only holds packs, and is none itself. `is_shelf` says that it is named as the
// folders are in which LR2 and beatoraja keep theirs.
static bool holds_packs(const GArray *contents, bool is_shelf) {
    const Content *loose = &g_array_index(contents, Content, 0);
    bool has_shared_parts = loose->has_parts, all_have_readmes = true, leads_to_shelf = false;
    int holders = 0;
    for (guint i = 1; i < contents->len; i++) {
        const Content *child = &g_array_index(contents, Content, i);
        if (!child->has_entry) {
            has_shared_parts |= child->has_parts && !is_named(child->name, "^(bgm|sounds?)$");
        } else if (is_named_for_a_screen(child->name)) {
            return false;
        } else {
            holders++;
            all_have_readmes &= child->has_readme;
            leads_to_shelf |= is_named(child->name, "^lr2files$");
        }
    }
    return !loose->has_entry && (is_shelf || leads_to_shelf ||
                                 (!has_shared_parts && (holders == 1 || all_have_readmes)));
}

// beatoraja's own folder has much beside its skins.
static bool is_program(const GArray *contents) {
    bool has_skins = false, has_players = false;
    for (guint i = 1; i < contents->len; i++) {
        const Content *child = &g_array_index(contents, Content, i);
        has_skins |= child->has_entry && is_named(child->name, "^skin$");
        has_players |= is_named(child->name, "^(player|table|ir|folder)$");
    }
    return has_skins && has_players;
}

static void search_folder(Search *search, const char *folder, const char *name) {
    g_autoptr(GArray) contents = list_contents(search, folder);
    if (!holds_packs(contents,
                     is_named(name, "^(skins?|theme|lr2files)$") || is_program(contents))) {
        g_ptr_array_add(search->packs, g_strdup(folder));
        return;
    }
    for (guint i = 1; i < contents->len; i++) {
        const Content *child = &g_array_index(contents, Content, i);
        g_autofree char *path = strcmp(folder, ".") == 0
                                    ? g_strdup(child->name)
                                    : g_build_filename(folder, child->name, NULL);
        if (child->has_entry)
            search_folder(search, path, child->name);
    }
}

// One inside a skin of ours goes along with that.
static GHashTable *find_entries(const LibraryConfig *config, const char *root, const FileTree *tree,
                                GHashTable *own) {
    GHashTable *entries = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tree->files->len; i++) {
        char *name = tree->files->pdata[i];
        if (is_entry(config, root, name) && file_roles_outermost(own, name) == NULL)
            g_hash_table_add(entries, name);
    }
    return entries;
}

GPtrArray *skin_packs_find(const LibraryConfig *config, const char *root, const char *name,
                           const FileTree *tree) {
    g_autoptr(GHashTable) own = file_roles_folders(tree, FILE_SKIN);
    g_autoptr(GHashTable) songs = file_roles_folders(tree, FILE_CHART);
    g_autoptr(GHashTable) entries = find_entries(config, root, tree, own);
    Search search = {tree, entries, songs, own, g_ptr_array_new_with_free_func(g_free)};
    if (g_hash_table_size(entries) > 0)
        search_folder(&search, ".", name);
    return search.packs;
}

char *skin_packs_wrapper(const LibraryConfig *config, const char *root, const FileTree *tree) {
    g_autofree char *wrapper = file_tree_wrapper(tree);
    g_autoptr(GPtrArray) packs = wrapper != NULL ? skin_packs_find(config, root, "", tree) : NULL;
    if (packs == NULL || packs->len != 1)
        return g_steal_pointer(&wrapper);
    const char *pack = packs->pdata[0];
    if (strcmp(pack, ".") == 0)
        return NULL;
    return g_strdup(file_path_under(wrapper, pack) != NULL ? pack : wrapper);
}

char *skin_packs_name(const LibraryConfig *config, const char *name) {
    g_autofree char *shipped = g_path_get_dirname(config->bundled);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autofree char *bundled = g_build_filename(shipped, "skins", lower, NULL);
    bool is_ours = strcmp(lower, "default") == 0 || g_file_test(bundled, G_FILE_TEST_IS_DIR);
    return g_strconcat(name, is_ours ? " (imported)" : "", NULL);
}
