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
} DraftSound;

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
} DraftVoice;

enum { BOSS_PHASES = 3 }; // at most

typedef struct {
    guint first, end; // accents
    bool is_boss;     // a phase of it
    guint leader;     // its busiest voice, so that a chorus can look as it did before
} Section;

typedef struct {
    const Chart *chart;
    GenerateOptions options;
    uint64_t key;       // of all that is left to chance
    DraftSound *sounds; // by slot
    GArray *cues, *pulses;
    GArray *accents; // in time order
    GArray *voices;  // the busiest first
    GArray *sections;
    BundledSheet sheet;
    const Post *posts;
} StageDraft;

void stage_draft_find_instruments(StageDraft *draft);
void stage_draft_find_pulses(StageDraft *draft);
void stage_draft_find_voices(StageDraft *draft);
void stage_draft_find_sections(StageDraft *draft);
void stage_draft_place(StageDraft *draft);
void stage_draft_choose_patterns(StageDraft *draft);
char *stage_draft_write(const StageDraft *draft);

static inline DraftSound stage_draft_sound(const StageDraft *draft, SoundSlot slot) {
    return slot == CHART_NO_SLOT ? (DraftSound){.original = CHART_NO_SLOT} : draft->sounds[slot];
}

static inline Accent *stage_draft_accent(const StageDraft *draft, guint index) {
    return &g_array_index(draft->accents, Accent, index);
}

static inline DraftVoice *stage_draft_voice(const StageDraft *draft, guint index) {
    return &g_array_index(draft->voices, DraftVoice, index);
}

static inline Section *stage_draft_section(const StageDraft *draft, guint index) {
    return &g_array_index(draft->sections, Section, index);
}

static inline Accent *voice_accent(const StageDraft *draft, const DraftVoice *voice, guint index) {
    return stage_draft_accent(draft, g_array_index(voice->accents, guint, index));
}

// How many enemies fire each of the voice's accents.
static inline guint voice_muzzles(const StageDraft *draft, const DraftVoice *voice) {
    return draft->posts[voice->post].is_pair ? 2 : 1;
}

enum { ANY_POST = -1, NO_VOICE = G_MAXINT };

// The busiest voice at that post in the section, or NO_VOICE. In sections.c.
guint section_leader(const StageDraft *draft, const Section *section, int post);

// A choice of one from `count` that depends only on the song, what is being chosen, and `which`.
static inline uint32_t stage_draft_choose(const StageDraft *draft, const char *what, uint64_t which,
                                          size_t count) {
    Rng rng = rng_keyed(draft->key, g_str_hash(what), which);
    return rng_below(&rng, (uint32_t)count);
}

#define SKETCH_CHOOSE(draft, what, which, list) \
    (list)[stage_draft_choose(draft, what, which, G_N_ELEMENTS(list))]

// Posts, colours and patterns are booked by the section, so that voices which are heard together
// get different ones. Each has a flag for every section, and a voice books those in which it has
// more than a shot or two. In placement.c.
bool *bookings_new(const StageDraft *draft, size_t count);
void bookings_add(const StageDraft *draft, bool *bookings, size_t which, const DraftVoice *voice);
// The share of the voice's accents that fall in booked sections.
double bookings_clash(const StageDraft *draft, const bool *bookings, size_t which,
                      const DraftVoice *voice);
