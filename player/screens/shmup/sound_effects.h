// Plays a run's sound effects on the effects bus.
#pragma once

#include "audio/speaker.h"
#include "shmup/view.h"

typedef struct SoundEffects SoundEffects;

// Starts loading the bundled sounds; until they are in, it plays nothing. Borrows `speaker`.
SoundEffects *sound_effects_new(Speaker *speaker);
void sound_effects_free(SoundEffects *effects);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SoundEffects, sound_effects_free)

// Starts loading the stage's own sounds, in place of any earlier stage's.
void sound_effects_set_stage(SoundEffects *effects, const Stage *stage);

// Plays the view's sounds, thinned so that a crowd of them never covers the song.
void sound_effects_play(SoundEffects *effects, const ShmupView *view, int64_t time_us);
