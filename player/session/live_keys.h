// A rhythm game's live keys, from the thread that reads them to their sound, with no wait for a
// frame.
//
// What a press sounds is the judge's decision, and the game's judge is read all through a frame. So
// a second judge is kept here, behind a lock. It takes each key first and plays every sound. The
// game's judge then gets the keys exactly as that one applied them, so the two cannot disagree.
#pragma once

#include "rules/judge.h"
#include "session/soundtrack.h"

typedef struct LiveKeys LiveKeys;

// Borrows `track`. All but live_keys_take() is for its thread.
LiveKeys *live_keys_new(const Soundtrack *track);
void live_keys_free(LiveKeys *live);

// Starts an attempt on `sheet`, which it borrows until the next call.
void live_keys_begin(LiveKeys *live, const Sheet *sheet);

// Goes on from where `judge` is, as though it had passed that judge's keys on.
void live_keys_go_on_from(LiveKeys *live, const Judge *judge);

// Reads the track's clock, and whether it plays. Keys go by that until the next call, which must
// follow each start, pause and fade at once.
void live_keys_follow_track(LiveKeys *live);

// Any thread. Keys count only while the track is audible, and presses not in a pause. A
// release waits for the pause to end, so that a long note can be held again before it does.
void live_keys_take(LiveKeys *live, Key key, bool down, int64_t system_us);

// Gives `judge` the keys that it has not had, and advances it at least to `time_us`.
void live_keys_catch_up(LiveKeys *live, Judge *judge, int64_t time_us);
