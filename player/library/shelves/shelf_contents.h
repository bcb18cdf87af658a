// What is on the shelf at each address. Besides those of shelf.h there are:
//
//   level:12               the charts of a #PLAYLEVEL
//   folder:/path           the songs and folders in a folder
//   table:ID               a table's levels
//   table:ID/level:NAME    one of them
//   table:ID/courses       its courses
#pragma once

#include "library/shelves/shelf_builder.h"

// An address that leads nowhere, as after a table is removed, gives an empty shelf.
void shelf_contents_fill(ShelfBuilder *builder, const char *address);

// For shelf_contents.c: `address` is what follows "table:".
void shelf_contents_fill_table(ShelfBuilder *builder, const char *address);
