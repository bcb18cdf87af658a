#include "rules/gauge_rules.h"

#include <math.h>

typedef enum {
    AS_WRITTEN,
    GAIN_BY_TOTAL,    // gains are shares of TOTAL / notes
    GAIN_CAPPED,      // gains shrink when TOTAL is low
    DAMAGE_INCREASED, // damage grows when TOTAL is low or the notes are few
} Scaling;

typedef struct {
    double change[GRADE_COUNT];
    double border;
    Scaling scaling;
    const Cushion *cushions;
} GaugeRow;

typedef struct {
    double groove_start, groove_top;
    double assist_head_start; // on top of `groove_start`
    double survival_floor;
    GaugeRow rows[GAUGE_COUNT];
} GaugeTable;

static const double GROOVE_FLOOR = 2;
static const double FULL = 100;

// clang-format off
static const Cushion LR2_LOW[MAX_CUSHIONS] = {{32, 0.6}};
static const Cushion IMITATED_LOW[MAX_CUSHIONS] = {{30, 0.6}};
static const Cushion HARD_STEPS[MAX_CUSHIONS] = {{10, 0.4}, {20, 0.5}, {30, 0.6}, {40, 0.7}, {50, 0.8}};
static const Cushion COURSE_STEPS[MAX_CUSHIONS] = {{5, 0.4}, {10, 0.5}, {15, 0.6}, {20, 0.7}, {25, 0.8}};

//                            PGREAT GREAT GOOD   BAD   POOR  empty  border
static const GaugeTable LR2 = {.groove_start = 20, .groove_top = 100, .survival_floor = 2, .rows = {
    [GAUGE_ASSIST] =        {{1.2,  1.2,  0.6,  -3.2, -4.8, -1.6}, 60, GAIN_BY_TOTAL,    NULL},
    [GAUGE_EASY] =          {{1.2,  1.2,  0.6,  -3.2, -4.8, -1.6}, 80, GAIN_BY_TOTAL,    NULL},
    [GAUGE_NORMAL] =        {{1,    1,    0.5,  -4,   -6,   -2},   80, GAIN_BY_TOTAL,    NULL},
    [GAUGE_HARD] =          {{0.1,  0.1,  0.05, -6,   -10,  -2},   0,  DAMAGE_INCREASED, LR2_LOW},
    [GAUGE_EXHARD] =        {{0.1,  0.1,  0.05, -12,  -20,  -2},   0,  DAMAGE_INCREASED, NULL},
    [GAUGE_HAZARD] =        {{0,    0,    0,    -100, -100, 0},    0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE] =        {{0.1,  0.1,  0.04, -2,   -3,   -2},   0,  AS_WRITTEN,       LR2_LOW},
    [GAUGE_COURSE_HARD] =   {{0.1,  0.1,  0.04, -6,   -10,  -2},   0,  DAMAGE_INCREASED, LR2_LOW},
    [GAUGE_COURSE_EXHARD] = {{0.1,  0.1,  0.05, -12,  -20,  -2},   0,  DAMAGE_INCREASED, NULL},
}};

static const GaugeTable BEATORAJA_7K = {.groove_start = 20, .groove_top = 100, .rows = {
    [GAUGE_ASSIST] =        {{1,    1,    0.5,  -1.5, -3,   -0.5}, 60, GAIN_BY_TOTAL,    NULL},
    [GAUGE_EASY] =          {{1,    1,    0.5,  -1.5, -4.5, -1},   80, GAIN_BY_TOTAL,    NULL},
    [GAUGE_NORMAL] =        {{1,    1,    0.5,  -3,   -6,   -2},   80, GAIN_BY_TOTAL,    NULL},
    [GAUGE_HARD] =          {{0.15, 0.12, 0.03, -5,   -10,  -5},   0,  GAIN_CAPPED,      HARD_STEPS},
    [GAUGE_EXHARD] =        {{0.15, 0.06, 0,    -8,   -16,  -8},   0,  GAIN_CAPPED,      NULL},
    [GAUGE_HAZARD] =        {{0.15, 0.06, 0,    -100, -100, -10},  0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE] =        {{0.15, 0.12, 0.06, -1.5, -3,   -1.5}, 0,  AS_WRITTEN,       COURSE_STEPS},
    [GAUGE_COURSE_HARD] =   {{0.15, 0.12, 0.03, -3,   -6,   -3},   0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE_EXHARD] = {{0.15, 0.06, 0,    -5,   -10,  -5},   0,  AS_WRITTEN,       NULL},
}};

