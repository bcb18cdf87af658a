#include "takeover/other_game.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "library/table.h"
#include "takeover/written_path.h"

#include <glib/gstdio.h>

static void player_clear(void *data) {
    OtherPlayer *player = data;
    g_free(player->name);
    g_free(player->path);
}

static void table_clear(void *data) {
    OtherTable *table = data;
    g_free(table->source);
    json_decref(table->header);
    json_decref(table->rows);
}

static void choice_clear(void *data) {
    OtherChoice *choice = data;
    g_free(choice->title);
    g_free(choice->value);
}

static void skin_clear(void *data) {
    OtherSkin *skin = data;
    g_free(skin->path);
    g_array_unref(skin->choices);
}

static GArray *new_array(guint item_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

OtherGame *other_game_new(const OtherGameReader *reader, const char *root,
                          Diagnostics *diagnostics) {
    OtherGame game = {
        reader,
        file_real_path(root),
        diagnostics,
        .players = new_array(sizeof(OtherPlayer), player_clear),
        .song_folders = g_ptr_array_new_with_free_func(g_free),
        .tables = new_array(sizeof(OtherTable), table_clear),
        .favourites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .skins = new_array(sizeof(OtherSkin), skin_clear),
    };
    return g_memdup2(&game, sizeof game);
}

void other_game_free(OtherGame *game) {
    if (!game)
        return;
    g_free(game->root);
    g_array_unref(game->players);
    g_ptr_array_unref(game->song_folders);
    g_array_unref(game->tables);
    g_hash_table_unref(game->favourites);
    g_free(game->skin_shelf);
    for (size_t i = 0; i < G_N_ELEMENTS(game->sound_shelves); i++)
        g_free(game->sound_shelves[i]);
    g_array_unref(game->skins);
    g_free(game);
}

char *other_game_file(const char *root, const char *written) {
    return written_path_find(root, written, G_FILE_TEST_IS_REGULAR, NULL);
}

char *other_game_folder(const char *root, const char *written) {
    return written_path_find(root, written, G_FILE_TEST_IS_DIR, NULL);
}

GPtrArray *other_game_list(const char *folder, const char *extension) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (*name != '.' && file_has_extension(name, extension))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, string_order);
    return paths;
}

const char *other_game_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void other_game_miss(const OtherGame *game, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(game->diagnostics, SEVERITY_WARNING, (Place){.file = name}, format,
                           arguments);
    va_end(arguments);
}

void other_game_add_player(OtherGame *game, const char *path, const char *extension,
                           bool has_scores) {
    g_autofree char *name = g_path_get_basename(path);
    OtherPlayer player = {text_decode_names(name, strlen(name) - strlen(extension)), g_strdup(path),
                          has_scores};
    g_array_append_val(game->players, player);
}

void other_game_add_favourite(OtherGame *game, const char *sha256, const char *title) {
    g_autofree char *hash = g_ascii_strdown(sha256, -1);
    bool is_hash = strlen(hash) == SHA256_HEX_SIZE - 1 && !hash[strspn(hash, "0123456789abcdef")];
    if (is_hash && !g_hash_table_contains(game->favourites, hash))
        g_hash_table_insert(game->favourites, g_steal_pointer(&hash), g_strdup(title));
}

GArray *other_game_add_skin(OtherGame *game, int type, const char *path) {
    OtherSkin skin = {type, g_strdup(path), new_array(sizeof(OtherChoice), choice_clear)};
    g_array_append_val(game->skins, skin);
    return skin.choices;
}

void other_game_add_table(OtherGame *game, const char *source, json_t *header, json_t *rows,
                          const char *file) {
    GStatBuf status = {0};
    g_stat(file, &status);
    OtherTable table = {table_is_web_address(source) ? g_strdup(source) : NULL, header, rows,
                        status.st_mtime};
    g_array_append_val(game->tables, table);
}
