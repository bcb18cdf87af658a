// The orders of a listing's rows. Both sorts are stable, and take an array of ListingRow.
#pragma once

#include "library/listing.h"

// Folders first, by title, with numbers in titles by their value.
void listing_order_folders(GArray *rows);

// Groups the rows by kind, and sorts songs by `sort` and then by title. A song counts as its
// hardest chart.
void listing_order_songs(GArray *rows, ListingSort sort);