static const GaugeTable BEATORAJA_5K = {.groove_start = 20, .groove_top = 100, .rows = {
    [GAUGE_ASSIST] =        {{1,    1,    0.5,  -1.5, -3,   -0.5}, 50, GAIN_BY_TOTAL,    NULL},
    [GAUGE_EASY] =          {{1,    1,    0.5,  -1.5, -4.5, -1},   75, GAIN_BY_TOTAL,    NULL},
    [GAUGE_NORMAL] =        {{1,    1,    0.5,  -3,   -6,   -2},   75, GAIN_BY_TOTAL,    NULL},
    [GAUGE_HARD] =          {{0,    0,    0,    -5,   -10,  -5},   0,  AS_WRITTEN,       NULL},
    [GAUGE_EXHARD] =        {{0,    0,    0,    -10,  -20,  -10},  0,  DAMAGE_INCREASED, NULL},
    [GAUGE_HAZARD] =        {{0,    0,    0,    -100, -100, -100}, 0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE] =        {{0.01, 0.01, 0,    -0.5, -1,   -0.5}, 0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE_HARD] =   {{0.01, 0.01, 0,    -1,   -2,   -1},   0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE_EXHARD] = {{0.01, 0.01, 0,    -2.5, -5,   -2.5}, 0,  AS_WRITTEN,       NULL},
}};

static const GaugeTable BEATORAJA_9K = {.groove_start = 30, .groove_top = 120, .rows = {
    [GAUGE_ASSIST] =        {{1,    1,    0.5,  -1,   -2,   -2},   65, GAIN_BY_TOTAL,    NULL},
    [GAUGE_EASY] =          {{1,    1,    0.5,  -1,   -3,   -3},   85, GAIN_BY_TOTAL,    NULL},
    [GAUGE_NORMAL] =        {{1,    1,    0.5,  -2,   -6,   -6},   85, GAIN_BY_TOTAL,    NULL},
    [GAUGE_HARD] =          {{0.15, 0.12, 0.03, -5,   -10,  -10},  0,  GAIN_CAPPED,      HARD_STEPS},
    [GAUGE_EXHARD] =        {{0.15, 0.06, 0,    -10,  -15,  -15},  0,  GAIN_CAPPED,      NULL},
    [GAUGE_HAZARD] =        {{0.15, 0.06, 0,    -100, -100, -100}, 0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE] =        {{0.15, 0.12, 0.06, -1.5, -3,   -3},   0,  AS_WRITTEN,       COURSE_STEPS},
    [GAUGE_COURSE_HARD] =   {{0.15, 0.12, 0.03, -3,   -6,   -6},   0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE_EXHARD] = {{0.15, 0.06, 0,    -5,   -10,  -10},  0,  AS_WRITTEN,       NULL},
}};

static const GaugeTable BEATORAJA_24K = {.groove_start = 20, .groove_top = 100, .assist_head_start = 10, .rows = {
    [GAUGE_ASSIST] =        {{1,    1,    0.5,  -1,   -2,   -1},   50, GAIN_BY_TOTAL,    NULL},
    [GAUGE_EASY] =          {{1,    1,    0.5,  -1,   -3,   -1},   70, GAIN_BY_TOTAL,    NULL},
    [GAUGE_NORMAL] =        {{1,    1,    0.5,  -2,   -4,   -2},   70, GAIN_BY_TOTAL,    NULL},
    [GAUGE_HARD] =          {{0.2,  0.2,  0.1,  -4,   -8,   -4},   0,  GAIN_CAPPED,      HARD_STEPS},
    [GAUGE_EXHARD] =        {{0.2,  0.1,  0,    -6,   -12,  -6},   0,  GAIN_CAPPED,      NULL},
    [GAUGE_HAZARD] =        {{0.2,  0.1,  0,    -100, -100, -100}, 0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE] =        {{0.2,  0.2,  0.1,  -1.5, -3,   -1.5}, 0,  AS_WRITTEN,       COURSE_STEPS},
    [GAUGE_COURSE_HARD] =   {{0.2,  0.2,  0.1,  -3,   -6,   -3},   0,  AS_WRITTEN,       NULL},
    [GAUGE_COURSE_EXHARD] = {{0.2,  0.1,  0,    -5,   -10,  -5},   0,  AS_WRITTEN,       NULL},
}};

// What beatoraja makes of a course that asks for LR2's gauges. They die at 0, not under 2.
static const GaugeTable BEATORAJA_LR2_COURSES = {.rows = {
    [GAUGE_COURSE] =        {{0.1,  0.1,  0.05, -2,   -3,   -2},   0,  AS_WRITTEN,       IMITATED_LOW},
    [GAUGE_COURSE_HARD] =   {{0.1,  0.1,  0.05, -6,   -10,  -2},   0,  AS_WRITTEN,       IMITATED_LOW},
    [GAUGE_COURSE_EXHARD] = {{0.1,  0.1,  0.05, -12,  -20,  -2},   0,  AS_WRITTEN,       NULL},
}};

// LR2's damage factor by note count: level before the first point and after the last, linear between.
static const struct { double notes, factor; } FEW_NOTES[] = {
    {20, 10}, {29, 8.2}, {30, 7}, {60, 5}, {125, 4}, {250, 3}, {500, 2}, {1000, 1},
};
// clang-format on

