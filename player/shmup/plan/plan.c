// Makes a plan in two steps: an Actor for every enemy, and then the volleys of its cannons.
#include "base/limits.h"
#include "base/rng.h"
#include "chart/sorted_search.h"
#include "shmup/language/stage_private.h"
#include "shmup/plan/layout.h"

typedef struct {
    StagePlan *plan;
    Diagnostics *diagnostics;
    bool has_failed;
    double start_s, end_s;
    int64_t work;            // cues and places looked at so far
    GHashTable *sound_marks; // a list of names -> a bool for each of the chart's sounds
    GPtrArray *spellings;    // of those sounds, once a cannon has asked for them
    GHashTable *laneless;    // the CannonDefs whose lanes were warned of
} Planner;

// When a set of cannons may fire, and for whom.
typedef struct {
    Actor *actor; // NULL for the stage's own volleys
    double from_s, to_s;
    int turn, turn_count; // it takes cue number `turn` of every `turn_count`
} Watch;

// Casts a stage: one Actor for every enemy that will ever appear in it.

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

// Reports the first limit that the stage passes, after which planning winds down.
G_GNUC_PRINTF(3, 4)
static void planner_fail(Planner *planner, const Definition *culprit, const char *format, ...) {
    if (planner->has_failed)
        return;
    planner->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add_valist(planner->diagnostics, SEVERITY_ERROR,
                           location_place(culprit->block->where), format, arguments);
    va_end(arguments);
}

// Counts a unit of work. False once planning has failed.
static bool planner_may_continue(Planner *planner, const Definition *culprit) {
    if (++planner->work > LIMIT_PLANNING_WORK)
        planner_fail(planner, culprit, "the stage passes the limit of %d cues and places to check",
                     LIMIT_PLANNING_WORK);
    return !planner->has_failed;
}

static uint64_t key_with_text(uint64_t key, const char *text) {
    for (; *text; text++)
        key = rng_mix(key, (unsigned char)g_ascii_tolower(*text));
    return key;
}

