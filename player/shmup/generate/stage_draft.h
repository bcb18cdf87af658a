// A generated stage before it is text: an act for each passage of the song, with its enemies and
// their guns. These passes make it, in this order:
//
//   director.c   who is on the field in each act, and which line of the music each one fires
//   arsenal.c    what each gun fires, how often and how thickly
//   writer.h     the stage file
//   rehearsal.c  runs that file, and corrects the guns by how much each was really in the way
#pragma once

#include "shmup/generate.h"
#include "shmup/generate/cast.h"
#include "shmup/generate/lines.h"

// What a gun does for the music.
typedef enum {
    DUTY_LEAD,
    DUTY_BEAT,
    DUTY_COUNTER,
    DUTY_SHELLING, // the counter line, from a silo
    DUTY_SCRATCH,
    DUTY_HOLD,
    DUTY_SIGNATURE,
    // These fire every cue of their line.
    DUTY_FILL,
    DUTY_WALL,
    DUTY_WEATHER,
    DUTY_BEAM,
    DUTY_STRAY, // beats that no other gun has fired on
    DUTY_COUNT,
} Duty;

typedef enum {
    POST_ANCHOR, // on the field for the whole act; the boss, where there is one
    POST_FLIGHT,
    POST_SUPPORT, // on the ground, or low in the field
    POST_CREW,    // the anchor's turrets or launched craft, or a boss's pods
    POST_WINGS,
    POST_EDGE, // no enemy
    POST_COUNT,
} Post;

#define SQUAD_COUNT POST_CREW // the posts before it are formations

// What a gun did in the latest rehearsal.
typedef struct {
    double pressure; // times seconds
    int volleys;
} GunRecord;

typedef struct {
    Duty duty;
    Post post;
    Line line;
    double share; // of its act's pressure, relative to the other guns'; 0 if it is not tuned
    const Attack *attack;
    double gap; // the fewest beats between volleys
    double density;
    int swing;      // degrees that it turns to either side by turns, where it can be no thinner
    double muzzles; // volleys for each cue that it takes: a guess, until it has been rehearsed
    GunRecord rehearsed;
    GArray *skips; // the Moments of volleys that the proof took out
} Gun;

typedef enum { ACT_WAVES, ACT_HERALD, ACT_BOSS } ActKind;

enum { MOST_GUNS = 16 };

typedef struct Act Act;
struct Act {
    const Passage *passage;
    ActKind kind;
    const Act *model; // the act whose formations it brings back, or NULL
    int development;  // how often they have come before
    bool is_flipped;
    const Formation *squads[SQUAD_COUNT]; // by Post; NULL for none
    // How much of the room about the ship its fire should take; see rehearsal.c.
    double pressure;
    Gun guns[MOST_GUNS];
    size_t gun_count;
};

typedef struct {
    const Chart *chart;
    GenerateOptions options;
    Instruments instruments;
    SongForm form;
    Cast cast;
    double level; // the rating that it aims for
    Act *acts;
    size_t act_count;
} StageDraft;

void stage_draft_direct(StageDraft *draft);

void stage_draft_arm(StageDraft *draft);
// Hands guns to other attacks while any one has more than that share of the volleys.
void stage_draft_vary(StageDraft *draft, double largest_share);
// Slows a gun that has more than that share by itself, but to no less than a volley a beat.
void stage_draft_curb(StageDraft *draft, double largest_share);
// Sets `muzzles` from the latest rehearsal.
void gun_count_muzzles(const Act *act, Gun *gun);
// Makes the gun that much more in the way, as nearly as its attack and its line allow.
void gun_scale(const StageDraft *draft, const Act *act, Gun *gun, double factor, bool keeps_gap);

// `guns` is set to the Gun of each line of the text, or NULL, by line number.
char *stage_draft_write(StageDraft *draft, GPtrArray *guns);

// `plan` and `guns` are of the draft as it is. The last round changes no gun's timing.
enum { REHEARSAL_ROUNDS = 3 };
void stage_draft_rehearse(StageDraft *draft, const StagePlan *plan, const GPtrArray *guns,
                          int round);

static inline Excerpt stage_draft_excerpt(const StageDraft *draft, const Act *act) {
    return (Excerpt){draft->chart, &draft->instruments, &draft->form, act->passage};
}

// Hyper is the standard stage with each pattern at its fiercest, so it is drafted as that.
static inline Difficulty stage_draft_difficulty(const StageDraft *draft) {
    return draft->options.difficulty == DIFFICULTY_EASY ? DIFFICULTY_EASY : DIFFICULTY_STANDARD;
}

// So light that even the rarest volleys of an ordinary stage would be too many.
static inline bool stage_draft_is_gentle(const StageDraft *draft) {
    const double ordinary_level = 3.5;
    return draft->level < ordinary_level;
}

// A mirrored pair fires as one, except where that would be too much.
static inline bool act_anchors_take_turns(const StageDraft *draft, const Act *act) {
    const double level_for_pairs = 4;
    const Formation *anchor = act->squads[POST_ANCHOR];
    return anchor && (anchor->count > 1 || (anchor->is_mirrored && draft->level < level_for_pairs));
}
