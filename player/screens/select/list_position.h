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
} OpenFolder;

typedef struct {
    GArray *folders;   // of OpenFolder; the top listing is always the first
    char *chosen_path; // of a chart or a stage, or NULL
    int difficulty, mode;
    char *filter; // a query, or NULL
} ListPosition;

// Where there is no readable file it leads to all songs.
ListPosition *list_position_load(void);
// A failure loses nothing that matters, so none is reported.
void list_position_save(const ListPosition *position);
void list_position_free(ListPosition *position);

// The innermost one.
OpenFolder *list_position_folder(const ListPosition *position);
void list_position_enter(ListPosition *position, const char *address);
// Closes the innermost folder. False at the top listing.
bool list_position_leave(ListPosition *position);

// The titles below the top listing's, parted by " › "; at the top, its own.
char *list_position_heading(const ListPosition *position);
