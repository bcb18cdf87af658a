// beatoraja's folder, and LR2oraja's. Its JSON leaves out what has the default value. Older
// versions call both configurations config.json, and write them in the system's encoding.
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "chart/json_text.h"
#include "db/foreign_songs.h"
#include "takeover/other_game.h"
#include "takeover/written_path.h"

#include <gio/gio.h>

// ---- Its files ----

static char *unpack(const char *bytes, size_t *size, GError **error) {
    enum { BLOCK_BYTES = 1 << 16 };
    g_autoptr(GInputStream) packed =
        g_memory_input_stream_new_from_data(bytes, (gssize)*size, NULL);
    g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(packed, (GConverter *)gzip);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *block = g_malloc(BLOCK_BYTES);
    gssize count = 0;
    while (text->len <= LIMIT_TABLE_BYTES &&
           (count = g_input_stream_read(stream, block, BLOCK_BYTES, NULL, NULL)) > 0)
        g_string_append_len(text, block, count);
    *size = text->len;
    if (count < 0)
        error_set(error, ERROR_BAD_INPUT, "it is damaged");
    else if (count > 0)
        error_set(error, ERROR_LIMIT, "it unpacks to more than the limit of %zu MB",
                  LIMIT_TABLE_BYTES / MEGABYTES(1));
    return count == 0 ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}

// A failure is reported, with what is lost by it.
static json_t *load(const OtherGame *game, const char *path, Severity severity, const char *lost) {
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TABLE_BYTES, &size, &error);
    if (bytes && file_has_extension(path, ".bmt")) {
        g_autofree char *packed = bytes;
        bytes = unpack(packed, &size, &error);
    }
    g_autofree char *text = bytes ? text_decode(bytes, size, NULL, &error) : NULL;
    Place place = {.file = path};
    json_t *value = text ? json_text_parse(text, &place.line, &place.column, &error) : NULL;
    if (!value && lost)
        (severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warn)(
            game->diagnostics, place, "%s cannot be read: %s", lost, error->message);
    return value;
}

static char *find_config(const char *folder, const char *name) {
    char *path = other_game_file(folder, name);
    return path ? path : other_game_file(folder, "config.json");
}

// Where the configuration moves one of the program's own files or folders to, or else the usual.
static char *find_own(const OtherGame *game, const json_t *config, const char *key,
                      const char *usual, GFileTest kind) {
    const char *written = other_game_text(config, key);
    g_autoptr(GError) error = NULL;
    char *path = written_path_find(game->root, *written ? written : usual, kind, &error);
    if (path || !*written || g_str_equal(written, usual))
        return path;
    other_game_miss(game, written, "its %s is passed over: %s", key, error->message);
    return written_path_find(game->root, usual, kind, NULL);
}

// config.json is a common name, and a pack of skins may well have a folder called "player".
static bool is_folder(const char *folder) {
    g_autofree char *current = other_game_file(folder, "config_sys.json");
    g_autofree char *old = other_game_file(folder, "config.json");
    g_autofree char *songs = other_game_file(folder, "songdata.db");
    g_autofree char *players = other_game_folder(folder, "player");
    return current || (old != NULL) + (songs != NULL) + (players != NULL) >= 2;
}

static void list_players(OtherGame *game) {
    g_autofree char *path = find_config(game->root, "config_sys.json");
    g_autoptr(json_t) config = path ? load(game, path, SEVERITY_ERROR, NULL) : NULL;
    g_autofree char *folder = find_own(game, config, "playerpath", "player", G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) players = other_game_list(folder, "");
    for (guint i = 0; i < players->len; i++) {
        g_autofree char *scores = other_game_file(players->pdata[i], "score.db");
        g_autofree char *settings = find_config(players->pdata[i], "config_player.json");
        if (scores || settings)
            other_game_add_player(game, players->pdata[i], "", scores != NULL);
    }
}

// ---- Tables and courses ----

// It stores its own names for them.
static const char *const CONSTRAINTS[][2] = {
    {"CLASS", "grade"},
    {"MIRROR", "grade_mirror"},
    {"RANDOM", "grade_random"},
    {"GAUGE_5KEYS", "gauge_5k"},
    {"GAUGE_7KEYS", "gauge_7k"},
    {"GAUGE_9KEYS", "gauge_9k"},
    {"GAUGE_24KEYS", "gauge_24k"},
};

static json_t *constraint_of(const char *stored) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTRAINTS); i++)
        if (g_str_equal(stored, CONSTRAINTS[i][0]))
            return json_string(CONSTRAINTS[i][1]);
    g_autofree char *lower = g_ascii_strdown(stored, -1);
    return json_string(lower);
}

static json_t *row_of(const json_t *song, const char *level) {
    return json_pack("{s:s*, s:s, s:s, s:s, s:s, s:s, s:s}", "level", level, "md5",
                     other_game_text(song, "md5"), "sha256", other_game_text(song, "sha256"),
                     "title", other_game_text(song, "title"), "artist",
                     other_game_text(song, "artist"), "url", other_game_text(song, "url"),
                     "url_diff", other_game_text(song, "appendurl"));
}

