// The two searches behind dodge.h. Each gives a move for every hold from the run's start.
#include "shmup/dodge.h"
#include "base/maths.h"
#include "base/rng.h"
#include "shmup/dodge/lattice.h"
#include "shmup/dodge/scout.h"
#include "shmup/shmup.h"

typedef struct {
    const StagePlan *plan;
    ShmupOptions options;
    const atomic_bool *cancelled; // may be NULL
} SearchInput;

typedef struct {
    GByteArray *moves;
    bool is_complete;
    int stuck_hold;
    double room;
} Way;

static inline bool is_cancelled(const SearchInput *input) {
    return input->cancelled && atomic_load(input->cancelled);
}

enum {
    LEG_US = 800000, // flown before looking ahead again
    // Most dodges are a few gentle steps, which are quick to search for and easy to follow.
    GLANCE_US = 1200000,
    NEARBY_PX = 54,
    LOOKAHEAD_US = 1800000, // where they are not: long enough to cross the field
    SETTLED_PX = 48,        // this near its home the ship does not drift towards it
    LEGS_KEPT = 64,
    // Attempts at one obstacle. A thinning search has the same first ones, and so the same path.
    PATIENCE = 60,
    THINNING_PATIENCE = 5,
    MOST_LEGS_BACK = 8,
};

// The start of a leg, to go back to.
typedef struct {
    Shmup *world;
    Cell cell;
    guint hold;
} Waypoint;

typedef struct {
    const SearchInput *input;
    const StagePlanInfo *info;
    Lattice lattice;
    Scout *scout;
    GQueue waypoints; // the last is where the ship is
    GByteArray *moves;
    GArray *rooms;  // a double for each hold
    guint obstacle; // the furthest hold at which every way was blocked
    int attempts;   // at getting past it; 0 once past
} Search;

static void waypoint_free(void *pointer) {
    Waypoint *waypoint = pointer;
    shmup_free(waypoint->world);
    g_free(waypoint);
}

static Waypoint *add_waypoint(Search *search, const Waypoint *from) {
    Waypoint *waypoint = g_new0(Waypoint, 1);
    waypoint->world = shmup_new(search->input->plan, &search->input->options);
    waypoint->cell =
        from ? from->cell : lattice_nearest(&search->lattice, search->info->ship_start);
    if (from) {
        shmup_copy(waypoint->world, from->world);
        waypoint->hold = from->hold;
    }
    g_queue_push_tail(&search->waypoints, waypoint);
    return waypoint;
}

static Waypoint *here(Search *search) {
    return g_queue_peek_tail(&search->waypoints);
}

static void forget_moves_from_here(Search *search) {
    g_byte_array_set_size(search->moves, here(search)->hold);
    g_array_set_size(search->rooms, here(search)->hold);
}

static void go_back(Search *search, int legs) {
    for (; legs > 0 && search->waypoints.length > 1; legs--)
        waypoint_free(g_queue_pop_tail(&search->waypoints));
    forget_moves_from_here(search);
}

static void go_back_before(Search *search, double time_s) {
    const double announced_early_s = 2.0 / STEPS_PER_SECOND;
    while (here(search) &&
           us_to_seconds(shmup_time_us(here(search)->world)) > time_s - announced_early_s)
        waypoint_free(g_queue_pop_tail(&search->waypoints));
    if (!here(search))
        add_waypoint(search, NULL);
    forget_moves_from_here(search);
}

// Low in the middle, where there is most time to react. Each new attempt leans elsewhere.
static Cell choose_goal(Search *search) {
    Point place = lattice_place(&search->lattice, here(search)->cell);
    Point home = {FIELD_WIDTH / 2.0, FIELD_HEIGHT * 0.8};
    if (search->attempts > 1) {
        Rng rng = rng_keyed(0, search->obstacle, (uint64_t)search->attempts);
        home.x = rng_between(&rng, 0, FIELD_WIDTH);
        home.y = rng_between(&rng, FIELD_HEIGHT / 3.0, FIELD_HEIGHT);
    } else {
        home = point_distance(place, home) < SETTLED_PX ? place : point_between(place, home, 0.5);
    }
    return lattice_nearest(&search->lattice, home);
}

static Route explore(Search *search) {
    const Waypoint *from = here(search);
    ScoutRequest request = {.world = from->world,
                            .start = from->cell,
                            .holds = (int)(LOOKAHEAD_US / search->info->hold_us),
                            .moves = MOVE_COUNT,
                            .box = search->lattice.whole,
                            .goal = choose_goal(search)};
    if (search->attempts == 0) {
        request.holds = (int)(GLANCE_US / search->info->hold_us);
        request.moves = GENTLE_MOVE_COUNT;
        request.box = lattice_around(&search->lattice, (CellBox){from->cell, from->cell},
                                     (int)(NEARBY_PX / search->lattice.unit));
    } else if (search->attempts % 2 == 0) { // seeing the obstacle helps, unless it is aimed
        request.holds =
            CLAMP((int)(search->obstacle - from->hold) + 2, request.holds, SCOUT_MOST_HOLDS);
    }
    return scout_explore(search->scout, request);
}

