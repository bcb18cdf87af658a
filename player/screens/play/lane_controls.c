#include "screens/play/lane_controls.h"

#include "rules/hispeed.h"

static void add(Settings *settings, SettingId id, double amount) {
    settings_set_number(settings, id, settings_number(settings, id) + amount);
}

static void step_hispeed(LaneControls *controls, Settings *settings, int steps) {
    if (settings_int(settings, SETTING_LANE_ANCHOR) == ANCHOR_NONE) {
        double hispeed = settings_number(settings, SETTING_LANE_HISPEED);
        settings_set_number(settings, SETTING_LANE_HISPEED, hispeed_step(hispeed, 1, steps));
        return;
    }
    const int slowest_step = 1 - (int)(1 / HISPEED_STEP); // one more would stand still
    const int fastest_step = (int)(HISPEED_MAX / HISPEED_STEP);
    controls->gear = CLAMP(controls->gear + steps, slowest_step, fastest_step);
}

void lane_controls_apply(LaneControls *controls, Settings *settings, Gesture gesture) {
    switch (gesture.kind) {
    case GESTURE_HISPEED:
        step_hispeed(controls, settings, gesture.amount);
        break;
    case GESTURE_GREEN:
        add(settings, SETTING_LANE_GREEN_NUMBER, gesture.amount);
        break;
    case GESTURE_COVER:
        add(settings, SETTING_LANE_COVER, gesture.amount);
        break;
    case GESTURE_LIFT:
        add(settings, SETTING_LANE_LIFT, gesture.amount);
        break;
    case GESTURE_HIDDEN:
        add(settings, SETTING_LANE_HIDDEN, gesture.amount);
        break;
    case GESTURE_TOGGLE_COVER:
        settings_step(settings, SETTING_LANE_COVER_ON, 1);
        break;
    case GESTURE_NEXT_ANCHOR:
        settings_step(settings, SETTING_LANE_ANCHOR, 1);
        break;
    default:
        break;
    }
}
