// A piece worked out into timed notes. A wrong bar length or a note out of key aborts.
#pragma once

#include "songs/piece.h"

enum {
    TICKS_PER_BEAT = 48,
    TICKS_PER_STEP = TICKS_PER_BEAT / 4,
    TICKS_PER_BAR = TICKS_PER_BEAT * 4,
};

typedef struct {
    const Part *part;
    const Section *section;
    int tick, length_ticks;
    Tone tone;
} Event;

typedef struct {
    const Piece *piece;
    GArray *events; // Event, by time and then from the highest pitch down
    int bars;
} Score;

Score *score_new(const Piece *piece);
void score_free(Score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_free)

const Event *score_event(const Score *score, guint index);

// When `tick` falls, through tempo changes and stops. A stop begins just after its own tick.
double piece_seconds(const Piece *piece, int tick);
const Part *piece_part(const Piece *piece, const char *name);
const Section *piece_section(const Piece *piece, const char *name);
int piece_section_tick(const Piece *piece, const Section *section);
