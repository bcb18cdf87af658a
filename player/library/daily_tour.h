// The daily tour: songs of the library, drawn by the date and rising in rating. The draw is kept in
// the data folder, so songs that arrive during the day do not change it.
#pragma once

#include "library/table.h"

// Any course of so many charts can be flown as a tour.
enum { TOUR_FEWEST_STAGES = 3, TOUR_MOST_STAGES = 5 };

// A table whose name is the local date at `now`, as YYYY-MM-DD, and whose one course is the tour.
// NULL if the library has too few songs.
Table *daily_tour_load(const LibraryConfig *config, const Catalog *catalog, int64_t now);
