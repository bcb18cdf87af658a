#include "input/control.h"

#include <SDL.h>
#include <glib/gi18n.h>
#include <string.h>

#define MAX_INDEX 256

static const struct {
    SDL_Scancode scancode;
    const char *name;
} KEY_WORDS[] = {
    // SDL names these by their symbols, which mean other things in a settings file.
    {SDL_SCANCODE_COMMA, "comma"},
    {SDL_SCANCODE_PERIOD, "period"},
    {SDL_SCANCODE_SEMICOLON, "semicolon"},
    {SDL_SCANCODE_APOSTROPHE, "apostrophe"},
    {SDL_SCANCODE_SLASH, "slash"},
    {SDL_SCANCODE_BACKSLASH, "backslash"},
    {SDL_SCANCODE_LEFTBRACKET, "left-bracket"},
    {SDL_SCANCODE_RIGHTBRACKET, "right-bracket"},
    {SDL_SCANCODE_MINUS, "minus"},
    {SDL_SCANCODE_EQUALS, "equals"},
    {SDL_SCANCODE_GRAVE, "grave"},
    {SDL_SCANCODE_KP_PLUS, "keypad-plus"},
    {SDL_SCANCODE_KP_MINUS, "keypad-minus"},
    {SDL_SCANCODE_KP_MULTIPLY, "keypad-multiply"},
    {SDL_SCANCODE_KP_DIVIDE, "keypad-divide"},
    {SDL_SCANCODE_KP_PERIOD, "keypad-period"},
    // And has no name for these, on ISO and Japanese keyboards.
    {SDL_SCANCODE_NONUSBACKSLASH, "iso-backslash"},
    {SDL_SCANCODE_INTERNATIONAL1, "ro"},
    {SDL_SCANCODE_INTERNATIONAL2, "kana"},
    {SDL_SCANCODE_INTERNATIONAL3, "yen"},
    {SDL_SCANCODE_INTERNATIONAL4, "henkan"},
    {SDL_SCANCODE_INTERNATIONAL5, "muhenkan"},
};

// Every kind but keys, with the ways that it has.
static const struct {
    ControlKind kind;
    const char *pad_word; // NULL where SDL has a name for each index
    const char *midi_word;
    int ways[4];
    int way_count;
} KINDS[] = {
    {CONTROL_BUTTON, NC_("control", "button"), NC_("control", "note"), {0}, 1},
    {CONTROL_HAT,
     NC_("control", "hat"),
     NULL,
     {SDL_HAT_UP, SDL_HAT_RIGHT, SDL_HAT_DOWN, SDL_HAT_LEFT},
     4},
    {CONTROL_AXIS, NC_("control", "axis"), "cc", {1, -1}, 2},
    {CONTROL_TURNTABLE, NC_("control", "turntable"), "turntable", {1, -1}, 2},
    {CONTROL_GAMEPAD_BUTTON, NULL, NULL, {0}, 1},
    {CONTROL_GAMEPAD_AXIS, NULL, NULL, {1, -1}, 2},
    {CONTROL_PITCH_WHEEL, NULL, NULL, {1, -1}, 2},
};

const char *device_kind_name(DeviceKind kind) {
    static const char *const NAMES[DEVICE_KIND_COUNT] = {"keyboard", "controller", "midi"};
    return NAMES[kind];
}

bool control_matches(Control a, Control b) {
    return a.device == b.device && a.kind == b.kind && a.index == b.index && a.way == b.way &&
           (a.pad == b.pad || a.pad == 0 || b.pad == 0);
}

static char *scancode_name(SDL_Scancode scancode) {
    for (size_t i = 0; i < G_N_ELEMENTS(KEY_WORDS); i++) {
        if (KEY_WORDS[i].scancode == scancode)
            return g_strdup(KEY_WORDS[i].name);
    }
    const char *name = SDL_GetScancodeName(scancode);
    bool is_usable = SDL_GetScancodeFromName(name) == scancode &&
                     g_regex_match_simple("^[A-Za-z0-9 ]+$", name, 0, 0);
    if (!is_usable)
        return g_strdup_printf("scancode%d", scancode);
    return g_strdelimit(g_ascii_strdown(name, -1), " ", '-');
}

static const char *way_suffix(Control control) {
    if (control.kind != CONTROL_HAT)
        return control.way == 0 ? "" : control.way > 0 ? "+" : "-";
    switch (control.way) {
    case SDL_HAT_UP:
        return "-up";
    case SDL_HAT_RIGHT:
        return "-right";
    case SDL_HAT_DOWN:
        return "-down";
    default:
        return "-left";
    }
}

