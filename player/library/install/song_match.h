// Finds the song that an extra chart was written for.
//
// Sounds alone do not tell: thousands of songs call theirs 01.wav and so on. So a song must have
// the sounds, and also be the same piece, by its title or else by its music. The catalog picks the
// few songs that could be, and only their folders are read.
#pragma once

#include "chart/chart.h"
#include "library/catalog.h"

// A folder with this file is an extra chart's, and only borrows its song's sounds.
#define SONG_MATCH_BORROWER_NOTE "borrowed-sounds.txt"

// The chart's sound files that are not in its own folder. The names are the chart's.
GPtrArray *song_match_lacking_sounds(const Chart *chart);

// Whether those are most of its sound files.
bool song_match_lacks_most(const Chart *chart, const GPtrArray *lacking);

// The song's folder. NULL if it is not in the library, and with an error if different songs fit
// equally well. The bundled songs are not considered.
const char *song_match_find(const Catalog *catalog, const LibraryConfig *config, const Chart *chart,
                            const GPtrArray *lacking, GError **error);