static uint64_t key_with_point(uint64_t key, Point point) {
    return rng_mix(rng_mix(key, number_bits(point.x)), number_bits(point.y));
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

static void planner_add_volleys(Planner *planner, DefinitionList cannons, Watch watch);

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

// How far the lane must go, forwards or back in time, to carry a unit out of sight.
static double time_out_of_sight(Planner *planner, const Actor *unit, double time_s, double step_s) {
    while (time_s > planner->start_s && time_s < planner->end_s &&
           is_in_field(unit->at, lane_camera(planner->plan, time_s), GROUND_MARGIN) &&
           planner_may_continue(planner, &unit->wave->is))
        time_s += step_s;
    return time_s;
}

static void stand_on_lane(Planner *planner, Actor *unit) {
    unit->is_on_map = unit->is_on_ground = true;
    if (planner->plan->is_roaming)
        return;
    unit->at = point_add(unit->at, lane_camera(planner->plan, unit->from_s));
    unit->spawn_s = time_out_of_sight(planner, unit, unit->spawn_s, -GROUND_CHECK_S);
    unit->gone_s = time_out_of_sight(planner, unit, unit->gone_s, GROUND_CHECK_S);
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
    if (wave->enter == ENTER_GROUND)
        stand_on_lane(planner, &model);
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

// Adds every wave, boss and ground unit with its volleys.
static void planner_add_actors(Planner *planner) {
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

// Finds the moments in the song that set a cannon off, and makes volleys of them.

// Whatever the tempo, a cannon's cues are this far apart. Listed beats are exempt.
#define SHORTEST_GAP_S 0.05
#define LONGEST_STREAM_S 120
// Absorbs the rounding of sums such as 3 x (1/3).
#define SLACK 1e-7

typedef struct {
    double time_s, beat;
    double length_s; // of a long note, or NAN
    bool is_listed;
} Cue;

typedef struct {
    Planner *planner;
    const CannonDef *cannon;
    Watch watch;
    GArray *cues;
} Search;

static bool may_continue(Search *search) {
    return planner_may_continue(search->planner, &search->cannon->is);
}

static bool is_before_end(const Search *search, double time_s) {
    return time_s < search->watch.to_s - SLACK;
}

static void add_cue(Search *search, Moment at, double length_s) {
    Cue cue = {.time_s = at.time_s, .beat = at.beat, .length_s = length_s};
    if (at.time_s >= search->watch.from_s - SLACK && may_continue(search))
        g_array_append_val(search->cues, cue);
}

static void find_grid(Search *search, double every) {
    const TempoMap *tempo = search->planner->plan->clock.tempo;
    double offset = search->cannon->offset;
    double from_s = search->watch.from_s;
    double index = -INFINITY;
    while (may_continue(search)) {
        double beat = tempo_map_at_time(tempo, from_s).beat;
        index = fmax(index + 1, ceil((beat - offset) / every - SLACK));
        Moment at = tempo_map_at_beat(tempo, index * every + offset);
        if (!is_before_end(search, at.time_s))
            return;
        add_cue(search, at, NAN);
        from_s = fmax(from_s, at.time_s + SHORTEST_GAP_S);
    }
}

// Each sound's path, name and stem in lower case: a name matches with or without its folder and
// its extension.
enum { SPELLINGS = 3 };

static void spell_sounds(const Chart *chart, GPtrArray *spellings) {
    for (size_t i = 0; i < chart->sound_count; i++) {
        char *path = g_ascii_strdown(chart->sounds[i].file, -1);
        char *name = g_path_get_basename(path);
        const char *dot = strrchr(name, '.');
        g_ptr_array_add(spellings, path);
        g_ptr_array_add(spellings, name);
        g_ptr_array_add(spellings, g_strndup(name, dot ? (size_t)(dot - name) : strlen(name)));
    }
}

// Many cannons follow the same sounds, so each list of names is matched once.
static char *names_key(TextList names) {
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < names.count; i++)
        g_string_append_printf(key, "%zu:%s", strlen(names.items[i]), names.items[i]);
    return g_string_free(key, FALSE);
}

static bool *mark_sounds(Search *search) {
    Planner *planner = search->planner;
    const Chart *chart = planner->plan->info.chart;
    TextList names = search->cannon->on_sound;
    if (planner->spellings->len == 0)
        spell_sounds(chart, planner->spellings);
    bool *marks = g_new0(bool, chart->sound_count + 1);
    g_autoptr(GPtrArray) globs =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_pattern_spec_free);
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *glob = g_strdelimit(g_ascii_strdown(names.items[i], -1), "\\", '/');
        g_ptr_array_add(globs, g_pattern_spec_new(glob));
    }
    for (size_t slot = 0; slot < chart->sound_count && may_continue(search); slot++)
        for (size_t i = 0; i < (size_t)globs->len * SPELLINGS && !marks[slot]; i++)
            marks[slot] = g_pattern_spec_match_string(
                globs->pdata[i / SPELLINGS],
                planner->spellings->pdata[slot * SPELLINGS + i % SPELLINGS]);
    if (!memchr(marks, true, chart->sound_count))
        diagnostics_warn(planner->diagnostics,
                         location_place(block_location(search->cannon->is.block, "onSound")),
                         "the chart plays no sound with such a name");
    return marks;
}

static const bool *sound_marks(Search *search) {
    g_autofree char *key = names_key(search->cannon->on_sound);
    bool *marks = g_hash_table_lookup(search->planner->sound_marks, key);
    if (!marks) {
        marks = mark_sounds(search);
        g_hash_table_insert(search->planner->sound_marks, g_steal_pointer(&key), marks);
    }
    return marks;
}

static void check_lanes(Planner *planner, const CannonDef *cannon) {
    Mode mode = planner->plan->info.chart->mode;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        if (mode_has_lane(mode, lane) && (cannon->on_notes & lane_bit(lane)))
            return;
    if (g_hash_table_add(planner->laneless, (void *)cannon))
        diagnostics_warn(planner->diagnostics,
                         location_place(block_location(cannon->is.block, "onNotes")),
                         "a %s chart has none of these lanes", mode_name(mode));
}

static void find_notes(Search *search, const bool *marks) {
    const Chart *chart = search->planner->plan->info.chart;
    size_t first = chart_first_note_from(chart, search->watch.from_s - SLACK);
    for (size_t i = first; i < chart->note_count && may_continue(search); i++) {
        const ChartNote *note = &chart->notes[i];
        if (!is_before_end(search, note->at.time_s))
            return;
        bool is_cue = has_bit(search->cannon->on_notes, (int)note->lane);
        for (uint32_t n = 0; marks && n <= note->layer_count; n++) {
            SoundSlot slot = chart_note_sound(chart, note, n);
            is_cue |= slot != CHART_NO_SLOT && marks[slot];
        }
        if (is_cue)
            add_cue(search, note->at, note->is_long ? note->end.time_s - note->at.time_s : NAN);
    }
}

