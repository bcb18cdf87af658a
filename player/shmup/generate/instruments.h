// Tells instruments from the names of the sounds, which is all that a chart says of them:
// "piano_c4.wav" and "piano_12.ogg" are both "piano_*".
#pragma once

#include "chart/chart.h"

enum { UNNAMED_INSTRUMENT = 0, MOST_INSTRUMENTS = 512 };

typedef enum { TIMBRE_TUNE, TIMBRE_KICK, TIMBRE_SNARE, TIMBRE_DRUM } Timbre;

typedef struct {
    GPtrArray *globs; // by instrument, for `onSound`
    Timbre timbres[MOST_INSTRUMENTS];
    guint *of_slot;
} Instruments;

Instruments instruments_of(const Chart *chart);
void instruments_clear(Instruments *instruments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Instruments, instruments_clear)

static inline guint instrument_of(const Instruments *instruments, SoundSlot slot) {
    return slot == CHART_NO_SLOT ? UNNAMED_INSTRUMENT : instruments->of_slot[slot];
}
