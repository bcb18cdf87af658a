// The table of settings. It drives the file, `settings get|set|list`, the settings screen and
// the manual's page. A key is a promise: add new ones freely, and rename none.
#pragma once

#include "base/modes.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SETTING_PLAY_RULES,
    SETTING_PLAY_GAUGE,
    SETTING_PLAY_GAUGE_SHIFT,
    SETTING_PLAY_GAUGE_FLOOR,
    SETTING_PLAY_LANES,
    SETTING_PLAY_LANES_2P,
    SETTING_PLAY_FLIP,
    SETTING_PLAY_LN,
    SETTING_PLAY_PRIORITY,
    SETTING_PLAY_PACEMAKER,
    SETTING_PLAY_TARGET_RATE,
    SETTING_PLAY_BATTLE,
    SETTING_PLAY_ORDER_ON,
    SETTING_PLAY_ORDER,

    SETTING_LANE_GREEN_NUMBER,
    SETTING_LANE_ANCHOR,
    SETTING_LANE_HISPEED,
    SETTING_LANE_COVER_ON,
    SETTING_LANE_COVER,
    SETTING_LANE_LIFT_ON,
    SETTING_LANE_LIFT,
    SETTING_LANE_HIDDEN_ON,
    SETTING_LANE_HIDDEN,
    SETTING_LANE_CONSTANT_TIME,

    SETTING_ASSIST_AUTO_SCRATCH,
    SETTING_ASSIST_CONSTANT_SPEED,
    SETTING_ASSIST_NO_MINES,
    SETTING_ASSIST_PLAIN_LONG_NOTES,
    SETTING_ASSIST_WIDE_WINDOWS,
    SETTING_ASSIST_BPM_GUIDE,

    SETTING_PRACTICE_KEEP_PITCH,
    SETTING_PRACTICE_SPEED_UP,

    SETTING_SHMUP_DIFFICULTY,
    SETTING_SHMUP_SHIP,
    SETTING_SHMUP_NO_FAIL,
    SETTING_SHMUP_FLASHES,
    SETTING_SHMUP_BGA,
    SETTING_SHMUP_GHOST,

    SETTING_TIMING_AUDIO_OFFSET,
    SETTING_TIMING_DISPLAY_OFFSET,
    SETTING_TIMING_AUTO_ADJUST,

    SETTING_AUDIO_HOST_API,
    SETTING_AUDIO_DEVICE,
    SETTING_AUDIO_RATE,
    SETTING_AUDIO_BUFFER,
    SETTING_AUDIO_MASTER_VOLUME,
    SETTING_AUDIO_KEY_VOLUME,
    SETTING_AUDIO_BACKGROUND_VOLUME,
    SETTING_AUDIO_EFFECT_VOLUME,
    SETTING_AUDIO_LEVEL_LOUDNESS,
    SETTING_AUDIO_PREVIEWS,
    SETTING_AUDIO_MENU_VOLUME,
    SETTING_AUDIO_MUSIC_VOLUME,
    SETTING_AUDIO_SOUND_SET,

    SETTING_DISPLAY_FULLSCREEN,
    SETTING_DISPLAY_WIDTH,
    SETTING_DISPLAY_HEIGHT,
    SETTING_DISPLAY_VSYNC,
    SETTING_DISPLAY_FPS,
    SETTING_DISPLAY_BGA,
    SETTING_DISPLAY_SKIN,
    SETTING_DISPLAY_LANGUAGE,

    SETTING_SKINS_PLAY_5K, // these are in the order of Mode
    SETTING_SKINS_PLAY_7K,
    SETTING_SKINS_PLAY_9K,
    SETTING_SKINS_PLAY_10K,
    SETTING_SKINS_PLAY_14K,
    SETTING_SKINS_PLAY_24K,
    SETTING_SKINS_PLAY_48K,
    SETTING_SKINS_RESULT,
    SETTING_SKINS_SELECT,
    SETTING_SKINS_DECIDE,
    SETTING_SKINS_COURSE,
    SETTING_SKINS_SHMUP,
    SETTING_SKINS_SHMUP_RESULT,
    SETTING_SKINS_HISTORY,
    SETTING_SKINS_LEVELS,
    SETTING_SKINS_SETTINGS,
    SETTING_SKINS_KEYCONFIG,
    SETTING_SKINS_CALIBRATION,
    SETTING_SKINS_BROWSER,

    SETTING_KEYS_5K, // these are in the order of Mode
    SETTING_KEYS_7K,
    SETTING_KEYS_9K,
    SETTING_KEYS_10K,
    SETTING_KEYS_14K,
    SETTING_KEYS_24K,
    SETTING_KEYS_48K,
    SETTING_KEYS_SHMUP,
    SETTING_KEYS_DEBOUNCE,
    SETTING_KEYS_TURNTABLE_KIND,
    SETTING_KEYS_TURNTABLE_THRESHOLD,
    SETTING_KEYS_TURNTABLE_REVERSED,

    SETTING_LIBRARY_FOLDERS,
    SETTING_LIBRARY_GAME,
    SETTING_LIBRARY_SORT,
    SETTING_LIBRARY_MODE,
    SETTING_LIBRARY_SHOW,
    SETTING_LIBRARY_MIN_LEVEL,
    SETTING_LIBRARY_MAX_LEVEL,
    SETTING_LIBRARY_WELCOMED,

    SETTING_RIVALS_OWN_NAME,
    SETTING_RIVALS_CHOSEN,

    SETTING_COUNT,
} SettingId;

typedef enum {
    SETTING_SWITCH, // "on" or "off"
    SETTING_NUMBER,
    SETTING_CHOICE,
    SETTING_TEXT,
    SETTING_LIST, // a line per item
} SettingKind;

typedef struct {
    const char *key; // "section.name"
    SettingKind kind;
    const char *initial;
    const char *label; // this and `help` are marked for translation
    const char *help;
    const char *const *choices; // NULL-terminated
    double min, max, step;      // a step of 1 or more allows only whole numbers
    const char *unit;
    bool zero_is_automatic;
} Setting;

const Setting *setting_get(SettingId id);

// Ignores case. The error suggests the nearest key.
bool setting_find(const char *key, SettingId *id, GError **error);

// Whether each key mode may have a value of its own: those of play, lane, assist and timing may.
bool setting_is_per_mode(SettingId id);

// In place of a mode.
#define SETTING_ALL_MODES MODE_COUNT

// As setting_find(), where the key may start with a mode, as "14k.lane.cover" does.
bool setting_find_in_mode(const char *key, SettingId *id, Mode *mode, GError **error);
char *setting_key_in_mode(SettingId id, Mode mode);

// The setting that holds the skin of a scene, given by its name; false if it has none of its own.
// `mode` matters only to the play screen.
bool setting_find_skin(const char *scene, Mode mode, SettingId *id);

// The one spelling of a value as typed ("Yes" gives "on"), or an error that says what is allowed.
char *setting_normalise(const Setting *setting, const char *value, GError **error);

// What is allowed, in words: "1 to 2000", "on, off".
char *setting_describe_values(const Setting *setting);
