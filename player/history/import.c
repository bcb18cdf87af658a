#include "history/import.h"

#include "base/error.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/text.h"
#include "chart/chart.h"
#include "db/scores/forget.h"
#include "db/scores/imports.h"

#include <gio/gio.h>

#define NO_SCORES_IN_FOLDER "no LR2, beatoraja or Beatfall scores were found in this folder"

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

// They would bring back what was forgotten.
static bool holds_old_copies(const char *name) {
    return g_str_equal(name, FORGOTTEN_FOLDER) || g_str_has_prefix(name, "scores-backups");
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
            if (!holds_rivals(name) && !holds_old_copies(name))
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

typedef struct {
    char *path;
    ScoreFileKind kind;
    char *home;   // what stands for its player; NULL for a list of songs
    char *player; // likewise
} FoundFile;

static void found_file_clear(void *data) {
    FoundFile *file = data;
    g_free(file->path);
    g_free(file->home);
    g_free(file->player);
}

// A scores.db and the rescue files beside it are one player's.
static char *home_of(const char *path, ScoreFileKind kind) {
    g_autofree char *home = score_file_player_path(path, kind);
    g_autofree char *name = g_path_get_basename(path);
    bool is_in_data_folder = kind == SCORE_FILE_BEATFALL &&
                             (g_str_equal(name, "scores.db") || g_str_has_prefix(name, "rescued-"));
    return is_in_data_folder ? g_path_get_dirname(home) : g_steal_pointer(&home);
}

static bool has_namesake(const GArray *files, const FoundFile *file) {
    for (guint i = 0; i < files->len; i++) {
        const FoundFile *other = &g_array_index(files, FoundFile, i);
        if (other->kind == file->kind && g_strcmp0(other->player, file->player) == 0 &&
            g_strcmp0(other->home, file->home) != 0)
            return true;
    }
    return false;
}

// One name in two programs is one player. Two copies of a program both have a "player1", though,
// so those go by where they are.
static void tell_namesakes_apart(GArray *files, const char *searched) {
    g_autofree char *root = g_canonicalize_filename(searched, NULL);
    g_autofree bool *is_shared = g_new0(bool, files->len);
    for (guint i = 0; i < files->len; i++) {
        const FoundFile *file = &g_array_index(files, FoundFile, i);
        is_shared[i] = file->player && has_namesake(files, file);
    }
    for (guint i = 0; i < files->len; i++) {
        FoundFile *file = &g_array_index(files, FoundFile, i);
        if (!is_shared[i] || strlen(file->home) <= strlen(root))
            continue;
        const char *within = file->home + strlen(root);
        g_free(file->player);
        g_autofree char *name = g_strdup(within + G_IS_DIR_SEPARATOR(*within));
        file->player = g_filename_display_name(g_strdelimit(name, G_DIR_SEPARATOR_S, '/'));
    }
}

// The FoundFiles that hold scores or songs.
static GArray *find_files(const char *path, Diagnostics *diagnostics) {
    GArray *files = g_array_new(FALSE, FALSE, sizeof(FoundFile));
    g_array_set_clear_func(files, found_file_clear);
    g_autoptr(GPtrArray) databases = databases_in(path);
    for (guint i = 0; i < databases->len; i++) {
        const char *database = databases->pdata[i];
        g_autoptr(GError) error = NULL;
        FoundFile file = {.kind = SCORE_FILE_OTHER};
        bool is_read = score_file_kind(database, &file.kind, &error);
        if (!is_read && g_str_equal(database, path))
            diagnostics_add_gerror(diagnostics, database, error);
        else if (!is_read)
            diagnostics_warn(diagnostics, (Place){.file = database}, "passed over: %s",
                             error->message);
        bool is_stray_share = file.kind == SCORE_FILE_SHARE && !g_str_equal(database, path);
        if (!is_read || file.kind == SCORE_FILE_OTHER || is_stray_share)
            continue;
        file.path = g_strdup(database);
        file.home = file.kind == SCORE_FILE_SONGS ? NULL : home_of(database, file.kind);
        file.player = file.home ? score_player_name(file.home) : NULL;
        g_array_append_val(files, file);
    }
    tell_namesakes_apart(files, path);
    return files;
}

static GStrv players_of(const GArray *files) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        const char *player = g_array_index(files, FoundFile, i).player;
        if (player && !g_ptr_array_find_with_equal_func(names, player, g_str_equal, NULL))
            g_ptr_array_add(names, g_strdup(player));
    }
    g_ptr_array_sort(names, string_order);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

GStrv import_find_players(const char *path) {
    g_autoptr(Diagnostics) ignored = diagnostics_new(); // the import reports them
    g_autoptr(GArray) files = find_files(path, ignored);
    return players_of(files);
}

// beatoraja's logs and our rescue files lie beside the file that has the bests.
static bool holds_bests(const FoundFile *file) {
    g_autofree char *name = g_path_get_basename(file->path);
    if (file->kind == SCORE_FILE_BEATORAJA)
        return g_ascii_strcasecmp(name, "scorelog.db") != 0 &&
               g_ascii_strcasecmp(name, "scoredatalog.db") != 0;
    return file->player && !g_str_has_prefix(name, "rescued-");
}