static const json_t *songs_of(const json_t *course) {
    const json_t *songs = json_object_get(course, "hash");
    return songs ? songs : json_object_get(course, "song");
}

static json_t *course_of(const json_t *stored) {
    json_t *charts = json_array(), *constraints = json_array();
    for (size_t i = 0; i < json_array_size(songs_of(stored)); i++) {
        json_t *row = row_of(json_array_get(songs_of(stored), i), NULL);
        // Its stand-in for a title that the table does not give. Ours come from the table's rows.
        if (g_str_has_prefix(other_game_text(row, "title"), "course "))
            json_object_del(row, "title");
        json_array_append_new(charts, row);
    }
    const json_t *names = json_object_get(stored, "constraint");
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_string(json_array_get(names, i)))
            json_array_append_new(constraints,
                                  constraint_of(json_string_value(json_array_get(names, i))));
    return json_pack("{s:s, s:o, s:o, s:O*}", "name", other_game_text(stored, "name"), "charts",
                     charts, "constraint", constraints, "trophy",
                     json_object_get(stored, "trophy"));
}

// A file may hold a list of them, or just one.
static json_t *as_list(json_t *value) {
    return json_is_object(value) ? json_pack("[O]", value) : json_incref(value);
}

static void add_courses(json_t *courses, json_t *stored) {
    g_autoptr(json_t) list = as_list(stored);
    for (size_t i = 0; i < json_array_size(list); i++)
        json_array_append_new(courses, course_of(json_array_get(list, i)));
}

// A level's folder is named with the table's tag in front.
static const char *shared_tag(const json_t *stored) {
    const char *tag = other_game_text(stored, "tag");
    const json_t *folders = json_object_get(stored, "folder");
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const char *name = other_game_text(json_array_get(folders, i), "name");
        if (!g_str_has_prefix(name, tag) || g_str_equal(name, tag))
            return "";
    }
    return tag;
}

static void add_table(OtherGame *game, const json_t *stored, const char *path) {
    const char *tag = shared_tag(stored);
    const json_t *folders = json_object_get(stored, "folder");
    json_t *rows = json_array(), *courses = json_array();
    for (size_t i = 0; i < json_array_size(folders); i++) {
        const json_t *folder = json_array_get(folders, i);
        const json_t *songs = json_object_get(folder, "songs");
        const char *level = other_game_text(folder, "name") + strlen(tag);
        for (size_t song = 0; song < json_array_size(songs); song++)
            json_array_append_new(rows, row_of(json_array_get(songs, song), level));
    }
    add_courses(courses, json_object_get(stored, "course"));
    other_game_add_table(game, other_game_text(stored, "url"),
                         json_pack("{s:s, s:s, s:o}", "name", other_game_text(stored, "name"),
                                   "symbol", tag, "course", courses),
                         rows, path);
}

static bool has_table(const OtherGame *game, const char *address) {
    for (guint i = 0; i < game->tables->len; i++)
        if (g_strcmp0(g_array_index(game->tables, OtherTable, i).source, address) == 0)
            return true;
    return false;
}

static void read_tables(OtherGame *game, const json_t *config) {
    g_autofree char *folder = find_own(game, config, "tablepath", "table", G_FILE_TEST_IS_DIR);
    g_autoptr(GPtrArray) files = other_game_list(folder, "");
    for (guint i = 0; i < files->len; i++) {
        const char *path = files->pdata[i];
        bool is_table = file_has_extension(path, ".bmt") || file_has_extension(path, ".json");
        g_autoptr(json_t) stored =
            is_table ? load(game, path, SEVERITY_WARNING, "the table") : NULL;
        if (json_is_object(stored))
            add_table(game, stored, path);
    }
    const json_t *addresses = json_object_get(config, "tableURL");
    for (size_t i = 0; i < json_array_size(addresses); i++) {
        const char *address = json_string_value(json_array_get(addresses, i));
        if (address && *address && !has_table(game, address))
            other_game_add_table(game, address, NULL, NULL, game->root);
    }
}

static void read_own_courses(OtherGame *game) {
    g_autofree char *folder = other_game_folder(game->root, "course");
    g_autoptr(GPtrArray) files = other_game_list(folder, ".json");
    g_autoptr(json_t) courses = json_array();
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(json_t) stored = load(game, files->pdata[i], SEVERITY_WARNING, "its courses");
        add_courses(courses, stored);
    }
    if (json_array_size(courses) > 0)
        other_game_add_table(
            game, "", json_pack("{s:s, s:O}", "name", "beatoraja's courses", "course", courses),
            json_array(), folder);
}

// ---- Favourites ----

static void add_favourites(OtherGame *game, const json_t *songs) {
    for (size_t i = 0; i < json_array_size(songs); i++)
        other_game_add_favourite(game, other_game_text(json_array_get(songs, i), "sha256"),
                                 other_game_text(json_array_get(songs, i), "title"));
}

