// Courses: several charts on one gauge. For each chart,
//
//   course_apply(&options, constraints);
//   options.carry = judge_carry(previous_judge); // from the second chart on
//
// The course is cleared if no chart fails, with the lowest of their lamps.
#pragma once

#include "rules/grade.h"
#include "rules/options.h"

// The constraints of a difficulty table's course. All zeros has none.
typedef struct {
    bool limits_lanes;
    bool allows_mirror, allows_random; // when it does
    bool no_speed;                     // for the screen: hi-speed 1, no cover, no lift
    bool no_good, no_great;
    GaugeFamily gauge_family;
    bool fixes_ln;
    LnMode ln;
} CourseConstraints;

// Adds one by its name in a table, such as "grade_mirror". False if the name is unknown.
bool course_constraints_add(CourseConstraints *constraints, const char *name);

// Makes `options` those of a course chart: course gauges, no practice, no assist, and nothing that
// the constraints forbid.
void course_apply(PlayOptions *options, const CourseConstraints *constraints);

// A course so far. Start from course_score_new().
typedef struct {
    int charts, charts_played, charts_cleared;
    int notes; // of all its charts, reached or not
    int ex_score;
    int bp; // the notes not reached count too
    int max_combo;
    Lamp lowest_lamp; // of the charts played
} CourseScore;

CourseScore course_score_new(int charts, int notes);
// Adds the next chart's outcome.
void course_score_add(CourseScore *score, const Totals *totals, Lamp lamp);
// Whether a chart has failed or none is left.
bool course_score_is_final(const CourseScore *score);
// Failed until every chart is cleared.
Lamp course_score_lamp(const CourseScore *score);
