// Says what is wrong with the player's scores.db, and offers to restore it.
#pragma once

#include "app/screen.h"
#include "db/scores/backups.h"

// `condition` is anything but SCORES_SOUND.
Screen *restore_screen_new(App *app, ScoresCondition condition);
