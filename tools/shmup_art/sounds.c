// The sound effects. They are noises and glides with no steady pitch, so that they suit a song in
// any key, and their peaks are set here to sit under a mix that peaks near full scale.
#include "shmup/art.h"
#include "shmup_art/makers.h"
#include "songs/synth/instrument.h"

typedef struct {
    Instrument instrument;
    double peak_db;
    int repeats; // further copies, back to back
} Effect;

// clang-format off
#define STRUCK(ms, ...) .drum = &(const DrumVoice){__VA_ARGS__}, .envelope = {0.0006, 1, 1, (ms) / 2000.0}, .fixed_ms = (ms) / 2
#define SWEPT(ms, ...) .sweep = &(const SweepVoice){__VA_ARGS__}, .envelope = {0.006, 1, 1, 0.06}, .fixed_ms = (ms)
#define ROOM(seconds) .effects = {.reverb = 0.3, .tail_s = (seconds)}

static const Effect EFFECTS[SOUND_COUNT] = {
    [SOUND_SHOT] = {{STRUCK(90, .skin = 1, .start_hz = 3200, .end_hz = 420, .fall_s = 0.02, .skin_decay_s = 0.022,
        .noise = 0.5, .low_hz = 3000, .high_hz = 8000, .noise_decay_s = 0.014, .drive = 1.5)}, -15},
    [SOUND_TICK] = {{STRUCK(40, .noise = 1, .low_hz = 1800, .high_hz = 4500, .noise_decay_s = 0.008)}, -21},
    [SOUND_EXPLOSION] = {{STRUCK(420, .skin = 0.6, .start_hz = 240, .end_hz = 60, .fall_s = 0.04, .skin_decay_s = 0.07,
        .noise = 1.6, .low_hz = 200, .high_hz = 2400, .noise_decay_s = 0.08, .claps = 1, .width = 0.5, .drive = 2), ROOM(0.3)}, -13},
    [SOUND_BIG_EXPLOSION] = {{STRUCK(1500, .skin = 0.7, .start_hz = 160, .end_hz = 36, .fall_s = 0.14, .skin_decay_s = 0.35,
        .noise = 2.4, .low_hz = 90, .high_hz = 1700, .noise_decay_s = 0.3, .claps = 4, .width = 0.9, .drive = 2.2), ROOM(0.8)}, -11},
    [SOUND_GRAZE] = {{SWEPT(35, .start_hz = 5000, .end_hz = 9000, .resonance = 0.85, .width = 0.4)}, -23},
    [SOUND_HURT] = {{SWEPT(330, .start_hz = 3600, .end_hz = 260, .resonance = 0.5, .saw = 0.65, .width = 0.6), ROOM(0.4)}, -8},
    [SOUND_BOMB] = {{SWEPT(950, .start_hz = 6000, .end_hz = 90, .resonance = 0.55, .saw = 0.15, .width = 1), ROOM(0.9)}, -10},
    [SOUND_BEAT] = {{STRUCK(200, .noise = 1, .low_hz = 5200, .high_hz = 11000, .noise_decay_s = 0.045, .metal = 0.9), ROOM(0.3)}, -20},
    [SOUND_ALARM] = {{SWEPT(330, .start_hz = 1300, .end_hz = 2700, .resonance = 0.3, .saw = 0.95, .swell = 0.3)}, -13, 2},
    [SOUND_PHASE] = {{STRUCK(1100, .skin = 0.6, .start_hz = 700, .end_hz = 50, .fall_s = 0.07, .skin_decay_s = 0.2,
        .noise = 0.8, .low_hz = 2400, .high_hz = 9000, .noise_decay_s = 0.22, .metal = 0.7, .claps = 3, .width = 1, .drive = 1.5), ROOM(0.7)}, -13},
    [SOUND_CHARGE] = {{SWEPT(420, .start_hz = 700, .end_hz = 4200, .resonance = 0.8, .saw = 0.5, .width = 0.5, .swell = 1)}, -22},
    [SOUND_LASER] = {{SWEPT(260, .start_hz = 5200, .end_hz = 900, .resonance = 0.7, .saw = 0.8, .width = 0.5), ROOM(0.3)}, -19},
    [SOUND_CANNON] = {{STRUCK(240, .skin = 1, .start_hz = 320, .end_hz = 70, .fall_s = 0.025, .skin_decay_s = 0.05,
        .noise = 0.9, .low_hz = 400, .high_hz = 2800, .noise_decay_s = 0.03, .drive = 2)}, -19},
    [SOUND_MISSILE] = {{SWEPT(260, .start_hz = 900, .end_hz = 3000, .resonance = 0.4, .width = 0.6)}, -22},
    [SOUND_GATE] = {{STRUCK(300, .noise = 1, .low_hz = 300, .high_hz = 1500, .noise_decay_s = 0.06, .metal = 0.7, .claps = 6)}, -21},
    // It follows the key sound by up to a frame, so it swells: a second attack would be heard as a flam.
    [SOUND_STRIKE] = {{.sweep = &(const SweepVoice){.start_hz = 4200, .end_hz = 500, .resonance = 0.6, .saw = 0.5, .width = 0.5},
        .envelope = {0.03, 1, 1, 0.06}, .fixed_ms = 110}, -14},
    [SOUND_IMPACT] = {{STRUCK(180, .skin = 0.8, .start_hz = 380, .end_hz = 80, .fall_s = 0.02, .skin_decay_s = 0.04,
        .noise = 1.4, .low_hz = 600, .high_hz = 4200, .noise_decay_s = 0.035, .width = 0.6, .drive = 2.4)}, -13},
    [SOUND_PICKUP] = {{STRUCK(90, .noise = 1, .low_hz = 6500, .high_hz = 12000, .noise_decay_s = 0.022, .metal = 1, .width = 0.8)}, -22},
    [SOUND_POWER] = {{SWEPT(90, .start_hz = 1100, .end_hz = 5200, .resonance = 0.85, .saw = 0.8, .width = 0.5)}, -14, 2},
    [SOUND_READY] = {{SWEPT(240, .start_hz = 1800, .end_hz = 9000, .resonance = 0.9, .saw = 0.5, .width = 0.9, .swell = 0.6), ROOM(0.5)}, -14},
    [SOUND_OVERDRIVE] = {{STRUCK(1400, .skin = 1, .start_hz = 420, .end_hz = 42, .fall_s = 0.06, .skin_decay_s = 0.25,
        .noise = 1.1, .low_hz = 3200, .high_hz = 12000, .noise_decay_s = 0.36, .metal = 0.5, .width = 1, .drive = 2), ROOM(0.8)}, -9},
    [SOUND_JAM] = {{STRUCK(110, .noise = 1, .low_hz = 500, .high_hz = 1600, .noise_decay_s = 0.018, .metal = 0.9, .claps = 2, .drive = 2)}, -16},
    [SOUND_GOAL] = {{SWEPT(140, .start_hz = 2400, .end_hz = 7000, .resonance = 0.9, .saw = 0.7, .width = 0.9)}, -13, 1},
};
// clang-format on

bool make_sounds(const char *folder, GError **error) {
    const Tone as_written = {.pitches = {60}, .velocity = 100};
    for (StageSound sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++) {
        const Effect *effect = &EFFECTS[sound];
        g_autoptr(Clip) once = instrument_play(&effect->instrument, &as_written, 1);
        const double length_s = frames_to_seconds(once->length);
        g_autoptr(Clip) clip = clip_new(length_s * (effect->repeats + 1));
        for (int i = 0; i <= effect->repeats; i++)
            clip_mix(clip, once, i * length_s);
        clip_scale(clip, decibels_to_gain(effect->peak_db) / clip_peak(clip));
        clip_trim(clip);
        g_autofree char *path = g_strdup_printf("%s/%s.ogg", folder, SOUND_NAMES[sound]);
        if (!clip_save(clip, path, error))
            return false;
    }
    return true;
}
