#include "base/limits.h"
#include "base/numbers/rng.h"
#include "shmup/language/stage_private.h"
#include "shmup/plan/planner.h"

#define LEAD_IN_S 2
// The run goes on this long after the song's last sound has started.
#define TAIL_S 2
#define SHIP_SPEED_UNIT 80
#define SHIP_START_ABOVE_BOTTOM 64

void planner_fail(Planner *planner, const Definition *culprit, const char *format, ...) {
    if (planner->has_failed)
        return;
    planner->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(planner->diagnostics, SEVERITY_ERROR,
                           location_place(culprit->block->where), format, arguments);
    va_end(arguments);
}

bool planner_may_continue(Planner *planner, const Definition *culprit) {
    if (++planner->work > LIMIT_PLANNING_WORK)
        planner_fail(planner, culprit, "the stage passes the limit of %d cues and places to check",
                     LIMIT_PLANNING_WORK);
    return !planner->has_failed;
}

uint64_t key_with_text(uint64_t key, const char *text) {
    for (; *text; text++)
        key = rng_mix(key, (unsigned char)g_ascii_tolower(*text));
    return key;
}

uint64_t key_with_point(uint64_t key, Point point) {
    return rng_mix(rng_mix(key, number_bits(point.x)), number_bits(point.y));
}

static int compare_times(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_arrivals(const void *left, const void *right) {
    return compare_times((*(Actor *const *)left)->spawn_s, (*(Actor *const *)right)->spawn_s);
}

static int compare_warnings(const void *left, const void *right) {
    return compare_times(((const Volley *)left)->info.warned_s,
                         ((const Volley *)right)->info.warned_s);
}

// GLib's sorts are stable, so ties keep the order of the file on every machine.
static void put_in_order(Planner *planner) {
    StagePlan *plan = planner->plan;
    g_array_sort(plan->volleys, compare_warnings);
    g_ptr_array_sort(plan->actors, compare_arrivals);
    for (guint i = 0; i < plan->actors->len; i++)
        ((Actor *)plan->actors->pdata[i])->rank = (int)i;
    plan->info.volley_count = plan->volleys->len;
}

static double whole_pixel_within(double place, double size) {
    return floor(fmax(fmin(place, size - FIELD_SHIP_MARGIN), FIELD_SHIP_MARGIN));
}

static void describe_ship(Planner *planner) {
    StagePlan *plan = planner->plan;
    const EntityDef *ship = plan->definition->ship;
    Point room = plan->is_roaming ? plan->map_size : (Point){FIELD_WIDTH, FIELD_HEIGHT};
    Point start = plan->definition->ship_start;
    if (!is_given(start.x))
        start =
            (Point){room.x / 2, plan->is_roaming ? room.y / 2 : room.y - SHIP_START_ABOVE_BOTTOM};
    plan->info.ship_start =
        (Point){whole_pixel_within(start.x, room.x), whole_pixel_within(start.y, room.y)};
    plan->info.ship_radius = ship->collision_radius;
    plan->info.ship_speed =
        SHIP_SPEED_UNIT * (int)fmax(floor(ship->move_speed / SHIP_SPEED_UNIT + 0.5), 1);
    if (ship->cannons.count > LIMIT_SHIP_CANNONS)
        planner_fail(planner, &ship->is, "a ship may have at most %d cannons", LIMIT_SHIP_CANNONS);
}

static StagePlan *empty_plan(const Stage *stage, const Chart *chart, Difficulty difficulty,
                             uint64_t seed) {
    static const int64_t HOLDS_US[DIFFICULTY_COUNT] = {200000, 100000};
    const StageDef *definition = stage->definitions[difficulty];
    double end_s = is_given(definition->end)
                       ? tempo_map_at_beat(&chart->tempo, definition->end).time_s
                       : chart->end_s + TAIL_S;
    StagePlan *plan = g_new(StagePlan, 1);
    *plan = (StagePlan){
        .definition = definition,
        .map = stage->ground.map,
        .map_size = stage->ground.size,
        .tile_size = stage->ground.tile_size,
        .is_roaming = definition->steering != STEERING_LANE,
        .first_step = (int64_t)-LEAD_IN_S * STEPS_PER_SECOND,
        .last_step = (int64_t)ceil(fmin(end_s, LIMIT_STAGE_SECONDS) * STEPS_PER_SECOND),
        .pool = pool_new(),
        .actors = g_ptr_array_new(),
        .volleys = g_array_new(FALSE, FALSE, sizeof(Volley)),
    };
    plan->info = (StagePlanInfo){.stage = stage,
                                 .chart = chart,
                                 .difficulty = difficulty,
                                 .seed = seed,
                                 .start_us = step_time_us(plan->first_step),
                                 .end_us = step_time_us(plan->last_step),
                                 .hold_us = HOLDS_US[difficulty]};
    stage_clock_init(&plan->clock, &chart->tempo, plan->first_step, plan->last_step);
    return plan;
}

StagePlan *stage_plan_new(const Stage *stage, const Chart *chart, Difficulty difficulty,
                          uint64_t seed, Diagnostics *diagnostics) {
    if (!stage->info.is_playable) {
        diagnostics_error(diagnostics, (Place){.file = stage->name},
                          "this file has no Stage block");
        return NULL;
    }
    g_autoptr(StagePlan) plan = empty_plan(stage, chart, difficulty, seed);
    g_autoptr(GHashTable) sound_marks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Planner planner = {.plan = plan,
                       .diagnostics = diagnostics,
                       .sound_marks = sound_marks,
                       .start_s = step_time_s(plan->first_step),
                       .end_s = step_time_s(plan->last_step)};
    describe_ship(&planner);
    planner_add_actors(&planner);
    planner_add_volleys(&planner, plan->definition->cannons, (Watch){.to_s = planner.end_s});
    if (planner.has_failed)
        return NULL;
    put_in_order(&planner);
    return g_steal_pointer(&plan);
}

void stage_plan_free(StagePlan *plan) {
    if (!plan)
        return;
    stage_clock_clear(&plan->clock);
    pool_free(plan->pool);
    g_ptr_array_unref(plan->actors);
    g_array_unref(plan->volleys);
    g_free(plan);
}

const StagePlanInfo *stage_plan_info(const StagePlan *plan) {
    return &plan->info;
}

const VolleyInfo *stage_plan_volley(const StagePlan *plan, size_t index) {
    return &plan_volley(plan, index)->info;
}

void stage_plan_mute_volley(StagePlan *plan, size_t index, bool muted) {
    g_array_index(plan->volleys, Volley, index).is_muted = muted;
}
