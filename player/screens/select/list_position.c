#include "screens/select/list_position.h"

#include "base/files.h"
#include "base/keys.h"
#include "base/limits.h"
#include "base/paths.h"
#include "library/listing.h"

#define FILE_NAME "song-select.ini"
#define CHOICE "choice"

enum { GROUP_NAME_BYTES = 24, HIGHEST_DIFFICULTY = 5 };

static void clear_folder(void *data) {
    OpenFolder *folder = data;
    g_free(folder->address);
    g_free(folder->title);
    g_free(folder->key);
}

// A key file holds only UTF-8, and a path may be any bytes, so texts are escaped.
static char *get_text(GKeyFile *file, const char *group, const char *key) {
    g_autofree char *escaped = g_key_file_get_string(file, group, key, NULL);
    return escaped ? g_strcompress(escaped) : NULL;
}

static void read_folders(ListPosition *position, GKeyFile *file) {
    for (guint i = 0;; i++) {
        char group[GROUP_NAME_BYTES];
        g_snprintf(group, sizeof group, "folder %u", i);
        g_autofree char *address = get_text(file, group, "address");
        if (!address)
            return;
        list_position_enter(position, i == 0 ? LISTING_TOP : address);
        list_position_folder(position)->title = get_text(file, group, "title");
        list_position_folder(position)->key = get_text(file, group, "row");
    }
}

ListPosition *list_position_load(void) {
    ListPosition *position = g_new(ListPosition, 1);
    *position =
        (ListPosition){.folders = g_array_new(FALSE, FALSE, sizeof(OpenFolder)), .mode = MODE_7K};
    g_array_set_clear_func(position->folders, clear_folder);

    g_autofree char *path = paths_cache(FILE_NAME);
    size_t size = 0;
    g_autofree char *text = file_read(path, LIMIT_SETTINGS_BYTES, &size, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (text && g_key_file_load_from_data(file, text, size, G_KEY_FILE_NONE, NULL)) {
        read_folders(position, file);
        int difficulty = g_key_file_get_integer(file, CHOICE, "difficulty", NULL);
        position->difficulty = CLAMP(difficulty, 0, HIGHEST_DIFFICULTY);
        position->mode = g_key_file_get_integer(file, CHOICE, "mode", NULL);
        position->chosen_path = get_text(file, CHOICE, "file");
        position->filter = get_text(file, CHOICE, "filter");
    }
    if (position->folders->len == 0) {
        list_position_enter(position, LISTING_TOP);
        list_position_enter(position, LISTING_ALL);
    }
    return position;
}

static void set_text(GKeyFile *file, const char *group, const char *key, const char *text) {
    g_autofree char *escaped = text ? g_strescape(text, NULL) : NULL;
    if (escaped)
        g_key_file_set_string(file, group, key, escaped);
}

void list_position_save(const ListPosition *position) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (guint i = 0; i < position->folders->len; i++) {
        const OpenFolder *folder = &g_array_index(position->folders, OpenFolder, i);
        char group[GROUP_NAME_BYTES];
        g_snprintf(group, sizeof group, "folder %u", i);
        set_text(file, group, "address", folder->address);
        set_text(file, group, "title", folder->title);
        set_text(file, group, "row", folder->key);
    }
    set_text(file, CHOICE, "file", position->chosen_path);
    set_text(file, CHOICE, "filter", position->filter);
    g_key_file_set_integer(file, CHOICE, "difficulty", position->difficulty);
    g_key_file_set_integer(file, CHOICE, "mode", position->mode);

    g_autofree char *path = paths_cache(FILE_NAME);
    size_t size = 0;
    g_autofree char *text = g_key_file_to_data(file, &size, NULL);
    file_write(path, text, size, NULL);
}

void list_position_free(ListPosition *position) {
    g_array_unref(position->folders);
    g_free(position->chosen_path);
    g_free(position->filter);
    g_free(position);
}

OpenFolder *list_position_folder(const ListPosition *position) {
    return &g_array_index(position->folders, OpenFolder, position->folders->len - 1);
}

void list_position_enter(ListPosition *position, const char *address) {
    OpenFolder folder = {.address = g_strdup(address)};
    g_array_append_val(position->folders, folder);
}

bool list_position_leave(ListPosition *position) {
    if (position->folders->len == 1)
        return false;
    g_array_remove_index(position->folders, position->folders->len - 1);
    return true;
}

char *list_position_heading(const ListPosition *position) {
    GString *heading = g_string_new(NULL);
    for (guint i = position->folders->len > 1; i < position->folders->len; i++) {
        const char *title = g_array_index(position->folders, OpenFolder, i).title;
        if (title)
            g_string_append_printf(heading, "%s%s", heading->len > 0 ? " › " : "", title);
    }
    return g_string_free(heading, FALSE);
}
