// What each kind of block in a stage file becomes, for one difficulty. The keys
// that fill these fields, with their defaults and meanings, are in keys/.
//
// Lengths of time are beats; speeds are per second. NAN, or -1 in a choice, marks
// a key that was not given and has no default.
#pragma once

#include "base/easing.h"
#include "base/modes.h"
#include "shmup/art.h"
#include "shmup/field.h"
#include "shmup/language/blocks.h"

#define NOT_CHOSEN (-1)

typedef struct BulletmlProgram BulletmlProgram;

// Every definition starts with this.
typedef struct {
    const char *name; // "" if its block has none
    const Block *block;
} Definition;

typedef struct {
    size_t count;
    const void **items;
} DefinitionList;

typedef struct {
    size_t count;
    const double *items;
} NumberList;

typedef struct {
    size_t count;
    const Point *items;
} PointList;

typedef struct {
    size_t count;
    const char **items;
} TextList;

typedef struct {
    size_t count;
    const int *items;
} ChoiceList;

// 15+1d3 is base 15, one die, three sides.
typedef struct {
    double base;
    int dice;
    int sides;
} Dice;

typedef struct {
    size_t count;
    const Dice *items;
} DiceList;

typedef enum {
    DAMAGE_BOLT,
    DAMAGE_LANCE,
    DAMAGE_BOMB,
    DAMAGE_BULLET,
    DAMAGE_BEAM,
    DAMAGE_BLAST,
    DAMAGE_RAM,
    DAMAGE_TYPE_COUNT,
} DamageType;

// Rolls the first entry whose radius reaches the target.
typedef struct {
    DiceList rolls;
    NumberList radii;
    int type; // DamageType
} Damage;

// One row of the damage table.
typedef struct {
    Definition is;
    double factors[DAMAGE_TYPE_COUNT];
} ArmorDef;

typedef enum {
    PART_SPEED,
    PART_TURN,
    PART_WEAVE,
    PART_PULL,
    PART_HOME,
    PART_AIM,
    PART_BOUNCE,
    PART_BURST,
    PART_FADE,
} PartKind;

// Something that a bullet does, `at` beats after it was fired.
typedef struct {
    Definition is;
    PartKind kind;
    double at, over;
    double to; // a speed
    double by; // an angle
    Easing ease;
    bool alternate;
    double period;
    Point pull;
    int times;
    double every;
    bool keep;
    DefinitionList shots; // ShotDef
} PartDef;

typedef enum { AIM_DOWN, AIM_SHIP, AIM_AHEAD } Aim;
typedef enum { ORIGIN_MUZZLE, ORIGIN_TOP, ORIGIN_LEFT, ORIGIN_RIGHT, ORIGIN_BOTTOM } Origin;

// A Shot or a Laser: one shape, fired once or as a stream.
typedef struct {
    Definition is;
    bool is_laser;
    // Where from, and which way.
    int origin; // Origin
    Point offset;
    int aim; // Aim
    Point aim_offset, toward, velocity;
    double angle, spin;
    bool mirror;
    // The shape.
    int count, layers, gap, sides, petals;
    double arc, width, distance, gap_at, petal_depth, grow;
    double speed, speed_to;
    PointList points;
    double scatter, speed_scatter;
    Point jitter;
    // The stream.
    int repeat, burst, rest;
    double delay, interval;
    double turn, swing, swing_beats, speed_step, arc_step, gap_step;
    Point shift;
    // The bullet.
    int art, color;
    double radius;
    bool sparkle;
    Damage damage;
    DefinitionList parts; // PartDef
    // Lobbed.
    double lob, range, blast;
    // Lasers.
    double duration, sweep;
    // Set when a cannon is armed with it.
    int hit_effect; // EffectKind
    ChoiceList hit_sounds;
    bool homes;
} ShotDef;

typedef struct {
    Definition is;
    const char *about;
    int color;
    DefinitionList shots; // ShotDef
} PatternDef;

typedef struct {
    Definition is;
    const char *file, *text;
    const BulletmlProgram *program;
} BulletmlDef;

