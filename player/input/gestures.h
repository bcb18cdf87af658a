// What Start and Select do around a play. It reads no clock or device, and changes
// nothing itself: it turns input events into requests.
//
//     Start + black / white key    hi-speed up / down
//     Start + turntable            move the cover, or with it off the lift or hidden
//     Up, Down                     the same, by a hundredth
//     Start twice                  cover on or off
//     Start + Select, briefly      choose between lift and hidden, when both are on
//     Select + key or turntable    green number
//     Select twice                 next tempo anchor
//     Start + Select held, or Esc  give up
#pragma once

#include "input/event.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    GESTURE_HISPEED, // amount: steps
    GESTURE_GREEN,   // amount: added to the green number
    GESTURE_COVER,   // amount: thousandths of the lane to add, as for the next two
    GESTURE_LIFT,
    GESTURE_HIDDEN,
    GESTURE_TOGGLE_COVER,
    GESTURE_NEXT_ANCHOR,
    GESTURE_GIVE_UP,
    GESTURE_SKIP,       // to the result
    GESTURE_RETRY_NEW,  // with a new shuffle
    GESTURE_RETRY_SAME, // with the same one
} GestureKind;

typedef struct {
    GestureKind kind;
    int amount;
} Gesture;

typedef enum {
    GESTURES_PLAYING,    // or loading: everything above
    GESTURES_NOTES_OVER, // Start, Select, Enter or Esc skips
    GESTURES_STOPPED,    // failed or given up: Start held retries anew, Select the same
    GESTURES_RESULT,     // those two, and keys 5 and 7 likewise, if pressed afresh
} GesturePhase;

typedef struct Gestures Gestures;

// It starts in GESTURES_PLAYING with only the cover on.
Gestures *gestures_new(void);
void gestures_free(Gestures *gestures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gestures, gestures_free)

// Which keys are the black ones follows from it. It starts as MODE_7K.
void gestures_set_mode(Gestures *gestures, Mode mode);

// Both may be called every frame. Times are those of InputEvent.
void gestures_set_phase(Gestures *gestures, GesturePhase phase, int64_t now_us);
void gestures_set_covers(Gestures *gestures, bool cover, bool lift, bool hidden);

// Takes every event; those that mean nothing here are ignored.
void gestures_handle(Gestures *gestures, const InputEvent *event);

// A key that was already down when the screen opened. It counts as held, but not as a press.
void gestures_hold(Gestures *gestures, Key key, int64_t now_us);

// The next request up to `now_us`, if there is one. Call it every frame until it is false.
bool gestures_next(Gestures *gestures, int64_t now_us, Gesture *gesture);

// Whether Start or Select is held, so that the screen can show the numbers.
bool gestures_are_adjusting(const Gestures *gestures);

// Whether the chart should wait: Start or Select is held, or was in the last second.
bool gestures_delay_start(const Gestures *gestures, int64_t now_us);
