#include "songs/synth/instrument.h"

#include "songs/synth/voices.h"

static void play_voice(const Instrument *instrument, const Stroke *stroke, Clip *clip) {
    if (instrument->analog)
        analog_voice_play(instrument->analog, stroke, clip);
    else if (instrument->fm)
        fm_voice_play(instrument->fm, stroke, clip);
    else if (instrument->string)
        string_voice_play(instrument->string, stroke, clip);
    else if (instrument->drum)
        drum_voice_play(instrument->drum, stroke, clip);
    else
        sweep_voice_play(instrument->sweep, stroke, clip);
}

Clip *instrument_play(const Instrument *instrument, const Tone *tone, double beat_s) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)tone->pitches[0]);
    Stroke stroke = {.held_s = (instrument->fixed_ms ? instrument->fixed_ms : tone->held_ms) / 1e3,
                     .velocity = tone->velocity / 100.0,
                     .pan = instrument->pan,
                     .random = random};
    g_autoptr(Clip) dry = clip_new(stroke.held_s + instrument->envelope.release_s);
    for (size_t i = 0; i < TONE_MAX_PITCHES && tone->pitches[i]; i++) {
        stroke.hz = pitch_to_hz(tone->pitches[i]);
        play_voice(instrument, &stroke, dry);
    }
    for (size_t i = 0; i < dry->length; i++) {
        const double level = stroke.velocity * envelope_level(&instrument->envelope,
                                                              frames_to_seconds(i), stroke.held_s);
        dry->frames[i].left *= (float)level;
        dry->frames[i].right *= (float)level;
    }
    return effects_apply(&instrument->effects, dry, beat_s);
}
