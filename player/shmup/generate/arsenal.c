// Gives each gun an attack from the song's troupe, and the gap and density at which that attack
// takes its share of the act's pressure.
#include "shmup/generate/stage_draft.h"

// The pressure, for one second, of an attack of weight 1. Rehearsals correct it.
static const double PRESSURE_OF_A_BULLET = 0.014;

static const struct {
    AttackKind kind;
    double shortest_gap_s, usual_gap_s, longest_gap_s;
} DUTIES[DUTY_COUNT] = {
    [DUTY_LEAD] = {ATTACK_NOTE, 0.07, 0.12, 0.26},
    [DUTY_BEAT] = {ATTACK_FIGURE, 0.28, 0.6, 3.6},
    [DUTY_COUNTER] = {ATTACK_HUNT, 0.55, 1, 4.5},
    [DUTY_SHELLING] = {ATTACK_SHELL, 1.5, 3, 6.5},
    [DUTY_SCRATCH] = {ATTACK_SWEEP, 0.6, 0.8, 13},
    [DUTY_HOLD] = {ATTACK_STREAM, 0.6, 0.8, 13},
    [DUTY_SIGNATURE] = {ATTACK_SIGNATURE, 0.28, 0.8, 3.6},
    [DUTY_FILL] = {ATTACK_NOTE},
    [DUTY_WALL] = {ATTACK_WALL},
    [DUTY_WEATHER] = {ATTACK_WEATHER},
    [DUTY_BEAM] = {ATTACK_BEAM},
    [DUTY_STRAY] = {ATTACK_NOTE},
};

// How far apart two amounts are: 0 if equal, and 1 if one is twice the other.
static double misfit(double a, double b) {
    return 2 * (fmax(a, b) - fmin(a, b)) / fmax(a, b);
}

static double volleys_at(const Act *act, const Gun *gun, double gap) {
    g_autoptr(GArray) cues = line_thinned(&gun->line, gap * act->passage->beat_s);
    return MAX(cues->len, 1);
}

typedef struct {
    double gap, density, cost;
    double excess; // what it fires over what was wanted: 1 for twice that
} Setting;

// The tune is the last thing to be thinned.
static double longest_gap_s(const StageDraft *draft, const Gun *gun) {
    bool is_stretched = gun->duty == DUTY_LEAD ? draft->options.difficulty == DIFFICULTY_EASY
                                               : stage_draft_is_gentle(draft);
    return DUTIES[gun->duty].longest_gap_s * (is_stretched ? 2 : 1);
}

// `output` is the volleys times their density.
static Setting setting_for(const StageDraft *draft, const Act *act, const Gun *gun,
                           const Attack *attack, double output) {
    const double off_pace = gun->duty == DUTY_LEAD ? 0.45 : 0.22, easy_gap_s = 0.25;
    const double per_excess = 0.25, most_excess = 8;
    enum { GAP_COUNT = 10 };
    bool is_easy = draft->options.difficulty == DIFFICULTY_EASY;
    double beat_s = act->passage->beat_s;
    double shortest_s = fmax(DUTIES[gun->duty].shortest_gap_s, attack->shortest_gap_s);
    shortest_s = fmax(shortest_s, is_easy ? easy_gap_s : 0);
    double longest_s = longest_gap_s(draft, gun);
    Setting best = {.cost = INFINITY};
    for (int doublings = 0; doublings < GAP_COUNT; doublings++) {
        Setting setting = {.gap = (1 << doublings) / 8.0};
        if (setting.gap * beat_s < shortest_s)
            continue;
        if (setting.gap * beat_s > longest_s && isfinite(best.cost))
            break;
        double volleys = volleys_at(act, gun, setting.gap);
        setting.density = attack_density_near(attack, output / volleys);
        setting.excess = CLAMP(volleys * setting.density / output - 1, 0, most_excess);
        setting.cost = misfit(volleys * setting.density, output) + per_excess * setting.excess +
                       off_pace * misfit(setting.gap * beat_s, DUTIES[gun->duty].usual_gap_s);
        best = setting.cost < best.cost ? setting : best;
    }
    return best;
}

