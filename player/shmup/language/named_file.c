#include "shmup/language/named_file.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/text.h"

static char *base_folder(NamedFile file) {
    if (file.folder && g_file_test(file.where.file, G_FILE_TEST_IS_REGULAR))
        return g_path_get_dirname(file.where.file);
    return g_strdup(file.folder);
}

char *named_file_find(NamedFile file) {
    g_autofree char *folder = base_folder(file);
    g_autoptr(FileFinder) finder = folder ? file_finder_new(folder) : NULL;
    return finder ? file_finder_find(finder, file.name, NULL) : NULL;
}

char *named_file_literal_path(NamedFile file) {
    g_autofree char *folder = base_folder(file);
    g_autofree char *name = g_strdelimit(g_strdup(file.name), "\\", '/');
    if (!folder)
        return NULL;
    return file_name_is_absolute(name) ? g_steal_pointer(&name)
                                       : g_build_filename(folder, name, NULL);
}

bool named_file_is_special(NamedFile file) {
    g_autofree char *path = named_file_literal_path(file);
    return path && g_file_test(path, G_FILE_TEST_EXISTS) &&
           !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

bool named_file_lies_under(const char *path, const char *folder) {
    g_autofree char *real = file_real_path(path);
    g_autofree char *home = file_real_path(folder);
    return file_path_under(real, home) != NULL;
}

static char *hint_from_folder(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *wanted = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GStringChunk) names = g_string_chunk_new(BUFSIZ);
    Nearest nearest = {.wanted = wanted};
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_utf8_validate(name, -1, NULL) && g_ascii_strcasecmp(name, wanted) != 0)
            nearest_offer(&nearest, g_string_chunk_insert(names, name));
    return nearest_hint(&nearest);
}

char *named_file_explain(NamedFile file) {
    if (named_file_is_special(file))
        return g_strdup_printf("the %s '%s' is a pipe or a device, and is not read", file.what,
                               file.name);
    g_autofree char *path = named_file_literal_path(file);
    g_autofree char *hint = path ? hint_from_folder(path) : NULL;
    return g_strdup_printf("cannot find the %s '%s'%s", file.what, file.name, hint ? hint : "");
}

void named_file_report(NamedFile file, BlockReader *reader, Severity severity) {
    g_autofree char *cause = named_file_explain(file);
    block_reader_report(reader, severity, file.where, "%s", cause);
}
