#include "input/bindings.h"

#include "base/error.h"
#include "input/presets.h"

#include <string.h>

static const char *layout_name(Layout layout) {
    return layout == LAYOUT_SHMUP ? "shmup" : mode_name((Mode)layout);
}

static bool layout_has_key(Layout layout, Key key) {
    Lane lane = LANE_SCRATCH;
    if (key_to_lane(key, &lane))
        return layout != LAYOUT_SHMUP && mode_has_lane((Mode)layout, lane);
    return layout == LAYOUT_SHMUP || key == KEY_START || key == KEY_SELECT;
}

size_t layout_keys(Layout layout, Key keys[KEY_COUNT]) {
    Lane lanes[LANE_COUNT];
    size_t lane_count = layout == LAYOUT_SHMUP ? 0 : mode_lanes((Mode)layout, lanes);
    size_t count = 0;
    for (size_t i = 0; i < lane_count; i++) {
        keys[count++] = lane_key(lanes[i]);
        if (lane_is_scratch(lanes[i]))
            keys[count++] = lane_back_key(lanes[i]);
    }
    for (Key key = 0; key < KEY_COUNT; key++) {
        Lane lane = LANE_SCRATCH;
        if (!key_to_lane(key, &lane) && layout_has_key(layout, key))
            keys[count++] = key;
    }
    return count;
}

const char *layout_preset(Layout layout, size_t index) {
    const Preset *preset = preset_at(layout, index);
    return preset != NULL ? preset->name : NULL;
}

// ---- Changing ----

static void remove_at(Bindings *bindings, Key key, int index) {
    Control *controls = bindings->controls[key];
    int following = --bindings->counts[key] - index;
    memmove(&controls[index], &controls[index + 1], (size_t)following * sizeof(Control));
}

// One control plays one key, so it leaves any other. False if the key has no room.
static bool add(Bindings *bindings, Key key, Control control) {
    for (Key other = 0; other < KEY_COUNT; other++) {
        for (int i = bindings->counts[other]; i-- > 0;) {
            if (control_matches(bindings->controls[other][i], control))
                remove_at(bindings, other, i);
        }
    }
    if (bindings->counts[key] == BINDINGS_PER_KEY)
        return false;
    bindings->controls[key][bindings->counts[key]++] = control;
    return true;
}

void bindings_bind(Bindings *bindings, Key key, Control control) {
    for (int i = bindings->counts[key]; i-- > 0;) {
        if (bindings->controls[key][i].device == control.device)
            remove_at(bindings, key, i);
    }
    if (bindings->counts[key] == BINDINGS_PER_KEY)
        bindings->counts[key]--;
    add(bindings, key, control);
}

void bindings_clear(Bindings *bindings, Key key) {
    bindings->counts[key] = 0;
}

// ---- Reading ----

// Spaces around = and , are a natural way to type it, and mean nothing.
static char **split_words(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC); // wide blanks too
    g_autoptr(GRegex) padding = g_regex_new("\\s*([=,])\\s*", 0, 0, NULL);
    g_autofree char *tight = g_regex_replace(padding, g_strstrip(plain), -1, 0, "\\1", 0, NULL);
    return g_regex_split_simple("\\s+", tight, 0, 0);
}

static bool add_controls(Bindings *bindings, Key key, const char *list, GError **error) {
    if (g_ascii_strcasecmp(list, "none") == 0)
        return true;
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (char **name = names; *name != NULL; name++) {
        Control control;
        if (!control_from_name(*name, &control))
            return error_set(error, ERROR_BAD_INPUT,
                             "\"%s\" is not a control, such as z, left-shift or pad.button1",
                             *name);
        if (!add(bindings, key, control))
            return error_set(error, ERROR_LIMIT, "%s has more than %d controls", key_name(key),
                             BINDINGS_PER_KEY);
    }
    return true;
}

// Cuts "KEY=CONTROLS" at its = and returns the controls, or NULL if it is not of that form.
static const char *split_entry(char *word, Key *key) {
    char *equals = strchr(word, '=');
    if (equals == NULL)
        return NULL;
    *equals = '\0';
    return key_from_name(word, key) ? equals + 1 : NULL;
}

static void add_piano(Bindings *bindings, int first_note) {
    Control note = {.device = DEVICE_MIDI, .kind = CONTROL_BUTTON, .index = first_note};
    Lane lanes[LANE_COUNT];
    size_t count = mode_lanes((Mode)bindings->layout, lanes);
    for (size_t i = 0; i < count; i++) {
        if (lane_is_key(lanes[i]) && add(bindings, lane_key(lanes[i]), note))
            note.index++;
    }
}

