// A generated stage before it is text, and the passes that fill it in, in this order:
//
//   accents.c    which notes fire
//   voices.c     which of them belong together, by their sounds
//   casting.c    each voice's emitter, pattern and colour, and each accent's size
//   sections.c   where the music changes, and where it peaks
//   writer.c     the stage file
#pragma once

#include "base/rng.h"
#include "shmup/art.h"
#include "shmup/generate.h"

typedef enum { ACCENT_PLAIN, ACCENT_SCRATCH, ACCENT_LONG, ACCENT_KIND_COUNT } AccentKind;

// A note or a background sound that fires a volley.
typedef struct {
    Moment at;
    AccentKind kind;
    SoundSlot sound;
    Lane lane;
    double length_s; // of its stream
    int chord;       // notes struck with it, itself included
    int notes;       // that it stands for, up to the next accent

    int voice;
    double density, spread; // as a Volley's keys
    bool is_thinned;
} Accent;

enum { EMITTER_COUNT = 5, PALETTE_SIZE = 4 };

typedef struct {
    AccentKind kind;
    SoundSlot sound; // of its first accent
    GArray *accents; // their indexes, as guints
    int emitter;     // 0 at the left
    const char *pattern;
    StageColor color;
} Voice;

typedef struct {
    guint first, end; // accents
    bool is_boss;     // a phase of it
    uint64_t look;    // the same for a passage that sounds the same
} Section;

typedef struct {
    const Chart *chart;
    GenerateOptions options;
    uint64_t key;          // of all that is left to chance
    uint32_t *instruments; // for each of the chart's sounds; shared by "kick_1" and "kick_2"
    GArray *accents;
    GArray *voices; // the busiest first
    GArray *sections;
} Sketch;

void sketch_find_accents(Sketch *sketch);
void sketch_find_voices(Sketch *sketch);
void sketch_cast(Sketch *sketch);
void sketch_find_sections(Sketch *sketch);
char *sketch_write(const Sketch *sketch);

static inline Accent *sketch_accent(const Sketch *sketch, guint index) {
    return &g_array_index(sketch->accents, Accent, index);
}

static inline Voice *sketch_voice(const Sketch *sketch, int index) {
    return &g_array_index(sketch->voices, Voice, index);
}

// A choice of one from `count` that depends only on the song, what is being chosen, and `which`.
static inline uint32_t sketch_choose(const Sketch *sketch, const char *what, uint64_t which,
                                     size_t count) {
    Rng rng = rng_keyed(sketch->key, g_str_hash(what), which);
    return rng_below(&rng, (uint32_t)count);
}
