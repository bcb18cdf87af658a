#include "library/ladder.h"

#include "base/maths.h"

#include <glib.h>
#include <math.h>

// ---- Places ----

// A step is the usual distance between two rungs. Rungs closer than a place share one.
enum { MOST_STEPS = 32, PLACES_PER_STEP = 4, MOST_PLACES = MOST_STEPS * PLACES_PER_STEP + 1 };
#define WIDEST_GAP_STEPS 4.0 // a level 99 is not 87 levels above level 12

typedef struct {
    double steps; // from the first
    double tries, clears[GOAL_COUNT];
    double curve[GOAL_COUNT];
} Place;

typedef struct {
    Place places[MOST_PLACES];
    int count;
} Scale;

// Sets each rung's distance from the one before in steps, and returns their sum.
static double measure_gaps(const Rung *rungs, size_t count, double *gaps) {
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(double));
    double previous = NAN, span = 0;
    for (size_t i = 0; i < count; i++) {
        gaps[i] = fmax(rungs[i].number - previous, 0);
        previous = isnan(rungs[i].number) ? previous : rungs[i].number;
        if (gaps[i] > 0)
            g_array_append_val(sorted, gaps[i]);
    }
    g_array_sort(sorted, double_order);
    for (size_t i = 0; i < count && sorted->len > 0; i++) {
        gaps[i] = fmin(gaps[i] / g_array_index(sorted, double, sorted->len / 2), WIDEST_GAP_STEPS);
        span += gaps[i];
    }
    return span;
}

// `place_of` gets each rung's place, or -1.
static void lay_out(Scale *scale, const Rung *rungs, size_t count, int *place_of) {
    g_autofree double *gaps = g_new(double, count);
    double shrink = MOST_STEPS / fmax(measure_gaps(rungs, count, gaps), MOST_STEPS), steps = 0;
    for (size_t i = 0; i < count; i++) {
        place_of[i] = -1;
        if (isnan(rungs[i].number))
            continue;
        steps += gaps[i] * shrink;
        double rounded = round(steps * PLACES_PER_STEP) / PLACES_PER_STEP;
        if (scale->count == 0 || rounded > scale->places[scale->count - 1].steps)
            scale->places[scale->count++].steps = rounded;
        place_of[i] = scale->count - 1;
        scale->places[place_of[i]].tries += rungs[i].tries;
        for (Goal goal = 0; goal < GOAL_COUNT; goal++)
            scale->places[place_of[i]].clears[goal] += rungs[i].clears[goal];
    }
}

// ---- The grid of curves ----

typedef struct {
    double value, prior;
} GridPoint;

// Logits lost in a step. A table whose levels are only names may list the hardest first. Flat ones
// are common, as people choose the charts of each level that suit them.
static const GridPoint SLOPES[] = {
    {-1.6, 0.001}, {-0.8, 0.002}, {-0.3, 0.004}, {0, 0.12},   {0.08, 0.06}, {0.16, 0.08},
    {0.26, 0.07},  {0.38, 0.09},  {0.53, 0.1},   {0.72, 0.1}, {0.97, 0.12}, {1.3, 0.1},
    {1.75, 0.065}, {2.4, 0.045},  {3.4, 0.027},  {6, 0.016},
};
// A chart's three lamps are far from three witnesses to the slope, as each implies the one below.
#define SLOPE_WITNESS 0.5
// Some also have a floor, for the charts that suit a player whatever their level.
static const struct {
    double value, prior, floor;
} CEILINGS[] = {
    {0.998, 0.45, 0.002}, {0.96, 0.1, 0.002},  {0.91, 0.08, 0.002}, {0.86, 0.06, 0.002},
    {0.8, 0.06, 0.002},   {0.74, 0.04, 0.002}, {0.66, 0.03, 0.002}, {0.56, 0.03, 0.002},
    {0.42, 0.02, 0.002},  {0.25, 0.02, 0.002}, {0.96, 0.07, 0.04},  {0.9, 0.04, 0.1},
};

// A curve's height is its logit at the first place. Logits are tabled in eighths.
enum { HEIGHTS = 160, CEILING_COUNT = G_N_ELEMENTS(CEILINGS), PARTS = 8, REACH = 8 * PARTS };

typedef struct {
    float chance[CEILING_COUNT], log_clear[CEILING_COUNT], log_fail[CEILING_COUNT];
} Outcome;

// The curves of one slope.
typedef struct {
    const Outcome *outcomes;                         // by logit, from -REACH to REACH
    double slope, lowest, rise;                      // the heights are lowest + rise × i
    double fits[GOAL_COUNT][HEIGHTS][CEILING_COUNT]; // likelihood × the ceiling's prior, scaled
    double rest[GOAL_COUNT][HEIGHTS]; // what the height's prior and the other goals say for it
} Family;

