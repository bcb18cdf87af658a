// Plays a stage roughly as a person does: it holds fire, strikes, chases targets and goals, changes
// keys five times a second and looks less than a second ahead. It never bombs.
// It prints its keys as an --input file, and its result on stderr.
//
//     stage_pilot STAGE DIFFICULTY SHIP > keys.txt
#include "base/text.h"
#include "commands/stage_source.h"
#include "rules/input_script.h"
#include "shmup/view.h"

#define HOLD_US 200000
#define HOLDS_AHEAD 4
#define FAVOURITE_Y 360
#define HIT_COST 1e6

typedef struct {
    int x, y;
    bool is_focused;
} Move;

typedef struct {
    Shmup *run, *trial;
    ShmupView *view;
    Move move;
    GArray *keys;
    size_t next_note;
} Pilot;

// Presses and releases what differs between two moves. `record` may be NULL.
static void change_move(Shmup *run, int64_t time_us, Move from, Move to, GArray *record) {
    const struct {
        Key key;
        bool was, is;
    } keys[] = {{KEY_LEFT, from.x < 0, to.x < 0},
                {KEY_RIGHT, from.x > 0, to.x > 0},
                {KEY_UP, from.y < 0, to.y < 0},
                {KEY_DOWN, from.y > 0, to.y > 0},
                {KEY_FOCUS, from.is_focused, to.is_focused}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        KeyEvent event = {.time_us = time_us, .key = keys[i].key, .down = keys[i].is};
        if (keys[i].was == keys[i].is)
            continue;
        shmup_key(run, event);
        if (record)
            g_array_append_val(record, event);
    }
}

// Facing the nearest goal, from a little way off.
static double distance_from_goal(const ShmupView *view) {
    const double standoff = 100;
    const double cost_per_degree = 1;
    double least = INFINITY;
    for (const ViewGoal *goal = view->goals; goal < view->goals + view->goal_count; goal++) {
        if (!goal->has_target || goal->done >= goal->needed)
            continue;
        double x = goal->x - view->ship.x, y = goal->y - view->ship.y;
        double turn = remainder(atan2(x, -y) * 180 / G_PI - view->ship.angle, 360);
        least = fmin(least, fabs(hypot(x, y) - standoff) + fabs(turn) * cost_per_degree);
    }
    return isinf(least) ? 0 : least;
}

// Under the boss, or else under the nearest enemy above.
static double distance_from_post(const ShmupView *view) {
    if (view->goal_count > 0)
        return distance_from_goal(view);
    double across = view->boss.is_present ? fabsf(view->boss.x - view->ship.x) : FIELD_WIDTH / 2.0;
    for (size_t i = 0; i < view->enemy_count && !view->boss.is_present; i++)
        if (view->enemies[i].darken == 0 && view->enemies[i].y > 0 &&
            view->enemies[i].y < view->ship.y)
            across = fmin(across, fabsf(view->enemies[i].x - view->ship.x));
    return across + fabsf(view->ship.y - FAVOURITE_Y) / 2 +
           fabs(view->ship.x - FIELD_WIDTH / 2.0) / 8;
}

// The cost of making `move` for `holds` holds, and then keeping still.
static double try_move(Pilot *pilot, int64_t time_us, Move move, int holds) {
    const double restlessness_cost = 6;
    const double graze_cost = 4;
    ShmupResult before = shmup_result(pilot->run);
    shmup_copy(pilot->trial, pilot->run);
    change_move(pilot->trial, time_us, pilot->move, move, NULL);
    change_move(pilot->trial, time_us + (int64_t)holds * HOLD_US, move, (Move){.is_focused = true},
                NULL);
    shmup_view_update(pilot->view, pilot->trial, shmup_time_us(pilot->trial));
    double cost =
        distance_from_post(pilot->view) + (move.x != 0 || move.y != 0) * restlessness_cost;
    for (int hold = holds; hold <= HOLDS_AHEAD + 1; hold++) { // an earlier hit costs more
        shmup_advance(pilot->trial, time_us + (int64_t)hold * HOLD_US);
        cost += (shmup_result(pilot->trial).hits - before.hits) * HIT_COST *
                (hold == holds ? holds : 1);
    }
    return cost + (shmup_result(pilot->trial).grazes - before.grazes) * graze_cost;
}

