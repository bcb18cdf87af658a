// What each grade does to each gauge. As in judge_rules.h, a change means a new RULES_VERSION.
#pragma once

#include "rules/grade.h"
#include "rules/sheet.h"

// Damage is multiplied by `factor` while the gauge is strictly below `under`.
typedef struct {
    double under, factor;
} Cushion;

enum { MAX_CUSHIONS = 5 };

// All in percent.
typedef struct {
    double change[GRADE_COUNT];
    double start, top;
    double border;           // 0 makes it a survival gauge
    double floor;            // a groove gauge never falls below this; a survival gauge dies there
    const Cushion *cushions; // MAX_CUSHIONS of them, lowest first; or NULL
} GaugeRule;

// The TOTAL that applies when the chart counts as so many notes: its own, or the rules' default.
double gauge_total(const Chart *chart, RulesName rules, double notes);
// That of a play, which practice may have chosen.
double gauge_total_of(const Sheet *sheet);

// The rule of one gauge, scaled to the chart's TOTAL and note count.
GaugeRule gauge_rule_for(const Sheet *sheet, GaugeKind kind);