static void find_background(Search *search, const bool *marks) {
    const Chart *chart = search->planner->plan->info.chart;
    if (chart->background_count == 0)
        return;
    size_t first = sorted_last_not_after(&chart->background->at.time_s, sizeof *chart->background,
                                         chart->background_count, search->watch.from_s - 2 * SLACK);
    for (size_t i = first; i < chart->background_count && may_continue(search); i++) {
        if (!is_before_end(search, chart->background[i].at.time_s))
            return;
        if (marks[chart->background[i].sound])
            add_cue(search, chart->background[i].at, NAN);
    }
}

static void find_listed(Search *search) {
    NumberList beats = search->cannon->on_beats;
    for (size_t i = 0; i < beats.count && may_continue(search); i++) {
        double time_s = stage_clock_time(&search->planner->plan->clock, beats.items[i]);
        Cue cue = {.time_s = time_s, .beat = beats.items[i], .length_s = NAN, .is_listed = true};
        if (time_s >= search->watch.from_s - SLACK && time_s <= search->watch.to_s + SLACK)
            g_array_append_val(search->cues, cue);
    }
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = left;
    const Cue *b = right;
    if (a->time_s != b->time_s)
        return a->time_s < b->time_s ? -1 : 1;
    return is_given(b->length_s) - is_given(a->length_s); // of a chord, keep the long note
}

static void find_cues(Search *search) {
    const CannonDef *cannon = search->cannon;
    const bool *marks = cannon->on_sound.count > 0 ? sound_marks(search) : NULL;
    if (is_given(cannon->every))
        find_grid(search, cannon->every);
    else if (!cannon_has_trigger(cannon) && is_given(cannon->shoot_delay))
        find_grid(search, cannon->shoot_delay >= 1 ? 1 : 0.25);
    if (cannon->on_notes != 0)
        check_lanes(search->planner, cannon);
    if (marks || cannon->on_notes != 0)
        find_notes(search, marks);
    if (marks)
        find_background(search, marks);
    find_listed(search);
    g_array_sort(search->cues, compare_cues);
}

// Whether `beat` is in the first `length` beats of a cycle that starts on beat 0.
static bool is_early_in_cycle(double beat, double length, double cycle) {
    beat += SLACK;
    return beat - cycle * floor(beat / cycle) < length;
}

static bool may_fire(const CannonDef *cannon, const Cue *cue, const Cue *previous) {
    if (cannon->rest > 0 &&
        !is_early_in_cycle(cue->beat - cannon->offset, cannon->burst, cannon->burst + cannon->rest))
        return false;
    if (!previous)
        return true;
    if (is_given(cannon->shoot_delay) && cue->beat - previous->beat < cannon->shoot_delay - SLACK)
        return false;
    return cue->time_s - previous->time_s >= (cue->is_listed ? SLACK : SHORTEST_GAP_S - SLACK);
}

static StageColor volley_color(const CannonDef *cannon, const Actor *actor) {
    const int choices[] = {cannon->color, actor ? actor->color : NOT_CHOSEN,
                           cannon->pattern ? cannon->pattern->color : NOT_CHOSEN,
                           actor ? actor->entity->color : NOT_CHOSEN};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i] != NOT_CHOSEN)
            return (StageColor)choices[i];
    return COLOR_RED;
}

// A whole number of beats, and safely over the least warning.
static double warning_lead_s(double pulse_s) {
    const double margin_s = 0.001;
    return ceil((WARNING_SECONDS + margin_s) / pulse_s) * pulse_s;
}

static bool is_easy_block(const Block *block) {
    return block && g_ascii_strcasecmp(block->kind, DIFFICULTY_NAMES[DIFFICULTY_EASY]) == 0;
}

static bool speaks_of_easy(const Block *block) {
    for (const Block *child = block->blocks; child; child = child->next)
        if (is_easy_block(child) || speaks_of_easy(child))
            return true;
    return false;
}

static bool is_eased_by_stage(const CannonDef *cannon) {
    return is_easy_block(cannon->is.block->parent) || speaks_of_easy(cannon->is.block) ||
           (cannon->pattern && speaks_of_easy(cannon->pattern->is.block));
}

