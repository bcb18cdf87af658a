// The rhythm game in a session: a chart's notes as the options lay them out, the judge, and the
// sounds that the keys strike.
#pragma once

#include "rules/judge.h"
#include "session/game.h"
#include "session/live_keys.h"

// Read the fields freely. A retry replaces both, and a seek may replace the judge.
typedef struct {
    SessionGame game;
    Sheet *sheet; // it has the options as they are fitted to the chart
    Judge *judge;
    LiveKeys *live; // NULL when the keys are known ahead
} RhythmGame;

extern const GameClass RHYTHM_GAME;

// The options for practice's next pass: faster if this one was clean and the player wants that.
PlayOptions rhythm_game_next_pass(const RhythmGame *rhythm);
