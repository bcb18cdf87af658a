#include "takeover/takeover.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "history/import.h"
#include "library/favourites.h"
#include "library/score_charts.h"
#include "library/table_store.h"
#include "takeover/other_skins.h"
#include "takeover/written_path.h"

// ---- Finding the program ----

// A download unpacks into a folder or two. A folder with very many in it is one of songs.
enum { DEEPEST_PROGRAM = 2, MOST_SEARCHED = 64, MOST_BESIDE_PROGRAM = 4 };

// A glance, since a folder of songs may have thousands of names.
static bool may_be_program(const char *folder) {
    static const char *const SIGNS[] = {"LR2files", "config_sys.json", "config.json",
                                        "songdata.db"};
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (text_index(name, SIGNS, G_N_ELEMENTS(SIGNS)) >= 0)
            return true;
    return false;
}

static const OtherGameReader *reader_for(const char *folder) {
    if (!may_be_program(folder))
        return NULL;
    static const OtherGameReader *const READERS[] = {&LR2_READER, &BEATORAJA_READER};
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++)
        if (READERS[i]->is_folder(folder))
            return READERS[i];
    return NULL;
}

// The folder that a path stands for.
static char *folder_meant_by(const char *path) {
    g_autofree char *whole = file_absolute_path(path);
    g_autofree char *name = g_filename_display_basename(whole);
    bool is_inside = g_regex_match_simple(
        "\\.(exe|jar|bat|command)$|^(LR2files|config(_sys)?\\.json)$", name, G_REGEX_CASELESS, 0);
    return is_inside ? g_path_get_dirname(whole) : g_steal_pointer(&whole);
}

bool takeover_recognises(const char *path) {
    g_autofree char *folder = folder_meant_by(path);
    bool is_program = reader_for(folder) != NULL;
    g_autoptr(GPtrArray) inside = other_game_list(is_program ? NULL : folder, "");
    for (guint i = 0; i < inside->len && inside->len <= MOST_BESIDE_PROGRAM; i++)
        is_program |= reader_for(inside->pdata[i]) != NULL;
    return is_program;
}

static void find_programs(const char *folder, int depth, GPtrArray *found) {
    if (reader_for(folder)) {
        g_ptr_array_add(found, g_strdup(folder));
        return;
    }
    g_autoptr(GPtrArray) inside = other_game_list(depth < DEEPEST_PROGRAM ? folder : NULL, "");
    for (guint i = 0; i < inside->len && inside->len <= MOST_SEARCHED; i++)
        find_programs(inside->pdata[i], depth + 1, found);
}

static OtherGame *find_game(const char *path, Diagnostics *problems) {
    g_autofree char *folder = folder_meant_by(path);
    g_autoptr(GPtrArray) found = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    find_programs(folder, 0, found);
    const OtherGameReader *reader = found->len == 1 ? reader_for(found->pdata[0]) : NULL;
    if (reader)
        return other_game_new(reader, found->pdata[0], problems);
    Place place = {.file = path};
    if (found->len > 1) {
        g_autofree char *names = g_strjoinv(", ", (char **)found->pdata);
        diagnostics_error(problems, place, "%u programs are here; choose one's folder: %s",
                          found->len, names);
    } else if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        diagnostics_error(problems, place, "no such folder");
    } else {
        diagnostics_error(problems, place,
                          "neither LR2 nor beatoraja is here: choose the folder that holds "
                          "LR2files or config_sys.json");
    }
    return NULL;
}

// The player that is meant, in any letter case if that is clear. False if it has to be asked.
static bool choose_player(const OtherGame *game, const char *wanted, const OtherPlayer **chosen) {
    guint matches = 0;
    for (guint i = 0; i < game->players->len; i++) {
        const OtherPlayer *player = &g_array_index(game->players, OtherPlayer, i);
        if (!wanted || g_ascii_strcasecmp(player->name, wanted) == 0) {
            *chosen = player;
            matches++;
        }
        if (g_strcmp0(player->name, wanted) == 0)
            return true;
    }
    return matches == 1 || (!wanted && matches == 0);
}

static GStrv names_of_players(const OtherGame *game) {
    GStrv names = g_new0(char *, game->players->len + 1);
    for (guint i = 0; i < game->players->len; i++)
        names[i] = g_strdup(g_array_index(game->players, OtherPlayer, i).name);
    return names;
}

// ---- Taking each kind ----

// Sorted, so that a folder comes before those inside it.
static void take_song_folders(const OtherGame *game, Takeover *takeover) {
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < game->song_folders->len; i++) {
        const char *written = game->song_folders->pdata[i];
        g_autoptr(GError) error = NULL;
        char *path = written_path_find(game->root, written, G_FILE_TEST_IS_DIR, &error);
        if (path)
            g_ptr_array_add(found, path);
        else
            other_game_miss(game, written, "the song folder is not added: %s", error->message);
    }
    g_ptr_array_sort(found, string_order);
    for (guint i = 0; i < found->len; i++) {
        TakenSetting folder = {SETTING_LIBRARY_FOLDERS, .value = g_strdup(found->pdata[i])};
        g_array_append_val(takeover->settings, folder);
    }
}