static void add_volley(Search *search, const Cue *cue) {
    StagePlan *plan = search->planner->plan;
    const CannonDef *cannon = search->cannon;
    const Actor *actor = search->watch.actor;
    Volley volley = {.cannon = cannon, .actor = actor, .color = volley_color(cannon, actor)};
    volley.pulse_s = stage_clock_pulse_s(&plan->clock, cue->time_s);
    double wind_up_s = stage_clock_time(&plan->clock, cue->beat - cannon->missile_exit_time);
    double warned_s = fmin(cue->time_s - warning_lead_s(volley.pulse_s), wind_up_s);
    warned_s = fmax(warned_s, actor ? actor->spawn_s : search->planner->start_s);
    volley.lead_s = cue->time_s - warned_s;
    if (volley.lead_s <= WARNING_SECONDS || cue->time_s >= search->planner->end_s)
        return;
    volley.info = (VolleyInfo){.time_s = cue->time_s,
                               .beat = cue->beat,
                               .warned_s = warned_s,
                               .pattern = cannon->pattern_name,
                               .line = cannon->is.block->where.line};
    volley.length_s = cue->length_s;
    if (is_given(cannon->length))
        volley.length_s = stage_clock_time(&plan->clock, cue->beat + cannon->length) - cue->time_s;
    if (volley.length_s > LONGEST_STREAM_S)
        volley.length_s = LONGEST_STREAM_S;
    bool alternates = cannon->alternate > 0 &&
                      !is_early_in_cycle(cue->beat, cannon->alternate, 2 * cannon->alternate);
    volley.is_flipped = (cannon->flip != alternates) != (actor && actor->is_flipped);
    volley.is_thinned = plan->info.difficulty == DIFFICULTY_EASY && !is_eased_by_stage(cannon);
    // Nothing about other volleys goes into the key, so that any may be taken out.
    uint64_t key = key_with_text(actor ? actor->key : plan->info.seed, cannon->pattern_name);
    key = key_with_point(key_with_text(key, cannon->is.name), cannon->exit_point);
    volley.key = rng_mix(key, number_bits(cue->beat));
    g_array_append_val(plan->volleys, volley);
    if (plan->volleys->len > LIMIT_VOLLEYS)
        planner_fail(search->planner, &cannon->is, "the stage passes the limit of %d volleys",
                     LIMIT_VOLLEYS);
}

static void mount_cannon(Planner *planner, Actor *actor, const CannonDef *cannon) {
    actor->faces_ship |= cannon->is_integrated;
    if (!cannon_turns(cannon))
        return;
    if (actor->barrel_count < LIMIT_TURNING_CANNONS)
        actor->barrels[actor->barrel_count++] = cannon;
    else
        planner_fail(planner, &cannon->is, "an enemy may have at most %d cannons that turn",
                     LIMIT_TURNING_CANNONS);
}

// A cannon's own `from` and `to` say which cues are counted, whether or not its enemy is there.
static Watch counted_watch(const Planner *planner, const CannonDef *cannon, Watch watch) {
    if (is_given(cannon->from))
        watch.from_s = time_of(planner, cannon->from);
    if (is_given(cannon->to))
        watch.to_s = fmin(watch.to_s, time_of(planner, cannon->to));
    return watch;
}

static bool is_skipped(Search *search, const Cue *cue) {
    const double same_time_s = 1e-4;
    NumberList skips = search->cannon->skips;
    for (size_t i = 0; i < skips.count && may_continue(search); i++)
        if (fabs(time_of(search->planner, skips.items[i]) - cue->time_s) < same_time_s)
            return true;
    return false;
}

// Adds a volley for each cue that these cannons have in the watch.
static void planner_add_volleys(Planner *planner, DefinitionList cannons, Watch watch) {
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(Cue));
    watch.to_s = fmin(watch.to_s, planner->end_s);
    for (size_t i = 0; i < cannons.count && !planner->has_failed; i++) {
        Search search = {.planner = planner,
                         .cannon = cannons.items[i],
                         .watch = counted_watch(planner, cannons.items[i], watch),
                         .cues = cues};
        if (watch.actor)
            mount_cannon(planner, watch.actor, search.cannon);
        if (!has_bit(search.cannon->allowed_targets, planner->plan->definition->ship->unit_class))
            continue;
        g_array_set_size(cues, 0);
        find_cues(&search);
        const Cue *previous = NULL;
        int number = 0;
        for (guint n = 0; n < cues->len && may_continue(&search); n++) {
            const Cue *cue = &g_array_index(cues, Cue, n);
            if (!may_fire(search.cannon, cue, previous))
                continue;
            previous = cue;
            if (number++ % MAX(watch.turn_count, 1) == watch.turn &&
                cue->time_s >= watch.from_s - SLACK && !is_skipped(&search, cue))
                add_volley(&search, cue);
        }
    }
}

