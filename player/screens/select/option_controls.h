// The ways to change a setting straight from the song list: a skin's buttons and sliders, and the
// lanes' keys while Start or Select is held.
#pragma once

#include "input/event.h"
#include "settings/settings.h"
#include "skin/skin.h"

// settings_step(), but with the gauges in order of strictness, and the like.
void option_controls_step(Settings *settings, SettingId setting, int steps);

// The flags that say which of the buttons for one choice is the present one.
void option_controls_fill(const Settings *settings, SkinValue *values);

// Returns the setting that the button changed, or SETTING_COUNT.
SettingId option_controls_click(Settings *settings, SkinHit hit);
bool option_controls_is_slider(int button);

// After the first, these are the skin's panel1 to panel3.
typedef enum { HELD_NOTHING, HELD_START, HELD_SELECT, HELD_BOTH, HELD_KEYS_COUNT } HeldKeys;

typedef struct {
    SettingId setting; // SETTING_COUNT for none
    int steps;
} OptionStep;

// What a lane's key does, as in LR2 and beatoraja.
OptionStep option_controls_key(HeldKeys held, Key key);
// And while Start holds the shmup's options open.
OptionStep option_controls_shmup_key(Key key);

// The panels of beatoraja's skins, which show for as long as their keys are held. Starts zeroed.
typedef struct {
    HeldKeys shown;
    bool has_shown[HELD_KEYS_COUNT];
    int64_t changed_us[HELD_KEYS_COUNT]; // when each last opened or closed
    int turned;                          // of an analog turntable, towards its next step

    bool repeats; // a key that is held keeps changing a number
    Key repeating;
    int64_t repeat_due_us;
} HeldPanels;

void held_panels_hold(HeldPanels *panels, bool start, bool select, int64_t now_us);
// Returns whether the event was a press or a turn for the panel that shows.
bool held_panels_take(HeldPanels *panels, const InputEvent *event, Settings *settings,
                      int64_t now_us);
// Once a frame.
void held_panels_update(HeldPanels *panels, Settings *settings, int64_t now_us);
// The timers panel1_on to panel3_off.
void held_panels_fill(const HeldPanels *panels, int64_t now_us, SkinValue *values);
