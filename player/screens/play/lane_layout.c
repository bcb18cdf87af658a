#include "screens/play/lane_layout.h"

#include "rules/hispeed.h"

static const double GREEN_PER_S = 600;

static double share(const Settings *settings, SettingId is_on, SettingId thousandths) {
    return settings_is_on(settings, is_on) ? settings_number(settings, thousandths) / 1000 : 0;
}

LaneLayout lane_layout_of(const Settings *settings, const Sheet *sheet, Scrolling scrolling) {
    double main_bpm = hispeed_anchor_bpm(sheet->chart, ANCHOR_MAIN);
    if (scrolling == SCROLLING_FIXED)
        return (LaneLayout){.hispeed = 1, .anchor_bpm = main_bpm};
    if (scrolling == SCROLLING_LESSON)
        return (LaneLayout){.hispeed = hispeed_for_green_number(LESSON_GREEN_NUMBER, main_bpm, 0),
                            .anchor_bpm = main_bpm};

    TempoAnchor anchor = (TempoAnchor)settings_int(settings, SETTING_LANE_ANCHOR);
    LaneLayout layout = {
        .hispeed = settings_number(settings, SETTING_LANE_HISPEED),
        .anchor_bpm = hispeed_anchor_bpm(sheet->chart, anchor),
        .lift = share(settings, SETTING_LANE_LIFT_ON, SETTING_LANE_LIFT),
        .cover = share(settings, SETTING_LANE_COVER_ON, SETTING_LANE_COVER),
        .hidden = share(settings, SETTING_LANE_HIDDEN_ON, SETTING_LANE_HIDDEN),
    };
    if (settings_is_on(settings, SETTING_LANE_CONSTANT_TIME))
        layout.longest_s = settings_number(settings, SETTING_LANE_GREEN_NUMBER) / GREEN_PER_S *
                           sheet->options.speed_percent / 100;
    if (anchor != ANCHOR_NONE)
        layout.hispeed = hispeed_for_green_number(
            settings_number(settings, SETTING_LANE_GREEN_NUMBER),
            layout.anchor_bpm * sheet->options.speed_percent / 100, layout.cover);
    return layout;
}