// Flies the route's first holds, and returns how many of them were safe.
static int fly(Search *search, const Route *route, int holds) {
    Waypoint *next = add_waypoint(search, here(search));
    for (int hold = 0; hold < holds; hold++) {
        int move = route->moves[hold];
        if (!scout_fly(search->scout, next->world, next->cell, move)) {
            go_back(search, 1);
            return hold;
        }
        next->cell = (Cell){next->cell.column + MOVES[move].dx, next->cell.row + MOVES[move].dy};
        next->hold++;
        g_byte_array_append(search->moves, &route->moves[hold], 1);
        g_array_append_val(search->rooms, route->room);
    }
    return holds;
}

static void fly_leg(Search *search, const Route *route) {
    int holds = MIN(route->holds, (int)(LEG_US / search->info->hold_us));
    int safe = fly(search, route, holds);
    g_assert(safe > 0); // the scout saw the first hold as it really is
    if (safe < holds)
        fly(search, route, safe);
    if (search->waypoints.length > LEGS_KEPT)
        waypoint_free(g_queue_pop_head(&search->waypoints));
    if (here(search)->hold > search->obstacle)
        search->attempts = 0;
}

// Returns false when it is time to give up.
static bool try_again(Search *search, const Route *blocked, StagePlan *thinned, GArray *muted) {
    guint hold = here(search)->hold + (guint)blocked->holds;
    search->obstacle = MAX(search->obstacle, hold);
    search->attempts++;
    if (thinned && search->attempts > THINNING_PATIENCE && blocked->culprit >= 0) {
        size_t volley = (size_t)blocked->culprit;
        stage_plan_mute_volley(thinned, volley, true);
        g_array_append_val(muted, volley);
        go_back_before(search, stage_plan_volley(thinned, volley)->warned_s);
        search->attempts = 0;
        search->obstacle = 0;
        return true;
    }
    go_back(search, (search->attempts - 1) % MOST_LEGS_BACK);
    return search->attempts <= PATIENCE;
}

static double room_of_tightest_quarter(GArray *rooms) {
    g_array_sort(rooms, double_order);
    guint count = (rooms->len + 3) / 4;
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += g_array_index(rooms, double, i);
    return count > 0 ? sum / count : 1;
}

// The pixels to spare: 4 on standard and 2 on hyper.
static double dodge_margin(Difficulty difficulty) {
    return difficulty == DIFFICULTY_HYPER ? 2 : 4;
}

// For a lane: flies a leg at a time by what a Scout finds, and goes back when it finds nothing.
// With `thinned`, which is then the input's plan again, it mutes volleys and adds them to `muted`.
static Way search_lane(const SearchInput *input, StagePlan *thinned, GArray *muted) {
    const StagePlan *plan = input->plan;
    const StagePlanInfo *info = stage_plan_info(plan);
    g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(double));
    Search search = {.input = input,
                     .info = info,
                     .lattice = lattice_of(info),
                     .moves = g_byte_array_new(),
                     .rooms = rooms};
    search.scout = scout_new(plan, &search.lattice, dodge_margin(info->difficulty));
    add_waypoint(&search, NULL);

    while (!shmup_is_over(here(&search)->world) && !is_cancelled(input)) {
        Route route = explore(&search);
        if (route.is_found)
            fly_leg(&search, &route);
        else if (!try_again(&search, &route, thinned, muted))
            break;
    }
    Way way = {.moves = search.moves,
               .is_complete = shmup_is_over(here(&search)->world),
               .stuck_hold = (int)search.obstacle,
               .room = room_of_tightest_quarter(rooms)};
    g_queue_clear_full(&search.waypoints, waypoint_free);
    scout_free(search.scout);
    return way;
}

enum {
    TRIAL_LOOKAHEAD_US = 1200000, // longer than a hit takes to count
    WANDER_US = 2000000,          // it heads one way for this long, to see the world
    HOLDS_KEPT = 40,
    TRIAL_PATIENCE = 80,
};

typedef struct {
    const StagePlanInfo *info;
    GByteArray *moves;
    Shmup *runs[HOLDS_KEPT]; // a ring: the run at the start of each recent hold
    Shmup *trial;
    GArray *keys;
} Trials;

// Flies `move` from the start of the next hold, and returns whether the ship stayed unhit.
static bool fly_move(Trials *trials, Shmup *run, int move, int64_t duration_us) {
    guint hold = trials->moves->len;
    int64_t time_us = shmup_start_us(run) + hold * trials->info->hold_us;
    shmup_copy(run, trials->runs[hold % HOLDS_KEPT]);
    g_array_set_size(trials->keys, 0);
    moves_add_keys(trials->keys, hold > 0 ? trials->moves->data[hold - 1] : MOVE_STILL, move,
                   time_us);
    for (guint i = 0; i < trials->keys->len; i++)
        shmup_key(run, g_array_index(trials->keys, KeyEvent, i));
    shmup_advance(run, time_us + duration_us);
    return shmup_result(run).hits == 0;
}