#define LEAD_IN_S 2
// The run goes on this long after the song's last sound has started.
#define TAIL_S 2
#define SHIP_SPEED_UNIT 80
#define SHIP_START_ABOVE_BOTTOM 64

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
    for (size_t i = 0; i <= ship->other_ships.count; i++) {
        const EntityDef *each = i > 0 ? ship->other_ships.items[i - 1] : ship;
        if (each->cannons.count > LIMIT_SHIP_CANNONS)
            planner_fail(planner, &each->is, "a ship may have at most %d cannons",
                         LIMIT_SHIP_CANNONS);
    }
}

// A stage that is balanced round a ship of its own, and says nothing of strikes or goals, was
// written for the first rules.
static bool knows_strikes(const StageDef *stage) {
    for (size_t i = 0; i < stage->ship->cannons.count; i++)
        if (((const CannonDef *)stage->ship->cannons.items[i])->when == WHEN_STRIKE)
            return true;
    return stage->strike_notes != 0 || stage->strike_sound.count > 0 ||
           stage->strike_beats.count > 0 || stage->goals.count > 0;
}

static void add_notes(Planner *planner) {
    const StageDef *stage = planner->plan->definition;
    CannonDef listener = {.is = stage->is, .on_sound = stage->strike_sound};
    Search search = {.planner = planner, .cannon = &listener};
    note_line_choose(planner->plan, listener.on_sound.count > 0 ? sound_marks(&search) : NULL,
                     planner->diagnostics);
}

static int count_targets(const StagePlan *plan, const Goal *goal) {
    int count = 0;
    for (guint i = 0; i < plan->actors->len; i++)
        count += goal_counts(goal, plan->actors->pdata[i]);
    return count;
}

static void add_goal(StagePlan *plan, Goal goal) {
    if (goal.needed > 0)
        plan->goals[plan->goal_count++] = goal;
}

// A roaming stage that names none could be cleared by keeping away, so it is given one.
static void add_goals(Planner *planner) {
    const int targets_per_kill = 4;
    StagePlan *plan = planner->plan;
    DefinitionList goals = plan->definition->goals;
    for (size_t i = 0; i < goals.count; i++) {
        const GoalDef *asked = goals.items[i];
        Goal goal = {.title = asked->title ? asked->title : "", .entity = asked->entity};
        int targets = count_targets(plan, &goal);
        if (targets < (asked->count == NOT_CHOSEN ? 1 : asked->count))
            diagnostics_warn(planner->diagnostics, location_place(asked->is.block->where),
                             "the stage has only %d of these to destroy", targets);
        goal.needed = asked->count == NOT_CHOSEN ? targets : MIN(asked->count, targets);
        add_goal(plan, goal);
    }
    if (plan->is_roaming && goals.count == 0) {
        Goal goal = {.title = ""};
        goal.needed = (count_targets(plan, &goal) + targets_per_kill - 1) / targets_per_kill;
        add_goal(plan, goal);
    }
}

static StagePlan *empty_plan(const Stage *stage, const Chart *chart, Difficulty difficulty,
                             uint64_t seed) {
    static const int64_t HOLDS_US[DIFFICULTY_COUNT] = {200000, 100000, 200000};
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
    g_autoptr(GHashTable) sound_marks =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) laneless = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) spellings = g_ptr_array_new_with_free_func(g_free);
    Planner planner = {.plan = plan,
                       .diagnostics = diagnostics,
                       .sound_marks = sound_marks,
                       .spellings = spellings,
                       .laneless = laneless,
                       .start_s = step_time_s(plan->first_step),
                       .end_s = step_time_s(plan->last_step)};
    describe_ship(&planner);
    planner_add_actors(&planner);
    planner_add_volleys(&planner, plan->definition->cannons, (Watch){.to_s = planner.end_s});
    if (planner.has_failed)
        return NULL;
    put_in_order(&planner);
    plan->keeps_first_rules = !knows_strikes(plan->definition);
    if (!plan->keeps_first_rules) {
        add_goals(&planner);
        add_notes(&planner);
    }
    plan->scenery = scenery_lay_out(plan);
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
