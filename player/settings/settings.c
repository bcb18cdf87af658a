#include "settings/settings.h"

#include "base/error.h"
#include "base/file_lock.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "base/text.h"
#include "settings/ini_lines.h"

#include <math.h>

#define SKIN_SECTION "skin "

typedef struct {
    char *text;
    double number; // of a switch, 0 or 1; of a choice, its index
    bool is_unsaved;
    char *in_file; // of a list: its text when the file was last read or written
} Value;

struct Settings {
    char *path;
    Value values[SETTING_COUNT];
    Value own_values[MODE_COUNT][SETTING_COUNT]; // with no text, the mode follows `values`
    Mode mode;
    GHashTable *skin_choices; // "section\nname" -> Value
};

static void value_free(void *pointer) {
    Value *value = pointer;
    g_free(value->text);
    g_free(value);
}

// Takes `text`, which is normalised.
static void value_assign(Value *value, const Setting *setting, char *text) {
    value->is_unsaved |= g_strcmp0(value->text, text) != 0;
    g_free(value->text);
    value->text = text;
    if (setting->kind == SETTING_SWITCH)
        value->number = g_str_equal(text, "on");
    else if (setting->kind == SETTING_CHOICE)
        value->number =
            text_index(text, setting->choices, g_strv_length((char **)setting->choices));
    else
        value->number = g_ascii_strtod(text, NULL);
}

static const Value *value_in_mode(const Settings *settings, SettingId id, Mode mode) {
    const Value *own = &settings->own_values[mode == SETTING_ALL_MODES ? MODE_7K : mode][id];
    return own->text ? own : &settings->values[id];
}

static const Value *value_of(const Settings *settings, SettingId id) {
    return value_in_mode(settings, id, settings->mode);
}

// Takes `text`, as above.
static void assign(Settings *settings, SettingId id, char *text) {
    if (settings->mode != SETTING_ALL_MODES && setting_is_per_mode(id)) {
        if (g_str_equal(text, value_of(settings, id)->text))
            g_free(text);
        else
            value_assign(&settings->own_values[settings->mode][id], setting_get(id), text);
        return;
    }
    value_assign(&settings->values[id], setting_get(id), text);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Value *own = &settings->own_values[mode][id];
        own->is_unsaved |= own->text != NULL;
        g_clear_pointer(&own->text, g_free);
    }
}

static void mark_saved(Settings *settings) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        Value *value = &settings->values[id];
        value->is_unsaved = false;
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            settings->own_values[mode][id].is_unsaved = false;
        if (setting_get(id)->kind == SETTING_LIST) {
            g_free(value->in_file);
            value->in_file = g_strdup(value->text);
        }
    }
    GHashTableIter choices;
    void *value = NULL;
    g_hash_table_iter_init(&choices, settings->skin_choices);
    while (g_hash_table_iter_next(&choices, NULL, &value))
        ((Value *)value)->is_unsaved = false;
}

Settings *settings_new(void) {
    Settings *settings = g_new0(Settings, 1);
    settings->mode = SETTING_ALL_MODES;
    settings->skin_choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, value_free);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        value_assign(&settings->values[id], setting_get(id), g_strdup(setting_get(id)->initial));
    mark_saved(settings);
    return settings;
}

void settings_free(Settings *settings) {
    if (!settings)
        return;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_free(settings->values[id].text);
        g_free(settings->values[id].in_file);
        for (Mode mode = 0; mode < MODE_COUNT; mode++)
            g_free(settings->own_values[mode][id].text);
    }
    g_hash_table_unref(settings->skin_choices);
    g_free(settings->path);
    g_free(settings);
}

// A stranger wrote these words, and must not be able to start a line or a section with them.
static char *skin_choice_key(const char *skin, const char *title) {
    g_autofree char *section = g_strdelimit(g_utf8_make_valid(skin, -1), "\r\n", ' ');
    g_autofree char *name = g_strdelimit(g_utf8_make_valid(title, -1), "\r\n=[#;", ' ');
    g_autofree char *bare_section = ini_trimmed(section), *bare_name = ini_trimmed(name);
    return g_strconcat(SKIN_SECTION, bare_section, "\n", *bare_name ? bare_name : "-", NULL);
}

const char *settings_skin_choice(const Settings *settings, const char *skin, const char *title) {
    g_autofree char *key = skin_choice_key(skin, title);
    const Value *value = g_hash_table_lookup(settings->skin_choices, key);
    return value ? value->text : NULL;
}

void settings_set_skin_choice(Settings *settings, const char *skin, const char *title,
                              const char *choice) {
    Value *value = g_new0(Value, 1);
    value->text = g_strdelimit(g_utf8_make_valid(choice, -1), "\r\n", ' ');
    value->is_unsaved = true;
    g_hash_table_insert(settings->skin_choices, skin_choice_key(skin, title), value);
}

