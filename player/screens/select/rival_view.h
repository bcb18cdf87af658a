// The rivals and the server's ranking as song select's values. A frame's cost depends on the number
// of rivals, and not on their scores.
#pragma once

#include "screens/select/song_list.h"
#include "screens/song/rival_values.h"

// It starts zeroed.
typedef struct {
    const Listing *listing;
    int chosen;
    const RivalTally *tallies; // of the selected row
    RivalRanking ranking;
    RankingWatch server;
} RivalView;

// Once a frame, before any row is filled.
void rival_view_fill(RivalView *view, App *app, const Listing *listing, Choice choice,
                     SkinValue *values);
// `chart` is the one that the row shows, or NULL.
void rival_view_fill_row(const RivalView *view, const ListingRow *row, const LibraryChart *chart,
                         SkinValue *fields);
