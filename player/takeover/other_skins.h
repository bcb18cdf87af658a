// Brings the other game's packs of skins, and puts its player's choices in our terms.
#pragma once

#include "takeover/other_game.h"
#include "takeover/takeover.h"

// Installs and counts the packs, and adds to the takeover's `settings`.
void other_skins_take(const OtherGame *game, const TakeoverRequest *request, Takeover *takeover);
