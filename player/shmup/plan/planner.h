// What the steps of making a plan share.
#pragma once

#include "shmup/plan/layout.h"

typedef struct {
    StagePlan *plan;
    Diagnostics *diagnostics;
    bool has_failed;
    double start_s, end_s;
    int64_t work;            // cues and places looked at so far
    GHashTable *sound_marks; // CannonDef -> a bool for each of the chart's sounds
} Planner;

// Reports the first limit that the stage passes, after which planning winds down.
void planner_fail(Planner *planner, const Definition *culprit, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Counts a unit of work. False once planning has failed.
bool planner_may_continue(Planner *planner, const Definition *culprit);

uint64_t key_with_text(uint64_t key, const char *text);
uint64_t key_with_point(uint64_t key, Point point);

// Adds every wave, boss and ground unit with its volleys. In actors.c.
void planner_add_actors(Planner *planner);

// When a set of cannons may fire, and for whom.
typedef struct {
    Actor *actor; // NULL for the stage's own volleys
    double from_s, to_s;
    int turn, turn_count; // it takes cue number `turn` of every `turn_count`
} Watch;

// Adds a volley for each cue that these cannons have in the watch. In cues.c.
void planner_add_volleys(Planner *planner, DefinitionList cannons, Watch watch);
