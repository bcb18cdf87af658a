// The folders that are open in song select, from the top listing down, and the kind of chart that
// the player last chose. It is kept in the cache folder, so the next start opens in the same place.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Its strings are its own.
typedef struct {
    char *address; // of a listing
    char *title;   // or NULL until it has been seen
    char *key;     // of its selected row, or NULL
} TrailStep;

typedef struct {
    GArray *steps;     // of TrailStep; the top listing is always the first
    char *chosen_path; // of a chart or a stage, or NULL
    int difficulty, mode;
} Trail;

// Where there is no readable file it leads to all songs.
Trail *trail_load(void);
// A failure loses nothing that matters, so none is reported.
void trail_save(const Trail *trail);
void trail_free(Trail *trail);

TrailStep *trail_last(const Trail *trail);
void trail_push(Trail *trail, const char *address);
// False at the top listing.
bool trail_pop(Trail *trail);

// The titles below the top listing's, parted by " › "; at the top, its own.
char *trail_heading(const Trail *trail);
