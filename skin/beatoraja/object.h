// An object is defined once, in the skin's list for its kind, and drawn by any number of
// destinations. Each kind is a row that says how it is read and how it is drawn.
#pragma once

#include "skin/beatoraja/destination.h"

typedef struct {
    const char *name;  // of the skin's field
    bool is_single;    // which holds one definition, not a list
    bool has_parts;    // with destinations of their own, so that it needs no keyframe
    const char *scene; // the only one that has it, or NULL

    // NULL if there is nothing to draw.
    void *(*read)(SkinReader *reader, int definition);
    // May be NULL: changes each destination that draws it.
    void (*adapt)(Destination *destination);
    void (*draw)(Drawing *drawing, void *object, const Destination *destination);
} ObjectKind;

// images.c
extern const ObjectKind IMAGE_KIND, IMAGE_SET_KIND, SLIDER_KIND, BAR_KIND, HIDDEN_COVER_KIND,
    LIFT_COVER_KIND, BGA_KIND;
// Those that a negative id stands for. Its `read` takes that id on the stack.
extern const ObjectKind BUILT_IN_IMAGE_KIND;
// numbers.c, text.c
extern const ObjectKind NUMBER_KIND, FLOAT_KIND, TEXT_KIND;
// graphs.c
extern const ObjectKind GAUGE_GRAPH_KIND, NOTE_GRAPH_KIND, TEMPO_GRAPH_KIND, HIT_ERROR_KIND,
    RECENT_TIMING_KIND, TIMING_HISTOGRAM_KIND;
// playfield.c, character.c, song_list.c
extern const ObjectKind NOTES_KIND, JUDGEMENT_KIND, GAUGE_KIND, CHARACTER_KIND, SONG_LIST_KIND;
