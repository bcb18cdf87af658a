#include "history/import.h"

#include "base/io/files.h"
#include "base/string_order.h"
#include "chart/chart.h"

#include <gio/gio.h>

// LR2files/Database/Score is three down, and the folder given may be one or two above that.
enum { SEARCH_DEPTH = 5 };

typedef struct {
    GPtrArray *files;
    GHashTable *visited; // links can make loops
} Search;

static bool is_first_visit(Search *search, const char *folder) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), folder);
    g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
    return info && g_hash_table_add(search->visited, g_file_info_get_attribute_as_string(
                                                         info, G_FILE_ATTRIBUTE_ID_FILE));
}

// Both programs keep other players' scores, in the same form, in folders of these names.
static bool holds_rivals(const char *name) {
    return g_ascii_strcasecmp(name, "rival") == 0 || g_ascii_strcasecmp(name, "ir") == 0;
}

static void search_folder(Search *search, const char *folder, int depth) {
    if (depth > SEARCH_DEPTH || !is_first_visit(search, folder))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (depth > 0 && chart_has_extension(name))
            return; // one of thousands of songs, with hundreds of files each
        g_ptr_array_add(names, g_strdup(name));
    }
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!holds_rivals(name))
                search_folder(search, path, depth + 1);
        } else if (file_has_extension(name, ".db") && g_ascii_strcasecmp(name, "Thumbs.db") != 0) {
            g_ptr_array_add(search->files, g_steal_pointer(&path));
        }
    }
}

static GPtrArray *databases_in(const char *path) {
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return files;
    }
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    search_folder(&(Search){files, visited}, path, 0);
    g_ptr_array_sort(files, string_order);
    return files;
}

// LR2's list is one folder above its scores, and beatoraja's two.
static void add_usual_song_list(GHashTable *song_lists, const char *score_file,
                                ScoreFileKind kind) {
    g_autofree char *above =
        g_build_filename(score_file, kind == SCORE_FILE_LR2 ? ".." : "../..", NULL);
    g_autofree char *neighbour = g_canonicalize_filename(above, NULL);
    char *list =
        file_find_beside(neighbour, kind == SCORE_FILE_LR2 ? "song.db" : "songdata.db", NULL);
    if (list)
        g_hash_table_add(song_lists, list);
}

typedef struct {
    ScoreDb *scores;
    const char *rules;
    Diagnostics *diagnostics;
    ImportCounts counts;
    GHashTable *song_lists;
    int score_files;
    const char *guessed_file; // the first whose rules were assumed
} Importer;

static void import_file(Importer *importer, const char *file) {
    g_autoptr(GError) error = NULL;
    if (!scores_import_file(importer->scores, file, importer->rules, &importer->counts, &error))
        diagnostics_add_gerror(importer->diagnostics, file, error);
}

static void take_file(Importer *importer, const char *file, bool was_named) {
    g_autoptr(GError) error = NULL;
    ScoreFileKind kind = SCORE_FILE_OTHER;
    if (!score_file_kind(file, &kind, &error)) {
        if (was_named)
            diagnostics_add_gerror(importer->diagnostics, file, error);
        else
            diagnostics_warn(importer->diagnostics, (Place){.file = file}, "passed over: %s",
                             error->message);
        return;
    }
    if (kind == SCORE_FILE_SONGS)
        g_hash_table_add(importer->song_lists, g_canonicalize_filename(file, NULL));
    if (kind == SCORE_FILE_SONGS || kind == SCORE_FILE_OTHER)
        return;

    int64_t imported_before = importer->counts.imported;
    import_file(importer, file);
    importer->score_files++;
    if (kind != SCORE_FILE_BEATFALL)
        add_usual_song_list(importer->song_lists, file, kind);
    if (kind == SCORE_FILE_BEATORAJA && !importer->rules && !importer->guessed_file &&
        importer->counts.imported > imported_before)
        importer->guessed_file = file;
}

ImportCounts import_scores(ScoreDb *scores, const char *path, const char *rules,
                           Diagnostics *diagnostics) {
    g_autoptr(GHashTable) song_lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Importer importer = {
        .scores = scores, .rules = rules, .diagnostics = diagnostics, .song_lists = song_lists};
    size_t errors_before = diagnostics_error_count(diagnostics);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) files = databases_in(path);
    for (guint i = 0; i < files->len; i++)
        take_file(&importer, files->pdata[i], !is_folder);
    g_autoptr(GList) lists = g_hash_table_get_keys(song_lists);
    for (GList *link = lists; link; link = link->next)
        import_file(&importer, link->data);

    if (importer.guessed_file)
        diagnostics_warn(diagnostics, (Place){.file = importer.guessed_file},
                         "nothing in the file says which rules it was played under, so they are "
                         "taken as beatoraja's; for LR2oraja, import it again with --rules lr2");
    if (importer.score_files == 0 && !lists &&
        diagnostics_error_count(diagnostics) == errors_before)
        diagnostics_error(diagnostics, (Place){.file = path},
                          is_folder
                              ? "no LR2, beatoraja or Beatfall scores were found in this folder"
                              : "this is not an LR2, beatoraja or Beatfall score database");
    return importer.counts;
}
