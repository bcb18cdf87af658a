// The inside of a run, for the files that step it and view it.
//
// The world (enemies, volleys, bullets, beams, shells) never reads the ship but
// through world_look(). The player (ship, shots, score) only ever takes things out
// of the world. That is what lets a search prove a stage dodgeable.
#pragma once

#include "base/limits.h"
#include "base/rng.h"
#include "shmup/plan/layout.h"
#include "shmup/shmup.h"
#include "shmup/sim/bullets.h"
#include "shmup/trace.h"

#define STEP_S (1.0 / STEPS_PER_SECOND)
#define GRAZE_RADIUS 18
#define BEAM_LENGTH 800
// A beam that has ended stays this long, fading and harmless.
#define BEAM_FADE_S 0.15
#define BULLET_FADE_S 0.3
#define SOUND_RING_SIZE 64

typedef struct BulletmlMachine BulletmlMachine;

// What differs between the versions of the rules. Stored runs are flown again by their own row.
typedef struct {
    // Strikes, and all that they bring: pickups, power, the overdrive and the multiplier. Without
    // them, kills raise the multiplier and acting on the beat pays.
    bool has_notes;
    bool has_gold; // a broken boss fires on, harmlessly; else it falls silent
    bool has_goals;
    bool counts_unbuilt; // what a lost carrier would have launched counts as killed
} ShmupRules;

typedef enum {
    LIFE_ACTIVE,
    LIFE_DISABLED, // out of health, but indestructible or between two phases
    LIFE_WRECKED,
} Life;

typedef struct {
    const Actor *actor;
    Life life;
    double health;
    int phase;
    bool is_beaten; // a boss whose last phase is broken: a harmless hulk until its time is up
    Point place, previous_place;
    double yaw;
    double barrels[LIMIT_TURNING_CANNONS]; // relative to the hull
    // The ship as it saw it on the last beat, and how far it has followed.
    bool has_target;
    Point target, pursuit, pursuit_goal;
    // Where and which way a launched unit left its carrier.
    bool is_launched;
    Point launch_place, launch_direction;
    double shown_s; // since when it has been in view; infinite while it is not
    double hurt_s, wrecked_s, wreck_gone_s;
    double wind_up_s, launch_s, fired_s, recoil_end_s;
    double gate_opens_s, gate_open_s;
} Enemy;

// What a volley knows when it takes aim.
typedef struct {
    Point target;
    bool has_facing; // a hull or a barrel decides the direction
    double facing;
} Sight;

// A volley between its warning and its last shot.
typedef struct {
    int32_t volley;
    bool is_launched;
    double done_s; // every round up to this time has been fired
    Sight beam_sight, sight;
    uint32_t script; // its BulletML emitter, or 0
    double script_direction, script_speed;
} Firing;

typedef struct {
    const ShotDef *shot;
    int32_t volley;
    const Actor *carrier; // whom it follows, or NULL
    Point offset;         // from the carrier
    Point start;
    double angle, sweep;
    double shown_s, on_s, off_s;
    StageColor color;
    bool has_fired, is_grazed;
    uint64_t key;
} Beam;

typedef struct {
    const ShotDef *shot;
    int32_t volley;
    Point from, to;
    double fired_s, lands_s;
    StageColor color;
    uint64_t key;
} Shell;

// A boss's phase that was broken: its volleys that launch before `until_s` are gold.
typedef struct {
    const Actor *boss;
    double until_s;
} Breach;

// Gold that a volley fired stays among the bullets instead, to keep its course.
typedef struct {
    PickupKind kind;
    Point place, step;
    double born_s;
    bool is_drawn_in;
} Pickup;

