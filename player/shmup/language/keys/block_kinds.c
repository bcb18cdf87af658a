// Every kind of block: its defaults, its keys and the blocks that it may hold.
#include "shmup/language/keys.h"

#define NOWHERE \
    { NAN, NAN }
#define NO_DAMAGE \
    { .type = NOT_CHOSEN }
// Longer than any bullet lives.
#define FOR_LIFE 1024

static const StageDef STAGE = {.version = 1,
                               .uses_library = true,
                               .end = NAN,
                               .map_size = NOWHERE,
                               .map_start = NOWHERE,
                               .map_objects = true,
                               .loop = true,
                               .tiles_per_beat = 1,
                               .heading = 180,
                               .brightness = 0.55,
                               .ship_start = NOWHERE,
                               .bombs = 3};

#define WAVE_DEFAULTS .at = {FIELD_WIDTH / 2.0, 96}, .count = 1, .color = NOT_CHOSEN, .health = NAN
static const WaveDef WAVE = {WAVE_DEFAULTS};
static const WaveDef BOSS = {WAVE_DEFAULTS, .is_boss = true};
static const PhaseDef PHASE = {.health = NAN};
static const GroundDef GROUND = {.color = NOT_CHOSEN};

static const EntityDef ENTITY = {.color = NOT_CHOSEN,
                                 .map_icon = NOT_CHOSEN,
                                 .score = 100,
                                 .max_health = 20,
                                 .vulnerable = true,
                                 .destructible = true,
                                 .collision_radius = 12,
                                 .target_range = NAN,
                                 .move_speed = 80,
                                 .acceleration = 320,
                                 .repair_multiplier = 1,
                                 .repair_range = 128,
                                 .driver_visible = true,
                                 .passengers_visible = true,
                                 .build_time = 4,
                                 .gate_opening_time = 1,
                                 .life_time = 12,
                                 .exit_place = {0, 32},
                                 .production_sound = SOUND_GATE};

static const ArmorDef ARMOR = {.factors = {1, 1, 1, 1, 1, 1, 1}};

static const CannonDef CANNON = {.every = NAN,
                                 .shoot_delay = NAN,
                                 .shot_duration = NAN,
                                 .length = NAN,
                                 .allowed_targets = ~0U,
                                 .rank = NAN,
                                 .aim = NOT_CHOSEN,
                                 .color = NOT_CHOSEN,
                                 .density = 1,
                                 .spread = 1,
                                 .speed_scale = 1,
                                 .projectile_speed = NAN,
                                 .damage = NO_DAMAGE,
                                 .turn_speed = NAN,
                                 .max_angle = 180,
                                 .hit_effect = EFFECT_SPARK,
                                 .barrel_effect = EFFECT_FLASH};

static const PatternDef PATTERN = {.color = NOT_CHOSEN};

#define SHOT_DEFAULTS                                                                             \
    .toward = NOWHERE, .velocity = NOWHERE, .count = 1, .layers = 1, .gap_at = NAN,               \
    .petal_depth = 0.3, .speed = 120, .speed_to = NAN, .repeat = 1, .burst = 1, .interval = 0.25, \
    .swing_beats = 2, .art = ART_ORB, .color = NOT_CHOSEN, .radius = NAN, .damage = NO_DAMAGE,    \
    .range = NAN, .blast = 24, .duration = 1
static const ShotDef SHOT = {SHOT_DEFAULTS};
static const ShotDef LASER = {SHOT_DEFAULTS, .is_laser = true};

static const PartDef SPEED = {.kind = PART_SPEED};
static const PartDef TURN = {.kind = PART_TURN};
static const PartDef WEAVE = {.kind = PART_WEAVE, .over = FOR_LIFE, .period = 2};
static const PartDef PULL = {.kind = PART_PULL, .over = 4};
static const PartDef HOME = {.kind = PART_HOME, .over = 4, .by = 45};
static const PartDef AIM = {.kind = PART_AIM};
static const PartDef BOUNCE = {.kind = PART_BOUNCE, .times = 1};
static const PartDef BURST = {.kind = PART_BURST, .at = 2, .times = 1, .every = 1};
static const PartDef FADE = {.kind = PART_FADE, .at = 4};

