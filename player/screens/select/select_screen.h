// Song select: the screen that the game opens on, and from which every other one is reached.
// docs/song-select.md has its keys.
#pragma once

#include "app/screen.h"
#include "screens/select/song_list.h"

// What a player can ask of it. One table gives the keys, the menu's items and the hints on screen.
typedef enum {
    // These steer the open panel, or else the list. They are in the order of MenuAction.
    COMMAND_UP,
    COMMAND_DOWN,
    COMMAND_LEFT,
    COMMAND_RIGHT,
    COMMAND_PAGE_UP,
    COMMAND_PAGE_DOWN,
    COMMAND_FIRST,
    COMMAND_LAST,
    COMMAND_CONFIRM,
    COMMAND_BACK,

    // These are for the selected row, while no panel is open.
    COMMAND_NEXT_CHART,
    COMMAND_AUTOPLAY,
    COMMAND_REPLAY,
    COMMAND_PRACTICE,
    COMMAND_HISTORY,
    COMMAND_SHMUP,
    COMMAND_FAVOURITE,

    // The rest work anywhere.
    COMMAND_SEARCH,
    COMMAND_RANDOM,
    COMMAND_OPTIONS,
    COMMAND_FILTERS,
    COMMAND_MENU,
    COMMAND_SWITCH_GAME,
    COMMAND_TOURS,
    COMMAND_NEXT_MODE,
    COMMAND_NEXT_SORT,
    COMMAND_ENCODING,
    COMMAND_USE_ENCODING, // the panel's selected one
    COMMAND_BUILD_QUERY,
    COMMAND_SHOW_RESULTS,
    COMMAND_MORE,
    COMMAND_CLOSE_README,
    COMMAND_RIVALS,
    COMMAND_USE_RIVAL_ITEM, // the panel's selected one

    // What the panel of COMMAND_MORE offers, where it applies.
    COMMAND_DOWNLOAD_ALL,
    COMMAND_STOP_DOWNLOADS,
    COMMAND_OPEN_LINK,
    COMMAND_SAME_FOLDER,
    COMMAND_README,
    COMMAND_OPEN_FOLDER,
    COMMAND_COPY_HASH,
    COMMAND_ADD_TO_COURSE,
    COMMAND_SAVE_COURSE,
    COMMAND_DISCARD_COURSE,
    COMMAND_ADD_TO_TOUR,
    COMMAND_SAVE_TOUR,
    COMMAND_DISCARD_TOUR,
    COMMAND_DELETE_COURSE,
    COMMAND_SAVE_QUERY,
    COMMAND_DELETE_QUERY,
    COMMAND_SET_FILTER,
    COMMAND_CLEAR_FILTER,

    COMMAND_ALL_HISTORY,
    COMMAND_SETTINGS,
    COMMAND_ADD_FOLDER,
    COMMAND_TAKE_OVER,
    COMMAND_TABLES,
    COMMAND_RESCAN,
    COMMAND_KEYS,
    COMMAND_CALIBRATE,
    COMMAND_LESSON,
    COMMAND_SHMUP_LESSON,
    COMMAND_DISMISS,
    COMMAND_QUIT,
    COMMAND_COUNT,
    COMMAND_NONE = COMMAND_COUNT,
} SelectCommand;

// It starts the library's scan, and shows its first frame without waiting for that.
Screen *select_screen_new(App *app);

// As if the player had given the command. One for a row waits while the list is loading.
void select_screen_give(Screen *screen, SelectCommand command);

Library *select_screen_library(Screen *screen);
const SongList *select_screen_list(const Screen *screen);
