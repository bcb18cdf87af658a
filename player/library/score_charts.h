// Tells scores.db, if there is one, what the library knows of its charts. Imported scores come
// with one hash and little else.
#pragma once

#include "library/catalog.h"
#include "library/table.h"

// Installed charts give their other hash, their title and the kind of their long notes, and the
// tables name the rest. A scan does this; so should an import. `catalog` may be NULL.
bool score_charts_identify(const LibraryConfig *config, const Catalog *catalog, GError **error);

// Names the charts that have no title yet from one table.
bool score_charts_name_from_table(const LibraryConfig *config, const Table *table, GError **error);
