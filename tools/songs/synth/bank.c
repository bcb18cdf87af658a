#include "songs/synth/bank.h"

// A drum shapes its own decay; this only keeps its two ends from clicking.
#define DRUM_ENVELOPE(release) \
    { 0.0004, 1, 1, release }

const Instrument CLUB_KICK = {
    .drum = &(const DrumVoice){.skin = 1,
                               .start_hz = 260,
                               .end_hz = 52,
                               .fall_s = 0.018,
                               .skin_decay_s = 0.11,
                               .noise = 0.6,
                               .low_hz = 1800,
                               .high_hz = 7000,
                               .noise_decay_s = 0.006,
                               .drive = 1.8},
    .envelope = DRUM_ENVELOPE(0.16),
    .fixed_ms = 120,
};

const Instrument TIGHT_KICK = {
    .drum = &(const DrumVoice){.skin = 1,
                               .start_hz = 230,
                               .end_hz = 60,
                               .fall_s = 0.013,
                               .skin_decay_s = 0.065,
                               .noise = 0.6,
                               .low_hz = 1200,
                               .high_hz = 6000,
                               .noise_decay_s = 0.009,
                               .drive = 2.2},
    .envelope = DRUM_ENVELOPE(0.12),
    .fixed_ms = 80,
};

const Instrument SNARE = {
    .drum = &(const DrumVoice){.skin = 0.7,
                               .start_hz = 330,
                               .end_hz = 185,
                               .fall_s = 0.01,
                               .skin_decay_s = 0.05,
                               .noise = 0.9,
                               .low_hz = 900,
                               .high_hz = 9000,
                               .noise_decay_s = 0.07,
                               .width = 0.3,
                               .drive = 2},
    .envelope = DRUM_ENVELOPE(0.15),
    .fixed_ms = 160,
    .effects = {.low_cut_hz = 110, .reverb = 0.22, .tail_s = 0.5},
};

const Instrument TIGHT_SNARE = {
    .drum = &(const DrumVoice){.skin = 0.8,
                               .start_hz = 420,
                               .end_hz = 220,
                               .fall_s = 0.008,
                               .skin_decay_s = 0.04,
                               .noise = 0.9,
                               .low_hz = 1200,
                               .high_hz = 10000,
                               .noise_decay_s = 0.05,
                               .metal = 0.1,
                               .width = 0.25,
                               .drive = 3},
    .envelope = DRUM_ENVELOPE(0.12),
    .fixed_ms = 110,
    .effects = {.low_cut_hz = 130, .reverb = 0.16, .tail_s = 0.4},
};

const Instrument CLAP = {
    .drum = &(const DrumVoice){.noise = 1.8,
                               .low_hz = 950,
                               .high_hz = 4500,
                               .noise_decay_s = 0.05,
                               .claps = 2,
                               .width = 0.5,
                               .drive = 2},
    .envelope = DRUM_ENVELOPE(0.12),
    .fixed_ms = 160,
    .effects = {.low_cut_hz = 300, .reverb = 0.3, .tail_s = 0.7},
};

const Instrument CLOSED_HAT = {
    .drum = &(const DrumVoice){.noise = 1,
                               .low_hz = 7500,
                               .high_hz = 14000,
                               .noise_decay_s = 0.018,
                               .metal = 0.5,
                               .drive = 1.5},
    .envelope = DRUM_ENVELOPE(0.05),
    .fixed_ms = 50,
    .pan = 0.3,
    .effects = {.low_cut_hz = 4000},
};

const Instrument OPEN_HAT = {
    .drum = &(const DrumVoice){.noise = 1,
                               .low_hz = 6500,
                               .high_hz = 13000,
                               .noise_decay_s = 0.11,
                               .metal = 0.5,
                               .width = 0.5,
                               .drive = 1.5},
    .envelope = DRUM_ENVELOPE(0.1),
    .fixed_ms = 130,
    .pan = -0.2,
    .effects = {.low_cut_hz = 3500, .reverb = 0.1, .tail_s = 0.3},
};

const Instrument SHAKER = {
    .drum =
        &(const DrumVoice){
            .noise = 1, .low_hz = 5000, .high_hz = 10000, .noise_decay_s = 0.03, .width = 0.4},
    .envelope = {0.008, 1, 1, 0.05},
    .fixed_ms = 60,
    .pan = -0.5,
    .effects = {.low_cut_hz = 3000},
};