static const BulletmlDef BULLETML = {0};
static const PathDef PATH = {0};
static const KeyframeDef KEYFRAME = {0};
static const WobbleDef SWAY = {.periods = {8, 8}, .from = NAN, .to = NAN};
static const WobbleDef CIRCLE = {.is_circle = true, .periods = {8, 8}, .from = NAN, .to = NAN};
static const NodeDef NODE = {.art = NOT_CHOSEN, .color = NOT_CHOSEN, .scale = 1};
static const AnimationDef ANIMATION = {
    .beats = 1, .scale = 1, .color = NOT_CHOSEN, .visible = true};

#define SLOT(child, owner, list) \
    { KIND_##child, offsetof(owner, list) }
#define CANNON_SLOTS(owner) SLOT(CANNON, owner, cannons), SLOT(VOLLEY, owner, cannons)

static const ChildSlot IN_STAGE[] = {SLOT(WAVE, StageDef, waves), SLOT(BOSS, StageDef, waves),
                                     SLOT(GROUND, StageDef, grounds), CANNON_SLOTS(StageDef)};
static const ChildSlot IN_WAVE[] = {CANNON_SLOTS(WaveDef)};
static const ChildSlot IN_BOSS[] = {SLOT(PHASE, WaveDef, phases), CANNON_SLOTS(WaveDef)};
static const ChildSlot IN_PHASE[] = {CANNON_SLOTS(PhaseDef)};
static const ChildSlot IN_ENTITY[] = {SLOT(CANNON, EntityDef, cannons)};
static const ChildSlot IN_CANNON[] = {SLOT(SHOT, CannonDef, own_shots),
                                      SLOT(LASER, CannonDef, own_shots)};
static const ChildSlot IN_PATTERN[] = {SLOT(SHOT, PatternDef, shots),
                                       SLOT(LASER, PatternDef, shots)};
static const ChildSlot IN_SHOT[] = {
    SLOT(SPEED, ShotDef, parts),  SLOT(TURN, ShotDef, parts),  SLOT(WEAVE, ShotDef, parts),
    SLOT(PULL, ShotDef, parts),   SLOT(HOME, ShotDef, parts),  SLOT(AIM, ShotDef, parts),
    SLOT(BOUNCE, ShotDef, parts), SLOT(BURST, ShotDef, parts), SLOT(FADE, ShotDef, parts)};
static const ChildSlot IN_BURST[] = {SLOT(SHOT, PartDef, shots)};
static const ChildSlot IN_PATH[] = {SLOT(KEY, PathDef, keys), SLOT(SWAY, PathDef, wobbles),
                                    SLOT(CIRCLE, PathDef, wobbles)};
static const ChildSlot IN_NODE[] = {SLOT(NODE, NodeDef, nodes),
                                    SLOT(ANIMATION, NodeDef, animations)};

#define BLOCK(block_name, start, ...) \
    .name = (block_name), .size = sizeof(start), .defaults = &(start), .key_runs = {__VA_ARGS__}
#define HOLDS(slots) .children = (slots), .child_count = G_N_ELEMENTS(slots)
#define TOP_LEVEL .is_top_level = true

const BlockKind BLOCK_KINDS[KIND_COUNT] = {
    [KIND_STAGE] = {BLOCK("Stage", STAGE, STAGE_KEYS), HOLDS(IN_STAGE), TOP_LEVEL},
    [KIND_WAVE] = {BLOCK("Wave", WAVE, WAVE_KEYS, GROUP_KEYS), HOLDS(IN_WAVE)},
    [KIND_BOSS] = {BLOCK("Boss", BOSS, WAVE_KEYS), HOLDS(IN_BOSS)},
    [KIND_PHASE] = {BLOCK("Phase", PHASE, PHASE_KEYS), HOLDS(IN_PHASE)},
    [KIND_GROUND] = {BLOCK("Ground", GROUND, GROUND_KEYS)},
    [KIND_ENTITY] = {BLOCK("Entity", ENTITY, ENTITY_KEYS), HOLDS(IN_ENTITY), TOP_LEVEL},
    [KIND_ARMOR] = {BLOCK("Armor", ARMOR, ARMOR_KEYS), TOP_LEVEL},
    [KIND_CANNON] = {BLOCK("Cannon", CANNON, CANNON_KEYS), HOLDS(IN_CANNON)},
    [KIND_VOLLEY] = {BLOCK("Volley", CANNON, VOLLEY_KEYS, CANNON_KEYS), HOLDS(IN_CANNON)},
    [KIND_PATTERN] = {BLOCK("Pattern", PATTERN, PATTERN_KEYS), HOLDS(IN_PATTERN), TOP_LEVEL},
    [KIND_SHOT] = {BLOCK("Shot", SHOT, SHAPE_KEYS, BULLET_KEYS), HOLDS(IN_SHOT)},
    [KIND_LASER] = {BLOCK("Laser", LASER, SHAPE_KEYS, LASER_KEYS)},
    [KIND_SPEED] = {BLOCK("Speed", SPEED, SPAN_KEYS, SPEED_KEYS)},
    [KIND_TURN] = {BLOCK("Turn", TURN, SPAN_KEYS, TURN_KEYS)},
    [KIND_WEAVE] = {BLOCK("Weave", WEAVE, SPAN_KEYS, WEAVE_KEYS)},
    [KIND_PULL] = {BLOCK("Pull", PULL, SPAN_KEYS, PULL_KEYS)},
    [KIND_HOME] = {BLOCK("Home", HOME, SPAN_KEYS, HOME_KEYS)},
    [KIND_AIM] = {BLOCK("Aim", AIM, MOMENT_KEYS, AIM_KEYS)},
    [KIND_BOUNCE] = {BLOCK("Bounce", BOUNCE, BOUNCE_KEYS)},
    [KIND_BURST] = {BLOCK("Burst", BURST, MOMENT_KEYS, BURST_KEYS), HOLDS(IN_BURST)},
    [KIND_FADE] = {BLOCK("Fade", FADE, MOMENT_KEYS)},
    [KIND_BULLETML] = {BLOCK("Bulletml", BULLETML, BULLETML_KEYS), TOP_LEVEL},
    [KIND_PATH] = {BLOCK("Path", PATH, PATH_KEYS), HOLDS(IN_PATH), TOP_LEVEL},
    [KIND_KEY] = {BLOCK("Key", KEYFRAME, KEYFRAME_KEYS)},
    [KIND_SWAY] = {BLOCK("Sway", SWAY, WOBBLE_KEYS)},
    [KIND_CIRCLE] = {BLOCK("Circle", CIRCLE, WOBBLE_KEYS)},
    [KIND_RENDERABLE] = {BLOCK("Renderable", NODE, NODE_KEYS), HOLDS(IN_NODE), TOP_LEVEL},
    [KIND_NODE] = {BLOCK("Node", NODE, NODE_KEYS), HOLDS(IN_NODE)},
    [KIND_ANIMATION] = {BLOCK("Animation", ANIMATION, ANIMATION_KEYS)},
};

KindId block_kind_find(const char *name) {
    KindId kind = 0;
    while (kind < KIND_COUNT && g_ascii_strcasecmp(BLOCK_KINDS[kind].name, name) != 0)
        kind++;
    return kind;
}

const StageKey *block_kind_key(KindId kind, const char *name) {
    for (size_t run = 0; run < G_N_ELEMENTS(BLOCK_KINDS[kind].key_runs); run++)
        for (const StageKey *key = BLOCK_KINDS[kind].key_runs[run]; key && key->name; key++)
            if (g_ascii_strcasecmp(key->name, name) == 0)
                return key;
    return NULL;
}
