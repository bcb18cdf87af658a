// Makes a shelf. What is on each shelf is a function that adds rows to a builder. Run on a builder
// that only counts, the same function gives the tally of the folder that leads there.
#pragma once

#include "library/shelves/shelf_sources.h"

typedef struct {
    const ShelfSources *sources;
    const ShelfQuery *query;
    const bool *matches; // for each chart, in a search; else NULL
    Shelf *shelf;        // NULL while counting
    ShelfTally *counted; // NULL unless counting
    bool keeps_order;    // the shelf's function sets it if the rows are not to be sorted
} ShelfBuilder;

// `matches` is from catalog_search(), or NULL for the shelf at the query's address.
Shelf *shelf_build(ShelfSources *sources, const ShelfQuery *query, const bool *matches);
// A shelf with no rows, whose query has no address.
Shelf *shelf_new_empty(ShelfSources *sources);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

void shelf_builder_set_title(ShelfBuilder *builder, const char *title, bool is_ours);

// These apply the filters, and add nothing if no chart passes. A row gives its other fields.
void shelf_builder_add_song(ShelfBuilder *builder, const Song *song);
void shelf_builder_add_chart(ShelfBuilder *builder, const LibraryChart *chart, ShelfRow row);

// Adds any other row, copying its key and its list of charts. A key already there adds nothing.
void shelf_builder_add_row(ShelfBuilder *builder, ShelfRow row);

// Adds a folder's row, unless it is there, and returns a builder that counts into it. A folder
// that stays empty is left out, unless its row has a `table`.
ShelfBuilder shelf_builder_enter_folder(ShelfBuilder *builder, ShelfRow row);

// Puts the folders first and in the order of their titles, numbers by value.
void shelf_builder_sort_folders(ShelfBuilder *builder);
