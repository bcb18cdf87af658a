// Points, the multiplier, goals, and the grade and lamp that a run earns.
//
// Only strikes raise the multiplier, and it multiplies everything: so on any stage, however much
// there is to shoot, striking well is worth several times what holding fire is.
#include "shmup/sim/player.h"

#include <stdlib.h>

#define GRAZE_POINTS 20
#define PHASE_POINTS 5000
#define PHASE_TIME_POINTS 10000
#define GOAL_POINTS 5000
#define HEALTH_POINTS 20000
#define SPARE_BOMB_POINTS 5000
#define STRAY_POINTS 250
// A strike earns these too for each millisecond that it is nearer than this. So timing pays within
// a window as well, and no run is the last word.
#define POINTS_PER_MS 8
#define NEAR_MS 50
#define HIGHEST_MULTIPLIER 8
// Each note moves the player's form this share of the way to what that note was worth.
#define FORM_RATE 0.125
// Each hit takes this share of the notes from the grade.
#define HIT_PERCENT 2

static const struct {
    int points;
    double form;
} STRIKES[GRADE_GOOD + 1] = {
    [GRADE_PGREAT] = {.points = 200, .form = 1},
    [GRADE_GREAT] = {.points = 100, .form = 0.6},
    [GRADE_GOOD] = {.points = 40, .form = 0.25},
};

// ---- The first rules, which have no notes: a chain of kills, and a bonus on the beat ----

#define BEAT_POINTS 25
#define CHAIN_BEATS 8
#define KILLS_PER_MULTIPLE 5
#define HIGHEST_GROOVE_BONUS 8
// To either side of a beat.
#define ON_BEAT_S 0.07
#define BEAT_EFFECT_SIZE 22

