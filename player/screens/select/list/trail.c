#include "screens/select/list/trail.h"

#include "base/files.h"
#include "base/keys.h"
#include "base/limits.h"
#include "base/paths.h"
#include "library/listing.h"

#define FILE_NAME "song-select.ini"
#define CHOICE "choice"

enum { GROUP_NAME_BYTES = 24, HIGHEST_DIFFICULTY = 5 };

static void clear_step(void *data) {
    TrailStep *step = data;
    g_free(step->address);
    g_free(step->title);
    g_free(step->key);
}

// A key file holds only UTF-8, and a path may be any bytes, so texts are escaped.
static char *get_text(GKeyFile *file, const char *group, const char *key) {
    g_autofree char *escaped = g_key_file_get_string(file, group, key, NULL);
    return escaped ? g_strcompress(escaped) : NULL;
}

static void read_steps(Trail *trail, GKeyFile *file) {
    for (guint i = 0;; i++) {
        char group[GROUP_NAME_BYTES];
        g_snprintf(group, sizeof group, "folder %u", i);
        g_autofree char *address = get_text(file, group, "address");
        if (!address)
            return;
        trail_push(trail, i == 0 ? LISTING_TOP : address);
        trail_last(trail)->title = get_text(file, group, "title");
        trail_last(trail)->key = get_text(file, group, "row");
    }
}

Trail *trail_load(void) {
    Trail *trail = g_new(Trail, 1);
    *trail = (Trail){.steps = g_array_new(FALSE, FALSE, sizeof(TrailStep)), .mode = MODE_7K};
    g_array_set_clear_func(trail->steps, clear_step);

    g_autofree char *path = paths_cache(FILE_NAME);
    size_t size = 0;
    g_autofree char *text = file_read(path, LIMIT_SETTINGS_BYTES, &size, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (text && g_key_file_load_from_data(file, text, size, G_KEY_FILE_NONE, NULL)) {
        read_steps(trail, file);
        int difficulty = g_key_file_get_integer(file, CHOICE, "difficulty", NULL);
        trail->difficulty = CLAMP(difficulty, 0, HIGHEST_DIFFICULTY);
        trail->mode = g_key_file_get_integer(file, CHOICE, "mode", NULL);
        trail->chosen_path = get_text(file, CHOICE, "file");
    }
    if (trail->steps->len == 0) {
        trail_push(trail, LISTING_TOP);
        trail_push(trail, LISTING_ALL);
    }
    return trail;
}

static void set_text(GKeyFile *file, const char *group, const char *key, const char *text) {
    g_autofree char *escaped = text ? g_strescape(text, NULL) : NULL;
    if (escaped)
        g_key_file_set_string(file, group, key, escaped);
}

void trail_save(const Trail *trail) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    for (guint i = 0; i < trail->steps->len; i++) {
        const TrailStep *step = &g_array_index(trail->steps, TrailStep, i);
        char group[GROUP_NAME_BYTES];
        g_snprintf(group, sizeof group, "folder %u", i);
        set_text(file, group, "address", step->address);
        set_text(file, group, "title", step->title);
        set_text(file, group, "row", step->key);
    }
    set_text(file, CHOICE, "file", trail->chosen_path);
    g_key_file_set_integer(file, CHOICE, "difficulty", trail->difficulty);
    g_key_file_set_integer(file, CHOICE, "mode", trail->mode);

    g_autofree char *path = paths_cache(FILE_NAME);
    size_t size = 0;
    g_autofree char *text = g_key_file_to_data(file, &size, NULL);
    file_write(path, text, size, NULL);
}

void trail_free(Trail *trail) {
    g_array_unref(trail->steps);
    g_free(trail->chosen_path);
    g_free(trail);
}

TrailStep *trail_last(const Trail *trail) {
    return &g_array_index(trail->steps, TrailStep, trail->steps->len - 1);
}

void trail_push(Trail *trail, const char *address) {
    TrailStep step = {.address = g_strdup(address)};
    g_array_append_val(trail->steps, step);
}

bool trail_pop(Trail *trail) {
    if (trail->steps->len == 1)
        return false;
    g_array_remove_index(trail->steps, trail->steps->len - 1);
    return true;
}

char *trail_heading(const Trail *trail) {
    GString *heading = g_string_new(NULL);
    for (guint i = trail->steps->len > 1; i < trail->steps->len; i++) {
        const char *title = g_array_index(trail->steps, TrailStep, i).title;
        if (title)
            g_string_append_printf(heading, "%s%s", heading->len > 0 ? " › " : "", title);
    }
    return g_string_free(heading, FALSE);
}
