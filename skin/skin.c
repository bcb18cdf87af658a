#include "skin/skin.h"

#include "base/io/files.h"
#include "skin/compile/compile.h"

static Skin *load(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                  Diagnostics *diagnostics) {
    g_autoptr(GHashTable) reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool failed = false;
    g_autoptr(Skin) skin = skin_compile(path, bytes, size, setup, diagnostics, reported, &failed);
    return failed ? NULL : g_steal_pointer(&skin);
}

Skin *skin_load(const char *path, const SkinSetup *setup, Diagnostics *diagnostics) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return load(path, NULL, 0, setup, diagnostics);
    const SkinScene *scene = scene_for_file(setup, "");
    g_autofree char *file = skin_find(path, scene, NULL);
    if (file)
        return load(file, NULL, 0, setup, diagnostics);
    diagnostics_error(diagnostics, (Place){.file = path}, "the folder has no %s.skin", scene->name);
    return NULL;
}

Skin *skin_load_bytes(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                      Diagnostics *diagnostics) {
    return load(path, bytes ? bytes : "", size, setup, diagnostics);
}

const SkinInfo *skin_info(const Skin *skin) {
    return &skin->info;
}

static char *find_in_folder(const char *folder, const SkinScene *scene) {
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    g_autofree char *name = g_strconcat(scene->name, ".skin", NULL);
    return file_finder_find(finder, name, (const char *[]){".abskin", NULL});
}

char *skin_find(const char *skin, const SkinScene *scene, const char *const *skin_folders) {
    if (g_file_test(skin, G_FILE_TEST_IS_REGULAR))
        return g_strdup(skin);
    char *path = find_in_folder(skin, scene);
    for (; !path && skin_folders && *skin_folders; skin_folders++) {
        g_autofree char *folder = g_build_filename(*skin_folders, skin, NULL);
        path = find_in_folder(folder, scene);
    }
    return path;
}

const SkinScene *skin_scene_of(const char *path, const SkinSetup *setup) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return scene_for_file(setup, "");
    return skin_read_directives(path, setup).scene;
}
