// Small songs and libraries, all inside the running test's scratch folder.
#pragma once

#include "library/library.h"
#include "library/scan.h"
#include "support/support.h"

// Writes a 7-key chart with these header lines and one note, and returns its SHA-256.
const char *fixture_chart(const char *name, const char *headers);

// The path of a scratch file or folder; it lasts as long as the program.
const char *fixture_path(const char *name);

// Places whose one song folder is the scratch folder "songs", with no bundled songs.
LibraryConfig *fixture_config(void);

ScanResult fixture_scan(const LibraryConfig *config);

// Stores a play of the chart with that lamp and BP.
void fixture_play(const LibraryConfig *config, const char *sha256, const char *lamp, int bp);

// Waits until the library is idle, and returns its listing for `query`.
const Listing *fixture_open(Library *library, ListingQuery query);

// Its rows' titles, parted by "|". A folder's has its count of charts, as in "Pack(3)", and a
// missing chart's ends in "?". It lasts as long as the program.
const char *fixture_titles(const Listing *listing);

// Every file under a folder, sorted and parted by "|". It lasts as long as the program.
const char *fixture_files(const char *folder);
