// The sounds that a skin plays. Each is decoded in the background when it is first named.
#pragma once

#include "audio/speaker.h"

typedef struct SkinSounds SkinSounds;

// Borrows `speaker`.
SkinSounds *skin_sounds_new(Speaker *speaker);
// Ends those that loop. The others play out.
void skin_sounds_free(SkinSounds *sounds);

void skin_sounds_prepare(SkinSounds *sounds, const char *path);
// It starts in the first skin_sounds_update() after it has been decoded.
void skin_sounds_play(SkinSounds *sounds, const char *path, float volume, bool loops);
void skin_sounds_stop(SkinSounds *sounds, const char *path);

void skin_sounds_update(SkinSounds *sounds);
// For when another screen covers the skin's: loops fall silent until the next update.
void skin_sounds_suspend(SkinSounds *sounds);
