// Note names, chord symbols and voice leading. The text is our own, so a mistake in it aborts.
#pragma once

#include <stdbool.h>

enum { OCTAVE = 12, CHORD_VOICES = 4 };

typedef struct {
    int root, bass;              // pitch classes; 0 is C
    int intervals[CHORD_VOICES]; // semitones above the root; a triad doubles its root
    int voicing[CHORD_VOICES];   // MIDI pitches, lowest first
} Chord;

// Reads a name such as "F#" or "Bb" and steps over it. C is 0.
int pitch_class_read(const char **text);
// A name that is safe in a file name, such as "fs5". The caller frees it.
char *pitch_file_name(int pitch);

// Reads a symbol such as "Bbmaj7" or "A/C#", and voices it with the least movement from
// `previous`, which is NULL at the start of a phrase.
Chord chord_read(const char *symbol, int transpose, const Chord *previous);
bool chord_contains(const Chord *chord, int pitch);
// The note in the bass register for `degree` 1, 3, 5, 7 or 8.
int chord_bass_pitch(const Chord *chord, int degree);
// The voicing's notes counted from 0 at the bottom, continued into higher octaves.
int chord_arpeggio_pitch(const Chord *chord, int index);
