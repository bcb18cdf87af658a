#include "shmup/dodge/scout.h"

#include "shmup/dodge/lattice.h"

// A curving bullet counts as straight while it stays this near, and is that much larger for it.
static const double STRAY_PX = 0.25;

// Bullets keep their order, but this many in a row may have gone since the last step.
enum { MOST_GONE = 6 };

static Sweeps sweeps_new(void) {
    return (Sweeps){.sweeps = g_array_new(FALSE, FALSE, sizeof(Sweep)),
                    .hazards = g_array_new(FALSE, FALSE, sizeof(Hazard)),
                    .open = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .was_open = g_array_new(FALSE, FALSE, sizeof(guint))};
}

static void sweeps_clear(Sweeps *sweeps) {
    g_array_unref(sweeps->sweeps);
    g_array_unref(sweeps->hazards);
    g_array_unref(sweeps->open);
    g_array_unref(sweeps->was_open);
}

static bool is_near(Point place, double x, double y) {
    return fabs(place.x - x) + fabs(place.y - y) <= STRAY_PX;
}

static bool is_same(const Sweep *sweep, const Hazard *hazard, double from_share) {
    return sweep->volley == hazard->volley && sweep->to_share == from_share &&
           sweep->radius == hazard->radius + STRAY_PX && is_near(sweep->to, hazard->x0, hazard->y0);
}

// The place in `was_open` of the sweep that ends where `hazard` starts, or -1. Failing to find it
// only costs time.
static int find_earlier(const Sweeps *sweeps, const Hazard *hazard, double from_share, guint next,
                        guint same_place) {
    for (guint tries = 0; tries <= MOST_GONE; tries++) {
        guint place = tries < MOST_GONE ? next + tries : same_place;
        if (place < sweeps->was_open->len &&
            is_same(&g_array_index(sweeps->sweeps, Sweep,
                                   g_array_index(sweeps->was_open, guint, place)),
                    hazard, from_share))
            return (int)place;
    }
    return -1;
}

static bool extend(Sweep *sweep, const Hazard *hazard, double to_share) {
    Point next = point_add(sweep->to, sweep->step);
    if (!is_near(next, hazard->x1, hazard->y1))
        return false;
    sweep->to = next;
    sweep->to_share = to_share;
    return true;
}

static guint begin(Sweeps *sweeps, const Hazard *hazard, double from_share, double to_share) {
    Sweep sweep = {.from = {hazard->x0, hazard->y0},
                   .to = {hazard->x1, hazard->y1},
                   .from_share = hazard->is_beam ? to_share : from_share,
                   .to_share = to_share,
                   .radius = hazard->radius + STRAY_PX,
                   .volley = hazard->volley};
    sweep.step = point_subtract(sweep.to, sweep.from);
    g_array_append_val(sweeps->sweeps, sweep);
    return sweeps->sweeps->len - 1;
}

static void add_step(Sweeps *sweeps, double from_share, double to_share) {
    GArray *reused = sweeps->was_open;
    sweeps->was_open = sweeps->open;
    sweeps->open = g_array_set_size(reused, sweeps->hazards->len);
    guint next = 0;
    for (guint i = 0; i < sweeps->hazards->len; i++) {
        const Hazard *hazard = &g_array_index(sweeps->hazards, Hazard, i);
        int place = hazard->is_beam ? -1 : find_earlier(sweeps, hazard, from_share, next, i);
        guint index = place < 0 ? 0 : g_array_index(sweeps->was_open, guint, place);
        if (place < 0 || !extend(&g_array_index(sweeps->sweeps, Sweep, index), hazard, to_share))
            index = begin(sweeps, hazard, from_share, to_share);
        g_array_index(sweeps->open, guint, i) = index;
        next = place < 0 ? next : (guint)place + 1;
    }
}

// Runs `world` for a hold of `steps`, with the ship seen at `seen`, and lists what moved.
static void sweeps_record(Sweeps *sweeps, Shmup *world, Point seen, int steps) {
    g_array_set_size(sweeps->sweeps, 0);
    g_array_set_size(sweeps->open, 0);
    for (int step = 0; step < steps && !shmup_is_over(world); step++) {
        shmup_step_unmanned(world, seen);
        shmup_hazards(world, sweeps->hazards);
        add_step(sweeps, (double)step / steps, (double)(step + 1) / steps);
    }
}

