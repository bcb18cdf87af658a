#include "screens/select/option_controls.h"

#include "base/text.h"
#include "screens/select/select_names.h"

static const char *const LANE_LADDER[LANES_COUNT + 1] = {
    "normal", "mirror",   "random",      "r-random",       "s-random",
    "spiral", "h-random", "all-scratch", "random-scratch", "s-random-scratch"};

// A setting lists its default first, but skins draw these choices in another order.
static const struct {
    SettingId setting;
    const char *const *choices;
} LADDERS[] = {
    {SETTING_PLAY_GAUGE, GAUGE_CHOICE_NAMES},
    {SETTING_PLAY_LANES, LANE_LADDER},
    {SETTING_PLAY_LANES_2P, LANE_LADDER},
    {SETTING_SHMUP_DIFFICULTY, (const char *const[]){"easy", "standard", "hyper", NULL}},
    {SETTING_LANE_ANCHOR, (const char *const[]){"none", "start", "max", "main", "min", NULL}},
};

void option_controls_step(Settings *settings, SettingId setting, int steps) {
    for (size_t i = 0; i < G_N_ELEMENTS(LADDERS); i++) {
        if (LADDERS[i].setting != setting)
            continue;
        const char *const *choices = LADDERS[i].choices;
        int count = (int)g_strv_length((char **)choices);
        int now = text_index(settings_text(settings, setting), choices, (size_t)count);
        settings_set(settings, setting, choices[(now + count + steps % count) % count], NULL);
        return;
    }
    settings_step(settings, setting, steps);
}

// ---- A skin's buttons ----

// The settings' values, in the order of the option_style_ and option_gauge_ names.
static const char *const STYLES[SELECT_STYLES] = {"normal", "mirror", "random", "s-random",
                                                  "r-random"};
static const char *const GAUGES[SELECT_GAUGES] = {"normal", "easy",   "assist",
                                                  "hard",   "exhard", "hazard"};

static const struct {
    SettingId setting;
    int next, previous;
} STEPPERS[] = {
    {SETTING_TIMING_DISPLAY_OFFSET, SELECT_TIMING_OFFSET_NEXT, SELECT_TIMING_OFFSET_PREV},
    {SETTING_PLAY_LANES, SELECT_STYLE_NEXT, SELECT_STYLE_PREV},
    {SETTING_PLAY_GAUGE, SELECT_GAUGE_NEXT, SELECT_GAUGE_PREV},
    {SETTING_LIBRARY_MODE, SELECT_MODE_FILTER_NEXT, SELECT_MODE_FILTER_PREV},
    {SETTING_LIBRARY_SORT, SELECT_SORT_ORDER_NEXT, SELECT_SORT_ORDER_PREV},
    {SETTING_PLAY_LN, SELECT_LN_MODE_NEXT, SELECT_LN_MODE_PREV},
    {SETTING_PLAY_LANES_2P, SELECT_LANES_2P_NEXT, SELECT_LANES_2P_PREV},
    {SETTING_LANE_ANCHOR, SELECT_ANCHOR_NEXT, SELECT_ANCHOR_PREV},
    {SETTING_PLAY_GAUGE_SHIFT, SELECT_GAUGE_SHIFT_NEXT, SELECT_GAUGE_SHIFT_PREV},
    {SETTING_PLAY_PACEMAKER, SELECT_PACEMAKER_NEXT, SELECT_PACEMAKER_PREV},
    {SETTING_PLAY_PRIORITY, SELECT_PRIORITY_NEXT, SELECT_PRIORITY_PREV},
    {SETTING_LANE_GREEN_NUMBER, SELECT_GREEN_NEXT, SELECT_GREEN_PREV},
    {SETTING_LANE_HISPEED, SELECT_HISPEED_NEXT, SELECT_HISPEED_PREV},
    {SETTING_PLAY_FLIP, SELECT_TOGGLE_FLIP, SELECT_TOGGLE_FLIP},
    {SETTING_DISPLAY_BGA, SELECT_TOGGLE_BGA, SELECT_TOGGLE_BGA},
    {SETTING_LANE_COVER_ON, SELECT_TOGGLE_COVER, SELECT_TOGGLE_COVER},
    {SETTING_LANE_LIFT_ON, SELECT_TOGGLE_LIFT, SELECT_TOGGLE_LIFT},
    {SETTING_LANE_HIDDEN_ON, SELECT_TOGGLE_HIDDEN, SELECT_TOGGLE_HIDDEN},
    {SETTING_ASSIST_WIDE_WINDOWS, SELECT_TOGGLE_WIDE_WINDOWS, SELECT_TOGGLE_WIDE_WINDOWS},
    {SETTING_ASSIST_CONSTANT_SPEED, SELECT_TOGGLE_CONSTANT_SPEED, SELECT_TOGGLE_CONSTANT_SPEED},
    {SETTING_ASSIST_PLAIN_LONG_NOTES, SELECT_TOGGLE_PLAIN_LONG_NOTES,
     SELECT_TOGGLE_PLAIN_LONG_NOTES},
    {SETTING_ASSIST_BPM_GUIDE, SELECT_TOGGLE_BPM_GUIDE, SELECT_TOGGLE_BPM_GUIDE},
    {SETTING_ASSIST_NO_MINES, SELECT_TOGGLE_NO_MINES, SELECT_TOGGLE_NO_MINES},
};

