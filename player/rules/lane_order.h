// A lane order that the player chose, in place of one that RANDOM draws. It is spelt as the result
// shows it: "3614257" puts the chart's lane 3 under key 1. A "/" or a blank comes before the second
// side's, and a keyboard's numbers are parted by commas.
#pragma once

#include "base/modes.h"

#include <glib.h>

enum { LANE_ORDER_SIDES = 2, LANE_ORDER_MAX_KEYS = 24 };

// All zeros is no order.
typedef struct {
    uint8_t counts[LANE_ORDER_SIDES]; // of keys; 0 where a side has no order
    uint8_t sources[LANE_ORDER_SIDES][LANE_ORDER_MAX_KEYS];
} LaneOrder;

// Each side must name every number up to its length once. "" is no order.
bool lane_order_parse(const char *text, LaneOrder *order, GError **error);
char *lane_order_format(const LaneOrder *order);

// Fails if a side's order is for another number of keys.
bool lane_order_check(const LaneOrder *order, Mode mode, GError **error);

// Takes away one side's order.
void lane_order_drop_side(LaneOrder *order, int side);
