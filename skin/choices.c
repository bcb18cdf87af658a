#include "skin/skin.h"

#include <string.h>

// A skin's folder may hold link loops, or be a whole home folder.
enum { DEEPEST_FOLDER = 8, MOST_ENTRIES = 20000 };

typedef struct {
    const char *root;
    GRegex *pattern;
    GPtrArray *found;
    int entries;
} Search;

// AeroBeat's patterns are written for Windows, so either separator may be meant.
static bool matches(const Search *search, const char *path) {
    g_autofree char *windows = g_strdelimit(g_strdup(path), "/", '\\');
    return g_utf8_validate(path, -1, NULL) && (g_regex_match(search->pattern, path, 0, NULL) ||
                                               g_regex_match(search->pattern, windows, 0, NULL));
}

static void search_folder(Search *search, const char *prefix, int depth) {
    g_autofree char *folder = g_build_filename(search->root, prefix, NULL);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries && (name = g_dir_read_name(entries)) && search->entries++ < MOST_ENTRIES) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        g_autofree char *relative = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        if (is_folder && depth < DEEPEST_FOLDER)
            search_folder(search, relative, depth + 1);
        else if (!is_folder && matches(search, relative))
            g_ptr_array_add(search->found, g_steal_pointer(&relative));
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv skin_choice_candidates(const SkinChoice *choice) {
    if (choice->labels)
        return g_strdupv((char **)choice->labels);
    // The limit ends a pattern that would backtrack for ever.
    g_autofree char *whole = g_strdup_printf("(*LIMIT_MATCH=10000)^(?:%s)$", choice->pattern);
    g_autoptr(GRegex) pattern = g_regex_new(whole, G_REGEX_CASELESS, 0, NULL);
    Search search = {choice->folder, pattern, g_ptr_array_new(), 0};
    if (pattern)
        search_folder(&search, "", 0);
    if (search.found->len == 0)
        g_ptr_array_add(search.found, g_strdup(choice->chosen));
    g_ptr_array_sort(search.found, compare_paths);
    g_ptr_array_add(search.found, NULL);
    return (GStrv)g_ptr_array_free(search.found, FALSE);
}
