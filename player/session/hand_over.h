// The moment at which a replay's keys give way to the player's. Until then the player's keys are
// only noted, so they may play along with the count-in, and the two sets of hands are then joined:
//
// - A ship steers by what the player holds, at once.
// - Any other key that the replay holds, as on a long note, stays down until the replay lets go of
//   it. If the player holds it too, or touches it meanwhile, it is theirs to let go.
// - A press that came a moment too soon counts from the hand-over, unless the replay made it too.
#pragma once

#include "session/soundtrack.h"

typedef struct HandOver HandOver;

// Where the player's keys go once they count.
typedef void LiveKeySink(void *data, Key key, bool down, int64_t system_us);

// Borrows `track`. All but hand_over_key() is for its thread. It starts out shut.
HandOver *hand_over_new(const Soundtrack *track, LiveKeySink *sink, void *data);
void hand_over_free(HandOver *hand_over);

// From now on it notes the player's keys.
void hand_over_count_in(HandOver *hand_over);
// Once the song has reached `at_us`, and the game has had the `recorded` keys up to then.
void hand_over_open(HandOver *hand_over, const GArray *recorded, int64_t at_us);
// Once this returns, nothing reaches the sink.
void hand_over_shut(HandOver *hand_over);

// Any thread.
void hand_over_key(HandOver *hand_over, Key key, bool down, int64_t system_us);

// Once a frame, before the game advances: lets go of what the replay no longer holds.
void hand_over_update(HandOver *hand_over);
