#include "base/numbers/rng.h"
#include "shmup/dodge/moves.h"
#include "shmup/dodge/scout.h"
#include "shmup/dodge/search.h"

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
    const Quest *quest;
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
    waypoint->world = shmup_new(search->quest->plan, &search->quest->options);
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
    Mission mission = {.world = from->world,
                       .start = from->cell,
                       .holds = (int)(LOOKAHEAD_US / search->info->hold_us),
                       .moves = MOVE_COUNT,
                       .box = search->lattice.whole,
                       .goal = choose_goal(search)};
    if (search->attempts == 0) {
        mission.holds = (int)(GLANCE_US / search->info->hold_us);
        mission.moves = GENTLE_MOVE_COUNT;
        mission.box = lattice_around(&search->lattice, (CellBox){from->cell, from->cell},
                                     (int)(NEARBY_PX / search->lattice.unit));
    } else if (search->attempts % 2 == 0) { // seeing the obstacle helps, unless it is aimed
        mission.holds =
            CLAMP((int)(search->obstacle - from->hold) + 2, mission.holds, SCOUT_MOST_HOLDS);
    }
    return scout_explore(search->scout, mission);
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

static int compare_rooms(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double room_of_tightest_quarter(GArray *rooms) {
    g_array_sort(rooms, compare_rooms);
    guint count = (rooms->len + 3) / 4;
    double sum = 0;
    for (guint i = 0; i < count; i++)
        sum += g_array_index(rooms, double, i);
    return count > 0 ? sum / count : 1;
}

Way search_lane(const Quest *quest, StagePlan *thinned, GArray *muted) {
    const StagePlan *plan = quest->plan;
    const StagePlanInfo *info = stage_plan_info(plan);
    g_autoptr(GArray) rooms = g_array_new(FALSE, FALSE, sizeof(double));
    Search search = {.quest = quest,
                     .info = info,
                     .lattice = lattice_of(info),
                     .moves = g_byte_array_new(),
                     .rooms = rooms};
    search.scout = scout_new(plan, &search.lattice, dodge_margin(info->difficulty));
    add_waypoint(&search, NULL);

    while (!shmup_is_over(here(&search)->world) && !quest_is_cancelled(quest)) {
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
