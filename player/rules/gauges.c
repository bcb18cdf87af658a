#include "rules/gauges.h"

#include <math.h>

// Sums such as 20 + 200 x 0.3 must reach a border of 80, whichever way they were rounded.
static const double ROUNDING = 1e-9;

static bool is_below(double percent, double threshold) {
    return percent < threshold - ROUNDING;
}

static bool is_survival(const GaugeRule *rule) {
    return rule->border == 0;
}

static bool is_clearing(const Gauges *gauges, GaugeKind kind) {
    return gauges->percent[kind] > 0 &&
           !is_below(gauges->percent[kind], gauges->rules[kind].border);
}

static double within_bounds(const GaugeRule *rule, double percent) {
    if (is_survival(rule) && (percent < ROUNDING || is_below(percent, rule->floor)))
        return 0;
    return fmin(fmax(percent, rule->floor), rule->top);
}

static void shift_shown(Gauges *gauges) {
    if (gauges->shift == SHIFT_SURVIVAL_TO_GROOVE && gauges_dead(gauges)) {
        gauges->shown = gauges->easiest;
    } else if (gauges->shift == SHIFT_BEST_CLEAR || gauges->shift == SHIFT_SELECT_TO_UNDER) {
        gauges->shown = gauges->hardest;
        while (gauges->shown > gauges->easiest && !is_clearing(gauges, gauges->shown))
            gauges->shown--;
    }
}

static GaugeKind played_as(const PlayOptions *options, GaugeKind choice) {
    if (!options->course)
        return choice;
    if (choice <= GAUGE_NORMAL)
        return GAUGE_COURSE;
    return choice == GAUGE_HARD ? GAUGE_COURSE_HARD : GAUGE_COURSE_EXHARD;
}

void gauges_init(Gauges *gauges, const Sheet *sheet) {
    const PlayOptions *options = &sheet->options;
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        GaugeRule rule = gauge_rule_for(sheet, kind);
        gauges->rules[kind] = rule;
        gauges->percent[kind] =
            within_bounds(&rule, options->carry.present ? options->carry.gauges[kind] : rule.start);
    }
    GaugeShift shift = options->gauge_shift;
    GaugeKind easiest = shift == SHIFT_SURVIVAL_TO_GROOVE ? GAUGE_NORMAL : options->easiest_gauge;
    gauges->shift = shift;
    gauges->shown = played_as(options, options->gauge);
    gauges->easiest = played_as(options, MIN(easiest, options->gauge));
    gauges->hardest = played_as(options, shift == SHIFT_BEST_CLEAR ? GAUGE_HAZARD : options->gauge);
    shift_shown(gauges);
}

static double cushion_factor(const GaugeRule *rule, double percent) {
    for (int i = 0; rule->cushions != NULL && i < MAX_CUSHIONS; i++) {
        if (is_below(percent, rule->cushions[i].under))
            return rule->cushions[i].factor;
    }
    return 1;
}

static void move_gauge(Gauges *gauges, GaugeKind kind, double change) {
    double *percent = &gauges->percent[kind];
    if (*percent > 0)
        *percent = within_bounds(&gauges->rules[kind], *percent + change);
}

void gauges_apply_grade(Gauges *gauges, Grade grade, double share) {
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++) {
        const GaugeRule *rule = &gauges->rules[kind];
        double change = rule->change[grade] * share;
        if (change < 0)
            change *= cushion_factor(rule, gauges->percent[kind]);
        move_gauge(gauges, kind, change);
    }
    shift_shown(gauges);
}

void gauges_apply_damage(Gauges *gauges, double percent) {
    for (GaugeKind kind = 0; kind < GAUGE_COUNT; kind++)
        move_gauge(gauges, kind, -percent);
    shift_shown(gauges);
}

GaugeStatus gauges_status(const Gauges *gauges) {
    const GaugeRule *rule = &gauges->rules[gauges->shown];
    return (GaugeStatus){
        .kind = gauges->shown,
        .percent = gauges->percent[gauges->shown],
        .border = rule->border,
        .top = rule->top,
        .survival = is_survival(rule),
        .clearing = is_clearing(gauges, gauges->shown),
    };
}

bool gauges_dead(const Gauges *gauges) {
    return gauges->percent[gauges->shown] == 0;
}

bool gauges_end_play(const Gauges *gauges) {
    return gauges_dead(gauges) && gauges->shift != SHIFT_CONTINUE;
}

Lamp gauges_clear_lamp(const Gauges *gauges) {
    static const Lamp LAMPS[GAUGE_COUNT] = {
        [GAUGE_ASSIST] = LAMP_ASSIST,        [GAUGE_EASY] = LAMP_EASY,
        [GAUGE_NORMAL] = LAMP_NORMAL,        [GAUGE_HARD] = LAMP_HARD,
        [GAUGE_EXHARD] = LAMP_EXHARD,        [GAUGE_HAZARD] = LAMP_EXHARD,
        [GAUGE_COURSE] = LAMP_NORMAL,        [GAUGE_COURSE_HARD] = LAMP_HARD,
        [GAUGE_COURSE_EXHARD] = LAMP_EXHARD,
    };
    return LAMPS[gauges->shown];
}