static bool take_a_safe_move(Trials *trials, int attempt) {
    guint hold = trials->moves->len;
    Rng rng = rng_keyed(0, hold / (uint64_t)(WANDER_US / trials->info->hold_us), (uint64_t)attempt);
    uint32_t first = rng_below(&rng, MOVE_COUNT);
    for (uint32_t i = 0; i < MOVE_COUNT; i++) {
        uint8_t move = (uint8_t)((first + i) % MOVE_COUNT);
        if (!fly_move(trials, trials->trial, move, TRIAL_LOOKAHEAD_US))
            continue;
        fly_move(trials, trials->runs[(hold + 1) % HOLDS_KEPT], move, trials->info->hold_us);
        g_byte_array_append(trials->moves, &move, 1);
        return true;
    }
    return false;
}

// For a roaming stage: tries each move on a copy of the real run.
static Way search_by_trials(const SearchInput *input) {
    const StagePlan *plan = input->plan;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_autoptr(Shmup) trial = shmup_new(plan, &input->options);
    Way way = {.moves = g_byte_array_new()};
    Trials trials = {
        .info = stage_plan_info(plan), .moves = way.moves, .trial = trial, .keys = keys};
    for (int i = 0; i < HOLDS_KEPT; i++)
        trials.runs[i] = shmup_new(plan, &input->options);

    int attempts = 0, furthest = 0;
    while (!way.is_complete && attempts <= TRIAL_PATIENCE && !is_cancelled(input)) {
        if (!take_a_safe_move(&trials, attempts)) {
            way.stuck_hold = furthest;
            int back_to = furthest - 1 - attempts++ % (HOLDS_KEPT - 1);
            g_byte_array_set_size(way.moves, (guint)CLAMP(back_to, 0, (int)way.moves->len));
        } else if ((int)way.moves->len > furthest) {
            furthest = (int)way.moves->len;
            attempts = 0;
        }
        way.is_complete = shmup_is_over(trials.runs[way.moves->len % HOLDS_KEPT]);
    }
    for (int i = 0; i < HOLDS_KEPT; i++)
        shmup_free(trials.runs[i]);
    return way;
}

// A level for each 5% of moves that are hit, beyond what even the lightest stage has. Two of
// hyper's moves make one of standard's, so that both are on one scale.
static int rating_of(double room, Difficulty difficulty) {
    const double share_at_level_1 = 0.12, share_per_level = 0.05;
    double hit = 1 - (difficulty == DIFFICULTY_HYPER ? room * room : room);
    return (int)CLAMP(1 + (hit - share_at_level_1) / share_per_level, 1, 12);
}

static double beat_at(const StagePlanInfo *info, int64_t time_us) {
    return tempo_map_at_time(&info->chart->tempo, us_to_seconds(time_us)).beat;
}

// Takes the way's moves, and trusts them only once the real engine has flown them.
static Dodge prove(const SearchInput *input, Way way) {
    const StagePlanInfo *info = stage_plan_info(input->plan);
    g_autoptr(Shmup) run = shmup_new(input->plan, &input->options);
    Dodge dodge = {.keys = moves_to_keys(way.moves, shmup_start_us(run), info->hold_us),
                   .room = way.room};
    g_byte_array_unref(way.moves);
    if (way.room > 0)
        dodge.rating = rating_of(way.room, info->difficulty);
    if (!way.is_complete) {
        dodge.stuck_beat = beat_at(info, shmup_start_us(run) + way.stuck_hold * info->hold_us);
        return dodge;
    }
    shmup_play(run, (const KeyEvent *)(void *)dodge.keys->data, dodge.keys->len);
    ShmupResult result = shmup_result(run);
    // Not `cleared`: a ship that never fires meets no goal.
    dodge.is_proved = result.hits == 0 && result.finished;
    if (!dodge.is_proved)
        dodge.stuck_beat =
            beat_at(info, result.hits > 0 ? result.first_hit_us : shmup_time_us(run));
    return dodge;
}

static Dodge search(const SearchInput *input) {
    bool is_roaming = stage_info(stage_plan_info(input->plan)->stage)->is_roaming;
    return prove(input, is_roaming ? search_by_trials(input) : search_lane(input, NULL, NULL));
}

Dodge dodge_search(const StagePlan *plan, const atomic_bool *cancelled) {
    return search(&(SearchInput){.plan = plan, .cancelled = cancelled});
}

Dodge dodge_search_practice(const StagePlan *plan, double from_beat, const atomic_bool *cancelled) {
    return search(&(SearchInput){plan, {.is_practice = true, .from_beat = from_beat}, cancelled});
}

Dodge dodge_search_thinning(StagePlan *plan, GArray *muted, const atomic_bool *cancelled) {
    SearchInput input = {.plan = plan, .cancelled = cancelled};
    return prove(&input, search_lane(&input, plan, muted));
}

void dodge_clear(Dodge *dodge) {
    g_clear_pointer(&dodge->keys, g_array_unref);
}
