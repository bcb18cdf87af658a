#include "generator/novice.h"

#include "base/rng.h"
#include "shmup/dodge/lattice.h"
#include "shmup/hazards.h"
#include "shmup/view.h"

enum { REACTION_US = 300000, TAP_US = 120000 };
static const double FORESIGHT_S = 0.5, LAPSE_CHANCE = 0.2, MISJUDGED_PX = 6, CAUTION_PX = 12;

// `seen` is a reaction time old.
static double danger_at(const GArray *seen, Point ship) {
    const double late_s = us_to_seconds(REACTION_US);
    double danger = 0;
    for (guint i = 0; i < seen->len; i++) {
        const Hazard *hazard = &g_array_index(seen, Hazard, i);
        Point from = {hazard->x0, hazard->y0}, to = {hazard->x1, hazard->y1};
        if (!hazard->is_beam) {
            Point velocity = point_scale(point_subtract(to, from), STEPS_PER_SECOND);
            from = point_add(to, point_scale(velocity, late_s));
            to = point_add(from, point_scale(velocity, FORESIGHT_S));
        }
        danger += fmax(hazard->radius + CAUTION_PX - point_distance_to_segment(ship, from, to), 0);
    }
    return danger;
}

static Point after_tap(const StagePlanInfo *info, Point ship, int move) {
    double unit = info->ship_speed * us_to_seconds(TAP_US) / LONGEST_MOVE;
    return (Point){CLAMP(ship.x + unit * MOVES[move].dx, 0, FIELD_WIDTH),
                   CLAMP(ship.y + unit * MOVES[move].dy, 0, FIELD_HEIGHT)};
}

static int choose_move(const StagePlanInfo *info, const GArray *seen, Point ship, Rng *rng) {
    const double per_px_from_home = 0.02;
    if (rng_unit(rng) < LAPSE_CHANCE)
        return MOVE_STILL;
    ship.x += rng_between(rng, -MISJUDGED_PX, MISJUDGED_PX);
    ship.y += rng_between(rng, -MISJUDGED_PX, MISJUDGED_PX);
    int best = MOVE_STILL;
    double least = INFINITY;
    for (int move = 0; move < MOVE_COUNT; move++) {
        if (move != MOVE_STILL && MOVES[move].is_focused)
            continue;
        Point next = after_tap(info, ship, move);
        double cost =
            danger_at(seen, next) + per_px_from_home * point_distance(next, info->ship_start);
        if (cost < least) {
            least = cost;
            best = move;
        }
    }
    return best;
}

ShmupResult novice_fly(const StagePlan *plan) {
    const StagePlanInfo *info = stage_plan_info(plan);
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.no_fail = true});
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(Hazard));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Rng rng = rng_new(info->seed);
    g_autoptr(ShmupView) view = shmup_view_new();
    shmup_key(run, (KeyEvent){shmup_start_us(run), KEY_FIRE, true});
    for (int64_t time_us = shmup_start_us(run); !shmup_is_over(run); time_us += REACTION_US) {
        shmup_view_update(view, run, time_us);
        int move = choose_move(info, seen, (Point){view->ship.x, view->ship.y}, &rng);
        shmup_hazards(run, seen);
        g_array_set_size(keys, 0);
        moves_add_keys(keys, MOVE_STILL, move, time_us);
        moves_add_keys(keys, move, MOVE_STILL, time_us + TAP_US);
        for (guint i = 0; i < keys->len; i++)
            shmup_key(run, g_array_index(keys, KeyEvent, i));
        shmup_advance(run, time_us + REACTION_US);
    }
    return shmup_result(run);
}
