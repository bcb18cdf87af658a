// Where the player is in the library: the open folder and the way back from it, the search, the
// selected row and which of its charts is chosen.
#pragma once

#include "app/list_cursor.h"
#include "library/library.h"
#include "settings/settings.h"

typedef struct SongList SongList;

// Borrows both. It opens where the last one was freed, or else on all songs.
SongList *song_list_new(Library *library, const Settings *settings);
void song_list_free(SongList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SongList, song_list_free)

// Takes the library's newest answer, after which all that the list gave out before is gone.
// Returns whether there was one.
bool song_list_update(SongList *list);
// Whether the rows on show are still those of an earlier folder, search or filter.
bool song_list_is_loading(const SongList *list);

const Listing *song_list_listing(const SongList *list);
// The titles of the open folders, parted by " › ".
const char *song_list_heading(const SongList *list);

const ListCursor *song_list_cursor(const SongList *list);
// As list_cursor_move_to() and list_cursor_act().
void song_list_move_to(SongList *list, int row, int64_t now_us);
void song_list_act(SongList *list, MenuAction action, bool is_repeat, int64_t now_us);

// One of the things that a row offers: a song's charts, easiest first, and then its stages.
typedef struct {
    const ListingRow *row;     // NULL in an empty list
    const LibraryChart *chart; // also of a stage, unless its chart is not in the library
    const LibraryStage *stage;
} Choice;

// Whether it is a chart, a stage or a course, and all that it needs can be reached.
bool choice_is_playable(Choice choice);
// Whether it is the shmup's: a stage, or any row while the list is flown.
bool choice_is_flown(Choice choice);

size_t song_list_choice_count(const ListingRow *row);
Choice song_list_choice_at(const SongList *list, const ListingRow *row, size_t index);
// The one that the player chose or, on other rows, the one most like it.
size_t song_list_chosen_index(const SongList *list, const ListingRow *row);
void song_list_choose(SongList *list, size_t index);
Choice song_list_selection(const SongList *list);

// Opens the listing at `address` inside the open one, and ends any search.
void song_list_open(SongList *list, const char *address);
// The same from the top listing.
void song_list_jump(SongList *list, const char *address);
// Selects the player's own course of that name, once the open listing has it.
void song_list_await_course(SongList *list, const char *name);
// Ends the search or else closes the folder. False at the top.
bool song_list_back(SongList *list);
bool song_list_is_at_top(const SongList *list);

// "" ends the search.
void song_list_search(SongList *list, const char *text);
bool song_list_is_search(const SongList *list);

// A query that narrows every folder, or NULL.
void song_list_set_filter(SongList *list, const char *filter);
const char *song_list_filter(const SongList *list);

// Call after the settings for sorting or filtering may have changed. Those for the game and the
// shmup's difficulty are followed without it.
void song_list_arrange(SongList *list);
