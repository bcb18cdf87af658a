#include "screens/keyconfig/key_words.h"

#include <glib/gi18n.h>

static char *without_side(Key key) {
    static const char *const NAMES[KEY_COUNT] = {
        [LANE_SCRATCH] = N_("Turntable up"),
        [LANE_P2_SCRATCH] = N_("Turntable up"),
        [KEY_SCRATCH_BACK] = N_("Turntable down"),
        [KEY_P2_SCRATCH_BACK] = N_("Turntable down"),
        [KEY_LEFT] = N_("Move left"),
        [KEY_RIGHT] = N_("Move right"),
        [KEY_UP] = N_("Move up"),
        [KEY_DOWN] = N_("Move down"),
        [KEY_FIRE] = N_("Fire"),
        [KEY_FOCUS] = N_("Focus"),
        [KEY_BOMB] = N_("Bomb"),
        [KEY_STRIKE] = N_("Strike"),
        [KEY_START] = "START",
        [KEY_SELECT] = "SELECT",
    };
    Lane lane = LANE_1;
    if (NAMES[key] || !key_to_lane(key, &lane))
        return g_strdup(_(NAMES[key]));
    if (lane_is_wheel(lane))
        return g_strdup(lane_number(lane) == lane_number(LANE_WHEEL_UP) ? _("Wheel up")
                                                                        : _("Wheel down"));
    return g_strdup_printf(_("Key %d"), lane_number(lane));
}

char *key_words_key(Layout layout, Key key) {
    Lane lane = LANE_1;
    g_autofree char *name = without_side(key);
    if (!key_to_lane(key, &lane) || mode_sides((Mode)layout) == 1)
        return g_steal_pointer(&name);
    return g_strconcat(lane_side(lane) == 0 ? "1P " : "2P ", name, NULL);
}

char *key_words_controls(const Bindings *bindings, Key key, int most) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < MIN(bindings->counts[key], most); i++) {
        g_autofree char *label = control_label(bindings->controls[key][i]);
        g_string_append_printf(text, "%s%s", i > 0 ? "  ·  " : "", label);
    }
    if (bindings->counts[key] > most)
        g_string_append_printf(text, "  ·  +%d", bindings->counts[key] - most);
    return g_string_free(text, FALSE);
}

size_t key_words_find_preset(const Bindings *bindings) {
    g_autofree char *text = bindings_format(bindings);
    size_t index = 0;
    while (layout_preset(bindings->layout, index) &&
           !g_str_equal(layout_preset(bindings->layout, index), text))
        index++;
    return index;
}

const char *key_words_preset(const char *name) {
    static const struct {
        const char *name, *label;
    } PRESETS[] = {
        {NULL, N_("My own")},
        {BINDINGS_DEFAULT, N_("Default")},
        {"home-row", N_("Home row")},
        {"right-scratch", N_("Scratch on the right")},
        {"piano", N_("MIDI piano")},
        {"wasd", "WASD"},
        {"octave-rows", N_("An octave to a row")},
        {"small-piano", N_("Small MIDI piano")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PRESETS); i++)
        if (g_strcmp0(PRESETS[i].name, name) == 0)
            return _(PRESETS[i].label);
    return name;
}

void key_words_add_pads(Menu *menu, Rows *facts) {
    const Input *input = app_input(menu->screen.app);
    int before = rows_count(facts);
    for (int pad = 1; input && pad <= CONTROL_MAX_PADS; pad++) {
        g_autofree char *label = g_strdup_printf(_("Pad %d"), pad);
        if (input_pad_name(input, pad))
            rows_add_fact(facts, label, "%s", input_pad_name(input, pad));
    }
    if (rows_count(facts) == before)
        rows_add_fact(facts, _("Controllers"), "%s", _("None plugged in"));
}
