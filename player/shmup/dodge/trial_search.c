#include "base/numbers/rng.h"
#include "shmup/dodge/moves.h"
#include "shmup/dodge/search.h"
#include "shmup/shmup.h"

enum {
    LOOKAHEAD_US = 1200000, // longer than a hit takes to count
    WANDER_US = 2000000,    // it heads one way for this long, to see the world
    HOLDS_KEPT = 40,
    PATIENCE = 80,
};

typedef struct {
    const StagePlanInfo *info;
    GByteArray *moves;
    Shmup *runs[HOLDS_KEPT]; // a ring: the run at the start of each recent hold
    Shmup *trial;
    GArray *keys;
} Trials;

// Flies `move` from the start of the next hold, and returns whether the ship stayed unhit.
static bool fly(Trials *trials, Shmup *run, int move, int64_t duration_us) {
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
        if (!fly(trials, trials->trial, move, LOOKAHEAD_US))
            continue;
        fly(trials, trials->runs[(hold + 1) % HOLDS_KEPT], move, trials->info->hold_us);
        g_byte_array_append(trials->moves, &move, 1);
        return true;
    }
    return false;
}

Way search_by_trials(const Quest *quest) {
    const StagePlan *plan = quest->plan;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_autoptr(Shmup) trial = shmup_new(plan, &quest->options);
    Way way = {.moves = g_byte_array_new()};
    Trials trials = {
        .info = stage_plan_info(plan), .moves = way.moves, .trial = trial, .keys = keys};
    for (int i = 0; i < HOLDS_KEPT; i++)
        trials.runs[i] = shmup_new(plan, &quest->options);

    int attempts = 0, furthest = 0;
    while (!way.is_complete && attempts <= PATIENCE && !quest_is_cancelled(quest)) {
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
