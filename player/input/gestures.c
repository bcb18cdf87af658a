#include "input/gestures.h"

#define DOUBLE_TAP_US 500000
#define GIVE_UP_HOLD_US 1000000
// Longer than it takes to let go of Start and Select together.
#define RETRY_HOLD_US 400000
#define START_DELAY_US 1000000
#define SCRATCH_REPEAT_US 50000
#define SCRATCH_FAST_AFTER_US 500000
#define COARSE_COVER_STEP 10
#define NEVER INT64_MIN
#define KEY_RETRY_NEW ((Key)5)
#define KEY_RETRY_SAME ((Key)7)

struct Gestures {
    Mode mode;
    GesturePhase phase;
    int64_t phase_us;
    bool has_cover;
    bool has_lift;
    bool has_hidden;
    bool prefers_hidden;
    GArray *requests; // of Gesture

    bool is_down[KEY_COUNT];
    int64_t changed_us[KEY_COUNT];
    bool has_acted_on_hold;
    Key tapped; // Start or Select, if the latest press of anything; else KEY_COUNT
    int64_t tapped_us;
    Key scratching; // a digital turntable that is adjusting something; else KEY_COUNT
    int64_t next_scratch_us;
};

Gestures *gestures_new(void) {
    Gestures *gestures = g_new0(Gestures, 1);
    gestures->mode = MODE_7K;
    gestures->has_cover = true;
    gestures->requests = g_array_new(false, false, sizeof(Gesture));
    gestures->tapped = gestures->scratching = KEY_COUNT;
    gestures->changed_us[KEY_START] = gestures->changed_us[KEY_SELECT] = NEVER;
    return gestures;
}

void gestures_free(Gestures *gestures) {
    if (gestures == NULL)
        return;
    g_array_unref(gestures->requests);
    g_free(gestures);
}

void gestures_set_mode(Gestures *gestures, Mode mode) {
    gestures->mode = mode;
}

void gestures_set_phase(Gestures *gestures, GesturePhase phase, int64_t now_us) {
    if (phase == gestures->phase)
        return;
    gestures->phase = phase;
    gestures->phase_us = now_us;
    gestures->has_acted_on_hold = false;
    gestures->tapped = gestures->scratching = KEY_COUNT;
}

void gestures_set_covers(Gestures *gestures, bool cover, bool lift, bool hidden) {
    gestures->has_cover = cover;
    gestures->has_lift = lift;
    gestures->has_hidden = hidden;
}

static void request(Gestures *gestures, GestureKind kind, int amount) {
    Gesture gesture = {.kind = kind, .amount = amount};
    g_array_append_val(gestures->requests, gesture);
}

static bool is_held_alone(const Gestures *gestures, Key key) {
    return gestures->is_down[key] && !gestures->is_down[key == KEY_START ? KEY_SELECT : KEY_START];
}

static int64_t last_start_or_select_us(const Gestures *gestures) {
    return MAX(gestures->changed_us[KEY_START], gestures->changed_us[KEY_SELECT]);
}

// Moves an edge down the lane: that is more cover, but less lift or hidden.
static void move_edge_down(Gestures *gestures, int amount) {
    if (gestures->has_cover)
        request(gestures, GESTURE_COVER, amount);
    else if (gestures->has_hidden && (gestures->prefers_hidden || !gestures->has_lift))
        request(gestures, GESTURE_HIDDEN, -amount);
    else if (gestures->has_lift)
        request(gestures, GESTURE_LIFT, -amount);
}

static bool turns_down(Key key) {
    return key == KEY_SCRATCH_BACK || key == KEY_P2_SCRATCH_BACK ||
           key == lane_key(LANE_WHEEL_DOWN) || key == lane_key(LANE_P2_WHEEL_DOWN);
}

static void turn(Gestures *gestures, Key key, int steps, int cover_step) {
    int downwards = turns_down(key) ? steps : -steps;
    if (is_held_alone(gestures, KEY_START))
        move_edge_down(gestures, downwards * cover_step);
    else if (is_held_alone(gestures, KEY_SELECT))
        request(gestures, GESTURE_GREEN, -downwards);
}

static void press_lane(Gestures *gestures, const InputEvent *event, Lane lane) {
    if (!lane_is_key(lane)) {
        if (!event->is_analog && gestures_are_adjusting(gestures)) {
            gestures->scratching = event->key;
            gestures->next_scratch_us = event->system_us;
        }
        return;
    }
    int amount = mode_key_is_black(gestures->mode, lane) ? 1 : -1;
    if (is_held_alone(gestures, KEY_START))
        request(gestures, GESTURE_HISPEED, amount);
    else if (is_held_alone(gestures, KEY_SELECT))
        request(gestures, GESTURE_GREEN, amount);
}

static void press_start_or_select(Gestures *gestures, const InputEvent *event, Key last_tapped) {
    if (!is_held_alone(gestures, event->key)) {
        gestures->prefers_hidden = !gestures->prefers_hidden;
    } else if (last_tapped == event->key &&
               event->system_us - gestures->tapped_us <= DOUBLE_TAP_US) {
        request(gestures, event->key == KEY_START ? GESTURE_TOGGLE_COVER : GESTURE_NEXT_ANCHOR, 0);
    } else {
        gestures->tapped = event->key;
        gestures->tapped_us = event->system_us;
    }
}

