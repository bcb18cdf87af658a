#include "rules/lane_order.h"

#include "base/error.h"

#include <string.h>

enum { MOST_DIGITS = 9 }; // keys that are named without commas

static bool add_key(LaneOrder *order, int side, guint64 number) {
    if (order->counts[side] == LANE_ORDER_MAX_KEYS || number < 1 || number > LANE_ORDER_MAX_KEYS)
        return false;
    order->sources[side][order->counts[side]++] = (uint8_t)number;
    return true;
}

static bool parse_side(const char *text, LaneOrder *order, int side) {
    g_auto(GStrv) numbers = strchr(text, ',') ? g_strsplit(text, ",", -1) : NULL;
    for (char **each = numbers; each && *each; each++) {
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(*each, 10, 0, G_MAXUINT8, &number, NULL) ||
            !add_key(order, side, number))
            return false;
    }
    for (const char *digit = text; !numbers && *digit; digit++)
        if (!g_ascii_isdigit(*digit) || !add_key(order, side, *digit - '0'))
            return false;
    for (int number = 1; number <= order->counts[side]; number++)
        if (!memchr(order->sources[side], number, order->counts[side]))
            return false;
    return true;
}

bool lane_order_parse(const char *text, LaneOrder *order, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *plain = g_strstrip(g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC));
    g_autoptr(GString) tight = g_string_new(plain);
    g_string_replace(tight, ", ", ",", 0);
    g_auto(GStrv) sides = g_strsplit(tight->str, strchr(plain, '/') ? "/" : " ", LANE_ORDER_SIDES);
    LaneOrder parsed = {0};
    for (int side = 0; sides[side]; side++)
        if (!parse_side(g_strstrip(sides[side]), &parsed, side))
            return error_set(error, ERROR_BAD_INPUT,
                             "'%s' is no lane order; name each key once, as in 3614257", plain);
    *order = parsed;
    return true;
}

char *lane_order_format(const LaneOrder *order) {
    GString *text = g_string_new(NULL);
    for (int side = 0; side < LANE_ORDER_SIDES; side++) {
        if (side > 0 && order->counts[side] > 0)
            g_string_append_c(text, '/');
        for (int key = 0; key < order->counts[side]; key++)
            g_string_append_printf(text, "%s%d",
                                   key > 0 && order->counts[side] > MOST_DIGITS ? "," : "",
                                   order->sources[side][key]);
    }
    return g_string_free(text, FALSE);
}

bool lane_order_check(const LaneOrder *order, Mode mode, GError **error) {
    for (int side = 0; side < LANE_ORDER_SIDES; side++)
        if (order->counts[side] != 0 && order->counts[side] != mode_keys_per_side(mode))
            return error_set(error, ERROR_BAD_INPUT,
                             "the lane order has %d keys to a side, and %s has %d",
                             order->counts[side], mode_name(mode), mode_keys_per_side(mode));
    return true;
}

void lane_order_drop_side(LaneOrder *order, int side) {
    order->counts[side] = 0;
    memset(order->sources[side], 0, sizeof order->sources[side]);
}
