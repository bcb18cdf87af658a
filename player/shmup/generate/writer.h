// The text of a stage file as it grows, and its parts:
//
//   write_stage.c   the whole: named values, the header and the sections
//   write_waves.c   formations
//   write_bosses.c  bosses, their parts and their signature attacks
//   write_guns.c    the cannons of all of those
#pragma once

#include "shmup/generate/stage_draft.h"

typedef struct {
    StageDraft *draft;
    GString *text;
    GPtrArray *guns; // by line
    size_t counted;  // bytes of the text whose lines are in `guns`
    double tiles_per_beat;
} Writer;

// Beats, of which `to` is not included.
typedef struct {
    double from, to;
} Span;

static inline Span act_span(const Act *act) {
    return (Span){act->passage->from.beat, act->passage->to.beat};
}

extern const char *const TINT_NAMES[TINT_COUNT];

#define PUT(writer, ...) g_string_append_printf((writer)->text, __VA_ARGS__)

// The shortest spelling of a moment's beat that gives its time.
void writer_beat(Writer *writer, Moment at);
// A stranger's words, made safe for a string or a comment.
void writer_words(Writer *writer, const char *words);
// For a multiple of an eighth, which has one spelling on every system.
void writer_key(Writer *writer, const char *key, double number);
// As much as the ship takes away in that many seconds of hitting.
void writer_health(Writer *writer, const char *key, double seconds);
void writer_open_wave(Writer *writer, const char *heading, Span span);
// Goes on in a new line, indented by `depth`, if `room` more letters would not fit in this one.
void writer_wrap(Writer *writer, int depth, size_t room);
// Notes that the block which starts on this line is the gun's.
void writer_mark_line(Writer *writer, Gun *gun);
// From 1, for the names of blocks.
size_t writer_act_number(const Writer *writer, const Act *act);

// How and when one enemy carries a gun.
typedef struct {
    Span span;
    bool says_span; // it is not the enemy's own
    bool is_flipped;
    const char *name; // may be NULL
    LaneSet lanes;    // if not 0, in place of the line's
    int depth;
} Mounting;

void write_guns(Writer *writer, Act *act, Post post, Mounting mounting);
void write_skips(Writer *writer, const Gun *gun, Span span, int depth);
void write_pattern_name(Writer *writer, const Attack *attack);

void write_scenery(Writer *writer, const Act *act);
void write_waves(Writer *writer, Act *act);
void write_wave_entities(Writer *writer);

// `first` is the act of its first phase.
void write_boss(Writer *writer, Act *first);
void write_boss_entity(Writer *writer, Act *first);
void write_signatures(Writer *writer);