static void tabulate(Outcome *outcomes) {
    for (int i = -REACH; i <= REACH; i++) {
        for (int ceiling = 0; ceiling < CEILING_COUNT; ceiling++) {
            double least = CEILINGS[ceiling].floor;
            double chance =
                least + (CEILINGS[ceiling].value - least) / (1 + exp(-(double)i / PARTS));
            outcomes[i + REACH].chance[ceiling] = (float)chance;
            outcomes[i + REACH].log_clear[ceiling] = (float)log(chance);
            outcomes[i + REACH].log_fail[ceiling] = (float)log(1 - chance);
        }
    }
}

static double logit_at(const Family *family, int height, double steps) {
    return family->lowest + family->rise * height - family->slope * steps;
}

static const Outcome *outcome_at(const Family *family, int height, const Place *place) {
    int index = (int)(logit_at(family, height, place->steps) * PARTS + REACH + 0.5);
    return &family->outcomes[CLAMP(index, 0, 2 * REACH)];
}

// Returns the logarithm of what the fits were divided by.
static double weigh_fits(Family *family, const Scale *scale, Goal goal) {
    enum { NEGLIGIBLE_LOG = -300 };
    double best = -INFINITY;
    for (int height = 0; height < HEIGHTS; height++) {
        double logs[CEILING_COUNT] = {0};
        for (const Place *place = scale->places; place < scale->places + scale->count; place++) {
            const Outcome *outcome = outcome_at(family, height, place);
            double clears = place->clears[goal], fails = place->tries - clears;
            for (int i = 0; i < CEILING_COUNT && place->tries > 0; i++)
                logs[i] += clears * outcome->log_clear[i] + fails * outcome->log_fail[i];
        }
        for (int i = 0; i < CEILING_COUNT; i++) {
            family->fits[goal][height][i] = logs[i];
            best = MAX(best, logs[i]);
        }
    }
    for (int height = 0; height < HEIGHTS; height++) {
        for (int i = 0; i < CEILING_COUNT; i++) {
            double *fit = &family->fits[goal][height][i];
            *fit = *fit - best > NEGLIGIBLE_LOG ? CEILINGS[i].prior * exp(*fit - best) : 0;
        }
    }
    return best;
}

static double fit_at(const Family *family, Goal goal, int height) {
    double sum = 0;
    for (int i = 0; i < CEILING_COUNT; i++)
        sum += family->fits[goal][height][i];
    return sum;
}

// People mostly play what they can about clear, so the easy curve is likely to pass near there.
static void set_height_prior(Family *family, const Scale *scale) {
    double tries = 0, steps = 0, sum = 0, *prior = family->rest[GOAL_EASY];
    for (int i = 0; i < scale->count; i++) {
        tries += scale->places[i].tries;
        steps += scale->places[i].tries * scale->places[i].steps;
    }
    for (int height = 0; height < HEIGHTS; height++) {
        double off = tries > 0 ? (logit_at(family, height, steps / tries) - 1) / 3 : 0;
        prior[height] = 1 / (1 + off * off);
        sum += prior[height];
    }
    for (int height = 0; height < HEIGHTS; height++)
        prior[height] /= sum;
}

// Each goal's curve lies below the one before by a gap with an exponential prior. That makes a
// chain, which one pass each way sums over. The lowest height stands for all below it.
static void link_goals(Family *family) {
    double keep = exp(-family->rise / (0.6 + 0.8 * fabs(family->slope)));
    for (Goal goal = 1; goal < GOAL_COUNT; goal++) {
        double above = 0;
        for (int height = HEIGHTS - 1; height >= 0; height--) {
            above =
                above * keep + family->rest[goal - 1][height] * fit_at(family, goal - 1, height);
            family->rest[goal][height] = above * (height > 0 ? 1 - keep : 1);
        }
    }
    double harder[HEIGHTS];
    for (int height = 0; height < HEIGHTS; height++)
        harder[height] = 1;
    for (Goal goal = GOAL_COUNT - 1; goal > 0; goal--) {
        double below = 0;
        for (int height = 0; height < HEIGHTS; height++) {
            below = below * keep +
                    harder[height] * fit_at(family, goal, height) * (height > 0 ? 1 - keep : 1);
            harder[height] = below;
            family->rest[goal - 1][height] *= below;
        }
    }
}

// The mean of one slope's curves, and the logarithm of how likely the slope is.
typedef struct {
    double evidence;
    double curves[MOST_PLACES][GOAL_COUNT];
} Verdict;

static void judge_slope(Family *family, const Scale *scale, GridPoint slope, Verdict *verdict) {
    const double margin = 7, negligible = 1e-5;
    double fall = slope.value * scale->places[scale->count - 1].steps, total = 0;
    family->slope = slope.value;
    family->lowest = fmin(fall, 0) - margin;
    family->rise = (fabs(fall) + 2 * margin) / (HEIGHTS - 1);
    double log_likelihood = 0;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        log_likelihood += weigh_fits(family, scale, goal);
    set_height_prior(family, scale);
    link_goals(family);
    for (int height = 0; height < HEIGHTS; height++)
        total += family->rest[GOAL_EASY][height] * fit_at(family, GOAL_EASY, height);
    log_likelihood += log(fmax(total, DBL_MIN));
    verdict->evidence = log(slope.prior) + SLOPE_WITNESS * log_likelihood;

    for (Goal goal = 0; goal < GOAL_COUNT && total > DBL_MIN; goal++) {
        for (int height = 0; height < HEIGHTS; height++) {
            double share = family->rest[goal][height] / total;
            if (share * fit_at(family, goal, height) < negligible)
                continue;
            for (int place = 0; place < scale->count; place++) {
                const Outcome *outcome = outcome_at(family, height, &scale->places[place]);
                for (int i = 0; i < CEILING_COUNT; i++)
                    verdict->curves[place][goal] +=
                        share * family->fits[goal][height][i] * outcome->chance[i];
            }
        }
    }
}

