// Measures a generated stage against what docs/generated-stages.md promises. It knows nothing of
// how the generator works: it reads the chart, the trace and the runs.
#pragma once

#include "shmup/generate.h"

// The promises of variety hold for charts of this many notes or more.
enum { AUDIT_FULL_NOTES = 300, AUDIT_LOW_Y = 200 };

typedef struct {
    // Of the proved keys, written as text and read back, with the ship grown by the margin.
    bool is_dodged;
    double shortest_hold_s, shortest_warning_s;
    double furthest_from_sound_s; // of any volley
    double covered;               // the share of beats with notes that have a volley on one
    int fewest_idle_hits;         // at the start and in each corner; counted up to 8
    int patterns;
    double commonest_share; // of the volleys, for one pattern
    double bullets;
    double correlation;              // of notes and bullets in each 4 s; 0 if either never varies
    int ground_volleys, low_volleys; // fired from the ground, and from below AUDIT_LOW_Y
    double offbeat_share;            // of the volleys, for those between whole beats
} Audit;

// Adds the name of each pattern that is fired to `patterns`, a set that frees its keys, or NULL.
Audit audit_stage(const GeneratedStage *generated, GHashTable *patterns);

// Whether the keys fly the stage in `text` unhit with `margin` pixels to spare.
bool audit_has_margin(const char *text, const StagePlanInfo *info, const GArray *keys,
                      double margin);

// The shortest time between two changes of keys.
double audit_shortest_hold_s(const GArray *keys);
