// What a strike does, and the overdrive that it charges.
#include "shmup/sim/player.h"

#define WHOLE_FIELD (FIELD_WIDTH + FIELD_HEIGHT)

// A PGREAT fetches all the power there is, so that striking never leaves the ship weaker than
// flying the same way with fire held.
static const struct {
    double reach, might; // shares of the ship's
    double pull;         // on power and repairs, in pixels
    double charge;
    StageColor color;
} STRIKES[GRADE_GOOD + 1] = {
    [GRADE_PGREAT] =
        {.reach = 1, .might = 1, .pull = WHOLE_FIELD, .charge = 1.0 / 160, .color = COLOR_CYAN},
    [GRADE_GREAT] =
        {.reach = 0.8, .might = 0.75, .pull = 120, .charge = 1.0 / 320, .color = COLOR_YELLOW},
    [GRADE_GOOD] = {.reach = 0.55, .might = 0.5, .pull = 80, .color = COLOR_GREEN},
};

#define JAM_SIZE 18
#define OVERDRIVE_REACH 1.75
#define OVERDRIVE_BEATS 8
#define DOWNBEAT_OVERDRIVE_BEATS 16
#define ON_DOWNBEAT_S 0.12
#define OVERDRIVE_SAFETY_S 1.0

static void show_judgement(Shmup *shmup, Grade grade, int64_t error_us, int64_t time_us) {
    Show *show = &shmup->show;
    show->judgement = (ViewJudgement){
        .grade = grade, .number = show->judgement.number + 1, .error_ms = (float)error_us / 1000};
    show->judged_s = us_to_seconds(time_us);
}

double strike_reach(const Shmup *shmup) {
    return shmup->ship.entity->strike_reach * (overdrive_is_on(shmup) ? OVERDRIVE_REACH : 1);
}

// It is judged and scored at its own time, and acts on the world in the next step.
void strike_press(Shmup *shmup, int64_t time_us) {
    Ship *ship = &shmup->ship;
    Strike strike = striker_press(&ship->striker, time_us);
    score_misses(shmup, strike.missed);
    score_strike(shmup, &strike);
    show_judgement(shmup, strike.grade, strike.error_us, time_us);
    if (grade_is_hit(strike.grade)) {
        ship->struck = MIN(ship->struck, strike.grade);
        overdrive_charge(shmup, STRIKES[strike.grade].charge);
    } else if (strike.grade == GRADE_EMPTY_POOR) {
        show_effect(shmup, EFFECT_JAM, ship->place, JAM_SIZE, COLOR_RED);
        show_sound(shmup, SOUND_JAM);
    }
}

void strikes_step(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    int missed = striker_pass(&ship->striker, shmup_time_us(shmup));
    if (missed > 0) {
        score_misses(shmup, missed);
        show_judgement(shmup, GRADE_POOR, 0, shmup_time_us(shmup));
    }
    if (ship->struck == GRADE_NONE)
        return;
    double reach = strike_reach(shmup) * STRIKES[ship->struck].reach;
    pickups_reap(shmup, reach);
    pickups_draw_in(shmup, STRIKES[ship->struck].pull);
    weapons_strike(shmup, STRIKES[ship->struck].might);
    show_effect(shmup, EFFECT_STRIKE, ship->place, reach, STRIKES[ship->struck].color);
    show_sound(shmup, SOUND_STRIKE);
    ship->struck = GRADE_NONE;
}

bool shmup_is_charged(const Shmup *shmup) {
    return shmup->ship.charge >= 1 && !shmup->ship.wants_bomb;
}

void overdrive_charge(Shmup *shmup, double share) {
    Ship *ship = &shmup->ship;
    if (overdrive_is_on(shmup) || ship->charge >= 1)
        return;
    ship->charge = fmin(ship->charge + share, 1);
    if (ship->charge >= 1)
        show_sound(shmup, SOUND_READY);
}

static bool is_on_downbeat(const Shmup *shmup, double time_s) {
    const Chart *chart = shmup->plan->info.chart;
    double beat = stage_clock_beat(&shmup->plan->clock, time_s + ON_DOWNBEAT_S);
    return fabs(chart->measures[chart_measure_at_beat(chart, beat)].time_s - time_s) <=
           ON_DOWNBEAT_S;
}

// It saves the ship as a bomb does, since it takes the bomb's key.
void overdrive_set_off(Shmup *shmup) {
    Ship *ship = &shmup->ship;
    bool is_timely = is_on_downbeat(shmup, ship->bomb_pressed_s);
    ship->charge = 0;
    ship->overdrive_from_s = shmup->now_s;
    ship->overdrive_until_s =
        shmup->now_s + (is_timely ? DOWNBEAT_OVERDRIVE_BEATS : OVERDRIVE_BEATS) *
                           stage_clock_pulse_s(&shmup->plan->clock, shmup->now_s);
    ship->is_hit = false;
    ship->safe_until_s = fmax(ship->safe_until_s, shmup->now_s + OVERDRIVE_SAFETY_S);
    shmup->score.totals.overdrives++;
    pickups_reap(shmup, WHOLE_FIELD);
    pickups_draw_in(shmup, WHOLE_FIELD);
    clear_hazards(shmup, ship->place, INFINITY);
    show_effect(shmup, EFFECT_OVERDRIVE, ship->place, FIELD_HEIGHT,
                is_timely ? COLOR_YELLOW : COLOR_CYAN);
    show_sound(shmup, SOUND_OVERDRIVE);
    show_flash(shmup);
}
