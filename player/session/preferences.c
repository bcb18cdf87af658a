#include "session/preferences.h"

#include "base/text.h"

// The settings spell their choices as the rules do.
static int choice(const Settings *settings, SettingId id, const char *const *names) {
    int index = text_index(settings_text(settings, id), names, g_strv_length((char **)names));
    g_assert(index >= 0);
    return index;
}

PlayOptions preferences_play_options(const Settings *settings, Mode mode) {
    static const SettingId ASSISTS[ASSIST_COUNT] = {
        [ASSIST_AUTO_SCRATCH] = SETTING_ASSIST_AUTO_SCRATCH,
        [ASSIST_NO_MINES] = SETTING_ASSIST_NO_MINES,
        [ASSIST_PLAIN_NOTES] = SETTING_ASSIST_PLAIN_LONG_NOTES,
        [ASSIST_CONSTANT_SPEED] = SETTING_ASSIST_CONSTANT_SPEED,
        [ASSIST_BPM_GUIDE] = SETTING_ASSIST_BPM_GUIDE,
    };
    enum { WIDE_WINDOWS_PERCENT = 200 };

    PlayOptions options = play_options_default(mode);
    if (!g_str_equal(settings_text(settings, SETTING_PLAY_RULES), "auto"))
        options.rules = choice(settings, SETTING_PLAY_RULES, RULES_NAMES);
    options.gauge = choice(settings, SETTING_PLAY_GAUGE, GAUGE_CHOICE_NAMES);
    options.gauge_shift = choice(settings, SETTING_PLAY_GAUGE_SHIFT, GAUGE_SHIFT_NAMES);
    options.lanes = choice(settings, SETTING_PLAY_LANES, LANE_OPTION_NAMES);
    options.lanes_p2 = choice(settings, SETTING_PLAY_LANES_2P, LANE_OPTION_NAMES);
    options.flip = settings_is_on(settings, SETTING_PLAY_FLIP);
    options.ln = choice(settings, SETTING_PLAY_LN, LN_MODE_NAMES);
    options.priority = choice(settings, SETTING_PLAY_PRIORITY, NOTE_PRIORITY_NAMES);
    for (Assist assist = 0; assist < ASSIST_COUNT; assist++)
        options.assists[assist] = settings_is_on(settings, ASSISTS[assist]);
    if (settings_is_on(settings, SETTING_ASSIST_WIDE_WINDOWS))
        options.windows_percent = WIDE_WINDOWS_PERCENT;
    return options;
}

DeviceChoice preferences_device(const Settings *settings) {
    return (DeviceChoice){
        .host_api = settings_text(settings, SETTING_AUDIO_HOST_API),
        .device = settings_text(settings, SETTING_AUDIO_DEVICE),
        .rate_hz = (int)g_ascii_strtoll(settings_text(settings, SETTING_AUDIO_RATE), NULL, 10),
        .buffer_frames = settings_int(settings, SETTING_AUDIO_BUFFER),
    };
}

static float volume(const Settings *settings, SettingId id) {
    return (float)settings_number(settings, id) / 100;
}

void preferences_apply_volumes(const Settings *settings, Speaker *speaker) {
    speaker_set_master_volume(speaker, volume(settings, SETTING_AUDIO_MASTER_VOLUME));
    speaker_set_volume(speaker, BUS_KEYS, volume(settings, SETTING_AUDIO_KEY_VOLUME));
    speaker_set_volume(speaker, BUS_BACKGROUND, volume(settings, SETTING_AUDIO_BACKGROUND_VOLUME));
    speaker_set_volume(speaker, BUS_EFFECTS, volume(settings, SETTING_AUDIO_EFFECT_VOLUME));
}

uint64_t preferences_fresh_seed(void) {
    return (uint64_t)g_random_int_range(1, 1000000000);
}