const Instrument RIDE = {
    .drum = &(const DrumVoice){.noise = 1,
                               .low_hz = 4800,
                               .high_hz = 12000,
                               .noise_decay_s = 0.35,
                               .metal = 0.75,
                               .width = 0.8},
    .envelope = {0.0004, 0.03, 0.45, 0.5},
    .fixed_ms = 400,
    .pan = 0.4,
    .effects = {.low_cut_hz = 3000},
};

const Instrument CRASH = {
    .drum = &(const DrumVoice){.noise = 1,
                               .low_hz = 3200,
                               .high_hz = 11000,
                               .noise_decay_s = 0.7,
                               .metal = 0.3,
                               .width = 1,
                               .drive = 1.2},
    .envelope = {0.001, 0.12, 0.6, 1.4},
    .fixed_ms = 1000,
    .effects = {.low_cut_hz = 1200, .reverb = 0.3, .tail_s = 0.6},
};

const Instrument TOM = {
    .drum = &(const DrumVoice){.skin = 1,
                               .start_hz = 170,
                               .end_hz = 98,
                               .fall_s = 0.035,
                               .skin_decay_s = 0.11,
                               .noise = 0.4,
                               .low_hz = 600,
                               .high_hz = 5000,
                               .noise_decay_s = 0.02,
                               .drive = 1.6},
    .envelope = DRUM_ENVELOPE(0.2),
    .fixed_ms = 160,
    .effects = {.low_cut_hz = 70, .reverb = 0.3, .tail_s = 0.6},
};

const Instrument CONGA = {
    .drum = &(const DrumVoice){.skin = 1,
                               .start_hz = 290,
                               .end_hz = 220,
                               .fall_s = 0.006,
                               .skin_decay_s = 0.055,
                               .noise = 0.5,
                               .low_hz = 900,
                               .high_hz = 3500,
                               .noise_decay_s = 0.007,
                               .drive = 1.2},
    .envelope = DRUM_ENVELOPE(0.1),
    .fixed_ms = 130,
    .pan = 0.55,
    .effects = {.low_cut_hz = 150, .reverb = 0.2, .tail_s = 0.4},
};

const Instrument BOOM = {
    .drum = &(const DrumVoice){.skin = 0.8,
                               .start_hz = 110,
                               .end_hz = 38,
                               .fall_s = 0.12,
                               .skin_decay_s = 0.5,
                               .noise = 1.4,
                               .low_hz = 120,
                               .high_hz = 1600,
                               .noise_decay_s = 0.3,
                               .width = 0.8,
                               .drive = 1.5},
    .envelope = DRUM_ENVELOPE(1),
    .fixed_ms = 700,
    .effects = {.reverb = 0.5, .tail_s = 1},
};

const Instrument RISER = {
    .sweep =
        &(const SweepVoice){
            .start_hz = 400, .end_hz = 8000, .resonance = 0.6, .width = 1, .swell = 1.3},
    .envelope = {0.01, 1, 1, 0.04},
    .effects = {.low_cut_hz = 250, .reverb = 0.25, .tail_s = 0.4},
};

const Instrument RECORD_SCRATCH = {
    .sweep =
        &(const SweepVoice){
            .start_hz = 650, .end_hz = 2600, .resonance = 0.65, .saw = 0.6, .width = 0.1},
    .envelope = {0.004, 1, 1, 0.03},
    .fixed_ms = 95,
    .effects = {.low_cut_hz = 250, .reverb = 0.12, .tail_s = 0.3},
};

const Instrument SAW_BASS = {
    .analog = &(const AnalogVoice){.unison = 1,
                                   .square = 0.25,
                                   .fundamental = 0.5,
                                   .cutoff_hz = 750,
                                   .sweep_octaves = 2.8,
                                   .sweep = {0.001, 0.07, 0.1, 1},
                                   .resonance = 0.35,
                                   .drive = 1.4},
    .envelope = {0.003, 0.2, 0.7, 0.03},
};

const Instrument SLAP_BASS = {
    .string = &(const StringVoice){.position = 0.21,
                                   .tilt = 1.05,
                                   .ring_s = 1.1,
                                   .damping = 7,
                                   .stiffness = 0.00004,
                                   .knock = 0.5,
                                   .drive = 1.7},
    .envelope = {0.001, 1, 1, 0.035},
};

