// The five sound sources behind an Instrument. Each adds one note to a clip, before its envelope.
#pragma once

#include "songs/synth/instrument.h"

typedef struct {
    double hz;
    double held_s;
    double velocity; // 0..1; softer is also duller
    double pan;
    GRand *random;
} Stroke;

void analog_voice_play(const AnalogVoice *voice, const Stroke *stroke, Clip *clip);
void fm_voice_play(const FmVoice *voice, const Stroke *stroke, Clip *clip);
void string_voice_play(const StringVoice *voice, const Stroke *stroke, Clip *clip);
void drum_voice_play(const DrumVoice *voice, const Stroke *stroke, Clip *clip);
void sweep_voice_play(const SweepVoice *voice, const Stroke *stroke, Clip *clip);

#define MIDDLE_C_HZ 261.6256
