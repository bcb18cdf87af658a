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

// write/drafts.c

Draft lr2_draft_new(Importer *importer, const char *kind, const When *when);
void lr2_draft_put(const Draft *draft, GPtrArray *part, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void lr2_draft_refuse(Draft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds it to a GArray of Line. Returns its problem, or NULL.
const char *lr2_draft_finish(Draft *draft, GArray *lines);

const char *lr2_spell_number(Importer *importer, double number);

// In quotes, for where `{` would start a value.
const char *lr2_spell_text(Importer *importer, const char *text);

// write/motion.c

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
} Motion;

// Adds when the object is seen. `cells` is the timer that steps its cells, or NULL.
void lr2_motion_put_time(Draft *draft, const Motion *motion, const Timer *cells);

// Adds its place, size, colour and angle.
void lr2_motion_put_values(Draft *draft, const Motion *motion);

// write/cells.c

enum { SLOT_BLACK = 110, SLOT_WHITE = 111 };

// Gives the draft the picture in a #SRC_ row's slot, and its cells. Returns how many there are.
int lr2_cells_put(Draft *draft, const Row *source);

// The name that a slot has in the source.
const char *lr2_slot_name(Importer *importer, Lr2Slot *slot, bool is_font);

void lr2_write_source(Importer *importer, const Item *item, GArray *lines);

// write/elements.c

void lr2_write_object(Importer *importer, const Object *object, GArray *lines);

// Starts the element of an object with #DST_ rows, and its motion. `timer` is theirs.
Draft lr2_element_begin(Importer *importer, const Object *object, const char *kind, int timer,
                        Motion *motion);

// Adds the cycle of `frames` pictures, if there is one, and then the motion.
void lr2_element_animate(Draft *draft, const Object *object, const Motion *motion, int frames);

// Adds a number's cells and places. Returns how many sets of digits it has.
int lr2_element_put_digits(Draft *draft, const Row *source);

// Finishes it, and tallies the object's #SRC_ line.
void lr2_element_end(Draft *draft, const Object *object, GArray *lines);

// write/play_parts.c

void lr2_write_note_picture(Importer *importer, const Object *object, GArray *lines);
void lr2_write_lane(Importer *importer, const Object *object, GArray *lines);
void lr2_write_gauge(Importer *importer, const Object *object, GArray *lines);
void lr2_write_judge(Importer *importer, const Object *object, GArray *lines);
void lr2_write_combo(Importer *importer, const Object *object, GArray *lines);

// write/loops.c

typedef struct {
    guint covered;    // lines that it stands for; 0 if there is no loop
    GPtrArray *names; // of its variables
    GPtrArray *turns; // their values, as the items of a list
    GPtrArray *body;
} Loop;

// The loop that best stands for the first of these statements, which differ only in numbers.
Loop lr2_loop_find(Importer *importer, const Line *lines, guint count);

// write/layout.c

// Appends the lines with #IF around those that need more than `known`, in loops where they repeat.
void lr2_layout_lines(Importer *importer, const GArray *lines, const When *known, GString *text);

// write/sheets.c

// Adds LR2_IMPORT_SKIN and the files that it includes to the bundle.
void lr2_write_skin(Importer *importer);
