// Finds the song that an extra chart was written for, by the sounds that it names.
#pragma once

#include "chart/chart.h"
#include "library/catalog.h"

// The chart's sound files that are not in its own folder, if they are most of them; else NULL.
// The names are the chart's.
GPtrArray *song_match_lacking_sounds(const Chart *chart);

// The folder in the library that has most of `sounds`. NULL if none has enough of them, and with
// an error if different songs fit equally well. The bundled songs are not considered.
const char *song_match_find(const Catalog *catalog, const LibraryPlaces *places, const Chart *chart,
                            const GPtrArray *sounds, GError **error);