struct Scout {
    Lattice lattice;
    int steps_per_hold;
    double clearance; // the ship's radius and the margin
    Shmup *world;
    Sweeps sweeps;
    CellSet *reached;
    CellSet *safe; // for each hold and move: the reached cells from which that move is safe
};

Scout *scout_new(const StagePlan *plan, const Lattice *lattice, double margin) {
    const StagePlanInfo *info = stage_plan_info(plan);
    Scout *scout = g_new0(Scout, 1);
    scout->lattice = *lattice;
    scout->steps_per_hold = (int)(info->hold_us * STEPS_PER_SECOND / G_USEC_PER_SEC);
    scout->clearance = info->ship_radius + margin;
    scout->world = shmup_new(plan, NULL);
    scout->sweeps = sweeps_new();
    scout->reached = g_new(CellSet, lattice_set_size(lattice));
    scout->safe = g_new(CellSet, lattice_set_size(lattice) * MOVE_COUNT * SCOUT_MOST_HOLDS);
    return scout;
}

void scout_free(Scout *scout) {
    shmup_free(scout->world);
    sweeps_clear(&scout->sweeps);
    g_free(scout->reached);
    g_free(scout->safe);
    g_free(scout);
}

static CellSet *safe_set(const Scout *scout, int hold, int move) {
    return scout->safe + lattice_set_size(&scout->lattice) * ((size_t)hold * MOVE_COUNT + move);
}

static void reach_only(Scout *scout, Cell cell) {
    memset(scout->reached, 0, lattice_set_size(&scout->lattice) * sizeof(CellSet));
    cell_set_add(&scout->lattice, scout->reached, cell);
}

// Whether any move from `box` could come near the sweep.
static bool threatens(const Scout *scout, const Sweep *sweep, CellBox box) {
    double reach = sweep->radius + scout->clearance + LONGEST_MOVE * scout->lattice.unit;
    Point first = lattice_place(&scout->lattice, box.first);
    Point last = lattice_place(&scout->lattice, box.last);
    return MAX(sweep->from.x, sweep->to.x) + reach >= first.x &&
           MIN(sweep->from.x, sweep->to.x) - reach <= last.x &&
           MAX(sweep->from.y, sweep->to.y) + reach >= first.y &&
           MIN(sweep->from.y, sweep->to.y) - reach <= last.y;
}

// Seen from the moving ship the sweep is still a line, and the starts near that line are hit.
static void remove_hit(const Scout *scout, CellSet *starts, CellBox box, const Sweep *sweep,
                       int move) {
    Point travel = point_scale((Point){MOVES[move].dx, MOVES[move].dy}, scout->lattice.unit);
    cell_set_remove_near(&scout->lattice, starts, box,
                         point_subtract(sweep->from, point_scale(travel, sweep->from_share)),
                         point_subtract(sweep->to, point_scale(travel, sweep->to_share)),
                         sweep->radius + scout->clearance);
}

bool scout_fly(Scout *scout, Shmup *world, Cell from, int move) {
    sweeps_record(&scout->sweeps, world, lattice_place(&scout->lattice, from),
                  scout->steps_per_hold);
    reach_only(scout, from);
    for (guint i = 0; i < scout->sweeps.sweeps->len; i++)
        remove_hit(scout, scout->reached, (CellBox){from, from},
                   &g_array_index(scout->sweeps.sweeps, Sweep, i), move);
    return cell_set_has(&scout->lattice, scout->reached, from);
}

typedef struct {
    size_t tried, safe;
} Tally;

// Takes the reached set one hold on, and says how many moves there were.
static Tally spread(Scout *scout, const ScoutRequest *request, int hold, CellBox bounds) {
    CellBox allowed = request->box;
    const Lattice *lattice = &scout->lattice;
    Tally tally = {0};
    for (int move = 0; move < request->moves; move++) {
        int dx = MOVES[move].dx, dy = MOVES[move].dy;
        CellBox starts = {{allowed.first.column - dx, allowed.first.row - dy},
                          {allowed.last.column - dx, allowed.last.row - dy}};
        cell_set_crop(lattice, safe_set(scout, hold, move), scout->reached, starts);
        tally.tried += cell_set_count(lattice, safe_set(scout, hold, move));
    }
    for (guint i = 0; i < scout->sweeps.sweeps->len; i++) {
        const Sweep *sweep = &g_array_index(scout->sweeps.sweeps, Sweep, i);
        if (!threatens(scout, sweep, bounds))
            continue;
        for (int move = 0; move < request->moves; move++)
            remove_hit(scout, safe_set(scout, hold, move), bounds, sweep, move);
    }
    memset(scout->reached, 0, lattice_set_size(lattice) * sizeof(CellSet));
    for (int move = 0; move < request->moves; move++) {
        const CellSet *safe = safe_set(scout, hold, move);
        cell_set_add_moved(lattice, scout->reached, safe, MOVES[move].dx, MOVES[move].dy);
        tally.safe += cell_set_count(lattice, safe);
    }
    return tally;
}

