#include "input/bindings.h"

#include "base/error.h"

#include <string.h>

// ---- Presets ----

// A released one only gains keys, because settings files store only how a player's keys differ
// from it.
typedef struct {
    const char *name;
    const char *keyboard; // each is text as in bindings.h
    const char *devices;
    int first_note; // unless 0, the keys also take MIDI notes in turn from this one
} Preset;

// Keys that a mode lacks are skipped, so five keys share seven keys' rows.
#define START_SELECT " start=q select=w"
#define LEFT_SCRATCH " S=left-shift S-=left-ctrl"
#define SIDE_1 "1=z 2=s 3=x 4=d 5=c 6=f 7=v" LEFT_SCRATCH START_SELECT
#define SIDE_2                                                                  \
    " P2-1=comma P2-2=l P2-3=period P2-4=semicolon P2-5=slash P2-6=apostrophe " \
    "P2-7=return,ro P2-S=right-shift P2-S-=right-ctrl"

#define PAD_SIDE(key, pad)                                                                         \
    key "1=" pad ".button1 " key "2=" pad ".button2 " key "3=" pad ".button3 " key "4=" pad        \
        ".button4 " key "5=" pad ".button5 " key "6=" pad ".button6 " key "7=" pad ".button7 " key \
        "S=" pad ".turntable1+ " key "S-=" pad ".turntable1- "
#define PAD_START_SELECT "start=pad.button9 select=pad.button10"
#define ONE_PAD PAD_SIDE("", "pad") PAD_START_SELECT
#define TWO_PADS PAD_SIDE("", "pad1") PAD_SIDE("P2-", "pad2") PAD_START_SELECT
#define NINE_BUTTONS \
    PAD_SIDE("", "pad") "8=pad.button8 9=pad.button9 start=pad.button10 select=pad.button11"

// F to B have the shape of seven keys: four white ones with three black between.
#define PIANO                                                                              \
    "1=midi.note53 2=midi.note54 3=midi.note55 4=midi.note56 5=midi.note57 6=midi.note58 " \
    "7=midi.note59 S=midi.note48 S-=midi.note50 P2-1=midi.note65 P2-2=midi.note66 "        \
    "P2-3=midi.note67 P2-4=midi.note68 P2-5=midi.note69 P2-6=midi.note70 "                 \
    "P2-7=midi.note71 P2-S=midi.note74 P2-S-=midi.note76"

// Two rows make an octave of a piano, with the black keys above the white ones.
#define TWO_OCTAVES                                                \
    "1=z 2=s 3=x 4=d 5=c 6=v 7=g 8=b 9=h 10=n 11=j 12=m "          \
    "13=q 14=2 15=w 16=3 17=e 18=r 19=5 20=t 21=6 22=y 23=7 24=u " \
    "25=left-shift 26=left-ctrl start=space select=tab"
// Four octaves fit only with one to each row.
#define ROW_OF_Z \
    "1=left-shift 2=z 3=x 4=c 5=v 6=b 7=n 8=m 9=comma 10=period 11=slash 12=right-shift "
#define ROW_OF_A \
    "13=a 14=s 15=d 16=f 17=g 18=h 19=j 20=k 21=l 22=semicolon 23=apostrophe 24=return "
#define ROW_OF_Q                                                              \
    "P2-1=q P2-2=w P2-3=e P2-4=r P2-5=t P2-6=y P2-7=u P2-8=i P2-9=o P2-10=p " \
    "P2-11=left-bracket P2-12=right-bracket "
#define ROW_OF_1                                                                       \
    "P2-13=1 P2-14=2 P2-15=3 P2-16=4 P2-17=5 P2-18=6 P2-19=7 P2-20=8 P2-21=9 P2-22=0 " \
    "P2-23=minus P2-24=equals "
#define OCTAVE_ROWS                     \
    ROW_OF_Z ROW_OF_A ROW_OF_Q ROW_OF_1 \
        "25=right 26=left P2-25=pageup P2-26=pagedown start=space select=tab"

// A keyboard has one pitch wheel, so the modulation wheel and the pedal stand in for the second.
#define WHEELS "25=midi.bend+ 26=midi.bend- P2-25=midi.cc1+ P2-26=midi.cc64+ "
#define LOW_START_SELECT "start=midi.note44 select=midi.note46"
enum { NOTE_C2 = 36, NOTE_C3 = 48 };

#define SHIP_PAD                                                                               \
    "left=pad.dpleft,pad.leftx-,pad.hat1-left,pad.axis1- "                                     \
    "right=pad.dpright,pad.leftx+,pad.hat1-right,pad.axis1+ "                                  \
    "up=pad.dpup,pad.lefty-,pad.hat1-up,pad.axis2- "                                           \
    "down=pad.dpdown,pad.lefty+,pad.hat1-down,pad.axis2+ "                                     \
    "fire=pad.a,pad.button1 bomb=pad.b,pad.button2 "                                           \
    "focus=pad.rightshoulder,pad.righttrigger+,pad.x,pad.button3 start=pad.start,pad.button9 " \
    "select=pad.back,pad.button10 strike=pad.leftshoulder,pad.y,pad.button4,pad.button5"

#define SINGLE (1 << MODE_5K | 1 << MODE_7K)
#define DOUBLE (1 << MODE_10K | 1 << MODE_14K)

