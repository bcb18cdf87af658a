#include "screens/select/song_list.h"

#include "base/keys.h"
#include "screens/select/list_position.h"

#include <glib/gi18n.h>

struct SongList {
    Library *library;
    const Settings *settings;
    ListPosition *position;
    char *search;     // NULL when there is none
    char *search_key; // of the row selected among its results
    ListCursor cursor;
    bool starts_at_first_row; // the next listing is another list, not a new state of this one
    char *heading;
    char *new_course; // the name of one being saved, until the player goes elsewhere; or NULL
};

static char **selected_key(SongList *list) {
    return list->search ? &list->search_key : &list_position_folder(list->position)->key;
}

static void replace(char **text, const char *with) {
    char *copy = g_strdup(with);
    g_free(*text);
    *text = copy;
}

// By its key, so that it is found again in the next listing.
static void remember_row(SongList *list) {
    replace(&list->new_course, NULL);
    if (list->cursor.count > 0)
        replace(selected_key(list), song_list_listing(list)->rows[list->cursor.index].key);
}

static bool wants_flying(const Settings *settings) {
    return g_str_equal(settings_text(settings, SETTING_LIBRARY_GAME), "shmup");
}

void song_list_arrange(SongList *list) {
    const Settings *settings = list->settings;
    Mode mode = MODE_7K;
    bool has_mode = mode_from_name(settings_text(settings, SETTING_LIBRARY_MODE), &mode);
    ListingQuery query = {
        .address = list_position_folder(list->position)->address,
        .search = list->search,
        .filter = list->position->filter,
        .sort = (ListingSort)settings_int(settings, SETTING_LIBRARY_SORT),
        .mode = has_mode ? (int)mode : LISTING_ANY_MODE,
        .show = (ListingShow)settings_int(settings, SETTING_LIBRARY_SHOW),
        .min_level = settings_int(settings, SETTING_LIBRARY_MIN_LEVEL),
        .max_level = settings_int(settings, SETTING_LIBRARY_MAX_LEVEL),
        .is_flown = wants_flying(settings),
        .difficulty = settings_int(settings, SETTING_SHMUP_DIFFICULTY),
    };
    library_open_listing(list->library, &query);
}

static void show_another_list(SongList *list, const char *search) {
    replace(&list->search, search);
    replace(&list->search_key, NULL);
    replace(&list->new_course, NULL);
    list->starts_at_first_row = true;
    song_list_arrange(list);
}

SongList *song_list_new(Library *library, const Settings *settings) {
    SongList *list = g_new(SongList, 1);
    *list = (SongList){.library = library,
                       .settings = settings,
                       .position = list_position_load(),
                       .heading = g_strdup("")};
    show_another_list(list, NULL);
    return list;
}

void song_list_free(SongList *list) {
    if (!list)
        return;
    list_position_save(list->position);
    list_position_free(list->position);
    g_free(list->search);
    g_free(list->search_key);
    g_free(list->new_course);
    g_free(list->heading);
    g_free(list);
}

static void write_heading(SongList *list) {
    const Listing *listing = song_list_listing(list);
    if (list->search) {
        replace(&list->heading, _("Search results"));
        return;
    }
    replace(&list_position_folder(list->position)->title,
            listing->title_is_ours ? _(listing->title) : listing->title);
    g_free(list->heading);
    list->heading = list_position_heading(list->position);
}

// A song's key holds its title, which another encoding changes. Its chosen chart stays the same.
static void follow_renamed_song(SongList *list) {
    const Listing *listing = song_list_listing(list);
    const char *key = *selected_key(list), *path = list->position->chosen_path;
    if (!key || !path || listing_find_row(listing, key, SIZE_MAX) != SIZE_MAX)
        return;
    for (size_t i = 0; i < listing->row_count; i++) {
        const ListingRow *row = &listing->rows[i];
        if (row->kind != LISTING_ROW_SONG || !g_str_has_prefix(key, row->song->folder) ||
            key[strlen(row->song->folder)] != '\n')
            continue;
        for (size_t j = 0; j < row->chart_count; j++) {
            if (g_str_equal(row->charts[j]->path, path)) {
                list->cursor.index = (int)i;
                remember_row(list);
                return;
            }
        }
    }
}

// A missing chart's key is its hash, and once it has arrived its path.
static void follow_arrived_chart(SongList *list) {
    const LibraryChart *chart =
        catalog_find_chart(song_list_listing(list)->catalog, *selected_key(list));
    if (chart)
        replace(selected_key(list), chart->path);
}

// It is the last of its name, which gains a number if it was taken.
static void follow_new_course(SongList *list) {
    const Listing *listing = song_list_listing(list);
    for (size_t i = 0; list->new_course && i < listing->row_count; i++) {
        const ListingRow *row = &listing->rows[i];
        if (listing_is_own_course(listing, row) &&
            g_str_has_prefix(row->course->name, list->new_course))
            replace(selected_key(list), row->key);
    }
}

static void follow_game(SongList *list) {
    const ListingQuery *shown = &song_list_listing(list)->query;
    bool is_flown = wants_flying(list->settings);
    if (song_list_is_loading(list))
        return;
    if (!list->search && !listing_is_in_game(shown->address, is_flown))
        song_list_jump(list, LISTING_ALL);
    else if (shown->is_flown != is_flown ||
             shown->difficulty != settings_int(list->settings, SETTING_SHMUP_DIFFICULTY))
        song_list_arrange(list);
}