// The volley with the most hazards about `box` in the hold that was last recorded.
static int32_t find_culprit(const Scout *scout, CellBox box) {
    g_autoptr(GHashTable) threats = g_hash_table_new(NULL, NULL);
    int32_t culprit = -1;
    size_t most = 0;
    for (guint i = 0; i < scout->sweeps.sweeps->len; i++) {
        const Sweep *sweep = &g_array_index(scout->sweeps.sweeps, Sweep, i);
        if (sweep->volley < 0 || !threatens(scout, sweep, box))
            continue;
        void *key = GINT_TO_POINTER(sweep->volley);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(threats, key)) + 1;
        g_hash_table_insert(threats, key, GSIZE_TO_POINTER(count));
        if (count > most) {
            most = count;
            culprit = sweep->volley;
        }
    }
    return culprit;
}

static int squared_distance(Cell a, Cell b) {
    return (a.column - b.column) * (a.column - b.column) + (a.row - b.row) * (a.row - b.row);
}

static Cell nearest_reached(const Scout *scout, Cell goal) {
    CellBox box = cell_set_bounds(&scout->lattice, scout->reached);
    Cell best = box.first;
    int least = G_MAXINT;
    for (Cell cell = box.first; cell.row <= box.last.row; cell.row++) {
        for (cell.column = box.first.column; cell.column <= box.last.column; cell.column++) {
            if (squared_distance(cell, goal) < least &&
                cell_set_has(&scout->lattice, scout->reached, cell)) {
                least = squared_distance(cell, goal);
                best = cell;
            }
        }
    }
    return best;
}

// A person would rather stay still, keep to the keys that are down, and not stray. In cells.
static double effort(int move, int next_move, Cell from, Cell start) {
    const double moving = 12, changing_keys = 3;
    return (move != MOVE_STILL ? moving : 0) + (move != next_move ? changing_keys : 0) +
           sqrt(squared_distance(from, start));
}

static void walk_back(const Scout *scout, const ScoutRequest *request, Route *route) {
    Cell cell = nearest_reached(scout, request->goal);
    int next_move = MOVE_STILL;
    for (int hold = route->holds - 1; hold >= 0; hold--) {
        int best = MOVE_STILL;
        double least = INFINITY;
        for (int move = 0; move < request->moves; move++) {
            Cell from = {cell.column - MOVES[move].dx, cell.row - MOVES[move].dy};
            double cost = effort(move, next_move, from, request->start);
            if (cost < least && cell_set_has(&scout->lattice, safe_set(scout, hold, move), from)) {
                least = cost;
                best = move;
            }
        }
        cell = (Cell){cell.column - MOVES[best].dx, cell.row - MOVES[best].dy};
        route->moves[hold] = (uint8_t)best;
        next_move = best;
    }
}

Route scout_explore(Scout *scout, ScoutRequest request) {
    Route route = {.culprit = -1};
    Tally total = {0};
    shmup_copy(scout->world, request.world);
    reach_only(scout, request.start);
    for (; route.holds < request.holds && !shmup_is_over(scout->world); route.holds++) {
        sweeps_record(&scout->sweeps, scout->world, lattice_place(&scout->lattice, request.start),
                      scout->steps_per_hold);
        CellBox bounds = cell_set_bounds(&scout->lattice, scout->reached);
        Tally tally = spread(scout, &request, route.holds, bounds);
        if (tally.safe == 0) {
            route.culprit = find_culprit(scout, bounds);
            return route;
        }
        total = (Tally){total.tried + tally.tried, total.safe + tally.safe};
    }
    route.is_found = true;
    route.room = (double)total.safe / (double)MAX(total.tried, 1);
    walk_back(scout, &request, &route);
    return route;
}
