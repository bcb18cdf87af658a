#include "screens/keyconfig/keyconfig_screen.h"

#include "screens/keyconfig/key_words.h"

#include <glib/gi18n.h>

// clang-format off
#define KEYCONFIG_NAMES(NAME, ARRAY) \
    NAME(KEYCONFIG_WAITING, SKIN_TIMER, "waiting", "While the game waits for the control to bind.") \
    NAME(KEYCONFIG_SECONDS_LEFT, SKIN_NUMBER, "seconds_left", "Seconds until the game gives up waiting for a control.") \
    NAME(KEYCONFIG_TRYING, SKIN_FLAG, "trying", "The keys only light up, and steer no menu.") \
    NAME(KEYCONFIG_SHMUP, SKIN_FLAG, "shmup", "The keys are those of the shmup, not of `$mode`.") \
    NAME(KEYCONFIG_TARGET, SKIN_NUMBER, "target", "The selected key, or -1. Keys are the lanes, 18 and 19 for the turntables turned back, then 20 to 28: left, right, up, down, fire, focus, bomb, Start, Select; 65 is strike.") \
    ARRAY(KEYCONFIG_TURNED, 2, SKIN_NUMBER, "turned", "How far the turntable of each side has turned, in degrees.") \
    ARRAY(KEYCONFIG_KEY_ON, KEY_COUNT, SKIN_FLAG, "key_on", "The key with this number, as in `target`, is held.") \
    ARRAY(KEYCONFIG_KEY_LABEL, KEY_COUNT, SKIN_TEXT, "key_label", "The keyboard key that is bound to the key with this number.")
// clang-format on

SKIN_ENUM(KEYCONFIG_NAMES, MENU_NAMES_END, KEYCONFIG_NAME_COUNT);
static const SkinName NAMES[KEYCONFIG_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(KEYCONFIG_NAMES)};

const SkinScene keyconfig_names = {
    .name = "keyconfig",
    .doc = "Binding keys and controller buttons.",
    .names = NAMES,
    .name_count = KEYCONFIG_NAME_COUNT,
};

// A controller has no key that cancels, since any of them may be the one to bind.
static const double WAIT_S = 8;
static const double DIGITAL_DEGREES_PER_S = 240;
static const double DEGREES_PER_STEP = 360.0 / 256;

enum { NO_KEY = -1, CONTROLS_IN_A_ROW = 3 };

typedef enum { CHOOSING, BINDING_ONE, BINDING_ALL, TRYING } Phase;

typedef struct {
    Menu menu;
    Bindings bindings;
    char *own; // the player's own keys as text, kept while the presets are looked through
    char *labels[KEY_COUNT];
    int first_key_row;
    Phase phase;
    int64_t waiting_us, updated_us;
    char *last_pressed;
    double turned[2];
    int spinning[2]; // of a digital turntable: 1, 0 or -1
} Keyconfig;

static SettingId setting_of(Layout layout) {
    return SETTING_KEYS_5K + layout;
}

static void enter(Keyconfig *self, Phase phase) {
    Input *input = app_input(self->menu.screen.app);
    self->phase = phase;
    self->menu.is_suspended = phase != CHOOSING;
    self->waiting_us = app_time_us(self->menu.screen.app);
    if (!input)
        return;
    input_set_scene(input, phase == TRYING ? INPUT_IN_PLAY : INPUT_IN_MENU);
    if (phase == BINDING_ONE || phase == BINDING_ALL)
        input_capture(input, (Key)menu_selected(&self->menu)->id);
    else
        input_cancel_capture(input);
}

static void load(Keyconfig *self, Layout layout) {
    self->bindings = app_bindings(self->menu.screen.app, layout);
    for (Key key = 0; key < KEY_COUNT; key++) {
        g_free(self->labels[key]);
        self->labels[key] = bindings_label(&self->bindings, key, DEVICE_KEYBOARD);
    }
    if (!layout_preset(layout, key_words_find_preset(&self->bindings))) {
        g_free(self->own);
        self->own = bindings_format(&self->bindings);
    }
    app_use_keys(self->menu.screen.app, layout, INPUT_IN_MENU);
    menu_refresh(&self->menu);
}

static void store(Keyconfig *self, const char *text) {
    App *app = self->menu.screen.app;
    settings_set(app_settings(app), setting_of(self->bindings.layout), text, NULL);
    load(self, self->bindings.layout);
}

static void store_bindings(Keyconfig *self) {
    g_autofree char *text = bindings_format(&self->bindings);
    store(self, text);
}

static void set_layout(Menu *menu, const Row *row, double value) {
    Keyconfig *self = (Keyconfig *)menu;
    Layout layout = (Layout)value;
    g_clear_pointer(&self->own, g_free);
    menu->mode = layout == LAYOUT_SHMUP ? MODE_7K : (Mode)layout;
    menu_reload(menu);
    load(self, layout);
}

static void set_preset(Menu *menu, const Row *row, double value) {
    Keyconfig *self = (Keyconfig *)menu;
    const char *name = layout_preset(self->bindings.layout, (size_t)value);
    store(self, name ? name : self->own);
}

