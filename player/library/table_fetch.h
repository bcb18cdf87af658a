// Gathers a table from its site or its files: the page, the header and the data files.
#pragma once

#include "library/table_parse.h"

#include <stdatomic.h>

// Returns a document for table_parse(). What comes from the web may only lead to the web; files
// may lead to both. `cancelled` may be NULL.
json_t *table_fetch(const char *source, const atomic_bool *cancelled, GError **error);

// The address that a source, as a player gives it, is stored under.
char *table_fetch_address(const char *source);
