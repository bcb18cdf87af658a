// How a rhythm controller flies the ship with no set-up: each of its controls stands for the lane
// that it plays, and each lane for one of the ship's keys. The guns then fire by themselves.
//
//     turntable      2 focus     4 up      6 bomb      8 strike
//     strike     1 strike    3 left    5 down    7 right    9 strike
#pragma once

#include "input/bindings.h"

// A plain value. All zeros flies nothing.
typedef struct {
    Bindings modes[2];                 // the first to know a control decides its lane
    bool is_set_up[DEVICE_KIND_COUNT]; // the player has bound the ship's keys on it
} FlightLanes;

// From the player's bindings for the shmup, for 7 keys and for 9.
FlightLanes flight_lanes_of(const Bindings *shmup, const Bindings *seven, const Bindings *nine);

// Whether controls of this kind of device go by their lanes, and not by the shmup's bindings.
bool flight_lanes_serve(const FlightLanes *lanes, DeviceKind device);

// The key that the control plays in the rhythm game.
bool flight_lanes_find(const FlightLanes *lanes, Control control, Key *lane_key);
// The ship's key for that one. Start and Select stay themselves.
Key flight_lanes_key(Key lane_key);

// Whether a joystick on which this moves is a stick or a pad: a hat, or the upright axis.
bool flight_lanes_may_steer(Control control);
// The same, unless the player has made a turntable or a key of it.
bool flight_lanes_steers(const FlightLanes *lanes, Control control);