static void read_marked(OtherGame *game, const char *database) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) songs = database ? foreign_songs_favourites(database, &error) : NULL;
    if (error)
        other_game_miss(game, database, "its favourites cannot be read: %s", error->message);
    add_favourites(game, songs);
}

// Marks were in the list of songs, and are now each player's. Lists of them have a course's form.
static void read_favourites(OtherGame *game, const json_t *config, const OtherPlayer *player) {
    g_autofree char *songs =
        find_own(game, config, "songpath", "songdata.db", G_FILE_TEST_IS_REGULAR);
    g_autofree char *reviews = player ? other_game_file(player->path, "songreview.db") : NULL;
    read_marked(game, songs);
    read_marked(game, reviews);
    g_autofree char *folder = other_game_folder(game->root, "favorite");
    g_autoptr(GPtrArray) files = other_game_list(folder, ".json");
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(json_t) stored = load(game, files->pdata[i], SEVERITY_WARNING, "its favourites");
        g_autoptr(json_t) lists = as_list(stored);
        for (size_t list = 0; list < json_array_size(lists); list++)
            add_favourites(game, songs_of(json_array_get(lists, list)));
    }
}

// ---- Skins ----

static int whole_number(const json_t *object, const char *key) {
    double number = json_number_value(json_object_get(object, key));
    return (int)CLAMP(number, -G_MAXINT, G_MAXINT);
}

static void add_choice(GArray *choices, OtherChoice choice) {
    g_array_append_val(choices, choice);
}

static void add_offset(GArray *choices, const json_t *offset) {
    static const char *const FIELDS[] = {"x", "y", "w", "h", "r", "a"};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        int number = whole_number(offset, FIELDS[i]);
        if (number != 0)
            add_choice(choices, (OtherChoice){g_strjoin(" - ", other_game_text(offset, "name"),
                                                        FIELDS[i], NULL),
                                              .value = g_strdup_printf("%d", number)});
    }
}

static void add_skin(OtherGame *game, int type, const json_t *skin) {
    if (!*other_game_text(skin, "path"))
        return;
    GArray *choices = other_game_add_skin(game, type, other_game_text(skin, "path"));
    const json_t *properties = json_object_get(skin, "properties");
    const json_t *options = json_object_get(properties, "option");
    const json_t *files = json_object_get(properties, "file");
    const json_t *offsets = json_object_get(properties, "offset");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        add_choice(choices, (OtherChoice){g_strdup(other_game_text(option, "name")),
                                          .option = whole_number(option, "value")});
    }
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        add_choice(choices, (OtherChoice){g_strdup(other_game_text(file, "name")),
                                          .value = g_strdup(other_game_text(file, "path"))});
    }
    for (size_t i = 0; i < json_array_size(offsets); i++)
        add_offset(choices, json_array_get(offsets, i));
}

// Its history has the options of the skins that are not in use.
static void read_skins(OtherGame *game, const OtherPlayer *player) {
    g_autofree char *path = find_config(player->path, "config_player.json");
    g_autoptr(json_t) config =
        path ? load(game, path, SEVERITY_ERROR, "the choice of skins") : NULL;
    const json_t *chosen = json_object_get(config, "skin");
    const json_t *history = json_object_get(config, "skinHistory");
    for (size_t type = 0; type < json_array_size(chosen); type++)
        add_skin(game, (int)type, json_array_get(chosen, type));
    for (size_t i = 0; i < json_array_size(history); i++)
        add_skin(game, OTHER_SKIN_UNUSED, json_array_get(history, i));
}

static void read_all(OtherGame *game, const OtherPlayer *player) {
    g_autofree char *path = find_config(game->root, "config_sys.json");
    g_autoptr(json_t) config = path ? load(game, path, SEVERITY_ERROR, "its song folders") : NULL;
    if (!path)
        other_game_miss(game, game->root,
                        "it has no config_sys.json, so its song folders are unknown");
    const json_t *folders = json_object_get(config, "bmsroot");
    for (size_t i = 0; i < json_array_size(folders); i++)
        if (json_string_length(json_array_get(folders, i)) > 0)
            g_ptr_array_add(game->song_folders,
                            g_strdup(json_string_value(json_array_get(folders, i))));
    read_tables(game, config);
    read_own_courses(game);
    read_favourites(game, config, player);
    game->skin_shelf = find_own(game, config, "skinpath", "skin", G_FILE_TEST_IS_DIR);
    game->sound_shelves[0] = find_own(game, config, "soundpath", "sound", G_FILE_TEST_IS_DIR);
    game->sound_shelves[1] = find_own(game, config, "bgmpath", "bgm", G_FILE_TEST_IS_DIR);
    if (player)
        read_skins(game, player);
}

const OtherGameReader BEATORAJA_READER = {"beatoraja", is_folder, list_players, read_all};
