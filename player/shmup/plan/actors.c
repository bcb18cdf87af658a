// Casts a stage: one Actor for every enemy that will ever appear in it.
#include "base/limits.h"
#include "base/numbers/rng.h"
#include "shmup/plan/planner.h"

#define BOSS_ENTRANCE_S 2.0
#define FADE_OUT_S 0.4
#define SHORTEST_BUILD_S 0.25
// A ground unit exists while it is this near the field, checked this often.
#define GROUND_MARGIN 64
#define GROUND_CHECK_S 0.1

static void add_dependents(Planner *planner, Actor *actor);

static double time_of(const Planner *planner, double beat) {
    return stage_clock_time(&planner->plan->clock, beat);
}

// Returns NULL if it comes too late to matter, or planning has failed.
static Actor *add_actor(Planner *planner, Actor model) {
    StagePlan *plan = planner->plan;
    if (plan->actors->len >= LIMIT_STAGE_ACTORS)
        planner_fail(planner, &model.entity->is, "the stage passes the limit of %d enemies",
                     LIMIT_STAGE_ACTORS);
    if (planner->has_failed || model.spawn_s > planner->end_s)
        return NULL;
    model.key = key_with_point(key_with_text(model.key, model.entity->is.name), model.at);
    model.from_pace = stage_clock_pace(&plan->clock, model.from_s);
    model.is_on_ground |= model.entity->on_ground;
    model.faces_ship = model.entity->movement_buffer > 0;
    if (!(model.health > 0))
        model.health = model.entity->max_health;
    Actor *actor = pool_copy(plan->pool, &model, sizeof model);
    g_ptr_array_add(plan->actors, actor);
    return actor;
}

static Watch whole_watch(Actor *actor) {
    return (Watch){.actor = actor, .from_s = actor->from_s, .to_s = actor->to_s};
}

static Actor child_of(const Actor *parent, const EntityDef *entity, Mount mount, Point at,
                      int number) {
    if (parent->is_flipped)
        at.x = -at.x;
    return (Actor){.entity = entity,
                   .parent = parent,
                   .mount = mount,
                   .at = at,
                   .is_on_ground = parent->is_on_ground && mount != MOUNT_LAUNCHED,
                   .is_flipped = parent->is_flipped,
                   .color = parent->color,
                   .spawn_s = parent->spawn_s,
                   .from_s = parent->from_s,
                   .to_s = parent->to_s,
                   .gone_s = parent->gone_s,
                   .key = rng_mix(rng_mix(parent->key, mount), number)};
}

static void add_child(Planner *planner, Actor model, bool shoots) {
    Actor *child = add_actor(planner, model);
    if (!child)
        return;
    if (shoots)
        planner_add_volleys(planner, child->entity->cannons, whole_watch(child));
    add_dependents(planner, child);
}

static void add_riders(Planner *planner, const Actor *parent, Mount mount) {
    const EntityDef *vehicle = parent->entity;
    bool are_turrets = mount == MOUNT_TURRET;
    DefinitionList kinds = are_turrets ? vehicle->turrets : vehicle->passengers;
    PointList places = are_turrets ? vehicle->turret_places : vehicle->passenger_places;
    int count = are_turrets ? vehicle->turret_count : vehicle->passenger_count;
    for (int i = 0; i < count && kinds.count > 0; i++) {
        Point at = (size_t)i < places.count ? places.items[i] : (Point){0, 0};
        add_child(planner, child_of(parent, kinds.items[i % kinds.count], mount, at, i),
                  are_turrets || vehicle->passengers_shoot);
    }
}

static void add_driver(Planner *planner, const Actor *parent) {
    DefinitionList drivers = parent->entity->drivers;
    if (!parent->entity->has_driver || drivers.count == 0)
        return;
    Rng rng = rng_new(parent->key);
    const EntityDef *driver = drivers.items[rng_below(&rng, (uint32_t)drivers.count)];
    add_child(planner, child_of(parent, driver, MOUNT_DRIVER, parent->entity->driver_place, 0),
              false);
}

