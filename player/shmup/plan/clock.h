// The chart's beat, made safe to drive a game with. Gimmick charts reach tempos in
// the millions, so whatever the beat moves has a highest rate in seconds.
#pragma once

#include "chart/tempo_map.h"
#include "shmup/field.h"

typedef struct {
    const TempoMap *tempo;
    int64_t first_step;
    GArray *paces; // double, one for each step
    GArray *ticks; // double: the times of whole beats, thinned to four a second
} StageClock;

void stage_clock_init(StageClock *clock, const TempoMap *tempo, int64_t first_step,
                      int64_t last_step);
void stage_clock_clear(StageClock *clock);

double stage_clock_time(const StageClock *clock, double beat);
double stage_clock_beat(const StageClock *clock, double time_s);

// The beat, except that it never runs faster than 300 a minute. It moves paths and
// the lane, and stands still in a stop.
double stage_clock_pace(const StageClock *clock, double time_s);

// The length of a beat at this time, doubled or halved until the tempo is between
// 75 and 240. Patterns count in these.
double stage_clock_pulse_s(const StageClock *clock, double time_s);

// The latest tick at or before a time; minus infinity if there is none.
double stage_clock_tick_before(const StageClock *clock, double time_s);
