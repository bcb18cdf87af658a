#include "rules/course.h"

#include <string.h>

static const struct {
    const char *name;
    CourseConstraints means;
} CONSTRAINTS[] = {
    {"grade", {.limits_lanes = true}},
    {"grade_mirror", {.limits_lanes = true, .allows_mirror = true}},
    {"grade_random", {.limits_lanes = true, .allows_mirror = true, .allows_random = true}},
    {"no_speed", {.no_speed = true}},
    {"no_good", {.no_good = true}},
    {"no_great", {.no_great = true}},
    {"gauge_lr2", {.gauge_family = GAUGE_FAMILY_LR2}},
    {"gauge_5k", {.gauge_family = GAUGE_FAMILY_5K}},
    {"gauge_7k", {.gauge_family = GAUGE_FAMILY_7K}},
    {"gauge_9k", {.gauge_family = GAUGE_FAMILY_9K}},
    {"gauge_24k", {.gauge_family = GAUGE_FAMILY_24K}},
    {"ln", {.fixes_ln = true, .ln = LN_MODE_LN}},
    {"cn", {.fixes_ln = true, .ln = LN_MODE_CN}},
    {"hcn", {.fixes_ln = true, .ln = LN_MODE_HCN}},
};

static void merge(CourseConstraints *into, const CourseConstraints *more) {
    into->limits_lanes |= more->limits_lanes;
    into->allows_mirror |= more->allows_mirror;
    into->allows_random |= more->allows_random;
    into->no_speed |= more->no_speed;
    into->no_good |= more->no_good;
    into->no_great |= more->no_great;
    if (more->gauge_family != GAUGE_FAMILY_OWN)
        into->gauge_family = more->gauge_family;
    if (more->fixes_ln) {
        into->fixes_ln = true;
        into->ln = more->ln;
    }
}

bool course_constraints_add(CourseConstraints *constraints, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONSTRAINTS); i++) {
        if (g_ascii_strcasecmp(name, CONSTRAINTS[i].name) == 0) {
            merge(constraints, &CONSTRAINTS[i].means);
            return true;
        }
    }
    return false;
}

static LaneOption allowed_lanes(LaneOption wanted, const CourseConstraints *constraints) {
    LaneOption freest = LANES_S_RANDOM; // those after it are assists
    if (constraints->limits_lanes && !constraints->allows_random)
        freest = constraints->allows_mirror ? LANES_MIRROR : LANES_NORMAL;
    return wanted <= freest ? wanted : LANES_NORMAL;
}

void course_apply(PlayOptions *options, const CourseConstraints *constraints) {
    options->course = true;
    options->practice = false;
    options->battle = false;
    options->speed_percent = 100;
    options->windows_percent = 100;
    memset(options->assists, 0, sizeof options->assists);

    options->lanes = allowed_lanes(options->lanes, constraints);
    options->lanes_p2 = allowed_lanes(options->lanes_p2, constraints);
    if (constraints->limits_lanes) // a dan that allows RANDOM means one that is drawn
        options->order = (LaneOrder){0};
    if (constraints->limits_lanes && !constraints->allows_mirror)
        options->flip = false;
    options->no_good = constraints->no_good;
    options->no_great = constraints->no_great;
    options->gauge_family = constraints->gauge_family;
    if (constraints->fixes_ln)
        options->ln = constraints->ln;
}

CourseScore course_score_new(int charts, int notes) {
    return (CourseScore){.charts = charts, .notes = notes, .bp = notes, .lowest_lamp = LAMP_MAX};
}

void course_score_add(CourseScore *score, const Totals *totals, Lamp lamp) {
    score->charts_played++;
    score->charts_cleared += lamp != LAMP_FAILED;
    score->ex_score += totals_ex_score(totals);
    score->bp += totals_bp(totals) - totals->notes;
    score->max_combo = MAX(score->max_combo, totals->max_course_combo);
    score->lowest_lamp = MIN(score->lowest_lamp, lamp);
}

bool course_score_is_final(const CourseScore *score) {
    return score->lowest_lamp == LAMP_FAILED || score->charts_played == score->charts;
}

Lamp course_score_lamp(const CourseScore *score) {
    return score->charts_cleared == score->charts ? score->lowest_lamp : LAMP_FAILED;
}
