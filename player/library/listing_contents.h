// What is on the listing at each address. Besides those of listing.h there are:
//
//   level:12               the charts of a #PLAYLEVEL
//   folder:/path           the songs and folders in a folder
//   table:ID               a table's levels
//   table:ID/level:NAME    one of them
//   table:ID/courses       its courses
//   queries:NAME           a group of the queries that ship with the game
#pragma once

#include "library/listing_builder.h"

// An address that leads nowhere, as after a table is removed, gives an empty listing.
void listing_contents_fill(ListingBuilder *builder, const char *address);

// The charts of the whole library that match. A NULL `query` matches none.
void listing_contents_search(ListingBuilder *builder, const ChartQuery *query);