void gun_scale(const StageDraft *draft, const Act *act, Gun *gun, double factor, bool keeps_gap) {
    enum { SWING_STEP = 25, WIDEST_SWING = 50 };
    const double too_much = 1.5;
    double output = volleys_at(act, gun, gun->gap) * gun->density * factor;
    if (keeps_gap) {
        gun->density = attack_density_near(gun->attack, gun->density * factor);
    } else {
        Setting setting = setting_for(draft, act, gun, gun->attack, output);
        gun->gap = setting.gap;
        gun->density = setting.density;
    }
    if (gun->duty == DUTY_LEAD && volleys_at(act, gun, gun->gap) * gun->density > too_much * output)
        gun->swing = MIN(gun->swing + SWING_STEP, WIDEST_SWING);
}

// How many enemies fire each of the gun's cues, on the whole.
static double muzzles_of(const StageDraft *draft, const Act *act, const Gun *gun) {
    const double chord = 1.5, on_the_ground = 3;
    const Formation *formation = act->squads[gun->post < SQUAD_COUNT ? gun->post : POST_ANCHOR];
    if (gun->post == POST_WINGS || gun->post == POST_CREW)
        return formation && formation->is_mirrored ? 4 : 2;
    if (!formation)
        return 1;
    if (formation->kind == FORMATION_GROUND)
        return on_the_ground;
    if (gun->post == POST_ANCHOR)
        return formation->is_mirrored && !act_anchors_take_turns(draft, act) ? 2 : 1;
    return formation->is_keyboard ? chord : 1;
}

static double volleys_of(const Act *act, const Gun *gun) {
    return gun->line.cues->len > 0 ? gun->muzzles * volleys_at(act, gun, gun->gap) : 0;
}

void gun_count_muzzles(const Act *act, Gun *gun) {
    if (gun->line.cues->len > 0)
        gun->muzzles = gun->rehearsed.volleys / volleys_at(act, gun, gun->gap);
}

typedef struct {
    StageDraft *draft;
    double volleys[MOST_ATTACKS], all_volleys; // so far
} Armourer;

static const Attack *attack_of_model(const Act *act, const Gun *gun) {
    for (size_t i = 0; act->model && i < act->model->gun_count; i++)
        if (act->model->guns[i].duty == gun->duty && act->model->guns[i].post == gun->post)
            return act->model->guns[i].attack;
    return NULL;
}

// The weights say what gives way to what: variety to size, and both to a returning theme.
static double cost_of_use(const Armourer *armourer, const Act *act, const Gun *gun,
                          const Attack *attack) {
    const double used = 0.3, per_share = 2, returning = -1.2, in_this_act = 1, overused = 5;
    const double volleys_a_second = 4;
    double volleys = armourer->volleys[attack - ATTACKS];
    double share =
        volleys / fmax(armourer->all_volleys, volleys_a_second * armourer->draft->chart->end_s);
    double cost = (volleys > 0 ? used : 0) + per_share * share;
    cost += attack == attack_of_model(act, gun) ? returning : 0;
    cost += attack->kind == ATTACK_SIGNATURE && volleys > 0 ? overused : 0;
    for (const Gun *other = act->guns; other < act->guns + act->gun_count; other++)
        if (other->attack == attack && gun->share > 0)
            cost += in_this_act;
    return cost;
}

// A gun that fires every cue has only its density, and keeps that low for what it only marks.
static Setting setting_of_a_mark(const StageDraft *draft, const Gun *gun, const Attack *attack) {
    const double fill_weight_per_level = 0.2, stray_weight_per_level = 0.3;
    if (attack->kind != ATTACK_NOTE)
        return (Setting){.density = 1, .cost = attack->weight / (4 * draft->level + 8)};
    double wanted =
        draft->level * (gun->duty == DUTY_FILL ? fill_weight_per_level : stray_weight_per_level);
    double density = attack_density_near(attack, wanted / attack->weight);
    return (Setting){.density = density, .cost = misfit(density * attack->weight, wanted)};
}

