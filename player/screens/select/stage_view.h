// The shmup's values in song select: of a stage file, and of every chart and course while the list
// is flown.
#pragma once

#include "screens/select/song_list.h"
#include "skin/skin.h"

// For a choice that is flown and has a chart: as its song's row, and as one of `choices`.
void stage_view_fill_row(const Listing *listing, Choice choice, SkinValue *fields);
void stage_view_fill_choice(const Listing *listing, Choice choice, SkinValue *fields);

// The stored run that set the best score of a choice that is flown, or 0.
int64_t stage_view_best_run(const Listing *listing, Choice choice);

// The selected stage or tour.
void stage_view_fill(const Listing *listing, Choice choice, SkinValue *values);

// The shmup's options, and with `choice` flown the words for them. New texts go into `texts`.
void stage_view_fill_options(const Settings *settings, Choice choice, SkinValue *values,
                             GPtrArray *texts);

// An order's name, where a stage has something else in place of what it sorts by; or NULL.
const char *stage_view_sort_label(ListingSort sort);
