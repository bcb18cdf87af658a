// Looks after scores.db while the game runs. Whenever the first screen comes to the top, a thread
// of its own examines the file and makes a backup if one is due; trouble opens the restore screen.
#pragma once

#include "app/app.h"

typedef struct ScoreWatch ScoreWatch;

ScoreWatch *score_watch_new(App *app);
// Finishes a backup that is under way.
void score_watch_free(ScoreWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScoreWatch, score_watch_free)

// Call it between frames. It never waits.
void score_watch_update(ScoreWatch *watch);