static const GaugeTable *table_for(const Sheet *sheet, GaugeKind kind) {
    static const GaugeTable *const FAMILIES[GAUGE_FAMILY_COUNT] = {
        [GAUGE_FAMILY_LR2] = &LR2,           [GAUGE_FAMILY_5K] = &BEATORAJA_5K,
        [GAUGE_FAMILY_7K] = &BEATORAJA_7K,   [GAUGE_FAMILY_9K] = &BEATORAJA_9K,
        [GAUGE_FAMILY_24K] = &BEATORAJA_24K,
    };
    static const GaugeTable *const OWN[FAMILY_COUNT] = {
        [FAMILY_5K] = &BEATORAJA_5K,
        [FAMILY_7K] = &BEATORAJA_7K,
        [FAMILY_9K] = &BEATORAJA_9K,
        [FAMILY_KEYBOARD] = &BEATORAJA_24K,
    };
    if (sheet->options.gauge_family == GAUGE_FAMILY_LR2 && kind >= GAUGE_COURSE &&
        sheet->options.rules == RULES_BEATORAJA && sheet->options.rules_version >= 2)
        return &BEATORAJA_LR2_COURSES;
    if (sheet->options.gauge_family != GAUGE_FAMILY_OWN)
        return FAMILIES[sheet->options.gauge_family];
    return sheet->options.rules == RULES_LR2 ? &LR2 : OWN[mode_info(sheet->chart->mode)->family];
}

static double default_total(const Chart *chart, RulesName rules, double notes) {
    if (rules == RULES_LR2)
        return 160 + 16 * (notes + CLAMP(notes - 400, 0, 200)) / 100;
    if (mode_info(chart->mode)->family == FAMILY_KEYBOARD)
        return fmax(300, 7.605 * (notes + 100) / (0.01 * notes + 6.5));
    return fmax(260, 7.605 * notes / (0.01 * notes + 6.5));
}

double gauge_total(const Chart *chart, RulesName rules, double notes) {
    const ChartHeader *header = &chart->header;
    double total = default_total(chart, rules, notes);
    if (header->total_kind == CHART_TOTAL_ABSOLUTE)
        total = header->total;
    else if (header->total_kind == CHART_TOTAL_PERCENT)
        total = total * header->total / 100;
    return rules == RULES_LR2 ? floor(total) : total;
}

double gauge_total_of(const Sheet *sheet) {
    if (sheet->options.total > 0)
        return sheet->options.total;
    return gauge_total(sheet->chart, sheet->options.rules, MAX(sheet->gauge_notes, 1));
}

static double few_notes_factor(double notes) {
    if (notes <= FEW_NOTES[0].notes)
        return FEW_NOTES[0].factor;
    for (size_t i = 1; i < G_N_ELEMENTS(FEW_NOTES); i++) {
        if (notes > FEW_NOTES[i].notes)
            continue;
        double rest = (FEW_NOTES[i].notes - notes) / (FEW_NOTES[i].notes - FEW_NOTES[i - 1].notes);
        return FEW_NOTES[i].factor + rest * (FEW_NOTES[i - 1].factor - FEW_NOTES[i].factor);
    }
    return 1;
}

static double gain_factor(const GaugeRow *row, double total, double notes) {
    if (row->scaling == GAIN_BY_TOTAL)
        return total / notes;
    if (row->scaling == GAIN_CAPPED)
        return CLAMP((2 * total - 320) / notes / row->change[GRADE_PGREAT], 0, 1);
    return 1;
}

static double damage_factor(Scaling scaling, double total, double notes) {
    if (scaling != DAMAGE_INCREASED)
        return 1;
    double low_total_factor = 10 / CLAMP(floor(total / 16) - 5, 1, 10);
    return fmax(low_total_factor, few_notes_factor(notes));
}

GaugeRule gauge_rule_for(const Sheet *sheet, GaugeKind kind) {
    const GaugeTable *table = table_for(sheet, kind);
    const GaugeRow *row = &table->rows[kind];
    bool groove = row->border > 0;
    GaugeRule rule = {
        .start = groove ? table->groove_start : FULL,
        .top = groove ? table->groove_top : FULL,
        .border = row->border,
        .floor = groove ? GROOVE_FLOOR : table->survival_floor,
        .cushions = row->cushions,
    };
    if (kind == GAUGE_ASSIST)
        rule.start += table->assist_head_start;
    double notes = MAX(sheet->gauge_notes, 1);
    double total = gauge_total_of(sheet);
    double gain = gain_factor(row, total, notes);
    double damage = damage_factor(row->scaling, total, notes);
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        rule.change[grade] = row->change[grade] * (row->change[grade] > 0 ? gain : damage);
    return rule;
}
