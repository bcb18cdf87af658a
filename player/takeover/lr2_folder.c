// LR2's folder. Its XML is in Shift_JIS, and its paths start at the folder that holds LR2files.
#include "base/files.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/text.h"
#include "db/foreign_songs.h"
#include "db/scores/transfer.h"
#include "shmup/xml.h"
#include "takeover/other_game.h"

#define SONG_LIST "LR2files/Database/song.db"
#define SCORES "LR2files/Database/Score"

// The elements of <skin>, by the type of skin. Ours stand in for its other screens unremarked.
static const char *const PLAY_SKINS[] = {"play_7", "play_5", "play_14", "play_10", "play_9"};

// The build for HD screens keeps its own.
static char *find_config(const char *root) {
    char *path = other_game_file(root, "LR2files/Config/config.xml");
    return path ? path : other_game_file(root, "LR2files/Config/config.xmh");
}

static bool is_folder(const char *folder) {
    g_autofree char *config = find_config(folder);
    g_autofree char *scores = config ? NULL : other_game_folder(folder, SCORES);
    return config || scores;
}

static void list_players(OtherGame *game) {
    g_autofree char *folder = other_game_folder(game->root, SCORES);
    g_autoptr(GPtrArray) files = other_game_list(folder, ".db");
    for (guint i = 0; i < files->len; i++) {
        ScoreFileKind kind = SCORE_FILE_OTHER;
        g_autoptr(GError) error = NULL;
        if (file_has_extension(files->pdata[i], "Thumbs.db"))
            continue;
        if (!score_file_kind(files->pdata[i], &kind, &error))
            other_game_miss(game, files->pdata[i], "its scores cannot be read: %s", error->message);
        else if (kind == SCORE_FILE_LR2)
            other_game_add_player(game, files->pdata[i], ".db", true);
    }
}

// LR2 reads an ampersand as it stands, so files that were edited by hand have them.
static XmlDocument *load_xml(const char *path, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, LIMIT_SETTINGS_BYTES, &error);
    if (!text) {
        diagnostics_add_gerror(diagnostics, path, error);
        return NULL;
    }
    g_autoptr(GRegex) stray =
        g_regex_new("&(?!(amp|lt|gt|apos|quot|#x?[0-9A-Fa-f]+);)", 0, 0, NULL);
    g_autofree char *escaped = g_regex_replace_literal(stray, text, -1, 0, "&amp;", 0, NULL);
    return xml_parse(path, escaped ? escaped : text, diagnostics);
}

// LR2 lists its saved searches among them.
static void read_song_folders(OtherGame *game, const XmlNode *config) {
    for (const XmlNode *path = xml_child(xml_child(config, "jukebox"), "path"); path;
         path = xml_next(path, "path")) {
        bool is_search = g_regex_match_simple("\\.lr2folder$|LR2files.(CustomFolder|Rival)",
                                              path->text, G_REGEX_CASELESS, 0);
        if (*path->text && !is_search)
            g_ptr_array_add(game->song_folders, g_strdup(path->text));
    }
}

// They are in a file that is named for the MD5 of the skin's path, as LR2 spells that.
static char *find_choices(const OtherGame *game, const char *skin) {
    static const char *const ENCODINGS[] = {"CP932", "UTF-8", "CP949"};
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS) && !path; i++) {
        g_autofree char *bytes = g_convert(skin, -1, ENCODINGS[i], "UTF-8", NULL, NULL, NULL);
        if (!bytes)
            continue;
        char md5[MD5_HEX_SIZE];
        hash_md5(bytes, strlen(bytes), md5);
        g_autofree char *name = g_strconcat("LR2files/SkinCustomize/", md5, ".xml", NULL);
        path = other_game_file(game->root, name);
    }
    return path;
}

static void read_choices(const OtherGame *game, const char *skin, GArray *choices) {
    g_autofree char *path = find_choices(game, skin);
    g_autoptr(XmlDocument) document = path ? load_xml(path, NULL) : NULL;
    if (path && !document)
        other_game_miss(game, path, "the options of '%s' cannot be read", skin);
    const XmlNode *root = document ? xml_root(document) : NULL;
    const XmlNode *options = xml_child(root, "skinconfig"), *files = xml_child(root, "customfile");
    for (const XmlNode *each = options ? options->first_child : NULL; each; each = each->next) {
        OtherChoice choice = {.option = (int)(g_ascii_strtoll(each->text, NULL, 10) & G_MAXINT16)};
        if (choice.option > 0)
            g_array_append_val(choices, choice);
    }
    for (const XmlNode *each = files ? files->first_child : NULL; each; each = each->next) {
        const char *number = strrchr(each->name, '_');
        guint64 place = 0;
        if (number && g_ascii_string_to_unsigned(number + 1, 10, 0, G_MAXINT16, &place, NULL))
            g_array_append_vals(
                choices, &(OtherChoice){.place = (int)place, .value = g_strdup(each->text)}, 1);
    }
}