char *import_find_bests(const char *folder, GError **error) {
    g_autoptr(GArray) files = find_files(folder, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        const FoundFile *file = &g_array_index(files, FoundFile, i);
        if (holds_bests(file))
            g_ptr_array_add(paths, file->path);
    }
    if (paths->len == 1)
        return g_strdup(paths->pdata[0]);
    if (paths->len == 0) {
        error_set(error, ERROR_NOT_FOUND, NO_SCORES_IN_FOLDER);
        return NULL;
    }
    g_ptr_array_add(paths, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)paths->pdata);
    error_set(error, ERROR_BAD_INPUT, "this folder has several score files; choose one of: %s",
              list);
    return NULL;
}

// The one of `players` that `wanted` means, in any letter case if that is clear. Otherwise NULL,
// and an error.
static const char *choose_player(GStrv players, const char *wanted, const char *path,
                                 Diagnostics *diagnostics) {
    const char *chosen = NULL;
    int matches = 0;
    for (char **player = players; *player; player++) {
        if (g_strcmp0(*player, wanted) == 0)
            return *player;
        if (!wanted || g_ascii_strcasecmp(*player, wanted) == 0) {
            chosen = *player;
            matches++;
        }
    }
    if (matches == 1)
        return chosen;
    g_autofree char *names = g_strjoinv(", ", players);
    if (wanted)
        diagnostics_error(diagnostics, (Place){.file = path},
                          "there is no player '%s' here; choose with --player from: %s", wanted,
                          names);
    else
        diagnostics_error(diagnostics, (Place){.file = path},
                          "%d players have scores here: %s; choose one with --player NAME", matches,
                          names);
    return NULL;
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

static bool is_named_lr2oraja(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strstr(lower, "lr2oraja") != NULL;
}

// Nothing in its files tells LR2oraja from beatoraja, but the program's folder may: by its name,
// or by the name of every .jar in it.
bool import_is_from_lr2oraja(const char *score_file) {
    g_autofree char *above = g_build_filename(score_file, "../../..", NULL);
    g_autofree char *program = g_canonicalize_filename(above, NULL);
    g_autofree char *folder_name = g_path_get_basename(program);
    int jars = 0, named_jars = 0;
    g_autoptr(GDir) listing = g_dir_open(program, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        jars += file_has_extension(name, ".jar");
        named_jars += file_has_extension(name, ".jar") && is_named_lr2oraja(name);
    }
    return is_named_lr2oraja(folder_name) || (jars > 0 && named_jars == jars);
}

static void import_file(Importer *importer, const char *file, const char *rules) {
    g_autoptr(GError) error = NULL;
    if (!scores_import_file(importer->scores, file, rules, &importer->counts, &error))
        diagnostics_add_gerror(importer->diagnostics, file, error);
}

static void take_file(Importer *importer, const char *file, ScoreFileKind kind) {
    if (kind == SCORE_FILE_SONGS) {
        g_hash_table_add(importer->song_lists, g_canonicalize_filename(file, NULL));
        return;
    }
    int64_t imported_before = importer->counts.imported;
    bool is_lr2oraja =
        kind == SCORE_FILE_BEATORAJA && !importer->rules && import_is_from_lr2oraja(file);
    const char *rules = is_lr2oraja ? "lr2" : importer->rules;
    import_file(importer, file, rules);
    importer->score_files++;
    if (kind != SCORE_FILE_BEATFALL)
        add_usual_song_list(importer->song_lists, file, kind);
    if (kind == SCORE_FILE_BEATORAJA && !rules && !importer->guessed_file &&
        importer->counts.imported > imported_before)
        importer->guessed_file = file;
}

ImportCounts import_scores_of(ScoreDb *scores, const char *path, const char *player,
                              const char *rules, Diagnostics *diagnostics) {
    g_autoptr(GHashTable) song_lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Importer importer = {
        .scores = scores, .rules = rules, .diagnostics = diagnostics, .song_lists = song_lists};
    size_t errors_before = diagnostics_error_count(diagnostics);
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autoptr(GArray) files = find_files(path, diagnostics);
    g_auto(GStrv) players = players_of(files);
    const char *chosen = *players ? choose_player(players, player, path, diagnostics) : NULL;
    if (*players && !chosen)
        return importer.counts;
    for (guint i = 0; i < files->len; i++) {
        const FoundFile *file = &g_array_index(files, FoundFile, i);
        if (!file->player || g_strcmp0(file->player, chosen) == 0)
            take_file(&importer, file->path, file->kind);
    }
    g_autoptr(GList) lists = g_hash_table_get_keys(song_lists);
    for (GList *link = lists; link; link = link->next)
        import_file(&importer, link->data, NULL);

    if (importer.guessed_file)
        diagnostics_warn(diagnostics, (Place){.file = importer.guessed_file},
                         "nothing in the file says which rules it was played under, so they are "
                         "taken as beatoraja's; for LR2oraja, import it again with --rules lr2");
    if (importer.score_files == 0 && !lists &&
        diagnostics_error_count(diagnostics) == errors_before)
        diagnostics_error(diagnostics, (Place){.file = path},
                          is_folder ? NO_SCORES_IN_FOLDER
                                    : "this is not an LR2, beatoraja or Beatfall score database");
    return importer.counts;
}

ImportCounts import_scores(ScoreDb *scores, const char *path, const char *rules,
                           Diagnostics *diagnostics) {
    return import_scores_of(scores, path, NULL, rules, diagnostics);
}