static void add_products(Planner *planner, const Actor *parent) {
    const EntityDef *carrier = parent->entity;
    double built_s = parent->from_s;
    for (int i = 0; carrier->products.count > 0 && !planner->has_failed; i++) {
        const EntityDef *product = carrier->products.items[i % carrier->products.count];
        double beat = stage_clock_beat(&planner->plan->clock, built_s) + product->build_time;
        built_s = fmax(time_of(planner, beat), built_s + SHORTEST_BUILD_S);
        beat = stage_clock_beat(&planner->plan->clock, built_s) + carrier->gate_opening_time;
        Actor unit = child_of(parent, product, MOUNT_LAUNCHED, carrier->spawn_place, i);
        unit.spawn_s = built_s;
        unit.from_s = fmax(time_of(planner, beat), built_s);
        unit.to_s = fmax(time_of(planner, beat + product->life_time), unit.from_s);
        unit.gone_s = unit.to_s + FADE_OUT_S;
        if (unit.from_s > fmin(parent->to_s, planner->end_s))
            return;
        add_child(planner, unit, true);
    }
}

static void add_dependents(Planner *planner, Actor *actor) {
    int depth = 0;
    for (const Actor *above = actor->parent; above; above = above->parent)
        depth++;
    if (depth > LIMIT_MOUNT_DEPTH) {
        planner_fail(planner, &actor->entity->is,
                     "'%s' is carried or built more than %d deep; does it hold itself?",
                     actor->entity->is.name, LIMIT_MOUNT_DEPTH);
        return;
    }
    add_riders(planner, actor, MOUNT_TURRET);
    add_riders(planner, actor, MOUNT_PASSENGER);
    add_driver(planner, actor);
    add_products(planner, actor);
}

static void add_phases(Planner *planner, Actor *boss) {
    DefinitionList phases = boss->wave->phases;
    boss->phase_count = (int)phases.count;
    boss->phases = pool_allocate(planner->plan->pool, PlannedPhase, phases.count);
    for (size_t i = 0; i < phases.count; i++) {
        const PhaseDef *phase = phases.items[i];
        const PhaseDef *next = i + 1 < phases.count ? phases.items[i + 1] : NULL;
        PlannedPhase *planned = &boss->phases[i];
        *planned = (PlannedPhase){.definition = phase,
                                  .from_s = time_of(planner, phase->from),
                                  .to_s = next ? time_of(planner, next->from) : boss->to_s,
                                  .health = is_given(phase->health) ? phase->health : boss->health};
        planned->from_pace = stage_clock_pace(&planner->plan->clock, planned->from_s);
        planner_add_volleys(
            planner, phase->cannons,
            (Watch){.actor = boss, .from_s = planned->from_s, .to_s = planned->to_s});
    }
}

static void add_copy(Planner *planner, const WaveDef *wave, int copy, bool is_twin) {
    double delay = copy * wave->stagger;
    Actor model = {.entity = wave->entity,
                   .wave = wave,
                   .color = wave->color,
                   .health = wave->health,
                   .at = point_add(wave->at, point_scale(wave->spacing, copy)),
                   .is_flipped = wave->flip != is_twin,
                   .from_s = time_of(planner, wave->from + delay),
                   .to_s = time_of(planner, wave->to + delay),
                   .key = rng_mix(planner->plan->info.seed, number_bits(wave->from + delay))};
    if (is_twin)
        model.at.x =
            (planner->plan->is_roaming ? planner->plan->map_size.x : FIELD_WIDTH) - model.at.x;
    model.spawn_s = model.from_s - (wave->is_boss ? BOSS_ENTRANCE_S : ENTRANCE_S);
    model.gone_s = model.to_s + ENTRANCE_S;
    Actor *actor = add_actor(planner, model);
    if (!actor)
        return;
    Watch watch = whole_watch(actor);
    if (wave->take_turns) {
        int sides = wave->mirror ? 2 : 1;
        watch.turn = copy * sides + is_twin;
        watch.turn_count = wave->count * sides;
    }
    planner_add_volleys(planner, wave->entity->cannons, watch);
    planner_add_volleys(planner, wave->cannons, watch);
    add_phases(planner, actor);
    add_dependents(planner, actor);
}