static const struct {
    unsigned layouts; // a bit for each
    Preset preset;
} PRESETS[] = {
    {SINGLE, {.name = BINDINGS_DEFAULT, SIDE_1, ONE_PAD}},
    {DOUBLE, {.name = BINDINGS_DEFAULT, SIDE_1 SIDE_2, TWO_PADS}},
    {1 << MODE_9K, {.name = BINDINGS_DEFAULT, SIDE_1 " 8=g 9=b", NINE_BUTTONS}},
    {1 << MODE_24K, {.name = BINDINGS_DEFAULT, TWO_OCTAVES, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << MODE_48K, {.name = BINDINGS_DEFAULT, OCTAVE_ROWS, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << LAYOUT_SHMUP,
     {.name = BINDINGS_DEFAULT,
      "left=left right=right up=up down=down fire=z bomb=x focus=left-shift "
      "strike=c,space" START_SELECT,
      SHIP_PAD}},

    {1 << MODE_5K,
     {.name = "home-row", "1=d 2=f 3=space 4=j 5=k" LEFT_SCRATCH START_SELECT, ONE_PAD}},
    {1 << MODE_7K,
     {.name = "home-row", "1=s 2=d 3=f 4=space 5=j 6=k 7=l" LEFT_SCRATCH START_SELECT, ONE_PAD}},
    {1 << MODE_9K,
     {.name = "home-row",
      "1=a 2=s 3=d 4=f 5=space 6=j 7=k 8=l 9=semicolon" START_SELECT,
      NINE_BUTTONS}},
    {SINGLE,
     {.name = "right-scratch",
      "1=m 2=k 3=comma 4=l 5=period 6=semicolon 7=slash S=right-shift S-=right-ctrl" START_SELECT,
      ONE_PAD}},
    {SINGLE, {.name = "piano", SIDE_1, PIANO}},
    {DOUBLE, {.name = "piano", SIDE_1 SIDE_2, PIANO}},
    {1 << MODE_24K, {.name = "octave-rows", OCTAVE_ROWS, WHEELS LOW_START_SELECT, NOTE_C3}},
    {1 << MODE_24K, {.name = "small-piano", TWO_OCTAVES, WHEELS "start=midi.note72", NOTE_C3}},
    {1 << MODE_48K, {.name = "small-piano", OCTAVE_ROWS, WHEELS "start=midi.note84", NOTE_C2}},
    {1 << LAYOUT_SHMUP,
     {.name = "wasd",
      "left=a right=d up=w down=s fire=j bomb=k focus=left-shift strike=l,space start=q select=e",
      SHIP_PAD}},
};

// A layout's presets, the default first. NULL past the last.
static const Preset *preset_at(Layout layout, size_t index) {
    for (size_t i = 0; i < G_N_ELEMENTS(PRESETS); i++) {
        if ((PRESETS[i].layouts >> layout & 1) != 0 && index-- == 0)
            return &PRESETS[i].preset;
    }
    return NULL;
}

// ---- Layouts ----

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
    for (Key key = 0; layout == LAYOUT_SHMUP && key < KEY_COUNT; key++) {
        if (key_flies(key))
            keys[count++] = key;
    }
    keys[count++] = KEY_START;
    keys[count++] = KEY_SELECT;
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

static bool is_gamepad_control(Control control) {
    return control.kind == CONTROL_GAMEPAD_BUTTON || control.kind == CONTROL_GAMEPAD_AXIS;
}

static bool has_control_like(const Bindings *bindings, Key key, Control like) {
    for (int i = 0; i < bindings->counts[key]; i++) {
        Control control = bindings->controls[key][i];
        if (control.device == like.device &&
            is_gamepad_control(control) == is_gamepad_control(like))
            return true;
    }
    return false;
}

// Keys that say nothing of the strike may have taken its controls, and there is no game without it.
static void find_room_for_strike(Bindings *bindings) {
    g_auto(GStrv) spares = split_words(
        "v b n m f g h r t y pad.rightshoulder pad.lefttrigger+ pad.righttrigger+ pad.x pad.b "
        "pad.a "
        "pad.leftstick pad.rightstick pad.button6 pad.button7 pad.button8 pad.button3 pad.button2 "
        "pad.button1");
    for (char **name = spares; *name != NULL; name++) {
        Control control;
        Key user = KEY_COUNT;
        if (control_from_name(*name, &control) &&
            !has_control_like(bindings, KEY_STRIKE, control) &&
            !bindings_find(bindings, control, &user))
            add(bindings, KEY_STRIKE, control);
    }
}

bool bindings_parse(Bindings *bindings, Layout layout, const char *text, GError **error) {
    bool needs_strike = layout == LAYOUT_SHMUP;
    load_preset(bindings, layout, preset_at(layout, 0));
    Bindings changed = *bindings;
    g_auto(GStrv) words = split_words(text);
    for (char **word = words; *word != NULL; word++) {
        bool is_preset = word == words && strchr(*word, '=') == NULL;
        if (!(is_preset ? load_named_preset(&changed, *word, error)
                        : apply_entry(&changed, *word, error)))
            return false;
        needs_strike &= g_ascii_strcasecmp(*word, key_name(KEY_STRIKE)) != 0; // cut at its =
    }
    if (needs_strike)
        find_room_for_strike(&changed);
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

bool bindings_are_own(const Bindings *bindings, DeviceKind device) {
    Bindings usual;
    load_preset(&usual, bindings->layout, preset_at(bindings->layout, 0));
    for (Key key = 0; key < KEY_COUNT; key++) {
        for (int i = 0; i < bindings->counts[key]; i++) {
            Control control = bindings->controls[key][i];
            Key usual_key = KEY_COUNT;
            if (control.device == device && !is_gamepad_control(control) &&
                !(bindings_find(&usual, control, &usual_key) && usual_key == key))
                return true;
        }
    }
    return false;
}

char *bindings_label(const Bindings *bindings, Key key, DeviceKind device) {
    const Control *control = first_on_device(bindings, key, device);
    return control != NULL ? control_short_label(*control) : g_strdup("");
}
