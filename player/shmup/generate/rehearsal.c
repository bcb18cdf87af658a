// No table can say how hard an attack is from a moving enemy at a given tempo. So the draft is run,
// with a ship that wanders where players fly, and each gun is corrected by what it really did.
//
// Pressure is the mean number of hazards that a move of 200 ms would meet near that ship.
#include "base/maths.h"
#include "shmup/generate/stage_draft.h"
#include "shmup/hazards.h"

enum { STEPS_PER_LOOK = 8 };
static const Point REACH = {72, 60}; // of "near"

typedef struct {
    double *pressures; // by volley, times seconds
    bool *was_fired;
} Takings;

static Point wanderer_at(double time_s) {
    const Point home = {FIELD_WIDTH / 2.0, FIELD_HEIGHT * 0.8}, swing = {64, 20};
    return (Point){home.x + swing.x * maths_sin(time_s * 0.9),
                   home.y + swing.y * maths_sin(time_s * 0.57)};
}

// The share of the room near the ship that the hazard takes. A far one counts a little, so that the
// field looks as busy as the music sounds.
static double crowding(const Hazard *hazard, Point ship) {
    const double clearance = 6, move_s = 0.2, own_move = 16, far_weight = 0.05;
    Point from = {hazard->x0, hazard->y0}, to = {hazard->x1, hazard->y1};
    double width = 2 * (hazard->radius + clearance), room = 4 * REACH.x * REACH.y;
    if (hazard->is_beam)
        return point_distance_to_segment(ship, from, to) < REACH.x
                   ? (width + own_move) * 2 * REACH.y / room
                   : 0;
    bool is_near = fabs(to.x - ship.x) <= REACH.x && fabs(to.y - ship.y) <= REACH.y;
    return (is_near ? 1 : far_weight) * width *
           (width + own_move + point_distance(from, to) * STEPS_PER_SECOND * move_s) / room;
}

static void run(const StagePlan *plan, Takings *takings) {
    g_autoptr(Shmup) world = shmup_new(plan, NULL);
    g_autoptr(GArray) hazards = g_array_new(FALSE, FALSE, sizeof(Hazard));
    while (!shmup_is_over(world)) {
        Point ship = wanderer_at(us_to_seconds(shmup_time_us(world)));
        for (int step = 0; step < STEPS_PER_LOOK && !shmup_is_over(world); step++)
            shmup_step_unmanned(world, ship);
        shmup_hazards(world, hazards);
        for (guint i = 0; i < hazards->len; i++) {
            const Hazard *hazard = &g_array_index(hazards, Hazard, i);
            if (hazard->volley < 0)
                continue;
            takings->was_fired[hazard->volley] = true;
            takings->pressures[hazard->volley] +=
                crowding(hazard, ship) * step_time_s(STEPS_PER_LOOK);
        }
    }
}

// A shell is a hazard for one step only, which a look would miss.
static bool is_measured(const Gun *gun) {
    return gun->share > 0 && gun->duty != DUTY_SHELLING;
}

// The first round gives each gun its share. Later ones let each make up for the others' limits.
static void tune(const StageDraft *draft, Act *act, int round) {
    const double least_budget = 0.4, most_change = 3, slight = 1e-3;
    double wanted = act->pressure * act->passage->seconds, budget = wanted, shares = 0,
           all = slight;
    for (size_t i = 0; i < act->gun_count; i++) {
        bool is_tuned = is_measured(&act->guns[i]);
        double taken = act->guns[i].rehearsed.pressure;
        budget -= is_tuned ? 0 : taken;
        shares += is_tuned ? act->guns[i].share : 0;
        all += is_tuned ? taken : 0;
    }
    budget = fmax(budget, least_budget * wanted);
    for (size_t i = 0; i < act->gun_count; i++) {
        Gun *gun = &act->guns[i];
        if (!is_measured(gun))
            continue;
        double factor = round == 0
                            ? budget * gun->share / shares / (gun->rehearsed.pressure + slight)
                            : budget / all;
        gun_scale(draft, act, gun, CLAMP(factor, 1 / most_change, most_change),
                  round + 1 == REHEARSAL_ROUNDS);
    }
}

static void forget_last_rehearsal(StageDraft *draft) {
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++)
            gun->rehearsed = (GunRecord){0};
}

void stage_draft_rehearse(StageDraft *draft, const StagePlan *plan, const GPtrArray *guns,
                          int round) {
    size_t count = stage_plan_info(plan)->volley_count;
    g_autofree double *pressures = g_new0(double, count + 1);
    g_autofree bool *was_fired = g_new0(bool, count + 1);
    run(plan, &(Takings){pressures, was_fired});

    forget_last_rehearsal(draft);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        const VolleyInfo *volley = stage_plan_volley(plan, i);
        Gun *gun = guns->pdata[volley->line];
        gun->rehearsed.pressure += pressures[i];
        gun->rehearsed.volleys += was_fired[i];
        if (was_fired[i] && gun->duty != DUTY_STRAY)
            g_array_append_val(times, volley->time_s);
    }
    g_array_sort(times, double_order);

    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++) {
            gun_count_muzzles(act, gun);
            if (gun->duty != DUTY_STRAY)
                continue;
            line_clear(&gun->line);
            gun->line = line_of_strays(stage_draft_excerpt(draft, act), times);
        }
        tune(draft, act, round);
    }
}
