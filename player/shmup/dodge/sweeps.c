#include "shmup/dodge/sweeps.h"

// A curving bullet counts as straight while it stays this near, and is that much larger for it.
static const double STRAY_PX = 0.25;

// Bullets keep their order, but this many in a row may have gone since the last step.
enum { MOST_GONE = 6 };

Sweeps sweeps_new(void) {
    return (Sweeps){.sweeps = g_array_new(FALSE, FALSE, sizeof(Sweep)),
                    .hazards = g_array_new(FALSE, FALSE, sizeof(Hazard)),
                    .open = g_array_new(FALSE, FALSE, sizeof(guint)),
                    .was_open = g_array_new(FALSE, FALSE, sizeof(guint))};
}

void sweeps_clear(Sweeps *sweeps) {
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

void sweeps_record(Sweeps *sweeps, Shmup *world, Point seen, int steps) {
    g_array_set_size(sweeps->sweeps, 0);
    g_array_set_size(sweeps->open, 0);
    for (int step = 0; step < steps && !shmup_is_over(world); step++) {
        shmup_step_unmanned(world, seen);
        shmup_hazards(world, sweeps->hazards);
        add_step(sweeps, (double)step / steps, (double)(step + 1) / steps);
    }
}
