// The words that a rhythm play (play.h) and a shmup run (run.h) share.
#pragma once

#include <stdbool.h>

// Where the keys come from. Nothing else differs between these.
typedef enum {
    SOURCE_LIVE,
    SOURCE_AUTO,   // not stored
    SOURCE_SCRIPT, // --input
    SOURCE_REPLAY, // not stored again
} KeySource;

// What decides how fast a play's notes fall.
typedef enum {
    SCROLLING_AS_SET, // the lane settings
    SCROLLING_LESSON, // slowly, with nothing covered; the skin explains the screen
    SCROLLING_FIXED,  // a course's no_speed: hi-speed 1, with nothing covered
} Scrolling;

enum { LESSON_GREEN_NUMBER = 700 };

typedef enum {
    PHASE_LOADING,
    PHASE_READY,   // loaded, and waiting to be started
    PHASE_RUNNING, // from the lead-in on
    PHASE_ENDING,  // the outcome is fixed and is being saved; the last sounds ring out
    PHASE_OVER,    // saved and reported: the result may be shown
} SessionPhase;

typedef enum {
    ENDING_NONE,
    ENDING_FINISHED, // reached the end, cleared or not
    ENDING_FAILED,   // the gauge or the ship died
    ENDING_ABANDONED,
} Ending;

static inline bool key_source_is_stored(KeySource source) {
    return source == SOURCE_LIVE || source == SOURCE_SCRIPT;
}
