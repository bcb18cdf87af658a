// The sound files of a score, mixed: each different tone is played once, each part is brought to
// its written loudness, and the whole is scaled to leave headroom.
#pragma once

#include "songs/score.h"

typedef struct {
    const Part *part;
    Tone tone;
    char *file;
    Clip *clip;
} Keysound;

typedef struct {
    const Score *score;
    GPtrArray *sounds; // Keysound
    // The #WAV slots from 1 up, as Keysound. Playing a slot cuts its last sound off, so a sound
    // has as many slots as it ever has copies ringing at once.
    GPtrArray *slots;
    int *event_slots; // for each event of the score
    Clip *mix;
} Keysounds;

// Borrows `score`.
Keysounds *keysounds_new(const Score *score);
void keysounds_free(Keysounds *keysounds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keysounds, keysounds_free)

#define PREVIEW_FILE "preview.ogg"

// Writes every sound, and the song list's preview.
bool keysounds_save(const Keysounds *keysounds, const char *folder, GError **error);
// Prints the loudness and peak of each part and of the mix.
void keysounds_print_levels(const Keysounds *keysounds);
