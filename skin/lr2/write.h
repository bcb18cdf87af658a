// Spells out what was read, as an author would have written it.
#pragma once

#include "skin/lr2/importer.h"

// A statement, directive or comment on one line, of any length.
typedef struct {
    const When *when; // at load
    const char *text;
} Line;

// An element on its way to a line: `kind[source](what) <conditions> {where}`.
typedef struct {
    Importer *importer;
    const char *kind, *source;
    GPtrArray *what, *conditions, *where;
    const When *when;    // the readings that have it
    const When *shown;   // and what it needs in each frame
    const char *problem; // why there can be no such element
} Draft;

// write.c

Draft lr2_draft_new(Importer *importer, const char *kind, const When *when);
void lr2_draft_put(const Draft *draft, GPtrArray *part, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void lr2_draft_refuse(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds it to a GArray of Line. Returns its problem, or NULL.
const char *lr2_draft_finish(Draft *draft, GArray *lines);

const char *lr2_spell_number(Importer *importer, double number);

// In quotes, for where `{` would start a value.
const char *lr2_spell_text(Importer *importer, const char *text);

// Adds LR2_IMPORT_SKIN and the files that it includes to the bundle.
void lr2_write_skin(Importer *importer);

// motion.c

// One of LR2's timers: one of ours, less some milliseconds. `name` is NULL if it never starts.
typedef struct {
    const char *name;
    int start_ms;
} Timer;

Timer lr2_timer_of(Importer *importer, int id);

// Makes it the timer of the element's cycle and window.
void lr2_timer_put(Draft *draft, Timer timer);

// An object's #DST_ rows.
typedef struct {
    const GPtrArray *keys;
    Timer timer;
    bool is_black;     // its picture is
    bool is_picture;   // so that it can be mirrored and filtered
    bool keeps_signs;  // it grows from x and y, so a negative size has to stay one
    bool is_lane;      // which has no blend, filter or angle
    bool is_text;      // which has an anchor of its own
    const Object *on;  // what x and y are counted from, or NULL
    const char *add_x; // to go after x, such as " - 2 * $gap"; or NULL
    const char *add_y;
    // The player's offsets for each part, such as "$lane_w + $frame_w"; or NULL.
    const char *offsets[OFFSET_PART_COUNT];
} Motion;

// Adds when the object is seen. `cells` is the timer that steps its cells, or NULL.
void lr2_motion_put_time(Draft *draft, const Motion *motion, const Timer *cells);

// Has it move with those of beatoraja's offsets that its first row names, and with `implied`.
enum { OFFSET_LIFT = 1 << 3, OFFSET_COVER = 1 << 4, OFFSET_HIDDEN = 1 << 5 };
void lr2_motion_follow(Draft *draft, Motion *motion, unsigned implied);

void lr2_motion_add_offset(Importer *importer, Motion *motion, const Offset *offset);

// The variable that holds how far notes fall.
const char *lr2_lane_height(Importer *importer);

// Adds its place, size, colour and angle.
void lr2_motion_put_values(Draft *draft, const Motion *motion);

// elements.c

enum { SLOT_BLACK = 110, SLOT_WHITE = 111 };

void lr2_write_source(Importer *importer, const Item *item, GArray *lines);

void lr2_write_object(Importer *importer, const Object *object, GArray *lines);