// What follows the device's name, or NULL if the device has no such control.
static char *part_name(Control control, bool is_label) {
    const char *standard = NULL;
    if (control.kind == CONTROL_GAMEPAD_BUTTON)
        standard = SDL_GameControllerGetStringForButton(control.index);
    if (control.kind == CONTROL_GAMEPAD_AXIS)
        standard = SDL_GameControllerGetStringForAxis(control.index);
    bool is_midi = control.device == DEVICE_MIDI;
    if (standard != NULL && !is_midi)
        return g_strconcat(standard, way_suffix(control), NULL);
    if (control.kind == CONTROL_PITCH_WHEEL && is_midi)
        return g_strconcat("bend", way_suffix(control), NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        const char *word = is_midi ? KINDS[i].midi_word : KINDS[i].pad_word;
        // MIDI numbers its notes from 0; everything else is counted from 1.
        if (KINDS[i].kind == control.kind && word != NULL)
            return g_strdup_printf(
                "%s%s%d%s", is_label ? g_dpgettext2(NULL, "control", word) : word,
                is_label ? " " : "", control.index + !is_midi, way_suffix(control));
    }
    return NULL;
}

char *control_name(Control control) {
    if (control.device == DEVICE_KEYBOARD)
        return scancode_name(control.index);
    g_autofree char *part = part_name(control, false);
    if (control.device == DEVICE_MIDI)
        return g_strconcat("midi.", part, NULL);
    return control.pad > 0 ? g_strdup_printf("pad%d.%s", control.pad, part)
                           : g_strconcat("pad.", part, NULL);
}

char *control_label(Control control) {
    if (control.device == DEVICE_KEYBOARD) {
        const char *cap = SDL_GetKeyName(SDL_GetKeyFromScancode(control.index));
        if (cap[0] == '\0')
            cap = SDL_GetScancodeName(control.index);
        return cap[0] != '\0' ? g_strdup(cap) : scancode_name(control.index);
    }
    g_autofree char *part = part_name(control, true);
    if (control.device == DEVICE_MIDI)
        return g_strconcat("MIDI ", part, NULL);
    return control.pad > 0 ? g_strdup_printf(_("Pad %d %s"), control.pad, part)
                           : g_strdup_printf(_("Pad %s"), part);
}

char *control_short_label(Control control) {
    static const char *const NOTES[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    const int per_octave = G_N_ELEMENTS(NOTES);
    if (control.device != DEVICE_MIDI)
        return control_label(control);
    if (control.kind != CONTROL_BUTTON)
        return part_name(control, true);
    return g_strdup_printf("%s%d", NOTES[control.index % per_octave],
                           control.index / per_octave - 1);
}

static int number_in(const char *text) {
    gint64 number = g_ascii_strtoll(text + strcspn(text, "0123456789"), NULL, 10);
    return (int)MIN(number, G_MAXINT16);
}

static bool scancode_from_name(const char *name, int *scancode) {
    g_autofree char *spaced = g_strdelimit(g_strdup(name), "-", ' ');
    *scancode = SDL_GetScancodeFromName(spaced);
    if (*scancode == SDL_SCANCODE_UNKNOWN) { // SDL writes "Left Shift", but "CapsLock"
        g_autoptr(GString) joined = g_string_new(name);
        g_string_replace(joined, "-", "", 0);
        *scancode = SDL_GetScancodeFromName(joined->str);
    }
    if (g_regex_match_simple("^scancode[0-9]+$", name, 0, 0))
        *scancode = number_in(name);
    for (size_t i = 0; i < G_N_ELEMENTS(KEY_WORDS); i++) {
        if (strcmp(KEY_WORDS[i].name, name) == 0)
            *scancode = KEY_WORDS[i].scancode;
    }
    return *scancode > SDL_SCANCODE_UNKNOWN && *scancode < SDL_NUM_SCANCODES;
}

static int index_in(const char *part, Control control) {
    g_autofree char *word = g_strndup(part, strcspn(part, "+-"));
    if (control.kind == CONTROL_GAMEPAD_BUTTON)
        return SDL_GameControllerGetButtonFromString(word);
    if (control.kind == CONTROL_GAMEPAD_AXIS)
        return SDL_GameControllerGetAxisFromString(word);
    return number_in(word) - (control.device != DEVICE_MIDI);
}

// Tries each kind and way, and keeps the one that is named so.
static bool part_from_name(const char *part, Control *control) {
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        control->kind = KINDS[i].kind;
        control->index = index_in(part, *control);
        if (control->index < 0 || control->index >= MAX_INDEX)
            continue;
        for (int way = 0; way < KINDS[i].way_count; way++) {
            control->way = KINDS[i].ways[way];
            g_autofree char *name = part_name(*control, false);
            if (g_strcmp0(name, part) == 0)
                return true;
        }
    }
    return false;
}

bool control_from_name(const char *name, Control *control) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    *control = (Control){0};
    if (g_str_has_prefix(lower, "midi.")) {
        control->device = DEVICE_MIDI;
    } else if (g_regex_match_simple("^pad[1-9]?\\.", lower, 0, 0)) {
        control->device = DEVICE_CONTROLLER;
        control->pad = MAX(g_ascii_digit_value(lower[strlen("pad")]), 0);
    } else {
        return scancode_from_name(lower, &control->index);
    }
    return control->pad <= CONTROL_MAX_PADS && part_from_name(strchr(lower, '.') + 1, control);
}