const Instrument REESE_BASS = {
    .analog = &(const AnalogVoice){.unison = 3,
                                   .detune_cents = 24,
                                   .width = 0.35,
                                   .fundamental = 0.9,
                                   .cutoff_hz = 1100,
                                   .sweep_octaves = 2,
                                   .sweep = {0.03, 0.22, 0.15, 1},
                                   .resonance = 0.45,
                                   .drive = 2},
    .envelope = {0.004, 0.4, 0.85, 0.04},
};

const Instrument WARM_PAD = {
    .analog = &(const AnalogVoice){.unison = 4,
                                   .detune_cents = 11,
                                   .width = 0.95,
                                   .square = 0.2,
                                   .cutoff_hz = 750,
                                   .sweep_octaves = 1.2,
                                   .sweep = {0.7, 1.5, 0.4, 1},
                                   .resonance = 0.15},
    .envelope = {0.12, 1, 0.9, 0.45},
    .effects = {.low_cut_hz = 170, .reverb = 0.4, .tail_s = 0.8},
};

const Instrument PUMPING_SAWS = {
    .analog = &(const AnalogVoice){.unison = 6,
                                   .detune_cents = 19,
                                   .width = 1,
                                   .cutoff_hz = 4200,
                                   .sweep = {0.01, 1, 1, 1}},
    .envelope = {0.005, 1, 1, 0.08},
    .effects = {.low_cut_hz = 210, .pump = 0.8, .reverb = 0.25, .tail_s = 0.5},
};

const Instrument STRINGS = {
    .analog = &(const AnalogVoice){.unison = 6,
                                   .detune_cents = 13,
                                   .width = 1,
                                   .breath = 0.05,
                                   .cutoff_hz = 1500,
                                   .sweep_octaves = 1.1,
                                   .sweep = {0.25, 1, 0.7, 1},
                                   .vibrato_cents = 7},
    .envelope = {0.07, 1, 0.9, 0.3},
    .effects = {.low_cut_hz = 190, .reverb = 0.45, .tail_s = 0.8},
};

const Instrument BRASS = {
    .analog = &(const AnalogVoice){.unison = 3,
                                   .detune_cents = 9,
                                   .width = 0.8,
                                   .cutoff_hz = 800,
                                   .sweep_octaves = 2.4,
                                   .sweep = {0.022, 0.13, 0.45, 1},
                                   .resonance = 0.15,
                                   .drive = 1,
                                   .scoop_cents = 50},
    .envelope = {0.008, 0.15, 0.7, 0.07},
    .effects = {.low_cut_hz = 220, .reverb = 0.28, .tail_s = 0.7},
};

const Instrument ELECTRIC_PIANO = {
    .fm = &(const FmVoice){.ratio = 1,
                           .index = 1.9,
                           .index_decay_s = 0.35,
                           .strike_ratio = 14,
                           .strike_index = 0.22,
                           .chorus_cents = 4},
    .envelope = {0.002, 0.7, 0.15, 0.1},
    .effects = {.low_cut_hz = 140, .reverb = 0.2, .tail_s = 0.6},
};

const Instrument PIANO = {
    .string = &(const StringVoice){.position = 0.125,
                                   .tilt = 1.35,
                                   .ring_s = 2.4,
                                   .damping = 0.9,
                                   .stiffness = 0.0003,
                                   .chorus_cents = 1.3,
                                   .knock = 0.2,
                                   .drive = 0.8},
    .envelope = {0.0015, 1, 1, 0.55},
    .fixed_ms = 330,
    .effects = {.low_cut_hz = 90, .reverb = 0.35, .tail_s = 1},
};

const Instrument SUPERSAW_LEAD = {
    .analog = &(const AnalogVoice){.unison = 7,
                                   .detune_cents = 17,
                                   .width = 0.75,
                                   .square = 0.1,
                                   .fundamental = 0.3,
                                   .cutoff_hz = 2600,
                                   .sweep_octaves = 1.2,
                                   .sweep = {0.002, 0.18, 0.35, 1},
                                   .resonance = 0.1,
                                   .vibrato_cents = 14},
    .envelope = {0.003, 0.25, 0.75, 0.07},
    .effects = {.low_cut_hz = 260, .echo = 0.24, .reverb = 0.3, .tail_s = 1},
};

