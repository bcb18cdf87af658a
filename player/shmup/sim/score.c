// Points, the chain and the bonus for acting on the beat.
#include "shmup/sim/player.h"

#define GRAZE_POINTS 20
#define BEAT_POINTS 25
#define PHASE_POINTS 5000
#define PHASE_TIME_POINTS 10000
#define HEALTH_POINTS 20000
#define SPARE_BOMB_POINTS 5000

#define CHAIN_BEATS 8
#define KILLS_PER_MULTIPLE 5
#define HIGHEST_MULTIPLIER 8
#define HIGHEST_GROOVE_BONUS 8
// To either side of a beat.
#define ON_BEAT_S 0.07
#define BEAT_EFFECT_SIZE 22

int score_multiplier(const Score *score) {
    return MIN(1 + score->chain / KILLS_PER_MULTIPLE, HIGHEST_MULTIPLIER);
}

void score_add(Shmup *shmup, int64_t points) {
    shmup->score.totals.score += points * score_multiplier(&shmup->score);
}

void score_keep_chain(Shmup *shmup) {
    shmup->score.chain_from_s = shmup->now_s;
    shmup->score.chain_until_s =
        shmup->now_s + CHAIN_BEATS * stage_clock_pulse_s(&shmup->plan->clock, shmup->now_s);
}

void score_break_chain(Shmup *shmup) {
    shmup->score.chain = 0;
    shmup->score.groove = 0;
}

static bool has_target(const Shmup *shmup) {
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        if (enemy_takes_damage(shmup, enemy) && enemy_is_exposed(shmup, enemy))
            return true;
    }
    return false;
}

void score_step(Shmup *shmup) {
    // A rest in the song, or a wave shot down early, must not cost the chain.
    if (shmup->score.chain > 0 && !has_target(shmup)) {
        shmup->score.chain_from_s += STEP_S;
        shmup->score.chain_until_s += STEP_S;
    }
    if (shmup->now_s > shmup->score.chain_until_s)
        shmup->score.chain = 0;
}

// The beat that this time is on, or NAN.
static double beat_near(const Shmup *shmup, double time_s) {
    double tick_s = stage_clock_tick_before(&shmup->plan->clock, time_s + ON_BEAT_S);
    return tick_s >= time_s - ON_BEAT_S && tick_s > -ON_BEAT_S ? tick_s : NAN;
}

void score_kill(Shmup *shmup, const Enemy *enemy) {
    Score *score = &shmup->score;
    score->totals.kills++;
    score->chain++;
    score->totals.max_chain = MAX(score->totals.max_chain, score->chain);
    score_keep_chain(shmup);
    bool is_on_beat = is_given(beat_near(shmup, shmup->now_s));
    score_add(shmup, (int64_t)enemy->actor->entity->score * (is_on_beat ? 2 : 1));
    if (is_on_beat)
        show_effect(shmup, EFFECT_BEAT, enemy->place, BEAT_EFFECT_SIZE, COLOR_YELLOW);
}

void score_phase(Shmup *shmup, double share_of_time_left) {
    shmup->score.totals.phases_broken++;
    score_add(shmup, PHASE_POINTS + (int64_t)(PHASE_TIME_POINTS * share_of_time_left));
}

void score_graze(Shmup *shmup) {
    shmup->score.totals.grazes++;
    score_add(shmup, GRAZE_POINTS);
    score_keep_chain(shmup);
}

// Each beat pays once, and a press off the beat ends the groove, so mashing gains little.
void score_action(Shmup *shmup, double time_s) {
    Score *score = &shmup->score;
    double tick_s = beat_near(shmup, time_s);
    if (!is_given(tick_s)) {
        score->groove = 0;
        return;
    }
    if (tick_s == score->rewarded_tick_s)
        return;
    score->rewarded_tick_s = tick_s;
    score->groove++;
    score->totals.beat_actions++;
    score_add(shmup, (int64_t)BEAT_POINTS * MIN(score->groove, HIGHEST_GROOVE_BONUS));
    show_effect(shmup, EFFECT_BEAT, shmup->ship.place, BEAT_EFFECT_SIZE, COLOR_CYAN);
    show_sound(shmup, SOUND_BEAT);
}

void score_finish(Shmup *shmup) {
    const Ship *ship = &shmup->ship;
    ShmupResult *totals = &shmup->score.totals;
    totals->finished = true;
    totals->cleared = !ship->has_run_out;
    if (totals->cleared)
        totals->score +=
            (int64_t)(HEALTH_POINTS * ship->health / shmup->plan->definition->ship->max_health) +
            (int64_t)SPARE_BOMB_POINTS * ship->bombs_left;
}
