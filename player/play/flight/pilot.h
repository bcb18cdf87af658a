// A Shmup with its keys: either live ones, which it records, or a list known ahead.
#pragma once

#include "shmup/shmup.h"

typedef struct {
    Shmup *shmup;
    GArray *flown;  // KeyEvents, as they were applied
    GArray *script; // NULL for live keys
    guint next;
} Pilot;

// Borrows `plan`, and keeps a reference to `script`.
Pilot *pilot_new(const StagePlan *plan, const ShmupOptions *options, GArray *script);
void pilot_free(Pilot *pilot);

void pilot_key(Pilot *pilot, KeyEvent event);
void pilot_advance(Pilot *pilot, int64_t time_us);
