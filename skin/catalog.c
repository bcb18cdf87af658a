#include "skin/catalog.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/text.h"
#include "skin/beatoraja/pack.h"
#include "skin/compile/compile.h"
#include "skin/lr2/import.h"

void skin_entry_clear(SkinEntry *entry) {
    g_free(entry->name);
    g_free(entry->pack);
    g_free(entry->title);
    *entry = (SkinEntry){0};
}

static char *shown_name(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return text_decode_names(name, strlen(name));
}

static char *name_of(const char *path, const char *const *skin_folders) {
    g_autofree char *absolute = file_absolute_path(path);
    for (; skin_folders && *skin_folders; skin_folders++) {
        g_autofree char *folder = file_absolute_path(*skin_folders);
        const char *inside = file_path_under(absolute, folder);
        if (inside)
            return g_strdelimit(text_decode_names(inside, strlen(inside)), "\\", '/');
    }
    return g_steal_pointer(&absolute);
}

char *skin_catalog_path(const char *name, const char *const *skin_folders) {
    for (; skin_is_foreign(name) && !g_path_is_absolute(name) && *skin_folders &&
           !g_file_test(name, G_FILE_TEST_EXISTS);
         skin_folders++) {
        g_autoptr(FileFinder) finder = file_finder_new(*skin_folders);
        char *path = file_finder_find(finder, name, NULL);
        if (path)
            return path;
    }
    return g_strdup(name);
}

static bool read_head(const char *path, const SkinSetup *setup, SkinEntry *entry,
                      Diagnostics *diagnostics) {
    if (skin_is_lr2(path)) {
        entry->scene = scene_for_file(setup, "");
        entry->modes = lr2_read_modes(path, &entry->title, diagnostics);
        return entry->modes != 0;
    }
    SkinSetup bare = {.scenes = setup->scenes, .skin_folders = setup->skin_folders};
    g_autoptr(Skin) skin = skin_is_beatoraja(path) ? skin_load(path, &bare, diagnostics) : NULL;
    if (!skin)
        return false;
    entry->scene = skin_info(skin)->scene;
    entry->modes = skin_info(skin)->modes;
    entry->title = g_strdup(skin_info(skin)->title);
    return true;
}

bool skin_catalog_read(const char *path, const SkinSetup *setup, SkinEntry *entry,
                       Diagnostics *diagnostics) {
    *entry = (SkinEntry){.is_foreign = true};
    if (!read_head(path, setup, entry, diagnostics))
        return false;
    g_autofree char *root = skin_pack_root(path, setup->skin_folders);
    entry->name = name_of(path, setup->skin_folders);
    entry->pack = shown_name(root);
    if (!*g_strstrip(entry->title)) {
        g_free(entry->title);
        entry->title = shown_name(path);
    }
    return true;
}

bool skin_catalog_is_pack(const char *folder, const SkinSetup *setup) {
    g_auto(GStrv) files = skin_pack_entries(folder);
    for (char **file = files; *file; file++) {
        g_auto(SkinEntry) entry = {0};
        if (read_head(*file, setup, &entry, NULL))
            return true;
    }
    return false;
}

static void add_pack(GArray *entries, const char *folder, const SkinSetup *setup) {
    g_autofree char *name = g_path_get_basename(folder);
    for (const SkinScene *const *scene = setup->scenes; *scene; scene++) {
        g_autofree char *file = skin_find(folder, *scene, NULL);
        if (!file || !g_utf8_validate(name, -1, NULL))
            continue;
        unsigned modes = (*scene)->has_lanes ? skin_read_directives(file, setup).modes : ~0U;
        SkinEntry entry = {g_strdup(name), g_strdup(name), g_strdup(name), *scene, .modes = modes};
        g_array_append_val(entries, entry);
    }
    g_auto(GStrv) files = skin_pack_entries(folder);
    for (char **file = files; *file; file++) {
        SkinEntry entry = {0};
        if (skin_catalog_read(*file, setup, &entry, NULL))
            g_array_append_val(entries, entry);
        else
            skin_entry_clear(&entry);
    }
}

static int compare_entries(const void *a, const void *b) {
    const SkinEntry *left = a, *right = b;
    int packs = g_ascii_strcasecmp(left->pack, right->pack);
    return packs ? packs : strcmp(left->name, right->name);
}

GArray *skin_catalog_list(const SkinSetup *setup) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(SkinEntry));
    g_array_set_clear_func(entries, (GDestroyNotify)skin_entry_clear);
    for (const char *const *shelf = setup->skin_folders; *shelf; shelf++) {
        g_autoptr(GDir) packs = g_dir_open(*shelf, 0, NULL);
        for (const char *name; packs && (name = g_dir_read_name(packs));) {
            g_autofree char *folder = g_build_filename(*shelf, name, NULL);
            if (g_file_test(folder, G_FILE_TEST_IS_DIR))
                add_pack(entries, folder, setup);
        }
    }
    g_array_sort(entries, compare_entries);
    return entries;
}
