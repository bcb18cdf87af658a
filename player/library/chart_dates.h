// When charts came into the library: dates-added.txt in the data folder, with a line `SHA256
// UNIX-SECONDS` for each. A file's own time is mostly that of its archive, years ago, and
// library.db may be thrown away. Charts that a song folder held when it was added have no line.
#pragma once

#include "library/library_config.h"

// Dates those SHA-256s that have no date yet.
bool chart_dates_add(const LibraryConfig *config, const GPtrArray *hashes, int64_t now,
                     GError **error);

// Sets `added_at` of the charts that have a line.
void chart_dates_apply(const LibraryConfig *config, LibraryChart *charts, size_t count);
