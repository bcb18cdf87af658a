#include "base/text.h"
#include "shmup/bulletml/bulletml.h"
#include "shmup/hazards.h"
#include "shmup/sim/player.h"
#include "shmup/sim/state.h"

static const ShmupRules RULES[SHMUP_RULES_VERSION + 1] = {
    [1] = {0},
    [2] = {.has_notes = true, .has_gold = true, .has_goals = true, .counts_unbuilt = true},
};

// Hashes the bits of a run, so that the least drift between two machines shows.

static uint64_t with_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = rng_mix(hash, number_bits(numbers[i] + 0.0)); // adding 0 makes -0 into 0
    return hash;
}

#define WITH(hash, ...)                                 \
    with_numbers((hash), (const double[]){__VA_ARGS__}, \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

// A sum, so that it is one vector loop and does not depend on when gaps are closed.
static uint64_t bullets_sum(const Bullets *bullets) {
    const uint32_t odd_factor = 0x9E3779B1U;
    uint32_t sum = 0;
    for (size_t i = 0; i < bullets->count; i++) {
        uint32_t x = 0;
        uint32_t y = 0;
        memcpy(&x, &bullets->x[i], sizeof x);
        memcpy(&y, &bullets->y[i], sizeof y);
        sum += (x ^ (y * odd_factor)) * (uint32_t)(bullets->reach[i] > 0);
    }
    return sum;
}

uint64_t state_hash(const Shmup *shmup) {
    const Ship *ship = &shmup->ship;
    const ShmupResult *totals = &shmup->score.totals;
    uint64_t hash = rng_mix(shmup->history, bullets_sum(&shmup->bullets));
    hash = WITH(hash, (double)shmup->step, ship->place.x, ship->place.y, ship->facing, ship->health,
                ship->bombs_left, (double)ship->shot_count, (double)totals->score, totals->hits,
                totals->grazes, totals->kills, (double)totals->bullets_fired, shmup->score.chain,
                shmup->score.groove);
    if (shmup->rules.has_notes)
        hash = WITH(hash, (double)ship->striker.next, ship->power, ship->charge, shmup->score.form,
                    totals->pickups, LIST_LENGTH(shmup, PICKUPS));
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        hash = WITH(hash, enemy->place.x, enemy->place.y, enemy->yaw, enemy->health, enemy->life);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++) {
        const Beam *beam = LIST_ITEM(shmup, BEAMS, Beam, i);
        hash = WITH(hash, beam->start.x, beam->start.y, beam->angle, beam->off_s);
    }
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++) {
        const Shell *shell = LIST_ITEM(shmup, SHELLS, Shell, i);
        hash = WITH(hash, shell->to.x, shell->to.y, shell->lands_s);
    }
    return hash;
}

#define PRACTICE_LEAD_IN_S 2
// For its last note to be judged.
#define PRACTICE_TAIL_S 0.3
// Steps in the longer of the two holds.
#define STEPS_PER_HOLD 12

static const size_t ITEM_SIZES[LIST_COUNT] = {
    [LIST_ENEMIES] = sizeof(Enemy),       [LIST_FIRINGS] = sizeof(Firing),
    [LIST_BEAMS] = sizeof(Beam),          [LIST_SHELLS] = sizeof(Shell),
    [LIST_SHOTS] = sizeof(ShipShot),      [LIST_PICKUPS] = sizeof(Pickup),
    [LIST_BREACHES] = sizeof(Breach),     [LIST_EFFECTS] = sizeof(Effect),
    [LIST_FADING] = sizeof(FadingBullet), [LIST_INDEXES] = sizeof(guint)};

void list_drop(Shmup *shmup, ListId list, bool (*is_over)(Shmup *shmup, void *item)) {
    GArray *array = shmup->lists[list];
    size_t size = ITEM_SIZES[list];
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        if (is_over(shmup, array->data + i * size))
            continue;
        if (kept < i)
            memcpy(array->data + kept * size, array->data + i * size, size);
        kept++;
    }
    if (kept < array->len)
        g_array_set_size(array, kept);
}

void shmup_fail(Shmup *shmup, const Definition *culprit, const char *format, ...) {
    if (shmup->culprit)
        return;
    shmup->culprit = culprit;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(shmup->failure, sizeof shmup->failure, format, arguments);
    va_end(arguments);
}