static void bind_one(Menu *menu, const Row *row) {
    enter((Keyconfig *)menu, BINDING_ONE);
}

static void bind_all(Menu *menu, const Row *row) {
    menu_jump(menu, ((Keyconfig *)menu)->first_key_row);
    enter((Keyconfig *)menu, BINDING_ALL);
}

static void try_keys(Menu *menu, const Row *row) {
    enter((Keyconfig *)menu, TRYING);
}

static void unbind(Menu *menu, const Row *row) {
    bindings_clear(&((Keyconfig *)menu)->bindings, (Key)row->id);
    store_bindings((Keyconfig *)menu);
}

static void add_choice_rows(Keyconfig *self, Rows *rows) {
    Layout layout = self->bindings.layout;
    const char *layouts[LAYOUT_COUNT + 1] = {0};
    for (Layout each = 0; each < LAYOUT_COUNT; each++)
        layouts[each] = _(setting_get(setting_of(each))->label);
    rows_add(rows, (Row){.kind = ROW_CHOICE,
                         .label = _("Key mode"),
                         .help = _("Each key mode has its own keys. Menus use those of 7 keys."),
                         .id = NO_KEY,
                         .choices = (char **)layouts,
                         .value = layout,
                         .has_no_default = true,
                         .set = set_layout});

    g_autoptr(GPtrArray) presets = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (size_t i = 0; layout_preset(layout, i); i++)
        g_ptr_array_add(presets, (char *)key_words_preset(layout_preset(layout, i)));
    if (self->own)
        g_ptr_array_add(presets, (char *)key_words_preset(NULL));
    rows_add(rows,
             (Row){.kind = ROW_CHOICE,
                   .label = _("Preset"),
                   .help = _("A whole set of keys. Your own stay among them until you leave."),
                   .id = NO_KEY,
                   .choices = (char **)presets->pdata,
                   .value = (double)key_words_find_preset(&self->bindings),
                   .set = set_preset});
}

static void add_rows(Menu *menu, Rows *rows) {
    Keyconfig *self = (Keyconfig *)menu;
    add_choice_rows(self, rows);
    rows_add(rows, (Row){.label = _("Bind every key in turn"),
                         .help = _("The quick way to set up a controller. Other devices keep their "
                                   "keys."),
                         .id = NO_KEY,
                         .activate = bind_all,
                         .verb = _("Begin")});
    rows_add(rows, (Row){.label = _("Try the keys"),
                         .help = _("The keys only light up, and steer no menu."),
                         .id = NO_KEY,
                         .activate = try_keys,
                         .verb = _("Begin")});
    self->first_key_row = rows_count(rows);
    Key keys[KEY_COUNT];
    size_t count = layout_keys(self->bindings.layout, keys);
    for (const Key *key = keys; key < keys + count; key++) {
        const Input *input = app_input(menu->screen.app);
        g_autofree char *name = key_words_key(self->bindings.layout, *key);
        g_autofree char *controls = key_words_controls(&self->bindings, *key, CONTROLS_IN_A_ROW);
        g_autofree char *all = key_words_controls(&self->bindings, *key, BINDINGS_PER_KEY);
        rows_add(rows,
                 (Row){.kind = ROW_ITEM,
                       .label = name,
                       .text = controls,
                       .help = self->bindings.counts[*key] > CONTROLS_IN_A_ROW
                                   ? all
                                   : _("It can have a keyboard key, a controller's button or axis "
                                       "and a MIDI note at once."),
                       .is_marked = input && input_is_down(input, *key),
                       .id = (int)*key,
                       .activate = bind_one,
                       .verb = _("Bind"),
                       .remove = unbind,
                       .remove_verb = _("Unbind")});
    }
}

static void add_facts(Menu *menu, Rows *facts) {
    const Keyconfig *self = (Keyconfig *)menu;
    rows_add_fact(facts, _("Last pressed"), "%s", self->last_pressed ? self->last_pressed : "–");
    key_words_add_pads(menu, facts);
}

static void bind(Keyconfig *self, Key key, Control control) {
    Menu *menu = &self->menu;
    Key loser = key;
    bindings_find(&self->bindings, control, &loser);
    // A spinning turntable or a bouncing key must not go on to take the next key too.
    if (self->phase == BINDING_ALL && menu->cursor.index > self->first_key_row &&
        (int)loser == rows_at(&menu->rows, menu->cursor.index - 1)->id) {
        enter(self, BINDING_ALL);
        return;
    }
    if (loser != key && self->phase == BINDING_ONE) {
        g_autofree char *name = key_words_key(self->bindings.layout, loser);
        app_notify(menu->screen.app, _("%s was taken from “%s”."), self->last_pressed, name);
    }
    bindings_bind(&self->bindings, key, control);
    store_bindings(self);
    bool goes_on = self->phase == BINDING_ALL && menu->cursor.index + 1 < rows_count(&menu->rows);
    if (goes_on)
        menu_jump(menu, menu->cursor.index + 1);
    enter(self, goes_on ? BINDING_ALL : CHOOSING);
}

