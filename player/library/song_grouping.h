// Decides which charts are difficulties of one song. A folder usually holds one song, but loose
// charts of many pile up in some, so the titles must agree too.
#pragma once

#include "library/catalog.h"

// Sets the catalog's charts, songs and `song_of_chart`. The strings of `charts` are its own.
void song_grouping_fill(Catalog *catalog, const LibraryChart *charts, size_t count);
