// What moves a rehearsal: the game playing a chart or flying a stage for the scenes that show one.
#pragma once

#include "screens/preview/rehearsal.h"
#include "screens/preview/samples.h"
#include "session/request.h"
#include "video/bga.h"

// It outlives the performance.
typedef struct {
    App *app;
    SessionRequest song; // the chart, and the stage if there is one
    Bga *bga;
    SamplePlayer player;
} Cast;

// When things happen, in seconds since the screen opened.
typedef struct {
    double ready_s, start_s;
    double song_s; // when the song's time is 0; NAN if no song plays
    double end_s, fade_s;
} Cues;

typedef struct Performance Performance;

// A performance's struct starts with this.
struct Performance {
    // Each may be NULL, for a scene that is still and has a menu's cues.
    Cues (*cues)(const Performance *performance, const SkinInfo *skin);
    void (*move)(Performance *performance, const Cues *cues, double time_s);
    void (*free)(Performance *performance);
    SkinState state;
    SkinValue *values; // the state's
};

// These return NULL if there is nothing to perform, with the reason in `diagnostics`.
typedef Performance *PerformanceNew(Cast *cast, Diagnostics *diagnostics);
PerformanceNew perform_play, perform_result, perform_shmup, perform_shmup_result;
