// The title of a table's chart that the library lacks. Courses mostly give only a hash.
#pragma once

#include "library/shelf.h"

// The entry's own title, or else the one that the library, any table or scores.db has for either
// of its hashes. NULL if none does. It lasts as long as the shelf.
const char *entry_title(const Shelf *shelf, const TableEntry *entry);
