// An instrument is one of five ways to make sound, with its settings and its effects.
#pragma once

#include "songs/synth/dsp.h"
#include "songs/synth/effects.h"

enum { TONE_MAX_PITCHES = 5 };

// One press of one or more keys. Unused pitches are 0.
typedef struct {
    int pitches[TONE_MAX_PITCHES]; // MIDI numbers, lowest first
    int held_ms;
    int velocity; // percent
} Tone;

// Detuned saws and squares through a swept low-pass filter.
typedef struct {
    int unison;
    double detune_cents, width;
    double square;        // 0 is all saw, 1 all square
    double fundamental;   // level of a steady sine at the note's pitch, in the middle
    double breath;        // level of noise
    double cutoff_hz;     // at middle C; follows half of the pitch
    double sweep_octaves; // how far `sweep` opens the filter
    Envelope sweep;
    double resonance, drive;
    double vibrato_cents;
    double scoop_cents; // the note slides up from this far below
} AnalogVoice;

// A sine bent by two others: a lasting body and a short strike.
typedef struct {
    double ratio, index, index_decay_s;
    double strike_ratio, strike_index;
    double chorus_cents;
} FmVoice;

// A struck or plucked string, as a sum of decaying partials.
typedef struct {
    double position;  // where it is struck, as a fraction of its length
    double tilt;      // partial n is n^-tilt as loud as the first
    double ring_s;    // time constant of middle C's first partial
    double damping;   // how much faster high partials die
    double stiffness; // stretches the partials sharp
    double chorus_cents;
    double knock; // level of the hammer's or pick's noise
    double drive;
} StringVoice;

// A falling sine for the skin, and filtered noise for wires or metal. Pitch 60 is as written.
typedef struct {
    double skin, start_hz, end_hz, fall_s, skin_decay_s;
    double noise, low_hz, high_hz, noise_decay_s;
    double metal; // 0 is white noise, 1 a cluster of squares
    int claps;    // bursts before the main one
    double width, drive;
} DrumVoice;

// Noise and a saw in a band that glides for as long as the key is down: risers and scratches.
typedef struct {
    double start_hz, end_hz, resonance;
    double saw, width;
    double swell; // the level grows with this power of the progress
} SweepVoice;

typedef struct {
    // Exactly one of these is set.
    const AnalogVoice *analog;
    const FmVoice *fm;
    const StringVoice *string;
    const DrumVoice *drum;
    const SweepVoice *sweep;

    Envelope envelope;
    int fixed_ms; // if set, every note lasts this long, which saves files
    double pan;
    Effects effects;
} Instrument;

// Plays `tone`, effects included. The same arguments always give the same sound.
Clip *instrument_play(const Instrument *instrument, const Tone *tone, double beat_s);

// The five sound sources behind an Instrument. Each adds one note to a clip, before its envelope.

typedef struct {
    double hz;
    double held_s;
    double velocity; // 0..1; softer is also duller
    double pan;
    GRand *random;
} Stroke;

#define MIDDLE_C_HZ 261.6256
