// Draws a stage along its song: the whole of it in a strip, and a stretch of it close up.
#pragma once

#include "screens/stage_preview/flight.h"
#include "screens/stage_preview/previewed_stage.h"
#include "skin/draw_list.h"

typedef struct {
    double from_s, to_s;
} TimeSpan;

// It borrows all that it points to.
typedef struct {
    const PreviewedStage *stage;
    const Flight *flight;
    double time_s;
    TimeSpan close_up;
    TimeSpan loop;  // empty for none
    double stuck_s; // where the search for a way through ended; NAN if it did not
} Timeline;

TimeSpan timeline_whole(const Timeline *timeline);

// Its name or else its kind, in the player's language.
const char *section_title(const StageSection *section);

// The sections, how many bullets there are, the hits, and where the close-up is.
void timeline_draw_whole(const Timeline *timeline, DrawList *list, DrawRect rect);
// The beats, the waves, the volleys and the notes to strike.
void timeline_draw_close_up(const Timeline *timeline, DrawList *list, DrawRect rect);