static bool take_line(Settings *settings, const IniLine *line, GError **error) {
    if (line->is_malformed)
        return error_set(error, ERROR_BAD_INPUT, "expected 'name = value' or '[section]'");
    if (!line->name)
        return true;
    if (g_ascii_strncasecmp(line->section, SKIN_SECTION, strlen(SKIN_SECTION)) == 0) {
        settings_set_skin_choice(settings, line->section + strlen(SKIN_SECTION), line->name,
                                 line->value);
        return true;
    }
    g_autofree char *key =
        *line->section ? g_strjoin(".", line->section, line->name, NULL) : g_strdup(line->name);
    SettingId id = 0;
    Mode mode = SETTING_ALL_MODES;
    if (!setting_find_in_mode(key, &id, &mode, error))
        return false;
    if (setting_get(id)->kind == SETTING_LIST)
        return settings_list_add(settings, id, line->value, error);
    // A mode's own line holds wherever in the file the line for all modes is.
    Value *value =
        mode == SETTING_ALL_MODES ? &settings->values[id] : &settings->own_values[mode][id];
    char *normal = setting_normalise(setting_get(id), line->value, error);
    if (normal)
        value_assign(value, setting_get(id), normal);
    return normal != NULL;
}

// An absent file has no lines.
static GPtrArray *read_lines(const char *path, GError **error) {
    g_autofree char *text = g_file_test(path, G_FILE_TEST_EXISTS)
                                ? text_read_file(path, LIMIT_SETTINGS_BYTES, error)
                                : g_strdup("");
    return text ? ini_parse(text) : NULL;
}

Settings *settings_load(const char *path, Diagnostics *diagnostics) {
    Settings *settings = settings_new();
    settings->path = path ? g_strdup(path) : profile_config_path(PROFILE_SETTINGS_FILE);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) lines = read_lines(settings->path, &error);
    if (error)
        diagnostics_warn(diagnostics, (Place){.file = settings->path}, "%s; using the defaults",
                         error->message);
    for (guint i = 0; lines && i < lines->len; i++) {
        g_clear_error(&error);
        if (!take_line(settings, lines->pdata[i], &error) && error)
            diagnostics_warn(diagnostics, (Place){.file = settings->path, .line = (int)i + 1}, "%s",
                             error->message);
    }
    mark_saved(settings);
    return settings;
}

static bool has_item(char **items, const char *item) {
    return g_strv_contains((const char *const *)items, item);
}

// The file's items as they are now, less those that were removed here and with those added.
static void merge_list(Settings *settings, SettingId id, const Settings *file) {
    Value *value = &settings->values[id];
    if (g_str_equal(value->in_file, settings_text(file, id)))
        return;
    g_auto(GStrv) before = g_strsplit(value->in_file, "\n", -1);
    g_auto(GStrv) ours = settings_list(settings, id);
    g_auto(GStrv) theirs = settings_list(file, id);
    settings_set(settings, id, "", NULL);
    for (char **item = theirs; *item; item++)
        if (has_item(ours, *item) || !has_item(before, *item))
            settings_list_add(settings, id, *item, NULL);
    for (char **item = ours; *item; item++)
        if (!has_item(before, *item))
            settings_list_add(settings, id, *item, NULL);
    g_free(value->in_file);
    value->in_file = g_strdup(settings_text(file, id));
    value->is_unsaved = !g_str_equal(value->text, value->in_file);
}

static void merge_lists(Settings *settings, const GPtrArray *lines) {
    g_autoptr(Settings) file = settings_new();
    for (guint i = 0; i < lines->len; i++)
        take_line(file, lines->pdata[i], NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_get(id)->kind == SETTING_LIST)
            merge_list(settings, id, file);
}

void settings_refresh_lists(Settings *settings) {
    g_autoptr(GPtrArray) lines = settings->path ? read_lines(settings->path, NULL) : NULL;
    if (lines)
        merge_lists(settings, lines);
}

// Pairs of "section\nname" and value, flat. The value of a line to remove is NULL.
static GPtrArray *unsaved_values(const Settings *settings) {
    GPtrArray *pairs = g_ptr_array_new_with_free_func(g_free);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            const Value *own = &settings->own_values[mode][id];
            if (!own->is_unsaved)
                continue;
            g_ptr_array_add(pairs, g_strjoin("\n", mode_name(mode), setting_get(id)->key, NULL));
            g_ptr_array_add(pairs, g_strdup(own->text));
        }
        if (!settings->values[id].is_unsaved)
            continue;
        g_ptr_array_add(pairs, g_strdelimit(g_strdup(setting_get(id)->key), ".", '\n'));
        g_ptr_array_add(pairs, g_strdup(settings->values[id].text));
    }
    GHashTableIter choices;
    void *key = NULL, *value = NULL;
    g_hash_table_iter_init(&choices, settings->skin_choices);
    while (g_hash_table_iter_next(&choices, &key, &value)) {
        if (!((const Value *)value)->is_unsaved)
            continue;
        g_ptr_array_add(pairs, g_strdup(key));
        g_ptr_array_add(pairs, ini_quoted(((const Value *)value)->text));
    }
    return pairs;
}

