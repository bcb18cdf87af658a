// The settings tool. Each of these screens pops itself when the player is done, with every change
// saved. The skin or the language may have changed by then: load yours again.
#pragma once

#include "app/screen.h"
#include "library/library.h"

typedef enum {
    SETTINGS_OVERVIEW = -1, // the list of pages
    SETTINGS_PAGE_FOLDERS,
    SETTINGS_PAGE_TABLES,
    SETTINGS_PAGE_IMPORT,
    SETTINGS_PAGE_KEYS,
    SETTINGS_PAGE_TIMING,
    SETTINGS_PAGE_SOUND,
    SETTINGS_PAGE_DISPLAY,
    SETTINGS_PAGE_SKINS,
    SETTINGS_PAGE_PLAY,
    SETTINGS_PAGE_LANE,
    SETTINGS_PAGE_ASSISTS,
    SETTINGS_PAGE_SHMUP,
    SETTINGS_PAGE_RIVALS,
    SETTINGS_PAGE_TACHI,
    SETTINGS_PAGE_PROFILES,
    SETTINGS_PAGE_COUNT,
} SettingsPage;

// Borrows `library`, tells it of new folders, tables and scores, and shows its notices, but leaves
// library_update() to the caller. With NULL it opens a library of its own when it needs one.
Screen *settings_screen_new(App *app, Library *library, SettingsPage page);

// Whether a page has a use for this path: another game's folder, or a file of scores.
bool settings_screen_takes(const char *path);
// Opens on that page, and gives it the path.
Screen *settings_screen_take_over(App *app, Library *library, const char *path);

// The page's name on the command line: "folders".
const char *settings_page_name(SettingsPage page);

// Goes straight to adding a song folder. Borrows `library`.
Screen *song_folder_browser_new(App *app, Library *library);