static void arm(Armourer *armourer, const Act *act, Gun *gun, double pressure) {
    const StageDraft *draft = armourer->draft;
    gun->muzzles = muzzles_of(draft, act, gun);
    double weight = pressure * act->passage->seconds / PRESSURE_OF_A_BULLET / gun->muzzles;
    AttackKind kinds[] = {DUTIES[gun->duty].kind, ATTACK_STREAM};
    Setting best = {.cost = INFINITY};
    const Attack *chosen = NULL;
    for (size_t kind = 0; kind < (gun->duty == DUTY_BEAT ? 2U : 1U); kind++) {
        const Troupe *troupe = &draft->cast.troupes[kinds[kind]];
        for (size_t i = 0; i < troupe->count; i++) {
            const Attack *attack = troupe->attacks[i];
            Setting setting = gun->share > 0
                                  ? setting_for(draft, act, gun, attack, weight / attack->weight)
                                  : setting_of_a_mark(draft, gun, attack);
            setting.cost += cost_of_use(armourer, act, gun, attack);
            if (!chosen || setting.cost < best.cost) {
                best = setting;
                chosen = attack;
            }
        }
    }
    gun->attack = chosen;
    gun->gap = best.gap;
    gun->density = best.density;
    double volleys = volleys_of(act, gun);
    armourer->volleys[chosen - ATTACKS] += volleys;
    armourer->all_volleys += volleys;
}

void stage_draft_arm(StageDraft *draft) {
    Armourer armourer = {.draft = draft};
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        double shares = 0;
        for (size_t i = 0; i < act->gun_count; i++)
            shares += act->guns[i].share;
        for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++)
            arm(&armourer, act, gun, gun->share > 0 ? act->pressure * gun->share / shares : 0);
    }
}

static void count_volleys(Armourer *armourer) {
    const StageDraft *draft = armourer->draft;
    for (const Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        for (const Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++) {
            armourer->volleys[gun->attack - ATTACKS] += volleys_of(act, gun);
            armourer->all_volleys += volleys_of(act, gun);
        }
    }
}

// The lightest of the gun's troupe that could take over its volleys and still not be too common.
// Failing that the rarest, if that is a gain.
static const Attack *understudy_of(const Armourer *armourer, const Gun *gun, double volleys,
                                   double most) {
    const Troupe *troupe = &armourer->draft->cast.troupes[gun->attack->kind];
    const Attack *rarest = NULL;
    double fewest = armourer->volleys[gun->attack - ATTACKS];
    for (size_t i = 0; i < troupe->count; i++) {
        double then = armourer->volleys[troupe->attacks[i] - ATTACKS] + volleys;
        if (then <= most)
            return troupe->attacks[i];
        rarest = then < fewest ? troupe->attacks[i] : rarest;
        fewest = fmin(fewest, then);
    }
    return rarest;
}

// Guns that only mark something give way first, and then the latest.
void stage_draft_vary(StageDraft *draft, double largest_share) {
    Armourer armourer = {.draft = draft};
    count_volleys(&armourer);
    double most = largest_share * armourer.all_volleys;
    for (int is_tuned = false; is_tuned <= true; is_tuned++) {
        for (size_t i = draft->act_count; i-- > 0;) {
            Act *act = &draft->acts[i];
            for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++) {
                if ((gun->share > 0) != is_tuned || armourer.volleys[gun->attack - ATTACKS] <= most)
                    continue;
                double volleys = volleys_of(act, gun);
                const Attack *understudy = understudy_of(&armourer, gun, volleys, most);
                if (!understudy)
                    continue;
                armourer.volleys[gun->attack - ATTACKS] -= volleys;
                armourer.volleys[understudy - ATTACKS] += volleys;
                gun->density = attack_density_near(understudy, gun->density * gun->attack->weight /
                                                                   understudy->weight);
                gun->attack = understudy;
            }
        }
    }
}

void stage_draft_curb(StageDraft *draft, double largest_share) {
    Armourer armourer = {.draft = draft};
    count_volleys(&armourer);
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++)
            while (gun->gap > 0 && gun->gap < 1 &&
                   volleys_of(act, gun) > largest_share * armourer.all_volleys)
                gun->gap *= 2;
}