bool settings_save(Settings *settings, GError **error) {
    g_autoptr(GPtrArray) changes = unsaved_values(settings);
    if (!settings->path || changes->len == 0)
        return true;
    g_autoptr(FileLock) lock = file_lock_take(settings->path, error);
    g_autoptr(GPtrArray) lines = lock ? read_lines(settings->path, error) : NULL;
    if (!lines)
        return false;
    merge_lists(settings, lines);
    g_autoptr(GPtrArray) pairs = unsaved_values(settings);
    for (guint i = 0; i < pairs->len; i += 2) {
        g_auto(GStrv) place = g_strsplit(pairs->pdata[i], "\n", 2);
        if (pairs->pdata[i + 1])
            ini_set(lines, place[0], place[1], pairs->pdata[i + 1]);
        else
            ini_remove(lines, place[0], place[1]);
    }
    g_autofree char *text = ini_format(lines);
    if (!file_lock_write(lock, text, strlen(text), error))
        return false;
    mark_saved(settings);
    return true;
}

const char *settings_path(const Settings *settings) {
    return settings->path;
}

Mode settings_use_mode(Settings *settings, Mode mode) {
    Mode before = settings->mode;
    settings->mode = MIN(mode, SETTING_ALL_MODES);
    return before;
}

Mode settings_mode(const Settings *settings) {
    return settings->mode;
}

const char *settings_text_in_mode(const Settings *settings, SettingId id, Mode mode) {
    return value_in_mode(settings, id, MIN(mode, SETTING_ALL_MODES))->text;
}

const char *settings_text(const Settings *settings, SettingId id) {
    return value_of(settings, id)->text;
}

bool settings_is_on(const Settings *settings, SettingId id) {
    return value_of(settings, id)->number != 0;
}

double settings_number(const Settings *settings, SettingId id) {
    return value_of(settings, id)->number;
}

int settings_int(const Settings *settings, SettingId id) {
    return (int)value_of(settings, id)->number;
}

char **settings_list(const Settings *settings, SettingId id) {
    return g_strsplit(settings_text(settings, id), "\n", -1);
}

bool settings_set(Settings *settings, SettingId id, const char *value, GError **error) {
    char *normal = setting_normalise(setting_get(id), value, error);
    if (normal)
        assign(settings, id, normal);
    return normal != NULL;
}

void settings_set_on(Settings *settings, SettingId id, bool on) {
    settings_set(settings, id, on ? "on" : "off", NULL);
}

void settings_set_number(Settings *settings, SettingId id, double number) {
    const Setting *setting = setting_get(id);
    number = fmin(fmax(setting->step >= 1 ? round(number) : number, setting->min), setting->max);
    assign(settings, id, g_strdup_printf("%g", number + 0.0));
}

void settings_step(Settings *settings, SettingId id, int steps) {
    const Setting *setting = setting_get(id);
    if (setting->kind == SETTING_NUMBER) {
        settings_set_number(settings, id, settings_number(settings, id) + steps * setting->step);
    } else if (setting->kind == SETTING_SWITCH) {
        settings_set_on(settings, id, settings_is_on(settings, id) == (steps % 2 == 0));
    } else if (setting->kind == SETTING_CHOICE) {
        int count = (int)g_strv_length((char **)setting->choices);
        int index = ((settings_int(settings, id) + steps) % count + count) % count;
        settings_set(settings, id, setting->choices[index], NULL);
    }
}

bool settings_list_add(Settings *settings, SettingId id, const char *item, GError **error) {
    if (strchr(item, '\n'))
        return error_set(error, ERROR_BAD_INPUT, "an item of %s must be one line",
                         setting_get(id)->key);
    g_auto(GStrv) items = settings_list(settings, id);
    if (has_item(items, item))
        return true;
    g_autofree char *longer = g_strjoin("\n", settings_text(settings, id), item, NULL);
    return settings_set(settings, id, longer, error);
}

void settings_list_remove(Settings *settings, SettingId id, const char *item) {
    g_auto(GStrv) items = settings_list(settings, id);
    settings_set(settings, id, "", NULL);
    for (char **kept = items; *kept; kept++)
        if (!g_str_equal(*kept, item))
            settings_list_add(settings, id, *kept, NULL);
}
