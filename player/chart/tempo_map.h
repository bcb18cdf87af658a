// Converts between the three ways to say where something is in a chart:
//
//   time      seconds from the start of measure 000; negative in the lead-in
//   beat      quarter notes from the same point; stands still during a stop
//   position  beats weighted by SCROLL: where a note lies on the lane
//
// On screen a note is (its position - position now) x speed now x hi-speed
// from the judge line. Every look-up is one binary search, whatever the tempos
// are. Only + - * / are used, so results are the same bits on every machine;
// stored charts and replays rely on that.
#pragma once

#include <glib.h>

typedef struct {
    double time_s;
    double beat;
    double position;
} Moment;

// A point where the tempo or SCROLL changes or the chart stops. The chart
// arrives at `at`, stands still for `stop_s`, and goes on at `bpm` and `scroll`.
typedef struct {
    Moment at;
    double stop_s;
    double bpm;
    double scroll;
} TempoSegment;

// SPEED is linear in beats between these, and level outside them.
typedef struct {
    double beat;
    double factor;
} SpeedPoint;

typedef struct {
    // By beat. The first is the lead-in: beat 0, the header's tempo, no stop.
    // Changes on beat 0 itself make a second segment.
    TempoSegment *segments;
    size_t segment_count; // at least 1
    SpeedPoint *speeds;
    size_t speed_count;
} TempoMap;

// The moment of a note on `beat`. On a stop, that is when the stop begins.
Moment tempo_map_at_beat(const TempoMap *map, double beat);

// Where the chart is at a song time. Any time will do, before 0 or past the end.
Moment tempo_map_at_time(const TempoMap *map, double time_s);

// The segment in force at a song time, for its `bpm` and `scroll`.
const TempoSegment *tempo_map_segment_at_time(const TempoMap *map, double time_s);

// The tempo at a song time. During a stop it is the tempo that follows.
double tempo_map_bpm_at_time(const TempoMap *map, double time_s);

// The SPEED factor at a beat; 1 in a chart without any.
double tempo_map_speed_at_beat(const TempoMap *map, double beat);

// The moment of `beat`, which lies in `segment`: for walks that need no search.
static inline Moment tempo_segment_at_beat(const TempoSegment *segment, double beat) {
    double beats = beat - segment->at.beat;
    if (beats == 0)
        return segment->at;
    return (Moment){
        .time_s = segment->at.time_s + segment->stop_s + beats * 60 / segment->bpm,
        .beat = beat,
        .position = segment->at.position + beats * segment->scroll,
    };
}
