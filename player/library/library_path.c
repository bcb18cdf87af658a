#include "library/library_path.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

char *library_real_path(const char *path) {
    g_autofree char *in_home = path[0] == '~' && G_IS_DIR_SEPARATOR(path[1])
                                   ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                   : NULL;
    const char *full = in_home != NULL ? in_home : path;
    if (g_file_test(full, G_FILE_TEST_EXISTS))
        return file_real_path(full);

    g_autofree char *absolute = file_absolute_path(full);
    g_autofree char *parent = g_path_get_dirname(absolute);
    if (strcmp(parent, absolute) == 0)
        return g_steal_pointer(&absolute);
    g_autofree char *real_parent = library_real_path(parent);
    g_autofree char *name = g_path_get_basename(absolute);
    return g_build_filename(real_parent, name, NULL);
}

char *library_folder_spelling(const char *path) {
    bool is_text = *path != '\0' && g_utf8_validate(path, -1, NULL);
    for (const char *at = path; is_text && *at != '\0'; at = g_utf8_next_char(at))
        is_text = !g_unichar_iscntrl(g_utf8_get_char(at));
    if (!is_text)
        return g_filename_to_uri(path, NULL, NULL);
    bool ends_blank = g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(path + strlen(path))));
    return g_strconcat(path, ends_blank ? G_DIR_SEPARATOR_S : "", NULL);
}

char *library_folder_path(const char *spelling) {
    g_autofree char *from_address = g_filename_from_uri(spelling, NULL, NULL);
    return library_real_path(from_address != NULL ? from_address : spelling);
}

char *library_path_text(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, G_DIR_SEPARATOR_S, -1);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *bytes = *name;
        *name = text_decode_8bit(bytes, strlen(bytes));
    }
    g_autofree char *text = g_strjoinv(G_DIR_SEPARATOR_S, names);
    return text_for_terminal(text);
}

bool library_path_is_within(const char *inner, const char *outer) {
    return file_path_under(inner, outer) != NULL;
}
