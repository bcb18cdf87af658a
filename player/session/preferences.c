#include "session/preferences.h"

#include "base/text.h"

#include <math.h>

// The settings spell their choices as the rules do.
static int choice(const Settings *settings, Mode mode, SettingId id, const char *const *names) {
    int index =
        text_index(settings_text_in_mode(settings, id, mode), names, g_strv_length((char **)names));
    g_assert(index >= 0);
    return index;
}

static bool is(const Settings *settings, Mode mode, SettingId id, const char *value) {
    return g_str_equal(settings_text_in_mode(settings, id, mode), value);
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
    if (!is(settings, mode, SETTING_PLAY_RULES, "auto"))
        options.rules = choice(settings, mode, SETTING_PLAY_RULES, RULES_NAMES);
    options.gauge = choice(settings, mode, SETTING_PLAY_GAUGE, GAUGE_CHOICE_NAMES);
    options.gauge_shift = choice(settings, mode, SETTING_PLAY_GAUGE_SHIFT, GAUGE_SHIFT_NAMES);
    if (options.gauge_shift == SHIFT_BEST_CLEAR || options.gauge_shift == SHIFT_SELECT_TO_UNDER)
        options.easiest_gauge =
            choice(settings, mode, SETTING_PLAY_GAUGE_FLOOR, GAUGE_CHOICE_NAMES);
    options.lanes = choice(settings, mode, SETTING_PLAY_LANES, LANE_OPTION_NAMES);
    options.lanes_p2 = choice(settings, mode, SETTING_PLAY_LANES_2P, LANE_OPTION_NAMES);
    options.flip = is(settings, mode, SETTING_PLAY_FLIP, "on");
    options.ln = choice(settings, mode, SETTING_PLAY_LN, LN_MODE_NAMES);
    options.priority = choice(settings, mode, SETTING_PLAY_PRIORITY, NOTE_PRIORITY_NAMES);
    for (Assist assist = 0; assist < ASSIST_COUNT; assist++)
        options.assists[assist] = is(settings, mode, ASSISTS[assist], "on");
    if (is(settings, mode, SETTING_ASSIST_WIDE_WINDOWS, "on"))
        options.windows_percent = WIDE_WINDOWS_PERCENT;
    options.battle =
        is(settings, mode, SETTING_PLAY_BATTLE, "on") && play_options_battle_mode(mode) != mode;
    LaneOrder order = {0};
    if (is(settings, mode, SETTING_PLAY_ORDER_ON, "on") &&
        lane_order_parse(settings_text_in_mode(settings, SETTING_PLAY_ORDER, mode), &order, NULL))
        play_options_fix_order(&options, &order, mode);
    return options;
}

const char *preferences_pacemaker(const Settings *settings) {
    const char *chosen = settings_text(settings, SETTING_PLAY_PACEMAKER);
    return g_str_equal(chosen, "percent") ? settings_text(settings, SETTING_PLAY_TARGET_RATE)
                                          : chosen;
}

SettingId preferences_adjust_timing(Settings *settings, const Totals *totals) {
    // Half of the error at a time, so that one bad play does little and a steady bias is soon gone.
    enum { FEWEST_HITS = 50, LONGEST_STEP_MS = 10 };
    const char *way = settings_text(settings, SETTING_TIMING_AUTO_ADJUST);
    int hits =
        totals->grades[GRADE_PGREAT] + totals->grades[GRADE_GREAT] + totals->grades[GRADE_GOOD];
    double late_ms = 0;
    if (g_str_equal(way, "off") || hits < FEWEST_HITS || !totals_mean_error_ms(totals, &late_ms))
        return SETTING_COUNT;
    SettingId id =
        g_str_equal(way, "by-ear") ? SETTING_TIMING_AUDIO_OFFSET : SETTING_TIMING_DISPLAY_OFFSET;
    int before = settings_int(settings, id);
    settings_set_number(settings, id,
                        before + trunc(CLAMP(late_ms / 2, -LONGEST_STEP_MS, LONGEST_STEP_MS)));
    return settings_int(settings, id) == before ? SETTING_COUNT : id;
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
