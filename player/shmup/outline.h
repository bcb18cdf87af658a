// What a designer wants to see of a stage that a player does not: when everything comes, and how
// large the enemies really are.
#pragma once

#include "shmup/art.h"
#include "shmup/shmup.h"

// A wave with all its copies, or one phase of a boss.
typedef struct {
    const char *name;
    double from_s, to_s;
    StageColor color;
    bool is_boss;
} OutlineWave;

typedef struct {
    size_t index; // in the plan
    double time_s, beat;
    const char *pattern;
    const char *file; // with `line`, where its cannon is written
    int line;
    StageColor color;
} OutlineVolley;

// Both are in time order, and borrow from the plan. Muted volleys are left out.
GArray *outline_waves(const StagePlan *plan);
GArray *outline_volleys(const StagePlan *plan);

typedef struct {
    Point place; // in the field
    double radius;
    bool is_solid; // touching it hurts
} OutlineBody;

// Replaces the contents of `bodies` with the enemies that can be shot, at the latest step.
void outline_bodies(const Shmup *shmup, GArray *bodies);