static void take_scores(const OtherPlayer *player, const TakeoverRequest *request,
                        Takeover *takeover) {
    g_autoptr(GError) error = NULL;
    g_autofree char *database = scores_default_path();
    g_autoptr(ScoreDb) scores = scores_open(database, &error);
    if (!scores) {
        diagnostics_add_gerror(takeover->problems, database, error);
        return;
    }
    // A copy of the player's folder that is kept inside it would be a second player.
    g_auto(GStrv) inside = import_find_players(player->path);
    const char *name = g_strv_length(inside) > 1 ? player->name : NULL;
    ImportCounts counts =
        import_scores_of(scores, player->path, name, request->rules, takeover->problems);
    takeover->taken[TAKEN_SCORES].added = (size_t)counts.imported;
    takeover->taken[TAKEN_SCORES].known = (size_t)counts.known;
    // The scores are in whether or not this works, and the next scan tries again.
    g_autoptr(Catalog) catalog = catalog_load(request->library, NULL);
    score_charts_identify(request->library, catalog, NULL);
}

static bool write_json(const char *folder, const char *name, const json_t *value, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = json_dumps(value, JSON_INDENT(1));
    return file_write(path, text, strlen(text), error);
}

// One that the player made has no site, so it gets files to be edited and updated from.
static Table *store_own_table(const LibraryConfig *library, const OtherTable *table,
                              const char *folder, GError **error) {
    g_autofree char *header = g_build_filename(folder, "header.json", NULL);
    json_object_set_new(table->header, "data_url", json_string("data.json"));
    return write_json(folder, "data.json", table->rows, error) &&
                   write_json(folder, "header.json", table->header, error)
               ? table_store_add(library, header, NULL, error)
               : NULL;
}

static char *folder_for_own_table(const LibraryConfig *library, const char *name) {
    enum { HASH_LENGTH = 16 };
    char hash[SHA256_HEX_SIZE];
    hash_sha256(name, strlen(name), hash);
    hash[HASH_LENGTH] = '\0';
    return g_build_filename(library->data, "tables", "own", hash, NULL);
}

static void take_table(const OtherGame *game, const OtherTable *table, const LibraryConfig *library,
                       GPtrArray *ours, Taken *tables) {
    const char *name = other_game_text(table->header, "name");
    g_autofree char *folder = table->source ? NULL : folder_for_own_table(library, name);
    if (table_store_has(ours, table->source ? table->source : folder, name)) {
        tables->known++;
        return;
    }
    if (!table->header) {
        if (table->source)
            other_game_miss(
                game, table->source,
                "the table is not added: %s has no copy of it, so add it by this address",
                game->reader->name);
        return;
    }
    g_autoptr(GError) error = NULL;
    Table *stored = folder ? store_own_table(library, table, folder, &error)
                           : table_store_put(library, table->source, table->header, table->rows,
                                             table->fetched_at, &error);
    if (!stored) {
        other_game_miss(game, *name ? name : game->root, "the table is not added: %s",
                        error->message);
        return;
    }
    g_ptr_array_add(ours, stored);
    g_ptr_array_add(tables->names, g_strdup(stored->name));
    tables->added++;
}

static void take_favourites(const OtherGame *game, const LibraryConfig *library,
                            Taken *favourites) {
    g_autoptr(GError) error = NULL;
    if (g_hash_table_size(game->favourites) == 0)
        return;
    if (favourites_add(library, game->favourites, &favourites->added, &error))
        favourites->known = g_hash_table_size(game->favourites) - favourites->added;
    else
        diagnostics_error(game->diagnostics, (Place){.file = library->data},
                          "the favourites cannot be saved: %s", error->message);
}

// They are played where they are, as the songs are.
static void take_menu_sounds(const OtherGame *game, Takeover *takeover) {
    g_autoptr(GString) folders = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(game->sound_shelves); i++) {
        const char *shelf = game->sound_shelves[i];
        g_autoptr(GPtrArray) inside = other_game_list(shelf, "");
        if (inside->len > 0 && strchr(shelf, ';'))
            other_game_miss(game, shelf, "its sounds are not used: the path has a semicolon");
        else if (inside->len > 0)
            g_string_append_printf(folders, "%s%s", folders->len > 0 ? "; " : "", shelf);
    }
    if (folders->len > 0) {
        TakenSetting sounds = {SETTING_AUDIO_SOUND_SET, .value = g_strdup(folders->str)};
        g_array_append_val(takeover->settings, sounds);
    }
}