// In the order of their buttons.
static const SettingId SLIDERS[] = {SETTING_AUDIO_MASTER_VOLUME, SETTING_AUDIO_KEY_VOLUME,
                                    SETTING_AUDIO_BACKGROUND_VOLUME};

void option_controls_fill(const Settings *settings, SkinValue *values) {
    for (int i = 0; i < SELECT_STYLES; i++)
        values[SELECT_STYLE_REGULAR + i].on =
            g_str_equal(settings_text(settings, SETTING_PLAY_LANES), STYLES[i]);
    for (int i = 0; i < SELECT_GAUGES; i++)
        values[SELECT_GAUGE_NORMAL + i].on =
            g_str_equal(settings_text(settings, SETTING_PLAY_GAUGE), GAUGES[i]);
}

bool option_controls_is_slider(int button) {
    return button >= SELECT_SET_MASTER_VOLUME && button <= SELECT_SET_BACKGROUND_VOLUME;
}

SettingId option_controls_click(Settings *settings, SkinHit hit) {
    int style = hit.button - SELECT_SET_STYLE_REGULAR, gauge = hit.button - SELECT_SET_GAUGE_NORMAL;
    if (style >= 0 && style < SELECT_STYLES) {
        settings_set(settings, SETTING_PLAY_LANES, STYLES[style], NULL);
        return SETTING_PLAY_LANES;
    }
    if (gauge >= 0 && gauge < SELECT_GAUGES) {
        settings_set(settings, SETTING_PLAY_GAUGE, GAUGES[gauge], NULL);
        return SETTING_PLAY_GAUGE;
    }
    if (option_controls_is_slider(hit.button)) {
        SettingId volume = SLIDERS[hit.button - SELECT_SET_MASTER_VOLUME];
        settings_set_number(settings, volume, hit.within.x * setting_get(volume)->max);
        return volume;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(STEPPERS); i++) {
        if (hit.button == STEPPERS[i].next || hit.button == STEPPERS[i].previous) {
            option_controls_step(settings, STEPPERS[i].setting,
                                 hit.button == STEPPERS[i].next ? 1 : -1);
            return STEPPERS[i].setting;
        }
    }
    return SETTING_COUNT;
}

// ---- The lanes' keys ----

enum { LANE_KEYS = 7 };

// clang-format off
static const OptionStep BY_KEY[HELD_KEYS_COUNT][LANE_KEYS + 1] = { // 0 is the turntable
    [HELD_START] = {
        [0] = {SETTING_LANE_GREEN_NUMBER, 1},
        [1] = {SETTING_PLAY_LANES, 1},
        [2] = {SETTING_PLAY_LANES, -1},
        [3] = {SETTING_PLAY_GAUGE, 1},
        [4] = {SETTING_PLAY_FLIP, 1},
        [5] = {SETTING_LANE_ANCHOR, 1},
        [6] = {SETTING_PLAY_LANES_2P, -1},
        [7] = {SETTING_PLAY_LANES_2P, 1},
    },
    [HELD_SELECT] = {
        [1] = {SETTING_ASSIST_WIDE_WINDOWS, 1},
        [2] = {SETTING_ASSIST_CONSTANT_SPEED, 1},
        [4] = {SETTING_ASSIST_PLAIN_LONG_NOTES, 1},
        [6] = {SETTING_ASSIST_BPM_GUIDE, 1},
        [7] = {SETTING_ASSIST_NO_MINES, 1},
    },
    [HELD_BOTH] = {
        [1] = {SETTING_DISPLAY_BGA, 1},
        [2] = {SETTING_PLAY_GAUGE_SHIFT, 1},
        [4] = {SETTING_LANE_GREEN_NUMBER, -1},
        [5] = {SETTING_TIMING_DISPLAY_OFFSET, -1},
        [6] = {SETTING_LANE_GREEN_NUMBER, 1},
        [7] = {SETTING_TIMING_DISPLAY_OFFSET, 1},
    },
};
// clang-format on