static void load_preset(Bindings *bindings, Layout layout, const Preset *preset) {
    *bindings = (Bindings){.layout = layout};
    g_autofree char *text = g_strjoin(" ", preset->keyboard, preset->devices, NULL);
    g_auto(GStrv) words = split_words(text);
    for (char **word = words; *word != NULL; word++) {
        Key key = KEY_COUNT;
        const char *controls = split_entry(*word, &key);
        if (controls == NULL ||
            (layout_has_key(layout, key) && !add_controls(bindings, key, controls, NULL)))
            g_error("the preset %s is wrong at %s", preset->name, *word);
    }
    if (preset->first_note > 0)
        add_piano(bindings, preset->first_note);
}

static bool load_named_preset(Bindings *bindings, const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    const Preset *preset = NULL;
    for (size_t i = 0; (preset = preset_at(bindings->layout, i)) != NULL; i++) {
        if (g_ascii_strcasecmp(preset->name, name) == 0) {
            load_preset(bindings, bindings->layout, preset);
            return true;
        }
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", preset->name);
    }
    return error_set(error, ERROR_BAD_INPUT, "\"%s\" is neither KEY=CONTROL nor a preset (%s)",
                     name, known->str);
}

static bool apply_entry(Bindings *bindings, char *word, GError **error) {
    if (strchr(word, '=') == NULL)
        return error_set(error, ERROR_BAD_INPUT, "\"%s\" is not KEY=CONTROL", word);
    Key key = KEY_COUNT;
    const char *controls = split_entry(word, &key);
    if (controls == NULL || !layout_has_key(bindings->layout, key))
        return error_set(error, ERROR_BAD_INPUT, "keys.%s has no key \"%s\"",
                         layout_name(bindings->layout), word);
    bindings_clear(bindings, key);
    return add_controls(bindings, key, controls, error);
}

bool bindings_parse(Bindings *bindings, Layout layout, const char *text, GError **error) {
    load_preset(bindings, layout, preset_at(layout, 0));
    Bindings changed = *bindings;
    g_auto(GStrv) words = split_words(text);
    for (char **word = words; *word != NULL; word++) {
        bool is_preset = word == words && strchr(*word, '=') == NULL;
        if (!(is_preset ? load_named_preset(&changed, *word, error)
                        : apply_entry(&changed, *word, error)))
            return false;
    }
    *bindings = changed;
    return true;
}

// ---- Writing ----

static bool is_same_for_key(const Bindings *a, const Bindings *b, Key key) {
    return a->counts[key] == b->counts[key] &&
           memcmp(a->controls[key], b->controls[key], a->counts[key] * sizeof(Control)) == 0;
}

static char *format_against(const Bindings *bindings, const Preset *preset) {
    Bindings base;
    load_preset(&base, bindings->layout, preset);
    GString *text = g_string_new(preset->name);
    Key keys[KEY_COUNT];
    size_t key_count = layout_keys(bindings->layout, keys);
    for (const Key *key = keys; key < keys + key_count; key++) {
        if (is_same_for_key(bindings, &base, *key))
            continue;
        g_string_append_printf(text, " %s=%s", key_name(*key),
                               bindings->counts[*key] == 0 ? "none" : "");
        for (int i = 0; i < bindings->counts[*key]; i++) {
            g_autofree char *name = control_name(bindings->controls[*key][i]);
            g_string_append_printf(text, "%s%s", i > 0 ? "," : "", name);
        }
    }
    return g_string_free(text, false);
}

char *bindings_format(const Bindings *bindings) {
    g_autofree char *shortest = NULL;
    const Preset *preset = NULL;
    for (size_t i = 0; (preset = preset_at(bindings->layout, i)) != NULL; i++) {
        g_autofree char *text = format_against(bindings, preset);
        if (shortest == NULL || strlen(text) < strlen(shortest)) {
            g_free(shortest);
            shortest = g_steal_pointer(&text);
        }
    }
    return g_steal_pointer(&shortest);
}

// ---- Looking up ----

bool bindings_find(const Bindings *bindings, Control control, Key *key) {
    for (Key candidate = 0; candidate < KEY_COUNT; candidate++) {
        for (int i = 0; i < bindings->counts[candidate]; i++) {
            if (control_matches(bindings->controls[candidate][i], control)) {
                *key = candidate;
                return true;
            }
        }
    }
    return false;
}

static const Control *first_on_device(const Bindings *bindings, Key key, DeviceKind device) {
    for (int i = 0; i < bindings->counts[key]; i++) {
        if (bindings->controls[key][i].device == device)
            return &bindings->controls[key][i];
    }
    return NULL;
}

bool bindings_use_device(const Bindings *bindings, DeviceKind device) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        if (first_on_device(bindings, key, device) != NULL)
            return true;
    }
    return false;
}

char *bindings_label(const Bindings *bindings, Key key, DeviceKind device) {
    const Control *control = first_on_device(bindings, key, device);
    return control != NULL ? control_short_label(*control) : g_strdup("");
}
