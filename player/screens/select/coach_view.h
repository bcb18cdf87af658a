// What the coach says in song select, as those values of select_names.h.
#pragma once

#include "library/listing.h"
#include "skin/scene.h"

// `chart` is the one that the row would play, or NULL. New texts go into `texts`, which frees them.
void coach_view_fill_row(const Listing *listing, const ListingRow *row, const LibraryChart *chart,
                         SkinValue *fields, GPtrArray *texts);
// The same for the selected row, which may be NULL.
void coach_view_fill(const Listing *listing, const ListingRow *row, const LibraryChart *chart,
                     SkinValue *values, GPtrArray *texts);
