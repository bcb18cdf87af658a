// Makes a listing. What is on each listing is a function that adds rows to a builder. Run on a
// builder that only counts, the same function gives the tally of the folder that leads there.
// It is in listing.c, since it fills the listing's private storage.
#pragma once

#include "library/listing_sources.h"

typedef struct {
    const ListingSources *sources;
    const ListingQuery *query;
    const ChartQuery *search; // NULL outside a search and a query's folder
    const ChartQuery *filter; // NULL if there is none
    ListingSort sort;
    Listing *listing;      // NULL while counting
    ListingTally *counted; // NULL unless counting
    bool keeps_order;      // the listing's function sets it if the rows are not to be sorted
} ListingBuilder;

Listing *listing_build(ListingSources *sources, const ListingQuery *query);
// A listing with no rows, whose query has no address.
Listing *listing_new_empty(ListingSources *sources);
void listing_free(Listing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listing, listing_free)

void listing_builder_set_title(ListingBuilder *builder, const char *title, bool is_ours);

// NULL if it makes no sense, which becomes the listing's `problem`.
ChartQuery *listing_builder_parse(ListingBuilder *builder, const char *text);

// These apply the filters, and add nothing if no chart passes. A row gives its other fields.
void listing_builder_add_song(ListingBuilder *builder, const Song *song);
void listing_builder_add_chart(ListingBuilder *builder, const LibraryChart *chart, ListingRow row);
// The row has the `entry` of a chart that is not in the library.
void listing_builder_add_missing(ListingBuilder *builder, ListingRow row);

// The row has the `stage`, and its chart if that is in the library. Only a search and a flown
// listing filter it.
void listing_builder_add_stage(ListingBuilder *builder, ListingRow row);

// Takes a table that rows point into. Not while counting.
void listing_builder_keep_table(ListingBuilder *builder, Table *table);

// Adds any other row, copying its key and its list of charts. A key already there adds nothing.
void listing_builder_add_row(ListingBuilder *builder, ListingRow row);

// Adds a folder's row, unless it is there, and returns a builder that counts into it. A folder
// that stays empty is left out, unless its row has a `table`.
ListingBuilder listing_builder_enter_folder(ListingBuilder *builder, ListingRow row);

// Puts the folders first and in the order of their titles, numbers by value.
void listing_builder_sort_folders(ListingBuilder *builder);