void score_keep_chain(Shmup *shmup) {
    shmup->score.chain_from_s = shmup->now_s;
    shmup->score.chain_until_s =
        shmup->now_s + CHAIN_BEATS * stage_clock_pulse_s(&shmup->plan->clock, shmup->now_s);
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
    if (shmup->rules.has_notes)
        return;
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

static void lengthen_chain(Score *score) {
    score->chain++;
    score->totals.max_chain = MAX(score->totals.max_chain, score->chain);
}

// Returns how many times the kill counts.
static int chain_kill(Shmup *shmup, Point place) {
    lengthen_chain(&shmup->score);
    score_keep_chain(shmup);
    if (!is_given(beat_near(shmup, shmup->now_s)))
        return 1;
    show_effect(shmup, EFFECT_BEAT, place, BEAT_EFFECT_SIZE, COLOR_YELLOW);
    return 2;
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
    score_add(shmup, POINTS_NOTES, (int64_t)BEAT_POINTS * MIN(score->groove, HIGHEST_GROOVE_BONUS));
    show_effect(shmup, EFFECT_BEAT, shmup->ship.place, BEAT_EFFECT_SIZE, COLOR_CYAN);
    show_sound(shmup, SOUND_BEAT);
}

// ---- Points ----

static int multiplier_for(double form) {
    return 1 + (int)((HIGHEST_MULTIPLIER - 1) * form + 0.5);
}

int score_multiplier(const Shmup *shmup) {
    if (shmup->rules.has_notes)
        return multiplier_for(shmup->score.form) * (overdrive_is_on(shmup) ? 2 : 1);
    return MIN(1 + shmup->score.chain / KILLS_PER_MULTIPLE, HIGHEST_MULTIPLIER);
}

static void add_points(ShmupResult *totals, PointsKind kind, int64_t points) {
    points = MAX(points, -totals->score);
    totals->score += points;
    totals->points[kind] += points;
}

void score_add(Shmup *shmup, PointsKind kind, int64_t points) {
    add_points(&shmup->score.totals, kind, points * score_multiplier(shmup));
}

void score_misses(Shmup *shmup, int count) {
    Score *score = &shmup->score;
    for (int i = 0; i < count; i++) {
        score->totals.missed++;
        score->form -= FORM_RATE * score->form;
        score->chain = score->groove = 0;
    }
}

void score_strike(Shmup *shmup, const Strike *strike) {
    Score *score = &shmup->score;
    ShmupResult *totals = &score->totals;
    if (strike->grade == GRADE_EMPTY_POOR) {
        totals->strays++;
        score_add(shmup, POINTS_STRAYS, -STRAY_POINTS);
        score->form /= 2;
        return;
    }
    if (!grade_is_hit(strike->grade)) {
        score_misses(shmup, 1);
        return;
    }
    totals->pgreat += strike->grade == GRADE_PGREAT;
    totals->great += strike->grade == GRADE_GREAT;
    totals->good += strike->grade == GRADE_GOOD;
    totals->fast += strike->grade != GRADE_PGREAT && strike->error_us < 0;
    totals->slow += strike->grade != GRADE_PGREAT && strike->error_us > 0;
    totals->error_sum_us += strike->error_us;
    totals->beat_actions++;
    lengthen_chain(score);
    score->groove = score->chain;
    score->form += FORM_RATE * (STRIKES[strike->grade].form - score->form);
    int64_t nearer_ms = MAX(NEAR_MS - llabs(strike->error_us) / 1000, 0);
    score_add(shmup, POINTS_NOTES, STRIKES[strike->grade].points + POINTS_PER_MS * nearer_ms);
}

void score_hit(Shmup *shmup) {
    Score *score = &shmup->score;
    double hit_s = shmup->ship.hit_s;
    if (score->totals.hits == 0)
        score->totals.first_hit_us = seconds_to_us(hit_s);
    if (score->totals.hits < SHMUP_HITS_LISTED)
        score->totals.hit_at[score->totals.hits] =
            (Moment){.beat = stage_clock_beat(&shmup->plan->clock, hit_s), .time_s = hit_s};
    score->totals.hits++;
    score->form /= 2;
    if (!shmup->rules.has_notes)
        score->chain = score->groove = 0;
}

static void count_for_goals(Shmup *shmup, const Actor *actor) {
    Score *score = &shmup->score;
    for (int i = 0; i < score->totals.goals; i++) {
        const Goal *goal = &shmup->plan->goals[i];
        if (!goal_counts(goal, actor) || ++score->goal_kills[i] != goal->needed)
            continue;
        score->totals.goals_met++;
        score_add(shmup, POINTS_GOALS, GOAL_POINTS);
        show_sound(shmup, SOUND_GOAL);
    }
}

void score_kill(Shmup *shmup, const Actor *actor, Point place) {
    shmup->score.totals.kills++;
    int times = shmup->rules.has_notes ? 1 : chain_kill(shmup, place);
    score_add(shmup, POINTS_ENEMIES, (int64_t)actor->entity->score * times);
    count_for_goals(shmup, actor);
}

void score_phase(Shmup *shmup, double share_of_time_left) {
    shmup->score.totals.phases_broken++;
    score_add(shmup, POINTS_PHASES,
              PHASE_POINTS + (int64_t)(PHASE_TIME_POINTS * share_of_time_left));
}

void score_graze(Shmup *shmup) {
    shmup->score.totals.grazes++;
    score_add(shmup, POINTS_GRAZES, GRAZE_POINTS);
    score_keep_chain(shmup);
}

// ---- The result ----

static int ex_score(const ShmupResult *totals) {
    return 2 * totals->pgreat + totals->great;
}

// The bonus goes by the whole run's form, so that it does not hang on the last few notes.
void score_finish(Shmup *shmup) {
    const Ship *ship = &shmup->ship;
    ShmupResult *totals = &shmup->score.totals;
    totals->finished = true;
    totals->cleared = !ship->has_run_out && totals->goals_met == totals->goals;
    if (!totals->cleared)
        return;
    int64_t bonus = (int64_t)(HEALTH_POINTS * ship->health / ship->entity->max_health) +
                    (int64_t)SPARE_BOMB_POINTS * ship->bombs_left;
    double form = totals->notes > 0 ? ex_score(totals) / (2.0 * totals->notes) : 0;
    add_points(totals, POINTS_CLEAR, bonus * multiplier_for(form));
}

static Lamp lamp_of(const ShmupResult *totals, Difficulty difficulty) {
    if (!totals->cleared)
        return LAMP_FAILED;
    if (totals->hits > 0 || totals->notes == 0) // as under the first rules
        return difficulty == DIFFICULTY_EASY ? LAMP_EASY : LAMP_NORMAL;
    if (totals->missed > 0)
        return LAMP_HARD;
    return totals->good > 0 ? LAMP_FULL_COMBO : totals->great > 0 ? LAMP_PERFECT : LAMP_MAX;
}

ShmupResult score_totals(const Shmup *shmup) {
    ShmupResult totals = shmup->score.totals;
    int struck = totals.pgreat + totals.great + totals.good;
    if (shmup_is_over(shmup))
        totals.missed = totals.notes - struck;
    int forfeit = (int)((int64_t)2 * totals.notes * MIN(totals.hits, 100) * HIT_PERCENT / 100);
    totals.grade = dj_rank_of(ex_score(&totals) - forfeit, 2 * (struck + totals.missed));
    totals.lamp = lamp_of(&totals, shmup->plan->info.difficulty);
    totals.health_percent =
        (int)ceil(100 * shmup->ship.health / shmup->ship.entity->max_health - 1e-9);
    return totals;
}