bool song_list_update(SongList *list) {
    follow_game(list);
    if (!library_update(list->library))
        return false;
    const Listing *listing = song_list_listing(list);
    list_cursor_set_count(&list->cursor, (int)listing->row_count);
    if (song_list_is_loading(list))
        return true;
    follow_renamed_song(list);
    follow_arrived_chart(list);
    follow_new_course(list);
    char **key = selected_key(list);
    size_t fallback = list->starts_at_first_row ? 0 : (size_t)list->cursor.index;
    list->cursor.index = (int)listing_find_row(listing, *key, fallback);
    list->starts_at_first_row = false;
    if (!*key && !list->new_course)
        remember_row(list);
    write_heading(list);
    return true;
}

bool song_list_is_loading(const SongList *list) {
    return library_status(list->library).is_loading;
}

const Listing *song_list_listing(const SongList *list) {
    return library_listing(list->library);
}

const char *song_list_heading(const SongList *list) {
    return list->heading;
}

const ListCursor *song_list_cursor(const SongList *list) {
    return &list->cursor;
}

void song_list_move_to(SongList *list, int row, int64_t now_us) {
    list_cursor_move_to(&list->cursor, row, now_us);
    remember_row(list);
}

void song_list_act(SongList *list, MenuAction action, bool is_repeat, int64_t now_us) {
    list_cursor_act(&list->cursor, action, is_repeat, now_us);
    remember_row(list);
}

bool choice_is_playable(Choice choice) {
    if (choice.row && choice.row->course)
        return listing_row_has_all_charts(choice.row);
    return choice.chart && choice.chart->is_available;
}

bool choice_is_flown(Choice choice) {
    return choice.stage || (choice.row && choice.row->is_flown);
}

size_t song_list_choice_count(const ListingRow *row) {
    if (row->kind == LISTING_ROW_STAGE)
        return 1;
    if (row->kind != LISTING_ROW_SONG)
        return 0;
    return row->chart_count + (row->song->stages ? row->song->stages->len : 0);
}

Choice song_list_choice_at(const SongList *list, const ListingRow *row, size_t index) {
    if (index >= song_list_choice_count(row))
        return (Choice){.row = row};
    if (row->kind == LISTING_ROW_SONG && index < row->chart_count)
        return (Choice){.row = row, .chart = row->charts[index]};
    const LibraryStage *stage =
        row->stage ? row->stage : row->song->stages->pdata[index - row->chart_count];
    return (Choice){row, catalog_chart_of_stage(song_list_listing(list)->catalog, stage), stage};
}

static const char *path_of(Choice choice) {
    return choice.stage ? choice.stage->path : choice.chart->path;
}

size_t song_list_chosen_index(const SongList *list, const ListingRow *row) {
    enum { OTHER_MODE = 10, A_STAGE = 100 }; // each is farther than anything before it
    const ListPosition *position = list->position;
    size_t nearest = 0;
    int least = G_MAXINT;
    for (size_t i = 0; i < song_list_choice_count(row); i++) {
        Choice choice = song_list_choice_at(list, row, i);
        if (g_strcmp0(path_of(choice), position->chosen_path) == 0)
            return i;
        int distance = choice.stage ? A_STAGE
                                    : ABS(choice.chart->difficulty - position->difficulty) +
                                          (choice.chart->mode != position->mode ? OTHER_MODE : 0);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

Choice song_list_selection(const SongList *list) {
    const Listing *listing = song_list_listing(list);
    if (listing->row_count == 0)
        return (Choice){0};
    const ListingRow *row = &listing->rows[list->cursor.index];
    return song_list_choice_at(list, row, song_list_chosen_index(list, row));
}

void song_list_choose(SongList *list, size_t index) {
    const ListingRow *row = song_list_selection(list).row;
    if (!row || index >= song_list_choice_count(row))
        return;
    Choice choice = song_list_choice_at(list, row, index);
    remember_row(list);
    replace(&list->position->chosen_path, path_of(choice));
    if (!choice.stage) {
        list->position->difficulty = choice.chart->difficulty;
        list->position->mode = choice.chart->mode;
    }
}

void song_list_open(SongList *list, const char *address) {
    list_position_enter(list->position, address);
    show_another_list(list, NULL);
}

void song_list_jump(SongList *list, const char *address) {
    while (list_position_leave(list->position))
        continue;
    song_list_open(list, address);
}

void song_list_await_course(SongList *list, const char *name) {
    replace(&list->new_course, name);
}

bool song_list_back(SongList *list) {
    if (!list->search && !list_position_leave(list->position))
        return false;
    show_another_list(list, NULL);
    return true;
}

bool song_list_is_at_top(const SongList *list) {
    return !list->search && list->position->folders->len == 1;
}

void song_list_search(SongList *list, const char *text) {
    const char *search = *text ? text : NULL;
    if (g_strcmp0(search, list->search) != 0)
        show_another_list(list, search);
}

bool song_list_is_search(const SongList *list) {
    return list->search != NULL;
}

void song_list_set_filter(SongList *list, const char *filter) {
    replace(&list->position->filter, filter);
    song_list_arrange(list);
}

const char *song_list_filter(const SongList *list) {
    return list->position->filter;
}