typedef enum {
    STATE_IDLE,
    STATE_MOVE,
    STATE_WINDUP,
    STATE_FIRE,
    STATE_OPEN,
    STATE_HURT,
    STATE_WRECK,
    STATE_COUNT,
} AnimationState;

typedef struct {
    Definition is;
    AnimationState state;
    ChoiceList frames; // Art
    double beats;
    Point position;
    double orientation, scale;
    int color;
    bool visible;
} AnimationDef;

typedef enum { ROLE_BODY, ROLE_BARREL, ROLE_GATE, ROLE_HATCH } NodeRole;

// A Renderable, or a Node within one.
typedef struct {
    Definition is;
    int art, color;
    Point position;
    double orientation, scale, spin, pulse;
    bool flip;
    int role; // NodeRole
    const char *cannon;
    DefinitionList nodes;      // NodeDef
    DefinitionList animations; // AnimationDef
} NodeDef;

typedef enum { CLASS_ROBOT, CLASS_TANK, CLASS_BUILDING } UnitClass;
typedef enum { WHEN_ALWAYS, WHEN_FOCUSED, WHEN_UNFOCUSED, WHEN_STRIKE } FireWhen;

// A Cannon or a Volley.
typedef struct {
    Definition is;
    // When.
    double every, offset, burst, rest, shoot_delay;
    double from, to;
    NumberList on_beats, skips;
    LaneSet on_notes;
    TextList on_sound;
    double missile_exit_time, shot_duration, length;
    int when; // FireWhen
    int min_power;
    unsigned allowed_targets; // a bit for each UnitClass
    // What.
    const PatternDef *pattern;
    const BulletmlDef *bulletml;
    DefinitionList own_shots; // ShotDef
    double rank;
    int aim, color;
    double angle, alternate, density, spread, speed_scale;
    bool flip;
    const NodeDef *projectile_renderable;
    double projectile_speed, firing_angle;
    bool steering_projectile;
    Damage damage;
    // From where.
    bool is_integrated;
    Point anchor_point, exit_point;
    double turn_speed, max_angle;
    // Effects and sounds.
    int hit_effect, barrel_effect;
    ChoiceList firing_sounds, hit_sounds;
    int projectile_sound;
    // Set by cannon_arm(): what it fires, with all of the above applied.
    DefinitionList shots; // ShotDef
    const char *pattern_name;
    bool aims_shots, aims_beams;
} CannonDef;

typedef enum { ABILITY_RADAR, ABILITY_REPAIR } Ability;

typedef struct {
    Definition is;
    const char *entity_name;
    const NodeDef *renderable, *interface_renderable;
    int color, unit_class, map_icon, score;
    bool on_ground;
    double max_health, regen_speed;
    const ArmorDef *armor;
    bool vulnerable, destructible;
    double collision_radius, wreck_radius, wreck_fade_time;
    double target_range, movement_buffer, move_speed, turn_speed, acceleration;
    bool fixed_yaw;
    unsigned abilities; // a bit for each Ability
    double repair_multiplier, repair_range;
    // Turrets, driver and passengers. The lists hold EntityDef.
    int turret_count, passenger_count;
    PointList turret_places, passenger_places;
    DefinitionList turrets, drivers, passengers;
    Point driver_place;
    bool has_driver, driver_visible, has_hatch, passengers_visible, passengers_shoot;
    // Carriers.
    DefinitionList products; // EntityDef
    double build_time, gate_opening_time, life_time;
    Point spawn_place, exit_place;
    int production_sound;
    // Ships.
    double strike_reach, gem_worth;
    DefinitionList other_ships; // EntityDef
    DefinitionList cannons;     // CannonDef
} EntityDef;

typedef struct {
    Definition is;
    double beat;
    Point at;
    Easing ease;
} KeyframeDef;

// A Sway or a Circle.
typedef struct {
    Definition is;
    bool is_circle;
    Point size, periods;
    double from, to;
} WobbleDef;

typedef struct {
    Definition is;
    double loop;
    DefinitionList keys;    // KeyframeDef
    DefinitionList wobbles; // WobbleDef
} PathDef;

