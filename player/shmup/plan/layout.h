// The inside of a StagePlan, for the code that builds, runs and views it.
#pragma once

#include "base/limits.h"
#include "shmup/language/definitions.h"
#include "shmup/plan.h"
#include "shmup/plan/clock.h"
#include "shmup/pool.h"
#include "shmup/view.h"

#include <string.h>

// Flying in takes longer than the longest usual warning, so that an enemy can fire
// on the very beat of its arrival.
#define ENTRANCE_S 1.0

typedef enum { MOUNT_NONE, MOUNT_TURRET, MOUNT_DRIVER, MOUNT_PASSENGER, MOUNT_LAUNCHED } Mount;

typedef struct {
    const PhaseDef *definition;
    double from_s, to_s, from_pace, health;
} PlannedPhase;

// One enemy's part in the stage.
typedef struct Actor Actor;
struct Actor {
    const EntityDef *entity;
    const WaveDef *wave; // NULL if it stands on the map or belongs to a parent
    const Actor *parent;
    Mount mount;
    Point at; // in the field, on the map, or on its parent
    bool is_on_map, is_on_ground, is_flipped;
    int color;
    double health;
    // It appears, is in place, turns to leave, and is gone.
    double spawn_s, from_s, to_s, gone_s;
    double from_pace;
    PlannedPhase *phases;
    int phase_count;
    const CannonDef *barrels[LIMIT_TURNING_CANNONS];
    int barrel_count;
    bool faces_ship;
    uint64_t key; // for its random numbers
    int rank;     // in the order of arrival; a parent comes before its children
};

typedef struct {
    VolleyInfo info;
    const CannonDef *cannon;
    const Actor *actor; // NULL for the stage's own
    double pulse_s;     // one of its pattern's beats
    double lead_s;      // of the warning before each of its beams
    double length_s;    // of its streams; NAN for the pattern's own
    StageColor color;
    bool is_flipped, is_muted;
    bool is_thinned; // on easy, where its stage has not said how to ease it
    uint64_t key;
} Volley;

typedef struct {
    const char *title;
    const EntityDef *entity; // NULL for any unit on the map
    int needed;
} Goal;

struct StagePlan {
    StagePlanInfo info;
    const StageDef *definition;
    const TileMap *map;
    const Scenery *scenery;
    Point map_size;
    double tile_size;
    bool is_roaming;
    bool keeps_first_rules; // whichever a run asks for; it has no notes and no goals
    int64_t first_step, last_step;
    StageClock clock;
    Pool *pool;
    GPtrArray *actors; // by rank
    GArray *volleys;   // by warning
    Goal goals[SHMUP_MOST_GOALS];
    int goal_count;
};

static inline const Volley *plan_volley(const StagePlan *plan, size_t index) {
    return &g_array_index(plan->volleys, Volley, index);
}

static inline uint64_t number_bits(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline bool goal_counts(const Goal *goal, const Actor *actor) {
    return (goal->entity ? actor->entity == goal->entity : actor->is_on_map) &&
           actor->entity->vulnerable && actor->entity->destructible;
}

// Gives a plan its notes to strike. `is_named` has a flag for each sound that the stage's
// `strikeSound` matches, or is NULL. In note_line.c.
void note_line_choose(StagePlan *plan, const bool *is_named, Diagnostics *diagnostics);

// NULL if the stage has none. It lives in the plan's pool. In scenery.c.
const Scenery *scenery_lay_out(const StagePlan *plan);

// Where an actor that has no parent is, before it pursues anything. In path.c.
Point actor_place(const StagePlan *plan, const Actor *actor, double time_s);

// 0 to 1: how much of it there is to see while it warps in or out.
double actor_presence(const StagePlan *plan, const Actor *actor, double time_s);

// The index of its phase at this time; 0 if it has none.
int actor_phase(const Actor *actor, double time_s);

// The map pixel at the top left of the field, in a lane stage.
Point lane_camera(const StagePlan *plan, double time_s);

// The same with the field's middle on `centre`, as far as the map's edges allow.
Point camera_within_map(const StagePlan *plan, Point centre);

// Whether a place is in the field whose top left is `camera`, or within `margin` of it.
static inline bool is_in_field(Point place, Point camera, double margin) {
    Point at = point_subtract(place, camera);
    return at.x >= -margin && at.x <= FIELD_WIDTH + margin && at.y >= -margin &&
           at.y <= FIELD_HEIGHT + margin;
}
