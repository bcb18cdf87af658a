// All the gauges of a play. Each follows every judgement, so that auto shift can show another at
// any moment; a dead one stays dead.
#pragma once

#include "rules/gauge_rules.h"
#include "rules/judge.h"

typedef struct {
    GaugeRule rules[GAUGE_COUNT];
    double percent[GAUGE_COUNT]; // 0 is dead
    GaugeKind shown;
    GaugeKind easiest, hardest; // between which the shift may choose
    GaugeShift shift;
} Gauges;

void gauges_init(Gauges *gauges, const Sheet *sheet);

// `share` is 1 for a note, and a half for the body of an HCN.
void gauges_apply_grade(Gauges *gauges, Grade grade, double share);
// A mine's damage, which nothing scales.
void gauges_apply_damage(Gauges *gauges, double percent);

GaugeStatus gauges_status(const Gauges *gauges);
// Whether the shown gauge is dead, and whether that ends the play.
bool gauges_dead(const Gauges *gauges);
bool gauges_end_play(const Gauges *gauges);
// What a clear on the shown gauge earns.
Lamp gauges_clear_lamp(const Gauges *gauges);
