#include "input/flight_lanes.h"

static bool is_set_up(const Bindings *bindings) {
    return bindings_are_own(bindings, DEVICE_CONTROLLER) || bindings_are_own(bindings, DEVICE_MIDI);
}

FlightLanes flight_lanes_of(const Bindings *shmup, const Bindings *seven, const Bindings *nine) {
    bool has_nine = is_set_up(nine) && !is_set_up(seven);
    FlightLanes lanes = {.modes = {has_nine ? *nine : *seven, has_nine ? *seven : *nine}};
    for (DeviceKind device = 0; device < DEVICE_KIND_COUNT; device++)
        lanes.is_set_up[device] = device == DEVICE_KEYBOARD || bindings_are_own(shmup, device);
    return lanes;
}

bool flight_lanes_serve(const FlightLanes *lanes, DeviceKind device) {
    return !lanes->is_set_up[device] && (bindings_use_device(&lanes->modes[0], device) ||
                                         bindings_use_device(&lanes->modes[1], device));
}

bool flight_lanes_find(const FlightLanes *lanes, Control control, Key *lane_key) {
    return bindings_find(&lanes->modes[0], control, lane_key) ||
           bindings_find(&lanes->modes[1], control, lane_key);
}

Key flight_lanes_key(Key lane_key) {
    static const Key BY_NUMBER[] = {[2] = KEY_FOCUS, [3] = KEY_LEFT, [4] = KEY_UP,
                                    [5] = KEY_DOWN,  [6] = KEY_BOMB, [7] = KEY_RIGHT};
    Lane lane = LANE_1;
    if (!key_to_lane(lane_key, &lane))
        return lane_key;
    int number = lane_is_scratch(lane) ? 0 : lane_number(lane);
    return number >= 2 && number < (int)G_N_ELEMENTS(BY_NUMBER) ? BY_NUMBER[number] : KEY_STRIKE;
}

bool flight_lanes_may_steer(Control control) {
    return control.device == DEVICE_CONTROLLER &&
           (control.kind == CONTROL_HAT || (control.kind == CONTROL_AXIS && control.index == 1));
}

bool flight_lanes_steers(const FlightLanes *lanes, Control control) {
    Control as_turntable = control;
    as_turntable.kind = control.kind == CONTROL_AXIS ? CONTROL_TURNTABLE : control.kind;
    Key key = KEY_COUNT;
    return flight_lanes_may_steer(control) && !flight_lanes_find(lanes, control, &key) &&
           !flight_lanes_find(lanes, as_turntable, &key);
}