const Instrument SQUARE_LEAD = {
    .analog = &(const AnalogVoice){.unison = 3,
                                   .detune_cents = 8,
                                   .width = 0.5,
                                   .square = 0.5,
                                   .cutoff_hz = 2200,
                                   .sweep_octaves = 1,
                                   .sweep = {0.004, 0.25, 0.5, 1},
                                   .resonance = 0.25,
                                   .vibrato_cents = 24,
                                   .scoop_cents = 70},
    .envelope = {0.004, 0.3, 0.8, 0.06},
    .effects = {.low_cut_hz = 260, .echo = 0.22, .reverb = 0.3, .tail_s = 0.9},
};

const Instrument FLUTE = {
    .analog = &(const AnalogVoice){.unison = 1,
                                   .square = 0.6,
                                   .fundamental = 0.35,
                                   .breath = 0.22,
                                   .cutoff_hz = 1100,
                                   .sweep_octaves = 1.3,
                                   .sweep = {0.012, 0.09, 0.4, 1},
                                   .resonance = 0.2,
                                   .vibrato_cents = 22,
                                   .scoop_cents = 90},
    .envelope = {0.01, 0.2, 0.8, 0.06},
    .effects = {.low_cut_hz = 280, .echo = 0.17, .reverb = 0.33, .tail_s = 0.9},
};

const Instrument SYNTH_PLUCK = {
    .analog = &(const AnalogVoice){.unison = 3,
                                   .detune_cents = 10,
                                   .width = 0.9,
                                   .square = 0.4,
                                   .cutoff_hz = 520,
                                   .sweep_octaves = 3.5,
                                   .sweep = {0.001, 0.065, 0, 1},
                                   .resonance = 0.3},
    .envelope = {0.001, 0.11, 0, 0.14},
    .fixed_ms = 130,
    .pan = -0.15,
    .effects = {.low_cut_hz = 220, .echo = 0.32, .reverb = 0.25, .tail_s = 0.9},
};

const Instrument GLASS_KEYS = {
    .fm = &(const FmVoice){.ratio = 2,
                           .index = 2.1,
                           .index_decay_s = 0.22,
                           .strike_ratio = 7,
                           .strike_index = 0.7,
                           .chorus_cents = 5},
    .envelope = {0.002, 0.35, 0.3, 0.14},
    .effects = {.low_cut_hz = 200, .echo = 0.22, .reverb = 0.3, .tail_s = 1},
};

const Instrument BELL = {
    .fm = &(const FmVoice){.ratio = 4,
                           .index = 1.1,
                           .index_decay_s = 0.2,
                           .strike_ratio = 7.1,
                           .strike_index = 0.6,
                           .chorus_cents = 3},
    .envelope = {0.001, 0.32, 0, 0.5},
    .fixed_ms = 400,
    .pan = 0.15,
    .effects = {.low_cut_hz = 350, .echo = 0.22, .reverb = 0.45, .tail_s = 1.1},
};

const Instrument KOTO = {
    .string = &(const StringVoice){.position = 0.14,
                                   .tilt = 0.95,
                                   .ring_s = 0.9,
                                   .damping = 0.8,
                                   .stiffness = 0.00008,
                                   .chorus_cents = 2,
                                   .knock = 0.6,
                                   .drive = 1.2},
    .envelope = {0.0008, 1, 1, 0.45},
    .fixed_ms = 240,
    .pan = 0.1,
    .effects = {.low_cut_hz = 200, .echo = 0.14, .reverb = 0.3, .tail_s = 0.8},
};

const Instrument CLAVINET = {
    .analog = &(const AnalogVoice){.unison = 1,
                                   .square = 0.45,
                                   .cutoff_hz = 700,
                                   .sweep_octaves = 2.2,
                                   .sweep = {0.012, 0.05, 0, 1},
                                   .resonance = 0.7,
                                   .drive = 1.3},
    .envelope = {0.001, 0.08, 0.3, 0.04},
    .fixed_ms = 75,
    .pan = -0.55,
    .effects = {.low_cut_hz = 300, .reverb = 0.15, .tail_s = 0.35},
};
