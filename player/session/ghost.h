// A rival's replay as a session: to watch and take over like one's own, or to race.
//
// In a ghost battle the player has the rival's #RANDOM branches, shuffle and rules, or their stage,
// difficulty and seed. It is an attempt like any other, on the player's own chart, and is stored.
#pragma once

#include "db/scores/rivals.h"
#include "session/request.h"

// Where the player has what the rival played.
typedef struct {
    const char *chart_path;
    const char *stage_path; // or NULL; for the pictures of a stage's ground
} OwnFiles;

// Both fill in an empty request, but for its `report`.
bool ghost_watch(SessionRequest *request, const RivalReplay *replay, OwnFiles files,
                 GError **error);
bool ghost_race(SessionRequest *request, const RivalReplay *replay, OwnFiles files, GError **error);

// Once a race's request has the player's own options: changes those that the ghost decides.
void ghost_fit_options(SessionRequest *request);