static void handle_key(Gestures *gestures, const InputEvent *event) {
    bool is_start_or_select = event->key == KEY_START || event->key == KEY_SELECT;
    bool was_adjusting = gestures_are_adjusting(gestures);
    gestures->is_down[event->key] = event->down;
    gestures->changed_us[event->key] = event->system_us;
    if (event->key == gestures->scratching || !gestures_are_adjusting(gestures))
        gestures->scratching = KEY_COUNT;
    if (!event->down)
        return;

    // Notes played between two taps of Start do not spoil them; an adjustment does.
    Key last_tapped = gestures->tapped;
    if (is_start_or_select || was_adjusting)
        gestures->tapped = KEY_COUNT;
    gestures->has_acted_on_hold = false;

    Lane lane = LANE_SCRATCH;
    if (gestures->phase == GESTURES_NOTES_OVER && is_start_or_select)
        request(gestures, GESTURE_SKIP, 0);
    else if (gestures->phase == GESTURES_PLAYING && is_start_or_select)
        press_start_or_select(gestures, event, last_tapped);
    else if (gestures->phase == GESTURES_PLAYING && key_to_lane(event->key, &lane))
        press_lane(gestures, event, lane);
}

static void handle_action(Gestures *gestures, MenuAction action) {
    if (gestures->phase == GESTURES_NOTES_OVER &&
        (action == ACTION_BACK || action == ACTION_CONFIRM))
        request(gestures, GESTURE_SKIP, 0);
    if (gestures->phase != GESTURES_PLAYING)
        return;
    if (action == ACTION_BACK)
        request(gestures, GESTURE_GIVE_UP, 0);
    else if (action == ACTION_UP || action == ACTION_DOWN)
        move_edge_down(gestures, action == ACTION_DOWN ? COARSE_COVER_STEP : -COARSE_COVER_STEP);
}

static void act_on_hold(Gestures *gestures, GestureKind kind) {
    if (!gestures->has_acted_on_hold)
        request(gestures, kind, 0);
    gestures->has_acted_on_hold = true;
}

static bool is_held_for_retry(const Gestures *gestures, Key key, int64_t now_us) {
    bool is_lane = key != KEY_START && key != KEY_SELECT;
    int64_t since_us = is_lane ? gestures->changed_us[key] : last_start_or_select_us(gestures);
    if (gestures->phase == GESTURES_RESULT ? since_us < gestures->phase_us : is_lane)
        return false;
    return (is_lane ? gestures->is_down[key] : is_held_alone(gestures, key)) &&
           now_us - MAX(since_us, gestures->phase_us) >= RETRY_HOLD_US;
}

static void pass_time(Gestures *gestures, int64_t now_us) {
    for (; gestures->scratching != KEY_COUNT && gestures->next_scratch_us <= now_us;
         gestures->next_scratch_us += SCRATCH_REPEAT_US) {
        int64_t held_us = gestures->next_scratch_us - gestures->changed_us[gestures->scratching];
        turn(gestures, gestures->scratching, 1,
             held_us >= SCRATCH_FAST_AFTER_US ? COARSE_COVER_STEP : 1);
    }
    if (gestures->phase == GESTURES_PLAYING) {
        if (gestures->is_down[KEY_START] && gestures->is_down[KEY_SELECT] &&
            now_us - last_start_or_select_us(gestures) >= GIVE_UP_HOLD_US)
            act_on_hold(gestures, GESTURE_GIVE_UP);
    } else if (gestures->phase != GESTURES_NOTES_OVER) {
        if (is_held_for_retry(gestures, KEY_START, now_us) ||
            is_held_for_retry(gestures, KEY_RETRY_NEW, now_us))
            act_on_hold(gestures, GESTURE_RETRY_NEW);
        else if (is_held_for_retry(gestures, KEY_SELECT, now_us) ||
                 is_held_for_retry(gestures, KEY_RETRY_SAME, now_us))
            act_on_hold(gestures, GESTURE_RETRY_SAME);
    }
}

void gestures_handle(Gestures *gestures, const InputEvent *event) {
    pass_time(gestures, event->system_us);
    if (event->type == INPUT_KEY)
        handle_key(gestures, event);
    else if (event->type == INPUT_TURN && gestures->phase == GESTURES_PLAYING)
        turn(gestures, event->key, event->steps, 1);
    else if (event->type == INPUT_ACTION)
        handle_action(gestures, event->action);
}

void gestures_hold(Gestures *gestures, Key key, int64_t now_us) {
    gestures->is_down[key] = true;
    gestures->changed_us[key] = now_us;
}

bool gestures_next(Gestures *gestures, int64_t now_us, Gesture *gesture) {
    pass_time(gestures, now_us);
    if (gestures->requests->len == 0)
        return false;
    *gesture = g_array_index(gestures->requests, Gesture, 0);
    g_array_remove_index(gestures->requests, 0);
    return true;
}

bool gestures_are_adjusting(const Gestures *gestures) {
    return gestures->is_down[KEY_START] || gestures->is_down[KEY_SELECT];
}

bool gestures_delay_start(const Gestures *gestures, int64_t now_us) {
    return gestures_are_adjusting(gestures) ||
           last_start_or_select_us(gestures) > now_us - START_DELAY_US;
}