// ---- The whole ----

static void setting_clear(void *data) {
    TakenSetting *setting = data;
    g_free(setting->skin);
    g_free(setting->title);
    g_free(setting->value);
}

static bool goes_on(const TakeoverRequest *request) {
    return !request->cancelled || !*request->cancelled;
}

// What the player would miss most comes first, and the skins, which take longest, last.
static void take_all(OtherGame *game, const OtherPlayer *player, const TakeoverRequest *request,
                     Takeover *takeover) {
    game->reader->read(game, player);
    take_song_folders(game, takeover);
    if (player && player->has_scores && goes_on(request))
        take_scores(player, request, takeover);
    g_autoptr(GPtrArray) ours = table_store_load(request->library, NULL);
    for (guint i = 0; i < game->tables->len && goes_on(request); i++)
        take_table(game, &g_array_index(game->tables, OtherTable, i), request->library, ours,
                   &takeover->taken[TAKEN_TABLES]);
    take_favourites(game, request->library, &takeover->taken[TAKEN_FAVOURITES]);
    take_menu_sounds(game, takeover);
    other_skins_take(game, request, takeover);
    if (!goes_on(request))
        diagnostics_error(takeover->problems, (Place){.file = request->path},
                          "the takeover was stopped; do it again for the rest");
}

Takeover *takeover_run(const TakeoverRequest *request) {
    Takeover *takeover = g_new0(Takeover, 1);
    takeover->problems = diagnostics_new();
    takeover->settings = g_array_new(FALSE, FALSE, sizeof(TakenSetting));
    g_array_set_clear_func(takeover->settings, setting_clear);
    for (TakenKind kind = 0; kind < TAKEN_KIND_COUNT; kind++)
        takeover->taken[kind].names = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(OtherGame) game = find_game(request->path, takeover->problems);
    if (!game)
        return takeover;
    takeover->program = game->reader->name;
    game->reader->list_players(game);
    const OtherPlayer *player = NULL;
    if (!choose_player(game, request->player, &player)) {
        takeover->players = names_of_players(game);
        return takeover;
    }
    takeover->player = player ? g_strdup(player->name) : NULL;
    take_all(game, player, request, takeover);
    return takeover;
}

void takeover_free(Takeover *takeover) {
    if (!takeover)
        return;
    for (TakenKind kind = 0; kind < TAKEN_KIND_COUNT; kind++)
        g_ptr_array_unref(takeover->taken[kind].names);
    g_strfreev(takeover->players);
    g_free(takeover->player);
    diagnostics_free(takeover->problems);
    g_array_unref(takeover->settings);
    g_free(takeover);
}

static bool has_song_folder(const Settings *settings, const char *path) {
    g_auto(GStrv) folders = settings_list(settings, SETTING_LIBRARY_FOLDERS);
    g_autoptr(LibraryConfig) library = library_config_new((const char *const *)folders);
    return library_config_covers(library, path);
}

static void apply_setting(Takeover *takeover, const TakenSetting *setting, Settings *settings) {
    bool is_folder = setting->id == SETTING_LIBRARY_FOLDERS;
    TakenKind kind = is_folder                                ? TAKEN_SONG_FOLDERS
                     : setting->id == SETTING_AUDIO_SOUND_SET ? TAKEN_MENU_SOUNDS
                                                              : TAKEN_SCREEN_SKINS;
    Taken *taken = &takeover->taken[kind];
    if (is_folder ? has_song_folder(settings, setting->value)
                  : *settings_text(settings, setting->id) != '\0') {
        taken->known++;
        return;
    }
    g_autofree char *value =
        is_folder ? library_folder_spelling(setting->value) : g_strdup(setting->value);
    g_autoptr(GError) error = NULL;
    if (!(is_folder ? settings_list_add : settings_set)(settings, setting->id, value, &error)) {
        diagnostics_warn(takeover->problems, (Place){.file = setting->value}, "%s", error->message);
        return;
    }
    taken->added++;
    g_ptr_array_add(taken->names, library_path_text(setting->value));
}

void takeover_apply(Takeover *takeover, Settings *settings) {
    Taken *options = &takeover->taken[TAKEN_SKIN_OPTIONS];
    settings_refresh_lists(settings);
    for (guint i = 0; i < takeover->settings->len; i++) {
        const TakenSetting *setting = &g_array_index(takeover->settings, TakenSetting, i);
        if (!setting->skin) {
            apply_setting(takeover, setting, settings);
        } else if (settings_skin_choice(settings, setting->skin, setting->title)) {
            options->known++;
        } else {
            settings_set_skin_choice(settings, setting->skin, setting->title, setting->value);
            options->added++;
        }
    }
    g_array_set_size(takeover->settings, 0);
}