static void follow_turntable(Keyconfig *self, const InputEvent *event) {
    Lane lane = LANE_1;
    if (!key_to_lane(event->key, &lane) || !lane_is_scratch(lane))
        return;
    int side = lane_side(lane);
    int way = event->key == lane_key(lane) ? 1 : -1;
    if (event->type == INPUT_TURN)
        self->turned[side] += way * event->steps * DEGREES_PER_STEP;
    else
        self->spinning[side] = event->down && !event->is_analog ? way : 0;
}

static bool ends_trying(const Keyconfig *self, const InputEvent *event) {
    const Input *input = app_input(self->menu.screen.app);
    if (event->type == INPUT_ACTION)
        return event->action == ACTION_BACK;
    return input && input_is_down(input, KEY_START) && input_is_down(input, KEY_SELECT);
}

static bool input(Menu *menu, const InputEvent *event) {
    Keyconfig *self = (Keyconfig *)menu;
    Phase phase = self->phase;
    if (event->type == INPUT_CAPTURED || (event->type == INPUT_KEY && event->down)) {
        g_free(self->last_pressed);
        self->last_pressed = control_label(event->control);
    }
    if (event->type == INPUT_KEY || event->type == INPUT_TURN) {
        follow_turntable(self, event);
        menu_refresh(menu);
    }
    bool is_back = event->type == INPUT_ACTION && event->action == ACTION_BACK;
    if (event->type == INPUT_CAPTURED)
        bind(self, event->key, event->control);
    else if (phase == TRYING ? ends_trying(self, event)
                             : event->type == INPUT_CAPTURE_CANCELLED || is_back)
        enter(self, CHOOSING);
    return phase != CHOOSING;
}

static void update(Menu *menu) {
    Keyconfig *self = (Keyconfig *)menu;
    App *app = menu->screen.app;
    for (int side = 0; side < 2; side++)
        self->turned[side] +=
            self->spinning[side] * DIGITAL_DEGREES_PER_S * app_seconds_since(app, self->updated_us);
    self->updated_us = app_time_us(app);
    if (menu->is_suspended && self->phase != TRYING &&
        app_seconds_since(app, self->waiting_us) > WAIT_S)
        enter(self, CHOOSING);
}

static void fill(Menu *menu, SkinValue *values) {
    const Keyconfig *self = (Keyconfig *)menu;
    const Input *input = app_input(menu->screen.app);
    double waited_s = app_seconds_since(menu->screen.app, self->waiting_us);
    values[MENU_TITLE].text = _("Key config");
    values[KEYCONFIG_SHMUP].on = self->bindings.layout == LAYOUT_SHMUP;
    values[KEYCONFIG_TARGET].number = menu_selected(menu)->id;
    values[KEYCONFIG_TRYING].on = self->phase == TRYING;
    values[KEYCONFIG_WAITING] =
        skin_timer(menu->is_suspended && self->phase != TRYING ? waited_s : -1);
    values[KEYCONFIG_SECONDS_LEFT].number = WAIT_S - waited_s;
    for (int side = 0; side < 2; side++)
        values[KEYCONFIG_TURNED + side].number = self->turned[side];
    for (Key key = 0; key < KEY_COUNT; key++) {
        values[KEYCONFIG_KEY_ON + key].on = input && input_is_down(input, key);
        values[KEYCONFIG_KEY_LABEL + key].text = self->labels[key];
    }
    if (menu->is_suspended) {
        menu_hint_only_back(values, self->phase == BINDING_ONE ? _("Cancel") : _("Done"));
        bool by_gesture =
            self->phase == TRYING && app_held_device(menu->screen.app) != HELD_KEYBOARD;
        values[MENU_BACK_KEY].text = by_gesture ? "START + SELECT" : "Esc";
    } else if (app_held_device(menu->screen.app) == HELD_CONTROLLER) {
        values[MENU_RESET_KEY].text = NULL;
    }
}

static void show(Menu *menu) {
    load((Keyconfig *)menu, ((Keyconfig *)menu)->bindings.layout);
}

static void clear(Menu *menu) {
    Keyconfig *self = (Keyconfig *)menu;
    enter(self, CHOOSING);
    for (Key key = 0; key < KEY_COUNT; key++)
        g_free(self->labels[key]);
    g_free(self->own);
    g_free(self->last_pressed);
}

Screen *keyconfig_screen_new(App *app, Layout layout) {
    static const MenuClass CLASS = {.scene = &keyconfig_names,
                                    .keeps_select = true, // it is a key to try like any other
                                    .add_rows = add_rows,
                                    .add_facts = add_facts,
                                    .update = update,
                                    .fill = fill,
                                    .show = show,
                                    .clear = clear,
                                    .input = input};
    Keyconfig *self = g_new0(Keyconfig, 1);
    Screen *screen = menu_init(&self->menu, &CLASS, app);
    set_layout(&self->menu, NULL, layout);
    return screen;
}