OptionStep option_controls_key(HeldKeys held, Key key) {
    Lane lane = LANE_1;
    if (!key_to_lane(key, &lane) || lane_number(lane) > LANE_KEYS ||
        BY_KEY[held][lane_number(lane)].steps == 0)
        return (OptionStep){SETTING_COUNT, 0};
    OptionStep step = BY_KEY[held][lane_number(lane)];
    if (key == KEY_SCRATCH_BACK || key == KEY_P2_SCRATCH_BACK)
        step.steps = -step.steps;
    return step;
}

OptionStep option_controls_shmup_key(Key key) {
    static const OptionStep STEPS[] = {{SETTING_SHMUP_DIFFICULTY, 1},
                                       {SETTING_SHMUP_DIFFICULTY, -1},
                                       {SETTING_SHMUP_SHIP, 1},
                                       {SETTING_SHMUP_NO_FAIL, 1}};
    Lane lane = LANE_1;
    int number = key_to_lane(key, &lane) ? lane_number(lane) : 0;
    return number >= 1 && number <= (int)G_N_ELEMENTS(STEPS) ? STEPS[number - 1]
                                                             : (OptionStep){SETTING_COUNT, 0};
}

// ---- Held panels ----

enum { REPEAT_DELAY_US = 400000, REPEAT_INTERVAL_US = 25000, TURN_PER_CHOICE = 8 };

void held_panels_hold(HeldPanels *panels, bool start, bool select, int64_t now_us) {
    HeldKeys held = start && select ? HELD_BOTH
                    : start         ? HELD_START
                    : select        ? HELD_SELECT
                                    : HELD_NOTHING;
    if (held == panels->shown)
        return;
    panels->changed_us[panels->shown] = panels->changed_us[held] = now_us;
    panels->has_shown[held] = true;
    panels->shown = held;
    panels->repeats = false;
    panels->turned = 0;
}

// With Start, these skins show the pacemaker beside the turntable.
static void turn(HeldPanels *panels, Settings *settings, int amount) {
    panels->turned += amount;
    settings_step(settings, SETTING_PLAY_PACEMAKER, panels->turned / TURN_PER_CHOICE);
    panels->turned %= TURN_PER_CHOICE;
}

bool held_panels_take(HeldPanels *panels, const InputEvent *event, Settings *settings,
                      int64_t now_us) {
    if (panels->shown == HELD_NOTHING)
        return false;
    if (event->type == INPUT_ACTION) { // the keyboard's arrows stand in for a turntable
        bool is_arrow = event->control.device == DEVICE_KEYBOARD && event->action <= ACTION_DOWN;
        if (is_arrow && panels->shown == HELD_START)
            turn(panels, settings, event->action == ACTION_UP ? -TURN_PER_CHOICE : TURN_PER_CHOICE);
        return is_arrow;
    }
    if (event->type == INPUT_KEY && !event->down && event->key == panels->repeating)
        panels->repeats = false;
    Lane lane = LANE_1;
    bool is_press = event->type == INPUT_KEY && event->down && !event->is_analog;
    if ((!is_press && event->type != INPUT_TURN) || !key_to_lane(event->key, &lane))
        return false;

    OptionStep step = option_controls_key(panels->shown, event->key);
    if (step.setting == SETTING_COUNT)
        return true;
    if (lane_is_scratch(lane)) {
        turn(panels, settings, step.steps * (is_press ? TURN_PER_CHOICE : event->steps));
        return true;
    }
    option_controls_step(settings, step.setting, step.steps);
    panels->repeats = setting_get(step.setting)->kind == SETTING_NUMBER;
    panels->repeating = event->key;
    panels->repeat_due_us = now_us + REPEAT_DELAY_US;
    return true;
}

void held_panels_update(HeldPanels *panels, Settings *settings, int64_t now_us) {
    if (!panels->repeats || now_us < panels->repeat_due_us)
        return;
    OptionStep step = option_controls_key(panels->shown, panels->repeating);
    option_controls_step(settings, step.setting, step.steps);
    panels->repeat_due_us = now_us + REPEAT_INTERVAL_US;
}

void held_panels_fill(const HeldPanels *panels, int64_t now_us, SkinValue *values) {
    for (HeldKeys held = HELD_START; held < HELD_KEYS_COUNT; held++) {
        int first = held == panels->shown ? SELECT_PANEL1_ON : SELECT_PANEL1_OFF;
        if (panels->has_shown[held])
            values[first + (int)held - HELD_START] =
                skin_timer(us_to_seconds(now_us - panels->changed_us[held]));
    }
}