static void read_skins(OtherGame *game, const XmlNode *config) {
    for (int type = 0; type < (int)G_N_ELEMENTS(PLAY_SKINS); type++) {
        const XmlNode *skin = xml_child(xml_child(config, "skin"), PLAY_SKINS[type]);
        if (skin && *skin->text)
            read_choices(game, skin->text, other_game_add_skin(game, type, skin->text));
    }
}

// LR2 knows a chart by its MD5, so the SHA-256 comes from the file.
static void read_favourites(OtherGame *game, const char *song_list) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) rows = foreign_songs_favourites(song_list, &error);
    if (!rows)
        other_game_miss(game, song_list, "its favourites cannot be read: %s", error->message);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        g_autofree char *path = other_game_file(game->root, other_game_text(row, "path"));
        size_t size = 0;
        g_autofree char *bytes = path ? file_read(path, LIMIT_CHART_BYTES, &size, NULL) : NULL;
        if (!bytes) {
            other_game_miss(game, other_game_text(row, "path"),
                            "the favourite is left out: its chart cannot be found");
            continue;
        }
        char sha256[SHA256_HEX_SIZE];
        hash_sha256(bytes, size, sha256);
        other_game_add_favourite(game, sha256, other_game_text(row, "title"));
    }
}

// A row's folder is its level as shown, mostly after the table's symbol or the word LEVEL.
static void name_level(json_t *row, const char *symbol) {
    const char *folder = other_game_text(row, "folder");
    const char *prefix = g_str_has_prefix(folder, "LEVEL ") ? "LEVEL " : symbol;
    folder += g_str_has_prefix(folder, prefix) ? strlen(prefix) : 0;
    if (*folder || !json_object_get(row, "level"))
        json_object_set_new(row, "level", json_string(*folder ? folder : "?"));
}

static int compare_levels(const void *a, const void *b) {
    g_autofree char *left = g_utf8_collate_key_for_filename(*(const char *const *)a, -1);
    g_autofree char *right = g_utf8_collate_key_for_filename(*(const char *const *)b, -1);
    return strcmp(left, right);
}

// Its rows are in the order in which they were added.
static json_t *order_of_levels(const json_t *rows) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) levels = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char *level = (char *)other_game_text(json_array_get(rows, i), "level");
        if (*level && g_hash_table_add(seen, level))
            g_ptr_array_add(levels, level);
    }
    g_ptr_array_sort(levels, compare_levels);
    json_t *order = json_array();
    for (guint i = 0; i < levels->len; i++)
        json_array_append_new(order, json_string(levels->pdata[i]));
    return order;
}

// LR2 has no tables of its own. BeMusicSeeker keeps them in its list of songs.
static void read_tables(OtherGame *game, const char *song_list) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) playlists = foreign_songs_playlists(song_list, &error);
    if (!playlists)
        other_game_miss(game, song_list, "its tables cannot be read: %s", error->message);
    for (size_t i = 0; i < json_array_size(playlists); i++) {
        const json_t *playlist = json_array_get(playlists, i);
        const char *symbol = other_game_text(playlist, "symbol");
        const char *page = other_game_text(playlist, "page_url");
        json_t *rows = json_object_get(playlist, "rows");
        for (size_t row = 0; row < json_array_size(rows); row++)
            name_level(json_array_get(rows, row), symbol);
        other_game_add_table(game, *page ? page : other_game_text(playlist, "header_url"),
                             json_pack("{s:s, s:s, s:o}", "name", other_game_text(playlist, "name"),
                                       "symbol", symbol, "level_order", order_of_levels(rows)),
                             json_incref(rows), song_list);
    }
}

static void read_all(OtherGame *game, const OtherPlayer *player) {
    g_autofree char *path = find_config(game->root);
    g_autoptr(XmlDocument) config = path ? load_xml(path, game->diagnostics) : NULL;
    if (!path)
        other_game_miss(game, game->root,
                        "it has no LR2files/Config/config.xml, so its song folders are unknown");
    if (config) {
        read_song_folders(game, xml_root(config));
        read_skins(game, xml_root(config));
    }
    game->skin_shelf = other_game_folder(game->root, "LR2files/Theme");
    game->sound_shelves[0] = other_game_folder(game->root, "LR2files/Sound");
    game->sound_shelves[1] = other_game_folder(game->root, "LR2files/Bgm");
    g_autofree char *song_list = other_game_file(game->root, SONG_LIST);
    if (song_list) {
        read_favourites(game, song_list);
        read_tables(game, song_list);
    }
}

const OtherGameReader LR2_READER = {"LR2", is_folder, list_players, read_all};
