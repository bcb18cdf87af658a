// The tables that the player has added. Each is a file in the data folder, so it works offline.
// Only table_store_add() uses the network, and only when the player asks.
#pragma once

#include "base/diagnostics.h"
#include "library/library_config.h"
#include "library/table.h"

#include <jansson.h>
#include <stdatomic.h>

// Every Table, by name. A file that cannot be read is a warning.
GPtrArray *table_store_load(const LibraryConfig *config, Diagnostics *diagnostics);

// Fetches a table and stores it. `source` is an http or https address or a file, of the table's
// page or of its header. Adding a Table's `source` again updates it; on failure the stored copy
// stays. `cancelled` may be NULL.
Table *table_store_add(const LibraryConfig *config, const char *source,
                       const atomic_bool *cancelled, GError **error);

// Stores a table that another program fetched from `source` at that Unix time, without the network.
// `header` and `rows` are as its site serves them.
Table *table_store_put(const LibraryConfig *config, const char *source, json_t *header,
                       json_t *rows, int64_t fetched_at, GError **error);

// Whether one of the loaded `tables` is from this source, or has this name, which may be NULL.
bool table_store_has(const GPtrArray *tables, const char *source, const char *name);

bool table_store_remove(const LibraryConfig *config, const char *id, GError **error);
