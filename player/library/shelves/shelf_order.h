// The orders of a shelf's rows. Both sorts are stable, and take an array of ShelfRow.
#pragma once

#include "library/shelf.h"

// Folders first, by title, with numbers in titles by their value.
void shelf_order_folders(GArray *rows);

// Groups the rows by kind, and sorts songs by `sort` and then by title. A song counts as its
// hardest chart.
void shelf_order_songs(GArray *rows, ShelfSort sort);