static void fit_curves(Scale *scale) {
    Outcome outcomes[2 * REACH + 1];
    tabulate(outcomes);
    g_autofree Family *family = g_new(Family, 1);
    family->outcomes = outcomes;
    g_autofree Verdict *verdicts = g_new0(Verdict, G_N_ELEMENTS(SLOPES));
    double best = -INFINITY, total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SLOPES); i++) {
        judge_slope(family, scale, SLOPES[i], &verdicts[i]);
        best = fmax(best, verdicts[i].evidence);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SLOPES); i++)
        total += exp(verdicts[i].evidence - best);
    for (size_t i = 0; i < G_N_ELEMENTS(SLOPES); i++) {
        double share = exp(verdicts[i].evidence - best) / total;
        for (int place = 0; place < scale->count; place++)
            for (Goal goal = 0; goal < GOAL_COUNT; goal++)
                scale->places[place].curve[goal] += share * verdicts[i].curves[place][goal];
    }
}

// ---- Rungs that are off the curve ----

#define UNNUMBERED_CURVE_TRIES 4.0

// As how many tries the curve counts against a rung's own. While the rungs stray no further than
// chance would take them, it is all that counts.
static double curve_tries(const Rung *rungs, size_t count, Goal goal) {
    double excess = 0, tried = 0, repeats = 0;
    for (const Rung *rung = rungs; rung < rungs + count; rung++) {
        if (isnan(rung->number) || rung->tries < 2)
            continue;
        double chance = rung->curve[goal], off = rung->clears[goal] - rung->tries * chance;
        excess += off * off / (rung->tries * fmax(chance * (1 - chance), 0.05)) - 1;
        repeats += rung->tries - 1;
        tried++;
    }
    return excess > 2 * sqrt(2 * tried) ? fmax(repeats / excess, 2) : INFINITY;
}

static double mean_chance(const Rung *rungs, size_t count, Goal goal) {
    double tries = 2, clears = 1 - 0.25 * (int)goal;
    for (size_t i = 0; i < count; i++) {
        tries += rungs[i].tries;
        clears += rungs[i].clears[goal];
    }
    return clears / tries;
}

void ladder_fit(Rung *rungs, size_t count) {
    g_autofree Scale *scale = g_new0(Scale, 1);
    g_autofree int *place_of = g_new(int, count);
    lay_out(scale, rungs, count, place_of);
    if (scale->count > 0)
        fit_curves(scale);
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        double mean = mean_chance(rungs, count, goal);
        for (size_t i = 0; i < count; i++)
            rungs[i].curve[goal] =
                fmin(place_of[i] < 0 ? mean : scale->places[place_of[i]].curve[goal],
                     goal > 0 ? rungs[i].curve[goal - 1] : 1);
        double trust = curve_tries(rungs, count, goal);
        for (Rung *rung = rungs; rung < rungs + count; rung++) {
            double off = (rung->clears[goal] - rung->tries * rung->curve[goal]) /
                         (rung->tries + (isnan(rung->number) ? UNNUMBERED_CURVE_TRIES : trust));
            rung->chances[goal] =
                fmin(rung->curve[goal] + off, goal > 0 ? rung->chances[goal - 1] : 1);
        }
    }
}

// ---- Reading a fit ----

double ladder_sharpness(const Rung *rungs, size_t count) {
    double explained = 0, all = 0;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        double mean = mean_chance(rungs, count, goal);
        for (size_t i = 0; i < count; i++) {
            explained += rungs[i].tries * pow(rungs[i].chances[goal] - mean, 2);
            all += rungs[i].tries * mean * (1 - mean);
        }
    }
    return all > 0 ? fmin(explained / all, 1) : 0;
}

double ladder_even_at(const Rung *rungs, size_t count, Goal goal, int *beyond) {
    const Rung *first = NULL, *last = NULL;
    *beyond = 0;
    for (const Rung *rung = rungs; rung < rungs + count; rung++) {
        if (isnan(rung->number))
            continue;
        if (last && (last->curve[goal] >= 0.5) != (rung->curve[goal] >= 0.5))
            return last->number + (rung->number - last->number) * (last->curve[goal] - 0.5) /
                                      (last->curve[goal] - rung->curve[goal]);
        first = first ? first : rung;
        last = rung;
    }
    if (!last)
        return NAN;
    *beyond = last->curve[goal] >= 0.5 ? 1 : -1;
    return (*beyond > 0) == (last->curve[goal] <= first->curve[goal]) ? last->number
                                                                      : first->number;
}
