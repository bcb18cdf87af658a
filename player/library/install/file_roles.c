#include "library/install/file_roles.h"

#include "base/files.h"
#include "chart/chart_files.h"

#include <string.h>

static const char *const NOTE_ENDINGS[] = {
    ".txt",   ".md",     ".htm",    ".html",     ".pdf",        ".rtf",      ".url", ".nfo",
    "readme", "license", "licence", "thumbs.db", "desktop.ini", ".ds_store", NULL};

static bool ends_in_any(const char *path, const char *const *endings) {
    for (; *endings != NULL; endings++)
        if (file_has_extension(path, *endings))
            return true;
    return false;
}

FileRole file_role(const char *path) {
    if (ends_in_any(path, CHART_SOUND_EXTENSIONS))
        return FILE_SOUND;
    if (ends_in_any(path, CHART_PICTURE_EXTENSIONS))
        return FILE_PICTURE;
    if (chart_has_extension(path))
        return FILE_CHART;
    if (file_has_extension(path, ".skin"))
        return FILE_SKIN;
    if (file_has_extension(path, ".luaskin") || file_has_extension(path, ".lr2skin"))
        return FILE_FOREIGN_SKIN;
    if (file_has_extension(path, ".stage"))
        return FILE_STAGE;
    return ends_in_any(path, NOTE_ENDINGS) ? FILE_NOTE : FILE_OTHER;
}

bool file_role_is_installed(FileRole role) {
    return role == FILE_CHART || role == FILE_SKIN || role == FILE_STAGE;
}

const char *const *file_role_extensions(FileRole role) {
    if (role == FILE_SOUND)
        return CHART_SOUND_EXTENSIONS;
    return role == FILE_PICTURE ? CHART_PICTURE_EXTENSIONS : NULL;
}

size_t file_roles_count(const FileTree *tree, FileRole role) {
    size_t count = 0;
    for (guint i = 0; i < tree->files->len; i++)
        count += file_role(tree->files->pdata[i]) == role;
    return count;
}

GHashTable *file_roles_folders(const FileTree *tree, FileRole role) {
    GHashTable *folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < tree->files->len; i++)
        if (file_role(tree->files->pdata[i]) == role)
            g_hash_table_add(folders, g_path_get_dirname(tree->files->pdata[i]));
    return folders;
}

const char *file_roles_outermost(GHashTable *folders, const char *name) {
    const char *found = g_hash_table_lookup(folders, ".");
    for (const char *end = name;
         found == NULL && (end = strchr(end + 1, G_DIR_SEPARATOR)) != NULL;) {
        g_autofree char *folder = g_strndup(name, (size_t)(end - name));
        found = g_hash_table_lookup(folders, folder);
    }
    return found;
}