static Move best_move(Pilot *pilot, int64_t time_us) {
    Move best = {0};
    double least = INFINITY;
    for (int option = 0; option < 2 * 3 * 3 * 2; option++) {
        Move move = {
            .x = option % 3 - 1, .y = option / 3 % 3 - 1, .is_focused = option / 9 % 2 == 0};
        double cost = try_move(pilot, time_us, move, 1 + option / 18);
        if (cost < least) {
            least = cost;
            best = move;
        }
    }
    return best;
}

static void strike_until(Pilot *pilot, const StagePlanInfo *info, int64_t until_us) {
    for (; pilot->next_note < info->note_count && info->notes[pilot->next_note].time_us < until_us;
         pilot->next_note++) {
        const int64_t time_us = info->notes[pilot->next_note].time_us;
        const KeyEvent tap[] = {{time_us, KEY_STRIKE, true}, {time_us, KEY_STRIKE, false}};
        shmup_key(pilot->run, tap[0]);
        shmup_key(pilot->run, tap[1]);
        g_array_append_vals(pilot->keys, tap, G_N_ELEMENTS(tap));
    }
}

static void fly(const StagePlan *plan, ShipKind ship) {
    const ShmupOptions options = {.no_fail = true, .ship = ship};
    g_autoptr(Shmup) run = shmup_new(plan, &options);
    g_autoptr(Shmup) trial = shmup_new(plan, &options);
    g_autoptr(ShmupView) view = shmup_view_new();
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    Pilot pilot = {.run = run, .trial = trial, .view = view, .keys = keys};
    KeyEvent fire = {.key = KEY_FIRE, .down = true};
    shmup_key(run, fire);
    g_array_append_val(keys, fire);
    for (int64_t time_us = 0; !shmup_is_over(run); time_us += HOLD_US) {
        Move move = best_move(&pilot, time_us);
        change_move(run, time_us, pilot.move, move, keys);
        pilot.move = move;
        strike_until(&pilot, stage_plan_info(plan), time_us + HOLD_US);
        shmup_advance(run, time_us + HOLD_US);
    }
    g_autofree char *text = input_script_format(&g_array_index(keys, KeyEvent, 0), keys->len);
    g_print("%s", text);
    ShmupResult result = shmup_result(run);
    g_printerr("%s: %d hits, %d grazes, %d kills, %d phases, %d bosses, %" G_GINT64_FORMAT
               " bullets, hash %s\n",
               result.cleared ? "cleared" : "failed", result.hits, result.grazes, result.kills,
               result.phases_broken, result.bosses_killed, result.bullets_fired, result.state_hash);
}

int main(int argc, char **argv) {
    int difficulty = argc == 4 ? text_index(argv[2], DIFFICULTY_NAMES, DIFFICULTY_COUNT) : -1;
    int ship = argc == 4 ? text_index(argv[3], SHIP_NAMES, SHIP_COUNT) : -1;
    if (difficulty < 0 || ship < 0) {
        g_printerr("usage: stage_pilot STAGE easy|standard|hyper chord|echo|forte\n");
        return STATUS_USAGE;
    }
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_auto(StageSource) source = {0};
    if (!stage_source_load(&source, argv[1], &(StageFlags){.difficulty = (Difficulty)difficulty},
                           diagnostics)) {
        diagnostics_print(diagnostics, stderr);
        return STATUS_FAILED;
    }
    fly(source.plan, (ShipKind)ship);
    return STATUS_DONE;
}
