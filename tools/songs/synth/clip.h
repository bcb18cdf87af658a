// A stretch of stereo sound in memory.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    float left, right;
} StereoFrame;

typedef struct {
    StereoFrame *frames;
    size_t length;
} Clip;

// Silence of the given length.
Clip *clip_new(double seconds);
void clip_free(Clip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clip, clip_free)

// Adds `value` to one frame, at equal power for any `pan` from -1 (left) to 1.
void clip_add(Clip *clip, size_t frame, double value, double pan);
// Adds `source` from `start_s` on, which may be negative. What falls outside is left out.
void clip_mix(Clip *clip, const Clip *source, double start_s);
void clip_scale(Clip *clip, double gain);
// These fade the first or last `seconds` from or to silence.
void clip_fade_start(Clip *clip, double seconds);
void clip_fade_end(Clip *clip, double seconds);
// Drops the inaudible end, and fades what is left so that it cannot click.
void clip_trim(Clip *clip);

double clip_peak(const Clip *clip);
// Gated loudness in LUFS, so rests do not count.
double clip_loudness(const Clip *clip);

// Writes Ogg Vorbis, in mono if both sides are equal.
bool clip_save(const Clip *clip, const char *path, GError **error);
