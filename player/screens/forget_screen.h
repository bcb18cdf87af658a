// Offers to forget the history's chosen row, or any whole import, and asks before it does.
#pragma once

#include "app/screen.h"
#include "screens/history/history_list.h"

// Copies what it needs of `chosen`, which may be NULL. Once something has been forgotten, it sets
// `*has_forgotten`, which must outlive it, and pops itself.
Screen *forget_screen_new(App *app, const HistoryRow *chosen, bool *has_forgotten);
