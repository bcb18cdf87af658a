#include "songs/synth/effects.h"

#include "songs/synth/dsp.h"

#include <math.h>

enum { ROOM_LINES = 8, DIFFUSERS = 4, LONGEST_LINE = 4096 };

typedef struct {
    float frames[LONGEST_LINE];
    size_t length, position;
} DelayLine;

// A feedback delay network behind a chain of all-pass diffusers.
typedef struct {
    DelayLine diffusers[DIFFUSERS];
    DelayLine lines[ROOM_LINES];
    double feedback[ROOM_LINES];
    double damped[ROOM_LINES];
} Room;

static double line_read(const DelayLine *line) {
    return line->frames[line->position];
}

static void line_write(DelayLine *line, double value) {
    line->frames[line->position] = (float)value;
    line->position = (line->position + 1) % line->length;
}

static Room *room_new(double decay_s) {
    // Primes, so that no two echoes coincide.
    static const size_t DIFFUSER_FRAMES[DIFFUSERS] = {149, 211, 397, 563};
    static const size_t LINE_FRAMES[ROOM_LINES] = {1009, 1277, 1559, 1831, 2153, 2539, 2971, 3467};
    Room *room = g_new0(Room, 1);
    for (size_t i = 0; i < DIFFUSERS; i++)
        room->diffusers[i].length = DIFFUSER_FRAMES[i];
    for (size_t i = 0; i < ROOM_LINES; i++) {
        room->lines[i].length = LINE_FRAMES[i];
        room->feedback[i] = decibels_to_gain(-60 * frames_to_seconds(LINE_FRAMES[i]) / decay_s);
    }
    return room;
}

static double diffuse(Room *room, double value) {
    const double diffusion = 0.65;
    for (size_t i = 0; i < DIFFUSERS; i++) {
        const double delayed = line_read(&room->diffusers[i]);
        const double stored = value + diffusion * delayed;
        line_write(&room->diffusers[i], stored);
        value = delayed - diffusion * stored;
    }
    return value;
}

static StereoFrame room_step(Room *room, double input) {
    const double brightness = 0.6;
    const double diffused = diffuse(room, input) / sqrt(ROOM_LINES);
    double sides[2] = {0};
    for (size_t i = 0; i < ROOM_LINES; i++) {
        room->damped[i] += brightness * (line_read(&room->lines[i]) - room->damped[i]);
        sides[i % 2] += room->damped[i];
    }
    // A Householder reflection feeds every line to every other and loses no energy.
    const double reflection = 2 * (sides[0] + sides[1]) / ROOM_LINES;
    for (size_t i = 0; i < ROOM_LINES; i++) {
        const double fed_back = (room->damped[i] - reflection) * room->feedback[i];
        line_write(&room->lines[i], fed_back + (i & 2 ? diffused : -diffused));
    }
    return (StereoFrame){(float)sides[0], (float)sides[1]};
}

static double middle(StereoFrame frame) {
    return (frame.left + frame.right) / 2.0;
}

static void add_reverb(Clip *clip, double level, double decay_s) {
    g_autofree Room *room = room_new(decay_s);
    Filter rumble = filter_at(280, 0);
    for (size_t i = 0; i < clip->length; i++) {
        const StereoFrame wet =
            room_step(room, level * filter_step(&rumble, middle(clip->frames[i])).high);
        clip->frames[i].left += wet.left;
        clip->frames[i].right += wet.right;
    }
}

static void add_echoes(Clip *clip, const Clip *dry, double level, double gap_s) {
    const double feedback = 0.45;
    const size_t gap = seconds_to_frames(gap_s);
    double pan = -0.85;
    double cutoff_hz = 4500;
    for (size_t start = gap; start < clip->length; start += gap) {
        Filter dull = filter_at(cutoff_hz, 0);
        for (size_t i = 0; i < dry->length && start + i < clip->length; i++)
            clip_add(clip, start + i, level * filter_step(&dull, middle(dry->frames[i])).low, pan);
        pan = -pan;
        level *= feedback;
        cutoff_hz *= 0.7;
    }
}

static void cut_lows(Clip *clip, double cutoff_hz) {
    Filter left = filter_at(cutoff_hz, 0);
    Filter right = left;
    for (size_t i = 0; i < clip->length; i++) {
        clip->frames[i].left = (float)filter_step(&left, clip->frames[i].left).high;
        clip->frames[i].right = (float)filter_step(&right, clip->frames[i].right).high;
    }
}

static void pump(Clip *clip, double depth, double beat_s) {
    const double recovered = 0.55; // of a beat
    const double ducking = 0.04;
    for (size_t i = 0; i < clip->length; i++) {
        const double phase = fmod(frames_to_seconds(i) / beat_s, 1);
        const double duck = fade_out(phase / recovered) + fade_out((1 - phase) / ducking);
        clip->frames[i].left *= (float)(1 - depth * duck);
        clip->frames[i].right *= (float)(1 - depth * duck);
    }
}

Clip *effects_apply(const Effects *effects, const Clip *dry, double beat_s) {
    const double lowest_hz = 24;
    const double tail_s = MAX(effects->tail_s, 0.02);
    Clip *clip = clip_new(frames_to_seconds(dry->length) + tail_s);
    clip_mix(clip, dry, 0);
    if (effects->echo > 0)
        add_echoes(clip, dry, effects->echo, 0.75 * beat_s);
    if (effects->reverb > 0)
        add_reverb(clip, effects->reverb, 1.7 * tail_s);
    cut_lows(clip, MAX(effects->low_cut_hz, lowest_hz));
    if (effects->pump > 0)
        pump(clip, effects->pump, beat_s);
    clip_fade_end(clip, 0.4 * tail_s);
    return clip;
}
