// The vocabulary of stage files as one table: every kind of block, its keys with
// their types, ranges and defaults, and the blocks that it may hold. The binder,
// the "did you mean" hints and the manual's tables all read it.
#pragma once

#include "shmup/language/definitions.h"

typedef enum {
    KIND_STAGE,
    KIND_SECTION,
    KIND_SCENERY,
    KIND_LANDMARK,
    KIND_CAPTION,
    KIND_TRANSLATION,
    KIND_WAVE,
    KIND_BOSS,
    KIND_PHASE,
    KIND_GROUND,
    KIND_GOAL,
    KIND_ENTITY,
    KIND_ARMOR,
    KIND_CANNON,
    KIND_VOLLEY,
    KIND_PATTERN,
    KIND_SHOT,
    KIND_LASER,
    KIND_SPEED,
    KIND_TURN,
    KIND_WEAVE,
    KIND_PULL,
    KIND_HOME,
    KIND_AIM,
    KIND_BOUNCE,
    KIND_BURST,
    KIND_FADE,
    KIND_BULLETML,
    KIND_PATH,
    KIND_KEY,
    KIND_SWAY,
    KIND_CIRCLE,
    KIND_RENDERABLE,
    KIND_NODE,
    KIND_ANIMATION,
    KIND_COUNT,
} KindId;

// Each with the C type of its field.
typedef enum {
    TYPE_NUMBER,     // double
    TYPE_INTEGER,    // int
    TYPE_FLAG,       // bool
    TYPE_TEXT,       // const char *
    TYPE_POINT,      // Point
    TYPE_CHOICE,     // int
    TYPE_EASING,     // Easing
    TYPE_REFERENCE,  // a pointer to a definition
    TYPE_NUMBERS,    // NumberList
    TYPE_TEXTS,      // TextList
    TYPE_POINTS,     // PointList
    TYPE_CHOICES,    // ChoiceList
    TYPE_SET,        // unsigned, a bit for each choice
    TYPE_LANES,      // a LaneSet
    TYPE_DICE,       // DiceList
    TYPE_REFERENCES, // DefinitionList
    TYPE_UNUSED,     // any value: it means something only in 3D or in an editor
} KeyType;

typedef struct {
    const char *name;
    KeyType type;
    size_t offset;
    double min, max;            // of a number; both 0 for the widest range
    const char *const *choices; // ends with NULL
    KindId refers_to;
    bool is_required;
    bool is_lenient; // an unknown name is a warning, and the default stays
    const char *meaning;
} StageKey;

// A kind of block allowed inside another, and the DefinitionList that it joins.
typedef struct {
    KindId kind;
    size_t offset;
} ChildSlot;

typedef struct {
    const char *name;
    bool is_top_level;
    size_t size;
    const void *defaults;
    // Kinds share runs of keys. Each run ends with a row that has no name.
    const StageKey *key_runs[2];
    const ChildSlot *children;
    size_t child_count;
} BlockKind;

extern const BlockKind BLOCK_KINDS[KIND_COUNT];
extern const char *const STATE_NAMES[STATE_COUNT + 1];

// The runs of keys, by subject.
extern const StageKey STAGE_KEYS[], WAVE_KEYS[], GROUP_KEYS[], PHASE_KEYS[], GROUND_KEYS[];
extern const StageKey GOAL_KEYS[], SCENERY_KEYS[], LANDMARK_KEYS[];
extern const StageKey CAPTION_KEYS[], TRANSLATION_KEYS[];
extern const StageKey SECTION_KEYS[], PATH_KEYS[], KEYFRAME_KEYS[], WOBBLE_KEYS[];
extern const StageKey ENTITY_KEYS[], ARMOR_KEYS[], CANNON_KEYS[], VOLLEY_KEYS[];
extern const StageKey NODE_KEYS[], ANIMATION_KEYS[];
extern const StageKey PATTERN_KEYS[], SHAPE_KEYS[], BULLET_KEYS[], LASER_KEYS[], BULLETML_KEYS[];
extern const StageKey SPAN_KEYS[], MOMENT_KEYS[], SPEED_KEYS[], TURN_KEYS[], WEAVE_KEYS[];
extern const StageKey PULL_KEYS[], HOME_KEYS[], AIM_KEYS[], BOUNCE_KEYS[], BURST_KEYS[];

// Names match in any letter case. KIND_COUNT or NULL if there is none.
KindId block_kind_find(const char *name);
const StageKey *block_kind_key(KindId kind, const char *name);
// False only if both kinds are known, and the one holds none of the other.
bool block_may_hold(const Block *parent, const Block *child);

// The start of a row: its name, and the field of `OWNER` that it fills.
#define KEY(key_name, key_type, field) \
    .name = (key_name), .type = TYPE_##key_type, .offset = offsetof(OWNER, field)
#define RANGE(lowest, highest) .min = (lowest), .max = (highest)
#define UNUSED_KEY(key_name, where) \
    { .name = (key_name), .type = TYPE_UNUSED, .meaning = (where) }

// No place, length or speed is larger than this, which keeps every sum finite.
#define LARGEST_NUMBER 1e9
