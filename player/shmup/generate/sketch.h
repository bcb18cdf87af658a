// A generated stage before it is text, and the passes that fill it in, in this order:
//
//   pulses.c       which sounds belong together, the stretches of the song that get one volley
//                  each, and what could fire it
//   voices.c       which sound fires each pulse, and the voice that it belongs to
//   sections.c     where the music changes, and where it peaks
//   placement.c    the ground, and each voice's post and colour
//   patterns.c     each voice's patterns
//   writer.c       the stage file
#pragma once

#include "base/rng.h"
#include "shmup/generate.h"
#include "shmup/generate/repertoire.h"

// One of the chart's sounds.
typedef struct {
    SoundSlot original; // the first slot that plays the very same thing
    guint instrument;   // 0 where its name tells nothing
    bool is_showy;      // of an instrument that is struck now and then, such as a crash
} SketchSound;

enum { MOST_INSTRUMENTS = 512 };

// A note or a background sound that could fire a volley.
typedef struct {
    Moment at;
    Gesture gesture;
    SoundSlot sound;
    Lane lane;
    double length_s; // of a long note
    int chord;       // notes struck with it, itself included
} Cue;

// A beat, or a part of a slow one.
typedef struct {
    guint first, end; // cues
    double bullets;   // what its notes are worth
} Pulse;

// The cue that fires a pulse.
typedef struct {
    Cue cue;
    double bullets;
    guint voice, section;
    bool is_thinned;
} Accent;

// Where an enemy stands. A pair has a twin across the middle of the field, and both fire.
typedef struct {
    int x, y; // x from the middle
    bool is_pair;
} Post;

enum { POST_COUNT = 7 };

// Sounds that keep one post, colour and bullet for the whole song.
typedef struct {
    GArray *accents; // their indexes, as guints
    int post;
    StageColor color;
    Art bullet;
    const Part *parts[GESTURE_COUNT]; // NULL for a gesture that it never makes
} SketchVoice;

enum { BOSS_PHASES = 3 }; // at most

typedef struct {
    guint first, end; // accents
    bool is_boss;     // a phase of it
    guint leader;     // its busiest voice, so that a chorus can look as it did before
} Section;

typedef struct {
    const Chart *chart;
    GenerateOptions options;
    uint64_t key;        // of all that is left to chance
    SketchSound *sounds; // by slot
    GArray *cues, *pulses;
    GArray *accents; // in time order
    GArray *voices;  // the busiest first
    GArray *sections;
    BundledSheet sheet;
    const Post *posts;
} Sketch;

void sketch_find_instruments(Sketch *sketch);
void sketch_find_pulses(Sketch *sketch);
void sketch_find_voices(Sketch *sketch);
void sketch_find_sections(Sketch *sketch);
void sketch_place(Sketch *sketch);
void sketch_choose_patterns(Sketch *sketch);
char *sketch_write(const Sketch *sketch);

static inline SketchSound sketch_sound(const Sketch *sketch, SoundSlot slot) {
    return slot == CHART_NO_SLOT ? (SketchSound){.original = CHART_NO_SLOT} : sketch->sounds[slot];
}

static inline Accent *sketch_accent(const Sketch *sketch, guint index) {
    return &g_array_index(sketch->accents, Accent, index);
}

static inline SketchVoice *sketch_voice(const Sketch *sketch, guint index) {
    return &g_array_index(sketch->voices, SketchVoice, index);
}

static inline Section *sketch_section(const Sketch *sketch, guint index) {
    return &g_array_index(sketch->sections, Section, index);
}

static inline Accent *voice_accent(const Sketch *sketch, const SketchVoice *voice, guint index) {
    return sketch_accent(sketch, g_array_index(voice->accents, guint, index));
}

// How many enemies fire each of the voice's accents.
static inline guint voice_muzzles(const Sketch *sketch, const SketchVoice *voice) {
    return sketch->posts[voice->post].is_pair ? 2 : 1;
}

enum { ANY_POST = -1, NO_VOICE = G_MAXINT };

// The busiest voice at that post in the section, or NO_VOICE. In sections.c.
guint section_leader(const Sketch *sketch, const Section *section, int post);

// A choice of one from `count` that depends only on the song, what is being chosen, and `which`.
static inline uint32_t sketch_choose(const Sketch *sketch, const char *what, uint64_t which,
                                     size_t count) {
    Rng rng = rng_keyed(sketch->key, g_str_hash(what), which);
    return rng_below(&rng, (uint32_t)count);
}

#define SKETCH_CHOOSE(sketch, what, which, list) \
    (list)[sketch_choose(sketch, what, which, G_N_ELEMENTS(list))]

// Posts, colours and patterns are booked by the section, so that voices which are heard together
// get different ones. Each has a flag for every section, and a voice books those in which it has
// more than a shot or two. In placement.c.
bool *bookings_new(const Sketch *sketch, size_t count);
void bookings_add(const Sketch *sketch, bool *bookings, size_t which, const SketchVoice *voice);
// The share of the voice's accents that fall in booked sections.
double bookings_clash(const Sketch *sketch, const bool *bookings, size_t which,
                      const SketchVoice *voice);