bool shmup_report_failure(const Shmup *shmup, Diagnostics *diagnostics) {
    if (shmup->has_script_failed)
        bulletml_report_failure(shmup->scripts, diagnostics);
    else if (shmup->culprit)
        diagnostics_error(
            diagnostics, location_place(shmup->culprit->block->where), "on beat %.0f %s",
            floor(stage_clock_beat(&shmup->plan->clock, shmup->now_s)), shmup->failure);
    return shmup->culprit != NULL;
}

#define HEALTH_OPTION "health="

char *shmup_options_text(const ShmupOptions *options) {
    int percent = options->health_percent;
    return percent > 0 && percent < 100 ? g_strdup_printf(HEALTH_OPTION "%d", percent) : NULL;
}

bool shmup_options_read(ShmupOptions *options, int rules_version, const char *ship,
                        const char *text) {
    int kind =
        ship && !g_str_equal(ship, SHIP_OWN_NAME) ? text_index(ship, SHIP_NAMES, SHIP_COUNT) : 0;
    gint64 percent = 0;
    bool is_known = !text || (g_str_has_prefix(text, HEALTH_OPTION) &&
                              g_ascii_string_to_signed(text + strlen(HEALTH_OPTION), 10, 1, 100,
                                                       &percent, NULL));
    options->rules_version = MAX(rules_version, 1);
    options->ship = (ShipKind)MAX(kind, 0);
    options->health_percent = (int)percent;
    return is_known && kind >= 0 && rules_version <= SHMUP_RULES_VERSION;
}

static void start_practice(Shmup *shmup) {
    const StagePlan *plan = shmup->plan;
    double beat = isnan(shmup->options.from_beat) ? 0 : CLAMP(shmup->options.from_beat, 0, 1e12);
    double from_s = fmin(stage_clock_time(&plan->clock, beat), step_time_s(plan->last_step));
    double holds = floor((from_s - PRACTICE_LEAD_IN_S) * STEPS_PER_SECOND / STEPS_PER_HOLD);
    shmup->first_volley_s = from_s - 1e-9;
    shmup->first_step = MAX((int64_t)holds * STEPS_PER_HOLD, plan->first_step);
    if (shmup->options.to_beat > beat) {
        double to_s = stage_clock_time(&plan->clock, fmin(shmup->options.to_beat, 1e12));
        shmup->last_step = (int64_t)fmin(ceil((to_s + PRACTICE_TAIL_S) * STEPS_PER_SECOND),
                                         (double)plan->last_step);
    }
}

static void ready_striker(Shmup *shmup) {
    const ShmupOptions *options = &shmup->options;
    int64_t from_us = seconds_to_us(shmup->first_volley_s);
    int64_t until_us = shmup->rules.has_notes ? INT64_MAX : INT64_MIN;
    if (shmup->last_step < shmup->plan->last_step)
        until_us =
            MIN(until_us, seconds_to_us(stage_clock_time(&shmup->plan->clock, options->to_beat)));
    Striker *striker = &shmup->ship.striker;
    *striker = striker_make(shmup->plan, from_us, until_us,
                            options->speed_percent > 0 ? options->speed_percent : 100);
    shmup->score.totals.notes = (int)(striker->end - striker->first);
}

Shmup *shmup_new(const StagePlan *plan, const ShmupOptions *options) {
    Shmup *shmup = g_new(Shmup, 1);
    *shmup = (Shmup){
        .plan = plan,
        .options = options ? *options : (ShmupOptions){0},
        .first_step = plan->first_step,
        .last_step = plan->last_step,
        .first_volley_s = -INFINITY,
        .seen = plan->info.ship_start,
        .score = {.rewarded_tick_s = -INFINITY},
        .show = {.flash_s = -INFINITY, .shake_s = -INFINITY, .judgement.grade = GRADE_NONE}};
    int version = plan->keeps_first_rules ? 1 : shmup->options.rules_version;
    shmup->rules = RULES[version > 0 ? MIN(version, SHMUP_RULES_VERSION) : SHMUP_RULES_VERSION];
    if (shmup->rules.has_goals && !shmup->options.is_practice)
        shmup->score.totals.goals = plan->goal_count;
    for (ListId list = 0; list < LIST_COUNT; list++)
        shmup->lists[list] = g_array_new(FALSE, FALSE, (guint)ITEM_SIZES[list]);
    for (StageSound sound = 0; sound < SOUND_LIMIT; sound++)
        shmup->show.sounded_s[sound] = -INFINITY;
    if (shmup->options.is_practice)
        start_practice(shmup);
    shmup->step = shmup->first_step;
    shmup->previous_s = shmup->now_s = step_time_s(shmup->step);
    ship_init(shmup);
    ready_striker(shmup);
    if (plan->is_roaming)
        shmup->camera = camera_within_map(plan, shmup->ship.place);
    return shmup;
}

