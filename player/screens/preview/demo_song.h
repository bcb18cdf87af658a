// What a scene's demo plays: a bundled song for any key mode, and a made-up player's keys.
#pragma once

#include "screens/preview/samples.h"
#include "session/request.h"

typedef struct {
    const char *path; // a chart or a stage; NULL takes a bundled one
    Mode mode;        // of the bundled chart
    ChartOptions options;
} DemoSong;

// Fills a zeroed request. False, with the errors in `diagnostics`, if the song is bad.
bool demo_song_load(SessionRequest *request, GameKind game, const DemoSong *song,
                    Diagnostics *diagnostics);

// Has `player` play it.
void demo_song_set_player(SessionRequest *request, SamplePlayer player);
