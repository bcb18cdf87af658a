#include "shmup/dodge/moves.h"

const Move MOVES[MOVE_COUNT] = {
    {0, 0, false}, {-4, 0, true},   {4, 0, true},   {0, -4, true},  {0, 4, true},  {-3, -3, true},
    {3, -3, true}, {-3, 3, true},   {3, 3, true},   {-8, 0, false}, {8, 0, false}, {0, -8, false},
    {0, 8, false}, {-6, -6, false}, {6, -6, false}, {-6, 6, false}, {6, 6, false},
};

static bool holds(const Move *move, Key key) {
    switch (key) {
    case KEY_LEFT:
        return move->dx < 0;
    case KEY_RIGHT:
        return move->dx > 0;
    case KEY_UP:
        return move->dy < 0;
    case KEY_DOWN:
        return move->dy > 0;
    default:
        return key == KEY_FOCUS && move->is_focused;
    }
}

void moves_add_keys(GArray *keys, int from, int to, int64_t time_us) {
    for (Key key = KEY_LEFT; key <= KEY_FOCUS; key++) {
        KeyEvent event = {.time_us = time_us, .key = key, .down = holds(&MOVES[to], key)};
        if (event.down != holds(&MOVES[from], key))
            g_array_append_val(keys, event);
    }
}

GArray *moves_to_keys(const GByteArray *moves, int64_t start_us, int64_t hold_us) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (guint hold = 0; hold <= moves->len; hold++)
        moves_add_keys(keys, hold > 0 ? moves->data[hold - 1] : MOVE_STILL,
                       hold < moves->len ? moves->data[hold] : MOVE_STILL,
                       start_us + hold * hold_us);
    return keys;
}
