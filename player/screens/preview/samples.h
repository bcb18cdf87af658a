// The made-up values that a scene is previewed with. They are in skins/default/samples.ini, which
// says how they are written; a scene has one or more named states there.
#pragma once

#include "base/diagnostics.h"
#include "skin/scene.h"

typedef struct Samples Samples;

// `state` counts from 0 and goes round. A name that the scene lacks gets a warning.
Samples *samples_new(const SkinScene *scene, int state, Diagnostics *diagnostics);
void samples_free(Samples *samples);

// The names of a scene's states. There is at least one.
GStrv samples_states(const SkinScene *scene);

const char *samples_state(const Samples *samples);

// Who plays in this state.
typedef enum { PLAYER_PERFECT, PLAYER_HUMAN, PLAYER_FAILING, PLAYER_COUNT } SamplePlayer;
SamplePlayer samples_player(const Samples *samples);

// Sets the values that have a sample, as they are at `time_s`. They borrow from `samples`.
void samples_apply(Samples *samples, double time_s, SkinValue *values);