void shmup_free(Shmup *shmup) {
    if (!shmup)
        return;
    for (ListId list = 0; list < LIST_COUNT; list++)
        g_array_unref(shmup->lists[list]);
    bullets_clear(&shmup->bullets);
    scripts_free(shmup);
    g_free(shmup);
}

void shmup_copy(Shmup *to, const Shmup *from) {
    if (to == from)
        return;
    memcpy(to, from, offsetof(Shmup, bullets));
    bullets_copy(&to->bullets, &from->bullets);
    scripts_copy(to, from);
    for (ListId list = 0; list < LIST_COUNT; list++)
        g_array_append_vals(g_array_set_size(to->lists[list], 0), from->lists[list]->data,
                            from->lists[list]->len);
}

size_t shmup_bullet_count(const Shmup *shmup) {
    return shmup->bullets.count;
}

int64_t shmup_start_us(const Shmup *shmup) {
    return step_time_us(shmup->first_step);
}

int64_t shmup_end_us(const Shmup *shmup) {
    return step_time_us(shmup->last_step);
}

Striker shmup_striker(const Shmup *shmup) {
    return shmup->ship.striker;
}

int64_t shmup_time_us(const Shmup *shmup) {
    return step_time_us(shmup->step);
}

bool shmup_is_over(const Shmup *shmup) {
    return shmup->step >= shmup->last_step || shmup->culprit ||
           (shmup->ship.has_run_out && !shmup->options.no_fail);
}

static void begin_step(Shmup *shmup) {
    shmup->previous_s = shmup->now_s;
    shmup->now_s = step_time_s(++shmup->step);
    double tick_s = stage_clock_tick_before(&shmup->plan->clock, shmup->now_s);
    shmup->tick_s = tick_s > shmup->previous_s ? tick_s : NAN;
    shmup->has_looked = false;
}

// Everything but moving the bullets, which a manned step does together with its hit test.
static void step_world(Shmup *shmup) {
    enemies_step(shmup);
    volleys_step(shmup);
    steering_step(shmup);
    beams_step(shmup);
    shells_step(shmup);
}

bool shmup_step_unmanned(Shmup *shmup, Point seen) {
    shmup->is_manned = false;
    shmup->seen = seen;
    begin_step(shmup);
    step_world(shmup);
    bullets_move(&shmup->bullets, seen, NULL);
    return shmup->has_looked;
}

static void step_manned(Shmup *shmup) {
    shmup->is_manned = true;
    if (shmup_time_us(shmup) % shmup->plan->info.hold_us == 0)
        shmup->seen = shmup->ship.place;
    begin_step(shmup);
    ship_step(shmup);
    if (shmup->plan->is_roaming)
        shmup->camera = camera_within_map(shmup->plan, shmup->ship.place);
    show_step(shmup);
    guint first_actor = shmup->next_actor;
    step_world(shmup);
    enemies_settle(shmup, first_actor);
    enemies_mend(shmup);
    strikes_step(shmup);
    weapons_step(shmup);
    contact_step(shmup);
    pickups_step(shmup);
    score_step(shmup);
    if (shmup->step == shmup->last_step) {
        contact_settle_hit(shmup);
        score_finish(shmup);
    }
    if (shmup->step % STEPS_PER_SECOND == 0)
        shmup->history = state_hash(shmup);
}

void shmup_advance(Shmup *shmup, int64_t time_us) {
    while (!shmup_is_over(shmup) && step_time_us(shmup->step + 1) <= time_us)
        step_manned(shmup);
}

int64_t shmup_key(Shmup *shmup, KeyEvent event) {
    shmup_advance(shmup, event.time_us);
    event.time_us = MAX(event.time_us, shmup->ship.moved_to_us);
    bool is_known = event.key == KEY_STRIKE ? shmup->rules.has_notes : key_flies(event.key);
    if (is_known && !shmup_is_over(shmup))
        ship_key(shmup, event);
    return event.time_us;
}

void shmup_play(Shmup *shmup, const KeyEvent *events, size_t count) {
    for (size_t i = 0; i < count; i++)
        shmup_key(shmup, events[i]);
    shmup_advance(shmup, INT64_MAX);
}

ShmupResult shmup_result(const Shmup *shmup) {
    ShmupResult result = score_totals(shmup);
    g_snprintf(result.state_hash, sizeof result.state_hash, "%016" G_GINT64_MODIFIER "x",
               state_hash(shmup));
    return result;
}
