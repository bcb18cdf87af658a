// The chosen song's title card. The song loads behind it, any key ends it at once, and a skin
// whose #SCENETIME is 0 has none, so it need never keep a player waiting.
#pragma once

#include "app/screen.h"
#include "screens/song/player_values.h"
#include "session/request.h"

// Push it in place of play_screen_new(): it replaces itself with the play screen, or pops if the
// player backs out. Takes over what `request` owns.
Screen *decide_screen_new(App *app, SessionRequest *request, ChartOrigin origin);