typedef struct {
    const EntityDef *entity; // its weapons, health and looks; the plan has its speed and hitbox
    // In millionths of a pixel, so that speed times microseconds is exact.
    int64_t x, y, moved_to_us;
    Point place, previous_place; // at the ends of the last two steps
    double facing, speed;        // in a roaming stage
    unsigned keys;               // a bit for each Key that is down
    Key latest_direction;
    bool wants_fire, wants_bomb; // pressed since the last step
    double focus_changed_s;
    double ready_s[LIMIT_SHIP_CANNONS];
    uint64_t shot_count;
    double health, safe_until_s;
    bool has_run_out; // of health
    int bombs_left;
    // A hit counts only once it is too late to bomb.
    bool is_hit;
    double hit_s, hit_damage;
    Striker striker;
    Grade struck; // the best strike since the last step, or GRADE_NONE
    int power;
    double charge; // 0 to 1
    double bomb_pressed_s, overdrive_from_s, overdrive_until_s;
} Ship;

typedef struct {
    const CannonDef *cannon;
    const ShotDef *shot;
    Point place, step;
    double angle, fired_s;
    double might; // multiplies its damage
    uint64_t key;
} ShipShot;

typedef struct {
    ShmupResult totals;
    int chain, groove;
    double chain_from_s, chain_until_s;
    double rewarded_tick_s;
    double form; // 0 to 1: how well the latest notes were struck
    int goal_kills[SHMUP_MOST_GOALS];
} Score;

typedef struct {
    EffectKind kind;
    StageColor color;
    Point place;
    double size, start_s;
} Effect;

typedef struct {
    ViewBullet look;
    Point step;
    double start_s;
} FadingBullet;

// Only for the eyes and ears: nothing reads it but the view.
typedef struct {
    ViewSound sounds[SOUND_RING_SIZE];
    uint64_t sound_count;
    double sounded_s[SOUND_LIMIT];
    double flash_s, shake_s;
    ViewJudgement judgement;
    double judged_s;
} Show;

typedef enum {
    LIST_ENEMIES, // Enemy, by rank
    LIST_FIRINGS,
    LIST_BEAMS,
    LIST_SHELLS,
    LIST_SHOTS, // ShipShot
    LIST_PICKUPS,
    LIST_BREACHES,
    LIST_EFFECTS,
    LIST_FADING,  // FadingBullet
    LIST_INDEXES, // guint: scratch space for the bullet store's answers
    LIST_COUNT,
} ListId;

struct Shmup {
    const StagePlan *plan;
    ShmupOptions options;
    ShmupRules rules;
    int64_t first_step, step, last_step;
    double previous_s, now_s; // the step's start and end
    double tick_s;            // the beat that falls in this step, or NAN
    double first_volley_s;
    guint next_actor, next_volley;
    Point seen, camera; // the camera is (0, 0) in a lane
    bool has_looked, is_manned;
    const Definition *culprit; // of a failure, with its cause
    char failure[160];
    bool has_script_failed;
    uint64_t history; // a hash of earlier states
    Ship ship;
    Score score;
    Show show;
    TracedVolley *trace; // borrowed, one for each of the plan's volleys; or NULL
    // Owned memory. All above is copied as it is.
    Bullets bullets;
    BulletmlMachine *scripts;
    GArray *lists[LIST_COUNT];
};

#define LIST_LENGTH(shmup, list) ((shmup)->lists[LIST_##list]->len)
#define LIST_ITEM(shmup, list, type, index) \
    (&g_array_index((shmup)->lists[LIST_##list], type, (index)))

// Drops the items for which `is_over` is true, keeping the others' order.
void list_drop(Shmup *shmup, ListId list, bool (*is_over)(Shmup *shmup, void *item));

// Stops the run with an error about this block.
void shmup_fail(Shmup *shmup, const Definition *culprit, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// The only way for the world to know where the ship is.
static inline Point world_look(Shmup *shmup) {
    shmup->has_looked = true;
    return shmup->seen;
}

// From 0 at the step's start to 1 at its end.
static inline double share_of_step(const Shmup *shmup, double time_s) {
    return share_between(shmup->previous_s, shmup->now_s, time_s);
}

// A hash of all that decides how the run goes on.
uint64_t state_hash(const Shmup *shmup);
