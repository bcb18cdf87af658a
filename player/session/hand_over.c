#include "session/hand_over.h"

#include "platform/platform.h"

#define NEVER INT64_MAX

// Two presses this close are meant for one note.
enum { SAME_PRESS_US = 120000 };

typedef enum { SHUT, COUNTING_IN, OPEN } HandOverState;

struct HandOver {
    const Soundtrack *track;
    LiveKeySink *sink;
    void *data;

    PlatformMutex *mutex; // for the rest
    HandOverState state;
    GArray *noted;                  // the count-in's KeyEvents, in system time
    int64_t releases_us[KEY_COUNT]; // song time at which the replay lets go, or NEVER
};

// One player's keys at the hand-over.
typedef struct {
    bool is_down[KEY_COUNT];
    int64_t pressed_us[KEY_COUNT]; // last
} Grip;

HandOver *hand_over_new(const Soundtrack *track, LiveKeySink *sink, void *data) {
    HandOver *hand_over = g_new(HandOver, 1);
    *hand_over = (HandOver){.track = track,
                            .sink = sink,
                            .data = data,
                            .mutex = platform_mutex_new(),
                            .noted = g_array_new(FALSE, FALSE, sizeof(KeyEvent))};
    return hand_over;
}

void hand_over_free(HandOver *hand_over) {
    if (!hand_over)
        return;
    platform_mutex_free(hand_over->mutex);
    g_array_unref(hand_over->noted);
    g_free(hand_over);
}

static void start_anew(HandOver *hand_over, HandOverState state) {
    platform_mutex_lock(hand_over->mutex);
    hand_over->state = state;
    g_array_set_size(hand_over->noted, 0);
    platform_mutex_unlock(hand_over->mutex);
}

void hand_over_count_in(HandOver *hand_over) {
    start_anew(hand_over, COUNTING_IN);
}

void hand_over_shut(HandOver *hand_over) {
    start_anew(hand_over, SHUT);
}

static void pass_on(HandOver *hand_over, Key key, bool down, int64_t system_us) {
    hand_over->releases_us[key] = NEVER;
    hand_over->sink(hand_over->data, key, down, system_us);
}

static void pass_on_at(HandOver *hand_over, Key key, bool down, int64_t song_us) {
    pass_on(hand_over, key, down, soundtrack_system_time_us(hand_over->track, song_us));
}

static Grip empty_grip(void) {
    Grip grip = {0};
    for (Key key = 0; key < KEY_COUNT; key++)
        grip.pressed_us[key] = INT64_MIN;
    return grip;
}

static void grip_take(Grip *grip, KeyEvent event) {
    if (event.down && !grip->is_down[event.key])
        grip->pressed_us[event.key] = event.time_us;
    grip->is_down[event.key] = event.down;
}

// `at_us` if it never does, as when it was given up.
static int64_t recorded_release_us(const GArray *recorded, guint first, Key key, int64_t at_us) {
    for (guint i = first; i < recorded->len; i++) {
        KeyEvent event = g_array_index(recorded, KeyEvent, i);
        if (event.key == key && !event.down)
            return event.time_us;
    }
    return at_us;
}

static bool steers(Key key) {
    return key >= KEY_LEFT && key <= KEY_FOCUS;
}

static void join_hands(HandOver *hand_over, const Grip *player, const GArray *recorded,
                       int64_t at_us) {
    Grip replay = empty_grip();
    guint next = 0;
    for (; next < recorded->len && g_array_index(recorded, KeyEvent, next).time_us <= at_us; next++)
        grip_take(&replay, g_array_index(recorded, KeyEvent, next));

    for (Key key = 0; key < KEY_COUNT; key++) {
        hand_over->releases_us[key] = NEVER;
        if (player->is_down[key] == replay.is_down[key])
            continue;
        if (steers(key))
            pass_on_at(hand_over, key, player->is_down[key], at_us);
        else if (replay.is_down[key])
            hand_over->releases_us[key] = recorded_release_us(recorded, next, key, at_us);
        else if (player->pressed_us[key] > at_us - SAME_PRESS_US &&
                 replay.pressed_us[key] < player->pressed_us[key] - SAME_PRESS_US)
            pass_on_at(hand_over, key, true, at_us);
    }
}

void hand_over_open(HandOver *hand_over, const GArray *recorded, int64_t at_us) {
    platform_mutex_lock(hand_over->mutex);
    const GArray *noted = hand_over->noted;
    Grip player = empty_grip();
    guint next = 0;
    for (; next < noted->len; next++) {
        KeyEvent event = g_array_index(noted, KeyEvent, next);
        event.time_us = soundtrack_heard_at_us(hand_over->track, event.time_us);
        if (event.time_us > at_us)
            break;
        grip_take(&player, event);
    }
    join_hands(hand_over, &player, recorded, at_us);
    for (; next < noted->len; next++) { // they came between the hand-over and this frame
        KeyEvent event = g_array_index(noted, KeyEvent, next);
        pass_on(hand_over, event.key, event.down, event.time_us);
    }
    hand_over->state = OPEN;
    platform_mutex_unlock(hand_over->mutex);
}

void hand_over_key(HandOver *hand_over, Key key, bool down, int64_t system_us) {
    KeyEvent event = {.time_us = system_us, .key = key, .down = down};
    platform_mutex_lock(hand_over->mutex);
    if (hand_over->state == COUNTING_IN)
        g_array_append_val(hand_over->noted, event);
    else if (hand_over->state == OPEN)
        pass_on(hand_over, key, down, system_us);
    platform_mutex_unlock(hand_over->mutex);
}

void hand_over_update(HandOver *hand_over) {
    platform_mutex_lock(hand_over->mutex);
    for (Key key = 0; hand_over->state == OPEN && key < KEY_COUNT; key++)
        if (hand_over->releases_us[key] <= hand_over->track->time_us)
            pass_on_at(hand_over, key, false, hand_over->releases_us[key]);
    platform_mutex_unlock(hand_over->mutex);
}