typedef struct {
    Definition is;
    double from, health;
    const PathDef *path;
    DefinitionList cannons; // CannonDef
} PhaseDef;

typedef enum {
    ENTER_TOP,
    ENTER_LEFT,
    ENTER_RIGHT,
    ENTER_WARP,
    ENTER_BOTTOM,
    ENTER_GROUND
} Entrance;

// A Wave or a Boss.
typedef struct {
    Definition is;
    bool is_boss;
    double from, to;
    const EntityDef *entity;
    const PathDef *path;
    Point at, spacing;
    int count, color;
    int enter; // Entrance
    double stagger, health;
    bool mirror, flip, take_turns;
    DefinitionList cannons; // CannonDef
    DefinitionList phases;  // PhaseDef
} WaveDef;

// An entity that stands on the map.
typedef struct {
    Definition is;
    const EntityDef *entity;
    Point at;
    int color;
} GroundDef;

typedef struct {
    Definition is;
    int kind; // SectionKind
    double from, to;
} SectionDef;

// What it does not give, it takes from the one before it.
typedef struct {
    Definition is;
    double from;
    int land, props, overhead, weather, light; // the enumerations of scenery.h
    double rise, valley, slope;
    int floor_color, land_color, glow_color;
    double bga, song_colors;
} SceneryDef;

typedef struct {
    Definition is;
    double beat;
    int kind; // LandmarkKind
    int art;
    Point at;
    double scale, angle;
} LandmarkDef;

typedef struct {
    Definition is;
    double from, to;
    const char *title, *text;
    int when;                    // CaptionTime
    DefinitionList translations; // TranslationDef
} CaptionDef;

// Its name is that of its language.
typedef struct {
    Definition is;
    const char *title, *text;
} TranslationDef;

// Something that must be destroyed for the stage to be cleared.
typedef struct {
    Definition is;
    const char *title;
    const EntityDef *entity; // NULL for any unit on the map
    int count;               // NOT_CHOSEN for all of them
} GoalDef;

typedef enum { SCROLL_PIXEL, SCROLL_TILE } ScrollKind;
typedef enum { STEERING_LANE, STEERING_FOUR, STEERING_EIGHT, STEERING_ROTATE } Steering;

typedef struct {
    Definition is;
    int version;
    const char *title, *author, *chart, *chart_sha256;
    bool uses_library;
    double end;
    // The ground.
    const char *map, *tileset;
    int terrain, tile_size;
    Point map_size, map_start;
    bool map_objects, loop;
    double tiles_per_beat, heading, brightness;
    int scroll; // ScrollKind
    PointList route;
    // The player.
    int steering; // Steering
    const EntityDef *ship;
    Point ship_start;
    int bombs;
    // What its note line is taken from.
    LaneSet strike_notes;
    TextList strike_sound;
    NumberList strike_beats;
    DefinitionList goals;     // GoalDef
    DefinitionList sections;  // SectionDef
    DefinitionList sceneries; // SceneryDef
    DefinitionList landmarks; // LandmarkDef
    DefinitionList captions;  // CaptionDef
    DefinitionList waves;     // WaveDef
    DefinitionList grounds;   // GroundDef
    DefinitionList cannons;   // CannonDef
} StageDef;

static inline bool is_given(double number) {
    return !isnan(number);
}

static inline bool has_bit(uint64_t bits, int index) {
    return (bits >> index & 1) != 0;
}

// Whether something in the song sets it off, other than its own `shoot_delay`.
static inline bool cannon_has_trigger(const CannonDef *cannon) {
    return is_given(cannon->every) || cannon->on_notes != 0 || cannon->on_sound.count > 0 ||
           cannon->on_beats.count > 0;
}

static inline bool cannon_has_cue(const CannonDef *cannon) {
    return cannon_has_trigger(cannon) || is_given(cannon->shoot_delay);
}

static inline bool cannon_turns(const CannonDef *cannon) {
    return is_given(cannon->turn_speed) && !cannon->is_integrated;
}
