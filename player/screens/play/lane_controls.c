#include "screens/play/lane_controls.h"

#include <math.h>

#include "rules/hispeed.h"

static void add(Settings *settings, SettingId id, double amount) {
    settings_set_number(settings, id, settings_number(settings, id) + amount);
}

static double stepped_green(const LaneControls *controls) {
    return round(controls->base_green / (1 + controls->steps * HISPEED_STEP));
}

static void step_hispeed(LaneControls *controls, Settings *settings, int steps) {
    if (settings_int(settings, SETTING_LANE_ANCHOR) == ANCHOR_NONE) {
        double hispeed = settings_number(settings, SETTING_LANE_HISPEED);
        settings_set_number(settings, SETTING_LANE_HISPEED, hispeed_step(hispeed, 1, steps));
        return;
    }
    const int slowest_step = 1 - (int)(1 / HISPEED_STEP); // one more would stand still
    double green = settings_number(settings, SETTING_LANE_GREEN_NUMBER);
    if (green != stepped_green(controls))
        *controls = (LaneControls){.base_green = green};
    controls->steps = MAX(controls->steps + steps, slowest_step);
    settings_set_number(settings, SETTING_LANE_GREEN_NUMBER, stepped_green(controls));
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
