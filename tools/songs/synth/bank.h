// The instruments that the pieces choose from.
#pragma once

#include "songs/synth/instrument.h"

// Drums and noises.
extern const Instrument CLUB_KICK, TIGHT_KICK, SNARE, TIGHT_SNARE, CLAP, CLOSED_HAT, OPEN_HAT,
    SHAKER, RIDE, CRASH, TOM, CONGA, BOOM, RISER, RECORD_SCRATCH;
// Basses.
extern const Instrument SAW_BASS, SLAP_BASS, REESE_BASS;
// Chords.
extern const Instrument WARM_PAD, PUMPING_SAWS, STRINGS, BRASS, ELECTRIC_PIANO, PIANO;
// Tunes and arpeggios.
extern const Instrument SUPERSAW_LEAD, SQUARE_LEAD, FLUTE, SYNTH_PLUCK, GLASS_KEYS, BELL, KOTO,
    CLAVINET;