static void add_ground_unit(Planner *planner, const GroundDef *ground, Point at, double from_s,
                            double to_s) {
    Actor model = {.entity = ground->entity,
                   .at = at,
                   .color = ground->color,
                   .is_on_map = true,
                   .is_on_ground = true,
                   .spawn_s = from_s,
                   .from_s = fmax(from_s, 0),
                   .to_s = to_s,
                   .gone_s = to_s,
                   .key = planner->plan->info.seed};
    add_child(planner, model, true);
}

static double check_time_s(const Planner *planner, guint check) {
    return planner->start_s + check * GROUND_CHECK_S;
}

// Adds a unit if this check is the first in a row at which it is near the field.
static void add_pass(Planner *planner, const GroundDef *ground, Point at, const GArray *cameras,
                     guint check) {
    const Point *camera = &g_array_index(cameras, Point, 0);
    if (check > 0 && is_in_field(at, camera[check - 1], GROUND_MARGIN))
        return;
    guint end = check;
    while (end < cameras->len && is_in_field(at, camera[end], GROUND_MARGIN))
        end++;
    if (end > check)
        add_ground_unit(planner, ground, at, check_time_s(planner, check),
                        check_time_s(planner, end));
}

// A map that loops brings each of its units round again.
static void add_passes(Planner *planner, const GroundDef *ground, const GArray *cameras) {
    Point size = planner->plan->map_size;
    for (guint check = 0; check < cameras->len && planner_may_continue(planner, &ground->is);
         check++) {
        if (!planner->plan->definition->loop) {
            add_pass(planner, ground, ground->at, cameras, check);
            continue;
        }
        Point near = point_subtract(g_array_index(cameras, Point, check), ground->at);
        int64_t left = (int64_t)ceil((near.x - GROUND_MARGIN) / size.x);
        int64_t right = (int64_t)floor((near.x + FIELD_WIDTH + GROUND_MARGIN) / size.x);
        int64_t top = (int64_t)ceil((near.y - GROUND_MARGIN) / size.y);
        int64_t bottom = (int64_t)floor((near.y + FIELD_HEIGHT + GROUND_MARGIN) / size.y);
        for (int64_t row = top; row <= bottom; row++) {
            for (int64_t column = left;
                 column <= right && planner_may_continue(planner, &ground->is); column++) {
                Point shift = {(double)column * size.x, (double)row * size.y};
                add_pass(planner, ground, point_add(ground->at, shift), cameras, check);
            }
        }
    }
}

static void add_grounds(Planner *planner) {
    const StagePlan *plan = planner->plan;
    DefinitionList grounds = plan->definition->grounds;
    g_autoptr(GArray) cameras = g_array_new(FALSE, FALSE, sizeof(Point));
    while (grounds.count > 0 && check_time_s(planner, cameras->len) <= planner->end_s) {
        Point camera = lane_camera(plan, check_time_s(planner, cameras->len));
        g_array_append_val(cameras, camera);
    }
    for (size_t i = 0; i < grounds.count; i++) {
        const GroundDef *ground = grounds.items[i];
        if (plan->is_roaming)
            add_ground_unit(planner, ground, ground->at, planner->start_s,
                            planner->end_s + ENTRANCE_S);
        else
            add_passes(planner, ground, cameras);
    }
}

void planner_add_actors(Planner *planner) {
    DefinitionList waves = planner->plan->definition->waves;
    for (size_t i = 0; i < waves.count; i++) {
        const WaveDef *wave = waves.items[i];
        for (int copy = 0; copy < wave->count && planner_may_continue(planner, &wave->is); copy++) {
            add_copy(planner, wave, copy, false);
            if (wave->mirror)
                add_copy(planner, wave, copy, true);
        }
    }
    add_grounds(planner);
}
