#include "screens/select/select_screen.h"

#include "base/files.h"
#include "library/daily_tour.h"
#include "screens/calibration_screen.h"
#include "screens/history/history_screen.h"
#include "screens/keyconfig/keyconfig_screen.h"
#include "screens/library_notices.h"
#include "screens/library_setup.h"
#include "screens/select/controls_view.h"
#include "screens/select/encoding_picker.h"
#include "screens/select/option_controls.h"
#include "screens/select/panel.h"
#include "screens/select/select_view.h"
#include "screens/select/song_loader.h"
#include "screens/select/stage_view.h"
#include "screens/settings/settings_screen.h"
#include "session/preferences.h"
#include "session/request.h"

#include <SDL_clipboard.h>
#include <SDL_misc.h>
#include <glib/gi18n.h>

enum { MOST_WAITING = 32, MOST_COURSE_CHARTS = 6, TAP_US = 400000, NO_ROW = -1, NO_BUTTON = -1 };

// Start or Select. A tap opens a panel, but held it gives the lanes' keys another meaning.
typedef struct {
    bool is_down, was_used;
    int64_t since_us;
} Modifier;

typedef struct {
    SelectCommand command;
    bool is_repeat;
} GivenCommand;

typedef struct {
    Screen screen; // its field is the search
    Library *library;
    SongList *list;
    SongLoader *loader;
    SelectionReader *reader;
    ChartDetails *details;
    EncodingPicker *encoding_picker;
    Readme *readme;
    RivalPicker *rival_picker;
    SelectView *view;
    ControlsView *controls;

    Panel panel;
    QueryForm query_form;
    json_t *course;   // that the player is putting together, or NULL
    char *stage_path; // of the selected stage, or NULL
    Modifier start, select;
    HeldPanels held;
    int dragged;        // the button that the mouse went down on, or NO_BUTTON
    int clicked_row;    // that the last click moved the cursor to, or NO_ROW
    bool has_been_away; // another screen has been on top

    // Commands given while the list loads wait for it, so that none lands on the wrong row.
    GivenCommand waiting[MOST_WAITING];
    int waiting_count;

    int64_t listed_us; // when the list last changed
    // Each may be NOT_YET.
    int64_t scan_began_us, panel_opened_us, panel_closed_us[PANEL_COUNT];
} SelectScreen;

static void run_now(SelectScreen *self, SelectCommand command);

static bool is_in_more(SelectCommand command) {
    return command == COMMAND_SHMUP ||
           (command >= COMMAND_DOWNLOAD_ALL && command <= COMMAND_CLEAR_FILTER);
}

static bool is_flying(const SelectScreen *self) {
    return song_list_listing(self->list)->query.is_flown || song_list_selection(self->list).stage;
}

// ---- The panels ----

static void close_panel(SelectScreen *self) {
    if (self->panel.kind == PANEL_NONE)
        return;
    if (self->panel.kind == PANEL_WELCOME)
        settings_set_on(app_settings(self->screen.app), SETTING_LIBRARY_WELCOMED, true);
    self->panel_closed_us[self->panel.kind] = app_time_us(self->screen.app);
    self->panel_opened_us = NOT_YET;
    self->panel = (Panel){.kind = PANEL_NONE};
    app_apply_settings(self->screen.app);
}

static void open_panel(SelectScreen *self, PanelKind kind, SelectCommand at) {
    close_panel(self);
    text_field_stop(&self->screen.field);
    self->held = (HeldPanels){0};
    panel_open(&self->panel, kind, at);
    if (kind == PANEL_OPTIONS && is_flying(self))
        panel_turn_to_shmup(&self->panel);
    self->panel_opened_us = app_time_us(self->screen.app);
    self->panel_closed_us[kind] = NOT_YET;
}

static void toggle_panel(Screen *screen, int kind) {
    SelectScreen *self = (SelectScreen *)screen;
    if (self->panel.kind == (PanelKind)kind)
        close_panel(self);
    else
        open_panel(self, (PanelKind)kind, COMMAND_NONE);
}

static void dismiss(Screen *screen, int argument) {
    close_panel((SelectScreen *)screen);
}

static void offer_encodings(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    Choice choice = song_list_selection(self->list);
    if (self->panel.kind == PANEL_ENCODING) {
        close_panel(self);
    } else if (choice.chart && choice.chart->is_available) {
        song_list_choose(self->list, song_list_chosen_index(self->list, choice.row));
        open_panel(self, PANEL_ENCODING, COMMAND_NONE);
        panel_move_to(&self->panel, encoding_picker_open(self->encoding_picker, choice.chart));
    } else {
        app_notify(self->screen.app, _("Select the song whose text is garbled first."));
    }
}

static void use_encoding(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    encoding_picker_choose(self->encoding_picker, self->panel.cursor.index);
    close_panel(self);
}

static void set_search(SelectScreen *self, const char *text) {
    text_field_clear(&self->screen.field);
    self->screen.field.text = g_strdup(text);
    song_list_search(self->list, text);
}

static void step_query_form(SelectScreen *self, int steps) {
    const GPtrArray *tables = song_list_listing(self->list)->tables;
    query_form_step(&self->query_form, tables, self->panel.cursor.index, steps);
    g_autofree char *text = query_form_text(&self->query_form, tables);
    set_search(self, text);
}

// It goes on with the search that it made, and starts afresh after any other.
static void build_query(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    g_autofree char *text =
        query_form_text(&self->query_form, song_list_listing(self->list)->tables);
    if (g_strcmp0(text, screen->field.text) != 0)
        self->query_form = (QueryForm){0};
    toggle_panel(screen, PANEL_QUERY);
}

static const RivalItem *selected_rival_item(const SelectScreen *self) {
    return self->panel.kind == PANEL_RIVALS
               ? rival_picker_item(self->rival_picker, self->panel.cursor.index)
               : NULL;
}

// The welcome stays open behind what it leads to, since it offers several things.
static void steer_panel(SelectScreen *self, MenuAction action) {
    App *app = self->screen.app;
    int form_steps = panel_form_steps(&self->panel, action);
    if (form_steps != 0)
        step_query_form(self, form_steps);
    const RivalItem *rival_item = selected_rival_item(self);
    int sideways = (action == ACTION_RIGHT) - (action == ACTION_LEFT);
    if (sideways && rival_item && rival_item->kind == RIVAL_ITEM_MAIN)
        rival_picker_step_main(self->rival_picker, sideways);
    else if (sideways && rival_item)
        ranking_watch_scroll(select_view_ranking(self->view), sideways * RANKING_TOP_ROWS);
    SelectCommand chosen = panel_act(&self->panel, app_settings(app), action,
                                     self->screen.is_repeat, app_time_us(app));
    if (self->panel.kind == PANEL_FILTERS)
        song_list_arrange(self->list);
    if (chosen == COMMAND_NONE)
        return;
    if (self->panel.kind != PANEL_WELCOME && chosen != COMMAND_USE_ENCODING &&
        chosen != COMMAND_USE_RIVAL_ITEM)
        close_panel(self);
    if (is_in_more(chosen)) // the list may have changed under the panel
        select_screen_give(&self->screen, chosen);
    else
        run_now(self, chosen);
}

// ---- Leaving for another screen ----

static void prepare_to_leave(SelectScreen *self) {
    text_field_stop(&self->screen.field);
    selection_reader_pause(self->reader);
    self->waiting_count = 0;
}

static void leave_for(SelectScreen *self, Screen *screen) {
    prepare_to_leave(self);
    app_push(self->screen.app, screen);
}

static void load(SelectScreen *self, LoadPurpose purpose, Choice choice) {
    if (purpose != LOAD_FOR_LESSON && purpose != LOAD_FOR_SHMUP_LESSON)
        song_list_choose(self->list, song_list_chosen_index(self->list, choice.row));
    prepare_to_leave(self);
    song_loader_start(self->loader, purpose, choice, song_list_listing(self->list));
}

static void load_selection(Screen *screen, int purpose) {
    SelectScreen *self = (SelectScreen *)screen;
    load(self, (LoadPurpose)purpose, song_list_selection(self->list));
}

// Who takes the lesson at the first start would otherwise meet notes twice as fast right after it.
static void start_lesson(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    Settings *settings = app_settings(self->screen.app);
    const char *green = settings_text(settings, SETTING_LANE_GREEN_NUMBER);
    if (self->panel.kind == PANEL_WELCOME &&
        g_str_equal(green, setting_get(SETTING_LANE_GREEN_NUMBER)->initial)) {
        Mode mode = settings_use_mode(settings, SETTING_ALL_MODES);
        settings_set_number(settings, SETTING_LANE_GREEN_NUMBER, LESSON_GREEN_NUMBER);
        settings_use_mode(settings, mode);
        app_notify(
            self->screen.app,
            _("Notes now fall slowly. A lower green number in the options makes them faster."));
    }
    close_panel(self);
    load(self, LOAD_FOR_LESSON, (Choice){0});
}

// Likewise, the next Enter would start the rhythm game, or a stage that no beginner clears.
static void start_shmup_lesson(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    Settings *settings = app_settings(screen->app);
    if (self->panel.kind == PANEL_WELCOME) {
        if (settings_int(settings, SETTING_SHMUP_DIFFICULTY) == DIFFICULTY_STANDARD)
            settings_set(settings, SETTING_SHMUP_DIFFICULTY, "easy", NULL);
        settings_set(settings, SETTING_LIBRARY_GAME, "shmup", NULL);
    }
    close_panel(self);
    load(self, LOAD_FOR_SHMUP_LESSON, (Choice){0});
}

static void open_history(Screen *screen, int is_of_chart) {
    SelectScreen *self = (SelectScreen *)screen;
    const LibraryChart *chart = is_of_chart ? song_list_selection(self->list).chart : NULL;
    ChartRecord record = {0};
    if (chart)
        record = (ChartRecord){.sha256 = chart->sha256, .md5 = chart->md5, .title = chart->title};
    leave_for(self, history_screen_new(self->screen.app, chart ? &record : NULL));
}

static void open_settings(Screen *screen, int page) {
    SelectScreen *self = (SelectScreen *)screen;
    leave_for(self, settings_screen_new(screen->app, self->library, (SettingsPage)page));
}

static void add_folder(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    leave_for(self, song_folder_browser_new(screen->app, self->library));
}

static void set_keys(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    leave_for(self, keyconfig_screen_new(screen->app, (Layout)MODE_7K));
}

static void calibrate(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    leave_for(self, calibration_screen_new(screen->app));
}

static void quit(Screen *screen, int argument) {
    app_quit(screen->app);
}

// ---- Rivals ----

static void offer_rivals(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    toggle_panel(screen, PANEL_RIVALS);
    if (self->panel.kind == PANEL_RIVALS)
        rival_picker_open(self->rival_picker);
}

static void step_main_rival(Screen *screen, int steps) {
    rival_picker_step_main(((SelectScreen *)screen)->rival_picker, steps);
}

static void use_rival_item(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    const RivalItem *item = selected_rival_item(self);
    if (!item)
        return;
    if (item->kind == RIVAL_ITEM_MAIN) {
        step_main_rival(screen, 1);
        return;
    }
    close_panel(self);
    if (item->kind == RIVAL_ITEM_SHARE) {
        rival_picker_share(self->rival_picker);
    } else if (item->kind == RIVAL_ITEM_MANAGE) {
        open_settings(screen, SETTINGS_PAGE_RIVALS);
    } else if (song_list_selection(self->list).chart) { // a scan may have taken it meanwhile
        song_loader_use_rival(self->loader, item->replay);
        load_selection(screen,
                       item->kind == RIVAL_ITEM_RACE ? LOAD_FOR_GHOST : LOAD_FOR_RIVAL_REPLAY);
    }
}

// ---- The list ----

static void move_to(SelectScreen *self, int row) {
    song_list_move_to(self->list, row, app_time_us(self->screen.app));
}

static void step_chart(SelectScreen *self, const ListingRow *row, int way) {
    size_t count = song_list_choice_count(row);
    size_t index = song_list_chosen_index(self->list, row) + (way < 0 ? count - 1 : 1);
    song_list_choose(self->list, index % count);
}

static void go_back(SelectScreen *self) {
    bool was_typing = self->screen.field.is_active;
    text_field_clear(&self->screen.field);
    if (was_typing)
        song_list_search(self->list, "");
    else if (!song_list_back(self->list))
        open_panel(self, PANEL_MENU, COMMAND_QUIT);
}

// On a song these choose its chart, and on a folder they go out and in.
static void go_sideways(SelectScreen *self, const ListingRow *row, int way) {
    if (row && song_list_choice_count(row) > 0)
        step_chart(self, row, way);
    else if (way < 0 && !self->screen.field.is_active && !song_list_is_at_top(self->list))
        go_back(self);
    else if (way > 0 && row && row->kind == LISTING_ROW_FOLDER)
        song_list_open(self->list, row->key);
}

static void next_chart(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    go_sideways(self, song_list_selection(self->list).row, 1);
}

static void open_link(SelectScreen *self, const char *link) {
    if (!*link)
        app_notify(self->screen.app, _("The table gives no link for this chart."));
    else if (SDL_OpenURL(link) != 0)
        app_notify(self->screen.app, _("No web browser could be opened for %s"), link);
}

static void open_entry_link(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    const TableEntry *entry = song_list_selection(self->list).row->entry;
    open_link(self, *entry->url ? entry->url : entry->url_diff);
}

static void get_missing(SelectScreen *self, const ListingRow *row) {
    if (!chart_download_is_direct(row->entry)) {
        open_entry_link(&self->screen, 0);
        return;
    }
    ChartDownload *download = chart_download_new();
    chart_download_add(download, row->table, row->entry);
    library_download(self->library, download);
}

static void confirm(SelectScreen *self, Choice choice) {
    App *app = self->screen.app;
    if (self->screen.field.is_active)
        text_field_stop(&self->screen.field);
    else if (!choice.row)
        return;
    else if (choice.row->kind == LISTING_ROW_FOLDER)
        song_list_open(self->list, choice.row->key);
    else if (choice.row->kind == LISTING_ROW_MISSING)
        get_missing(self, choice.row);
    else if (choice_is_playable(choice))
        load(self, LOAD_FOR_PLAY, choice);
    else if (choice.row->course)
        app_notify(app, _("Some charts of this course are not in your library."));
    else if (choice.chart)
        app_notify(app, _("This song's folder cannot be reached. Is its drive plugged in?"));
    else
        app_notify(app, _("This stage's song is not in your library."));
}

// A held key does not run on through the folders.
static void steer(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    MenuAction action = (MenuAction)argument;
    Choice choice = song_list_selection(self->list);
    if (self->panel.kind != PANEL_NONE)
        steer_panel(self, action);
    else if (list_action_moves(action))
        song_list_act(self->list, action, screen->is_repeat, app_time_us(screen->app));
    else if (action == ACTION_CONFIRM)
        confirm(self, choice);
    else if (action == ACTION_BACK)
        go_back(self);
    else if (!screen->is_repeat)
        go_sideways(self, choice.row, action == ACTION_LEFT ? -1 : 1);
}

// A list with no song hands the pick on to all songs.
static bool can_widen_pick(const SelectScreen *self) {
    return g_strcmp0(song_list_listing(self->list)->query.address, LISTING_ALL) != 0 &&
           !song_list_is_search(self->list);
}

static void pick_at_random(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    const Listing *listing = song_list_listing(self->list);
    size_t row = listing_random_song(listing, preferences_fresh_seed());
    if (row < listing->row_count) {
        move_to(self, (int)row);
    } else if (can_widen_pick(self)) {
        song_list_jump(self->list, LISTING_ALL);
        select_screen_give(&self->screen, COMMAND_RANDOM);
    }
}

static void toggle_favourite(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    const LibraryChart *chart = song_list_selection(self->list).chart;
    library_set_favourite(self->library, chart, !library_is_favourite(self->library, chart));
}

static void start_search(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    close_panel(self);
    text_field_start(&screen->field);
}

static void rescan(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    library_setup_rescan(self->library, app_settings(screen->app));
}

static void step_arrangement(Screen *screen, int setting) {
    SelectScreen *self = (SelectScreen *)screen;
    settings_step(app_settings(screen->app), (SettingId)setting, 1);
    song_list_arrange(self->list);
}

static void open_tours(Screen *screen, int argument) {
    settings_set(app_settings(screen->app), SETTING_LIBRARY_GAME, "shmup", NULL);
    text_field_clear(&screen->field);
    song_list_jump(((SelectScreen *)screen)->list, LISTING_TOURS);
}

static void follow_stage(SelectScreen *self, const LibraryStage *stage) {
    if (g_strcmp0(stage ? stage->path : NULL, self->stage_path) == 0)
        return;
    g_free(self->stage_path);
    self->stage_path = stage ? g_strdup(stage->path) : NULL;
    if (stage)
        library_reread_stage(self->library, stage);
}

// The ratings of what the cursor rests on become more than estimates.
static void measure_ratings(SelectScreen *self, Choice choice) {
    enum { REST_US = 250000 };
    int64_t moved_us = list_cursor_moved_us(song_list_cursor(self->list));
    int64_t since_us = moved_us != NOT_YET ? MAX(moved_us, self->listed_us) : self->listed_us;
    if (!choice.row || !choice.row->is_flown || app_time_us(self->screen.app) - since_us < REST_US)
        return;
    int difficulty = song_list_listing(self->list)->query.difficulty;
    if (choice.chart && !choice.stage)
        library_measure_rating(self->library, choice.chart, difficulty);
    for (size_t i = 0; choice.row->course && i < choice.row->chart_count; i++)
        if (choice.row->charts[i])
            library_measure_rating(self->library, choice.row->charts[i], difficulty);
}

// ---- The skin's own buttons ----

// Unlike Enter, it does not only end the typing.
static void click_confirm(Screen *screen, int argument) {
    text_field_stop(&screen->field);
    select_screen_give(screen, COMMAND_CONFIRM);
}

// ---- More ----

// Of the selected level's folder, or else of the open list.
static void download_all(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    const Listing *listing = song_list_listing(self->list);
    const ListingRow *row = song_list_selection(self->list).row;
    g_autoptr(ChartDownload) download = chart_download_new();
    size_t missing = 0;
    for (guint i = 0; row->tally && i < row->level->entries->len; i++) {
        const TableEntry *entry = &g_array_index(row->level->entries, TableEntry, i);
        if (!table_entry_chart(entry, listing->catalog)) {
            chart_download_add(download, row->table, entry);
            missing++;
        }
    }
    for (size_t i = 0; i < listing->row_count; i++) {
        if (listing->rows[i].kind == LISTING_ROW_MISSING) {
            chart_download_add(download, listing->rows[i].table, listing->rows[i].entry);
            missing++;
        }
    }
    size_t count = chart_download_count(download);
    if (count < missing)
        app_notify(screen->app, _("%zu of the %zu missing charts have a direct link."), count,
                   missing);
    if (count > 0)
        library_download(self->library, g_steal_pointer(&download));
}

static void stop_downloads(Screen *screen, int argument) {
    library_stop_downloads(((SelectScreen *)screen)->library);
}

static const char *selected_folder(const SelectScreen *self) {
    const LibraryChart *chart = song_list_selection(self->list).chart;
    return catalog_song_of(song_list_listing(self->list)->catalog, chart)->folder;
}

static void list_same_folder(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    g_autofree char *address = g_strconcat(LISTING_BESIDE_PREFIX, selected_folder(self), NULL);
    if (g_strcmp0(address, song_list_listing(self->list)->query.address) == 0)
        return;
    text_field_clear(&screen->field);
    song_list_open(self->list, address);
}

static void show_readme(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    readme_open(self->readme, selected_folder(self));
    open_panel(self, PANEL_README, COMMAND_NONE);
}

static void show_folder(Screen *screen, int argument) {
    g_autofree char *address =
        g_filename_to_uri(selected_folder((SelectScreen *)screen), NULL, NULL);
    if (!address || SDL_OpenURL(address) != 0)
        app_notify(screen->app, _("No file manager could be opened."));
}

// The MD5, which tables and ranking sites go by.
static void copy_hash(Screen *screen, int argument) {
    Choice choice = song_list_selection(((SelectScreen *)screen)->list);
    const char *hash = choice.chart ? choice.chart->md5 : choice.row->entry->md5;
    if (!*hash)
        hash = choice.row->entry->sha256;
    if (SDL_SetClipboardText(hash) == 0)
        app_notify(screen->app, _("Copied: %s"), hash);
    else
        app_notify(screen->app, _("There is no clipboard for %s"), hash);
}

static void add_to_course(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    if (!self->course)
        self->course = own_course_new();
    own_course_add_chart(self->course, song_list_selection(self->list).chart);
}

static void end_course(Screen *screen, int is_saved) {
    SelectScreen *self = (SelectScreen *)screen;
    if (!is_saved) {
        json_decref(g_steal_pointer(&self->course));
        return;
    }
    if (song_list_listing(self->list)->query.is_flown) {
        open_tours(screen, 0);
        song_list_await_course(self->list, own_course_name(self->course));
    } else {
        app_notify(screen->app, _("The course is in the folder My courses."));
    }
    library_add_course(self->library, g_steal_pointer(&self->course));
}

static void delete_course(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    library_remove_course(self->library, song_list_selection(self->list).row->course);
}

static void save_query(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    library_save_query(self->library, song_list_listing(self->list)->query.search, true);
    app_notify(screen->app, _("The search is now a folder at the top of the list."));
}

static void delete_query(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    library_save_query(self->library, song_list_selection(self->list).row->saved_query, false);
}

static void set_filter(Screen *screen, int is_on) {
    SelectScreen *self = (SelectScreen *)screen;
    song_list_set_filter(self->list, is_on ? song_list_listing(self->list)->query.search : NULL);
    if (is_on)
        set_search(self, "");
}

static bool has_missing_charts(const Listing *listing, const ListingRow *row) {
    if (row && row->tally)
        return row->level && row->tally->missing_count > 0;
    return row &&
           listing->rows[listing->row_count - 1].kind == LISTING_ROW_MISSING; // they are last
}

static bool applies(const SelectScreen *self, SelectCommand command) {
    Choice choice = song_list_selection(self->list);
    const Listing *listing = song_list_listing(self->list);
    const TableEntry *entry = choice.row ? choice.row->entry : NULL;
    bool is_flown = listing->query.is_flown;
    size_t drafted = own_course_chart_count(self->course);
    switch (command) {
    case COMMAND_DOWNLOAD_ALL:
        return has_missing_charts(listing, choice.row);
    case COMMAND_STOP_DOWNLOADS:
        return library_status(self->library).charts_to_download > 0;
    case COMMAND_OPEN_LINK:
        return entry && (*entry->url || *entry->url_diff);
    case COMMAND_COPY_HASH:
        return choice.chart || entry;
    case COMMAND_ADD_TO_COURSE:
        return !is_flown && choice.chart && !choice.stage && drafted < MOST_COURSE_CHARTS;
    case COMMAND_SAVE_COURSE:
    case COMMAND_DISCARD_COURSE:
        return !is_flown && drafted > 0;
    case COMMAND_ADD_TO_TOUR:
        return is_flown && choice.chart && !choice.stage && drafted < TOUR_MOST_STAGES;
    case COMMAND_SAVE_TOUR:
        return is_flown && drafted >= TOUR_FEWEST_STAGES && drafted <= TOUR_MOST_STAGES;
    case COMMAND_DISCARD_TOUR:
        return is_flown && drafted > 0;
    case COMMAND_DELETE_COURSE:
        return choice.row && listing_is_own_course(listing, choice.row);
    case COMMAND_SAVE_QUERY:
    case COMMAND_SET_FILTER:
        return *listing->query.search && !listing->problem;
    case COMMAND_DELETE_QUERY:
        return choice.row && choice.row->saved_query;
    case COMMAND_CLEAR_FILTER:
        return song_list_filter(self->list) != NULL;
    default:
        return choice.chart != NULL;
    }
}

static void offer_more(Screen *screen, int argument) {
    SelectScreen *self = (SelectScreen *)screen;
    toggle_panel(screen, PANEL_MORE);
    if (self->panel.kind != PANEL_MORE)
        return;
    for (SelectCommand command = COMMAND_DOWNLOAD_ALL; command <= COMMAND_CLEAR_FILTER; command++)
        if (applies(self, command))
            panel_add(&self->panel, command);
    if (song_list_listing(self->list)->query.is_flown)
        panel_add(&self->panel, COMMAND_TOURS);
    panel_add(&self->panel, COMMAND_BUILD_QUERY);
    // Under a skin of beatoraja's, its keys on a controller belong to a held panel.
    Choice choice = song_list_selection(self->list);
    if (choice.chart && choice_is_playable(choice) && !choice.row->is_flown)
        panel_add(&self->panel, COMMAND_SHMUP);
}

// ---- Commands ----

// clang-format off
static const ScreenCommand COMMANDS[] = {
    [COMMAND_UP] = {steer, ACTION_UP, .on = {ON_ACTION(UP)}, .repeats = true},
    [COMMAND_DOWN] = {steer, ACTION_DOWN, .on = {ON_ACTION(DOWN)}, .repeats = true, .label = N_("Choose")},
    [COMMAND_LEFT] = {steer, ACTION_LEFT, .on = {ON_ACTION(LEFT)}, .repeats = true},
    [COMMAND_RIGHT] = {steer, ACTION_RIGHT, .on = {ON_ACTION(RIGHT)}, .repeats = true, .label = N_("Change")},
    [COMMAND_PAGE_UP] = {steer, ACTION_PAGE_UP, .on = {ON_ACTION(PAGE_UP)}, .repeats = true},
    [COMMAND_PAGE_DOWN] = {steer, ACTION_PAGE_DOWN, .on = {ON_ACTION(PAGE_DOWN)}, .repeats = true},
    [COMMAND_FIRST] = {steer, ACTION_FIRST, .on = {ON_ACTION(FIRST)}},
    [COMMAND_LAST] = {steer, ACTION_LAST, .on = {ON_ACTION(LAST)}},
    [COMMAND_CONFIRM] = {steer, ACTION_CONFIRM, .on = {ON_ACTION(CONFIRM)}, .label = N_("Confirm")},
    [COMMAND_BACK] = {steer, ACTION_BACK,
        .on = {ON_ACTION(BACK), ON_KEY(BACKSPACE), ON_BUTTON(SELECT_BACK), ON_RIGHT_CLICK}, .label = N_("Back")},

    [COMMAND_NEXT_CHART] = {next_chart, .on = {ON_LANE_KEY(6)}, .label = N_("Chart"),
        .hints = {"← →", NULL, "← →"}},
    [COMMAND_AUTOPLAY] = {load_selection, LOAD_FOR_AUTOPLAY,
        .on = {ON_KEY(A), ON_KEY(F5), ON_LANE_KEY(5), ON_GAMEPAD(LEFTSHOULDER),
               ON_BUTTON(SELECT_AUTOPLAY)},
        .label = N_("Autoplay"), .help = N_("Watch and hear the chart played perfectly.")},
    [COMMAND_REPLAY] = {load_selection, LOAD_FOR_REPLAY,
        .on = {ON_KEY(R), ON_KEY(F7), ON_LANE_KEY(7), ON_GAMEPAD(RIGHTSHOULDER),
               ON_BUTTON(SELECT_REPLAY)},
        .label = N_("Replay"), .help = N_("Watch your best play of this chart.")},
    [COMMAND_PRACTICE] = {load_selection, LOAD_FOR_PRACTICE,
        .on = {ON_KEY(P), ON_KEY(F6), ON_LANE_KEY(3), ON_GAMEPAD(X), ON_BUTTON(SELECT_PRACTICE)},
        .label = N_("Practice"), .help = N_("Loop any measures at any speed. It sets no bests.")},
    [COMMAND_HISTORY] = {open_history, true,
        .on = {ON_KEY(H), ON_KEY(F4), ON_SELECT_AND(3), ON_GAMEPAD(LEFTSTICK)},
        .label = N_("History"), .help = N_("Your plays of this chart, and what to practise.")},
    [COMMAND_SHMUP] = {load_selection, LOAD_FOR_SHMUP,
        .on = {ON_KEY(G), ON_KEY(F9), ON_SELECT_AND(1), ON_GAMEPAD(Y)}, .label = N_("Shmup"),
        .help = N_("Fly a shoot-'em-up stage made from this chart.")},
    [COMMAND_FAVOURITE] = {toggle_favourite,
        .on = {ON_KEY(B), ON_KEY(F8), ON_SELECT_AND(5), ON_GAMEPAD(RIGHTSTICK),
               ON_BUTTON(SELECT_FAVOURITE)},
        .label = N_("Favourite"), .help = N_("Adds this chart to Favourites, or takes it out.")},

    [COMMAND_SEARCH] = {start_search, .on = {ON_KEY(SLASH), ON_KEY(0), ON_BUTTON(SELECT_SEARCH)},
        .label = N_("Search"), .help = N_("Type part of a title, an artist or a genre, a level such as sl5, or terms such as lamp<hard.")},
    [COMMAND_RANDOM] = {pick_at_random, .on = {ON_KEY(N), ON_KEY(F10), ON_SELECT_AND(7)},
        .label = N_("Random pick"), .help = N_("Jumps to any song of this list.")},
    [COMMAND_OPTIONS] = {toggle_panel, PANEL_OPTIONS,
        .on = {ON_KEY(TAB), ON_KEY(O), ON_GAMEPAD(START), ON_BUTTON(SELECT_PANEL1)},
        .label = N_("Options"), .help = N_("Scroll speed, gauge, lanes and assists."),
        .hints[HELD_CONTROLLER] = "Start"},
    [COMMAND_FILTERS] = {toggle_panel, PANEL_FILTERS,
        .on = {ON_KEY(T), ON_KEY(3), ON_SELECT_AND(6), ON_BUTTON(SELECT_PANEL2)},
        .label = N_("Sort and filter"), .help = N_("The list's order, and which charts it shows.")},
    [COMMAND_MENU] = {toggle_panel, PANEL_MENU,
        .on = {ON_KEY(M), ON_KEY(4), ON_GAMEPAD(BACK), ON_BUTTON(SELECT_PANEL3)},
        .label = N_("Menu"), .hints[HELD_CONTROLLER] = "Select"},
    [COMMAND_SWITCH_GAME] = {step_arrangement, SETTING_LIBRARY_GAME,
        .on = {ON_KEY(K), ON_BUTTON(SELECT_SWITCH_GAME)}, .label = N_("Rhythm or shmup"),
        .help = N_("Turns the list to the other game, with its own levels, lamps and options.")},
    [COMMAND_TOURS] = {open_tours, .on = {ON_KEY(Y)}, .label = N_("Tours"),
        .help = N_("Three to five songs with one ship's health. There is a new one every day.")},
    [COMMAND_NEXT_MODE] = {step_arrangement, SETTING_LIBRARY_MODE, .on = {ON_KEY(1)},
        .label = N_("Key mode")},
    [COMMAND_NEXT_SORT] = {step_arrangement, SETTING_LIBRARY_SORT, .on = {ON_KEY(2)},
        .label = N_("Sort by")},
    [COMMAND_ENCODING] = {offer_encodings,
        .on = {ON_KEY(U), ON_KEY(5), ON_BUTTON(SELECT_TEXT_ENCODING)},
        .label = N_("Text encoding"),
        .help = N_("If this song's title is garbled, read it another way.")},
    [COMMAND_USE_ENCODING] = {use_encoding, .label = N_("Text encoding"),
        .help = N_("Choose the title that reads right. It holds for all charts in this song's folder, and for the names of their sounds. Scores stay as they are.")},
    [COMMAND_BUILD_QUERY] = {build_query, .on = {ON_KEY(7)}, .label = N_("Build a search"),
        .help = N_("Find charts by table, lamp, BP and more, with no typing.")},
    [COMMAND_SHOW_RESULTS] = {dismiss, .label = N_("Show the results"),
        .help = N_("Going back from them ends the search.")},
    [COMMAND_MORE] = {offer_more, .on = {ON_KEY(I), ON_KEY(8), ON_SELECT_AND(2)}, .label = N_("More"),
        .help = N_("What else can be done with this row or this search.")},
    [COMMAND_CLOSE_README] = {.run = dismiss},
    [COMMAND_RIVALS] = {offer_rivals, .on = {ON_KEY(L), ON_BUTTON(SELECT_RIVALS)}, .label = N_("Rivals"),
        .help = N_("This chart's rankings, ghosts to race, and sharing your scores.")},
    [COMMAND_USE_RIVAL_ITEM] = {.run = use_rival_item},

    [COMMAND_DOWNLOAD_ALL] = {download_all, .on = {ON_KEY(9), ON_SELECT_AND(4)}, .label = N_("Get all"),
        .help = N_("Downloads and installs every missing chart here that has a direct link.")},
    [COMMAND_STOP_DOWNLOADS] = {stop_downloads, .label = N_("Stop downloading"),
        .help = N_("What is installed already stays.")},
    [COMMAND_OPEN_LINK] = {open_entry_link, .label = N_("Open link"),
        .help = N_("Opens the table's link for this chart in the web browser.")},
    [COMMAND_SAME_FOLDER] = {list_same_folder, .label = N_("Same folder"),
        .help = N_("Lists every chart in this song's folder.")},
    [COMMAND_README] = {show_readme, .label = N_("Read the song's text"),
        .help = N_("Shows the text files that came with the song.")},
    [COMMAND_OPEN_FOLDER] = {show_folder, .on = {ON_BUTTON(SELECT_OPEN_FOLDER)},
        .label = N_("Open the folder"), .help = N_("Shows the song's folder in the file manager.")},
    [COMMAND_COPY_HASH] = {copy_hash, .label = N_("Copy the hash"),
        .help = N_("Copies the chart's MD5, which tables and ranking sites go by.")},
    [COMMAND_ADD_TO_COURSE] = {add_to_course, .label = N_("Add to a new course"),
        .help = N_("Add up to six charts in the order of play, and then save the course here.")},
    [COMMAND_SAVE_COURSE] = {end_course, true, .label = N_("Save the new course"),
        .help = N_("It goes into the folder My courses.")},
    [COMMAND_DISCARD_COURSE] = {end_course, false, .label = N_("Discard the new course"),
        .help = N_("Your songs and scores stay.")},
    [COMMAND_ADD_TO_TOUR] = {add_to_course, .on = {ON_KEY(E)}, .label = N_("Add to tour"),
        .help = N_("Add three to five charts in the order of flight, and then save the tour here.")},
    [COMMAND_SAVE_TOUR] = {end_course, true, .label = N_("Save the new tour"),
        .help = N_("It goes into the folder Tours.")},
    [COMMAND_DISCARD_TOUR] = {end_course, false, .label = N_("Discard the new tour"),
        .help = N_("Your songs and scores stay.")},
    [COMMAND_DELETE_COURSE] = {delete_course, .label = N_("Delete this course"),
        .help = N_("Your songs and scores stay.")},
    [COMMAND_SAVE_QUERY] = {save_query, .label = N_("Save as a folder"),
        .help = N_("The folder always holds what this search finds.")},
    [COMMAND_DELETE_QUERY] = {delete_query, .label = N_("Delete this saved search"),
        .help = N_("Your songs and scores stay.")},
    [COMMAND_SET_FILTER] = {set_filter, true, .label = N_("Use as a filter"),
        .help = N_("Every folder then shows only what this search finds.")},
    [COMMAND_CLEAR_FILTER] = {set_filter, false, .label = N_("Remove the filter"),
        .help = N_("Shows the charts that it hides again.")},

    [COMMAND_ALL_HISTORY] = {open_history, false, .label = N_("History of all plays"),
        .help = N_("Every play and run, and your progress.")},
    [COMMAND_SETTINGS] = {open_settings, SETTINGS_OVERVIEW, .on = {ON_KEY(F1)},
        .label = N_("Settings"), .help = N_("Sound, display, keys, skins and score import.")},
    [COMMAND_ADD_FOLDER] = {add_folder, .label = N_("Add a song folder"),
        .help = N_("Your songs are played where they are. You can also drop a folder or an archive on the window.")},
    [COMMAND_TAKE_OVER] = {open_settings, SETTINGS_PAGE_IMPORT, .label = N_("Come from LR2 or beatoraja"),
        .help = N_("Brings your song folders, scores, tables and skins in one step.")},
    [COMMAND_TABLES] = {open_settings, SETTINGS_PAGE_TABLES, .label = N_("Difficulty tables"),
        .help = N_("Add or update tables, with their courses.")},
    [COMMAND_RESCAN] = {rescan, .on = {ON_KEY(F2)}, .label = N_("Scan for new songs"),
        .help = N_("Reads what has changed in the song folders.")},
    [COMMAND_KEYS] = {set_keys, .on = {ON_KEY(6), ON_BUTTON(SELECT_KEY_CONFIG)},
        .label = N_("Set the keys"),
        .help = N_("For the keyboard, a controller or a MIDI keyboard.")},
    [COMMAND_CALIBRATE] = {calibrate, .label = N_("Calibrate the timing"),
        .help = N_("Tap along to a beat, so that a hit counts when you hear and see it.")},
    [COMMAND_LESSON] = {start_lesson, .label = N_("Play the first lesson"),
        .help = N_("An easy song with slow notes, and the screen explained as you play.")},
    [COMMAND_SHMUP_LESSON] = {start_shmup_lesson, .label = N_("Learn the shmup"),
        .help = N_("Every song is also a shoot-'em-up. This takes a minute, and cannot be failed.")},
    [COMMAND_DISMISS] = {dismiss, .on = {ON_BUTTON(SELECT_CLOSE_PANEL)},
        .label = N_("Go to the songs"), .help = N_("All of this stays in the menu.")},
    [COMMAND_QUIT] = {quit, .label = N_("Quit"), .help = N_("Your scores and settings are saved.")},

    {step_main_rival, -1, .on = {ON_BUTTON(SELECT_RIVAL_PREV)}},
    {step_main_rival, 1, .on = {ON_BUTTON(SELECT_RIVAL_NEXT)}},
    {click_confirm, .on = {ON_BUTTON(SELECT_CONFIRM)}},
    {open_settings, SETTINGS_PAGE_SKINS, .on = {ON_BUTTON(SELECT_SKIN_SETTINGS)}},
};
// clang-format on

// Whether the command would do anything for the selected row. Unlike a row's `is_enabled`, it is
// asked only once the list has loaded.
static bool can_run(const Screen *screen, SelectCommand command) {
    const SelectScreen *self = (const SelectScreen *)screen;
    Choice choice = song_list_selection(self->list);
    const Listing *listing = song_list_listing(self->list);
    bool is_chart = choice.chart && !choice.stage;
    const ChartSummary *summary = is_chart ? listing_summary(listing, choice.chart) : NULL;
    if (self->panel.kind != PANEL_NONE && command < COMMAND_SEARCH)
        return command <= COMMAND_BACK;
    switch (command) {
    case COMMAND_DOWN:
        return listing->row_count > 1;
    case COMMAND_RANDOM:
        return listing_random_song(listing, 0) < listing->row_count || can_widen_pick(self);
    case COMMAND_NEXT_CHART:
        return choice.row && song_list_choice_count(choice.row) > 1;
    case COMMAND_AUTOPLAY:
        return choice_is_playable(choice);
    case COMMAND_PRACTICE:
    case COMMAND_SHMUP:
        return choice.chart && choice_is_playable(choice);
    case COMMAND_REPLAY:
        return choice_is_flown(choice) ? stage_view_best_run(listing, choice) != 0
                                       : summary && summary->has_replay;
    case COMMAND_FAVOURITE:
        return is_chart;
    default:
        return !is_in_more(command) || applies(self, command);
    }
}

static void run_now(SelectScreen *self, SelectCommand command) {
    COMMANDS[command].run(&self->screen, COMMANDS[command].argument);
}

static void run_given(SelectScreen *self, GivenCommand given) {
    self->screen.is_repeat = given.is_repeat;
    if ((given.command >= COMMAND_SEARCH && !is_in_more(given.command)) ||
        can_run(&self->screen, given.command))
        run_now(self, given.command);
}

static bool must_wait(const SelectScreen *self, SelectCommand command) {
    bool ends_typing = command == COMMAND_CONFIRM && self->screen.field.is_active;
    bool is_for_row = command < COMMAND_SEARCH && command != COMMAND_BACK && !ends_typing &&
                      self->panel.kind == PANEL_NONE;
    return (is_for_row || command == COMMAND_RANDOM || command == COMMAND_ENCODING ||
            command == COMMAND_RIVALS || command == COMMAND_MORE || is_in_more(command)) &&
           song_list_is_loading(self->list);
}

static void give(SelectScreen *self, SelectCommand command, bool is_repeat) {
    GivenCommand given = {command, is_repeat};
    if (song_loader_is_busy(self->loader))
        return;
    if (self->waiting_count == 0 && !must_wait(self, command))
        run_given(self, given);
    else if (self->waiting_count < MOST_WAITING)
        self->waiting[self->waiting_count++] = given;
}

void select_screen_give(Screen *screen, SelectCommand command) {
    if (command != COMMAND_NONE)
        give((SelectScreen *)screen, command, false);
}

// The rows after the named ones have nothing to wait for.
static bool intercept(Screen *screen, const ScreenCommand *command) {
    SelectScreen *self = (SelectScreen *)screen;
    // A held panel has a use for every key but those of these two.
    if (self->held.shown != HELD_NOTHING && command != &COMMANDS[COMMAND_HISTORY] &&
        command != &COMMANDS[COMMAND_FAVOURITE])
        return true;
    if (command >= COMMANDS + COMMAND_COUNT)
        return song_loader_is_busy(self->loader);
    give(self, (SelectCommand)(command - COMMANDS), screen->is_repeat);
    return true;
}

static void run_waiting(SelectScreen *self) {
    while (self->waiting_count > 0 && !must_wait(self, self->waiting[0].command)) {
        GivenCommand given = self->waiting[0];
        self->waiting_count--;
        memmove(self->waiting, self->waiting + 1, (size_t)self->waiting_count * sizeof given);
        run_given(self, given);
    }
}

// ---- Start and Select ----

static void step_option(SelectScreen *self, Key key, int turns) {
    OptionStep step =
        is_flying(self) ? option_controls_shmup_key(key) : option_controls_key(HELD_START, key);
    if (step.setting == SETTING_COUNT)
        return;
    option_controls_step(app_settings(self->screen.app), step.setting, step.steps * turns);
    for (int i = 0; i < panel_item_count(&self->panel); i++)
        if (panel_item(&self->panel, i).setting == step.setting)
            panel_move_to(&self->panel, i);
    self->start.was_used = true;
}

// Returns whether it has just been let go after a short press in which it changed no other key.
static bool take_modifier(Modifier *modifier, const InputEvent *event) {
    bool was_tapped = modifier->is_down && !event->down && !modifier->was_used &&
                      event->system_us - modifier->since_us < TAP_US;
    *modifier = (Modifier){.is_down = event->down, .since_us = event->system_us};
    return was_tapped;
}

// The options show while Start is held, and stay after a tap.
static void take_start(SelectScreen *self, const InputEvent *event) {
    bool was_down = self->start.is_down;
    bool was_tapped = take_modifier(&self->start, event);
    if (event->down && self->panel.kind == PANEL_OPTIONS)
        self->start.was_used = true;
    else if (event->down)
        select_screen_give(&self->screen, COMMAND_OPTIONS);
    else if (was_down && !was_tapped && self->panel.kind == PANEL_OPTIONS)
        close_panel(self);
}

// For a skin whose own panels show while Start or Select is held. Ours open after a tap instead.
// Returns whether the event is used up.
static bool steer_held_panels(SelectScreen *self, const InputEvent *event) {
    App *app = self->screen.app;
    if (!screen_skin_info(self->screen.skin)->has_held_panels || self->panel.kind != PANEL_NONE)
        return false;
    if (event->type == INPUT_KEY && (event->key == KEY_START || event->key == KEY_SELECT)) {
        bool is_start = event->key == KEY_START;
        bool was_tapped = take_modifier(is_start ? &self->start : &self->select, event);
        if (self->start.is_down && self->select.is_down)
            self->start.was_used = self->select.was_used = true;
        held_panels_hold(&self->held, self->start.is_down, self->select.is_down, app_time_us(app));
        if (was_tapped)
            select_screen_give(&self->screen, is_start ? COMMAND_OPTIONS : COMMAND_MENU);
    } else if (held_panels_take(&self->held, event, app_settings(app), app_time_us(app))) {
        self->start.was_used = self->select.was_used = true;
    }
    return true;
}

static void input(Screen *screen, const InputEvent *event) {
    SelectScreen *self = (SelectScreen *)screen;
    if (event->on_gamepad || (event->control.device == DEVICE_KEYBOARD && screen->field.is_active))
        return;
    if (steer_held_panels(self, event))
        return;
    if (event->type == INPUT_TURN && self->start.is_down)
        step_option(self, event->key, event->steps);
    if (event->type != INPUT_KEY)
        return;
    if (event->key == KEY_START) {
        take_start(self, event);
    } else if (event->key == KEY_SELECT) {
        if (take_modifier(&self->select, event))
            select_screen_give(&self->screen, COMMAND_MENU);
    } else if (event->down && self->start.is_down) {
        step_option(self, event->key, event->is_analog ? 0 : 1);
    } else if (event->down) {
        self->select.was_used = true;
    }
}

// ---- The mouse, typing and drops ----

static void click_option(SelectScreen *self, SkinHit hit) {
    Settings *settings = app_settings(self->screen.app);
    SettingId changed = option_controls_click(settings, hit);
    if (changed == SETTING_LIBRARY_MODE || changed == SETTING_LIBRARY_SORT)
        song_list_arrange(self->list);
    else if (option_controls_is_slider(hit.button))
        preferences_apply_volumes(settings, app_speaker(self->screen.app));
}

static void drag(SelectScreen *self, SkinHit hit) {
    if (hit.button != self->dragged)
        return;
    if (hit.button == SELECT_SCROLLBAR)
        move_to(self, (int)(hit.within.y * (float)song_list_cursor(self->list)->count));
    else if (option_controls_is_slider(hit.button))
        click_option(self, hit);
}

// An arrow leaves the cursor where it is, or the list would scroll another item under the pointer.
static void click_panel_item(SelectScreen *self, SkinHit hit) {
    Panel *panel = &self->panel;
    if (hit.row >= panel_item_count(panel))
        return;
    int cursor = panel->cursor.index;
    panel_move_to(panel, hit.row);
    if (hit.row_button >= 0) {
        select_screen_give(&self->screen,
                           hit.row_button == SELECT_ITEM_PREV ? COMMAND_LEFT : COMMAND_RIGHT);
        panel_move_to(panel, cursor);
    } else if (panel_item(panel, hit.row).command != COMMAND_NONE) {
        select_screen_give(&self->screen, COMMAND_CONFIRM);
    }
}

static void click_song(SelectScreen *self, int row) {
    text_field_stop(&self->screen.field);
    close_panel(self);
    if (row == song_list_cursor(self->list)->index)
        select_screen_give(&self->screen, COMMAND_CONFIRM);
    else
        move_to(self, row);
}

static void click(SelectScreen *self, SkinHit hit, int clicks) {
    self->dragged = hit.button;
    // The list has slid under the pointer since a double click's first half chose its row.
    if (hit.list == SELECT_SONGS && clicks == 2 && self->clicked_row != NO_ROW)
        hit.row = self->clicked_row;
    self->clicked_row = NO_ROW;

    if (hit.list == SELECT_SONGS && !song_list_is_loading(self->list)) {
        if (hit.row != song_list_cursor(self->list)->index)
            self->clicked_row = hit.row;
        click_song(self, hit.row);
    } else if (hit.list == SELECT_CHOICES) {
        song_list_choose(self->list, (size_t)hit.row);
    } else if (hit.list == SELECT_ITEMS) {
        click_panel_item(self, hit);
    } else if (hit.list == SELECT_ACTIONS || hit.list == SELECT_TOOLS) {
        select_screen_give(&self->screen,
                           controls_view_command_at(self->controls, hit.list, hit.row));
    } else if (hit.button == SELECT_SCROLLBAR) {
        drag(self, hit);
    } else {
        click_option(self, hit);
    }
}

static void mouse(Screen *screen, const MouseEvent *event) {
    SelectScreen *self = (SelectScreen *)screen;
    if (song_loader_is_busy(self->loader))
        return;
    ranking_watch_drag(select_view_ranking(self->view), event);
    if (event->type == MOUSE_PRESS)
        click(self, event->hit, event->clicks);
    else if (event->type == MOUSE_RELEASE)
        self->dragged = NO_BUTTON;
    else if (event->type == MOUSE_MOVE && event->is_held)
        drag(self, event->hit);
    for (int i = 0; i < ABS(event->notches_up); i++)
        give(self, event->notches_up > 0 ? COMMAND_UP : COMMAND_DOWN, true);
}

static bool take_digit(Screen *screen, char character) {
    SelectScreen *self = (SelectScreen *)screen;
    if (!g_ascii_isdigit(character) || !panel_has_settings(&self->panel))
        return false;
    panel_type_digit(&self->panel, app_settings(screen->app), g_ascii_digit_value(character));
    song_list_arrange(self->list);
    return true;
}

static void search(Screen *screen) {
    g_autofree char *text = text_field_all(&screen->field);
    song_list_search(((SelectScreen *)screen)->list, text);
}

// Installs a file, takes the scores in it, or adds it or an address as a table.
static void drop(Screen *screen, const char *dropped) {
    SelectScreen *self = (SelectScreen *)screen;
    bool is_table = table_is_web_address(dropped) || file_has_extension(dropped, ".json") ||
                    file_has_extension(dropped, ".html") || file_has_extension(dropped, ".htm");
    if (settings_screen_takes(dropped))
        leave_for(self, settings_screen_take_over(screen->app, self->library, dropped));
    else if (is_table)
        library_add_table(self->library, dropped);
    else
        library_install(self->library, dropped);
}

// ---- The skin's values ----

static void fill_timers(const SelectScreen *self, SkinValue *values) {
    const Screen *screen = &self->screen;
    values[SELECT_START_INPUT] =
        skin_timer(screen_seconds(screen) - screen_skin_info(screen->skin)->start_input_s);
    values[SELECT_LOADING] = app_timer(screen->app, self->scan_began_us);
    values[SELECT_PANEL] = app_timer(screen->app, self->panel_opened_us);
    if (screen_skin_info(screen->skin)->has_held_panels && self->panel.kind == PANEL_NONE) {
        held_panels_fill(&self->held, app_time_us(screen->app), values);
        return;
    }
    for (PanelKind kind = 0; kind < PANEL_WELCOME; kind++) {
        values[SELECT_PANEL1_ON + kind] =
            app_timer(screen->app, self->panel.kind == kind ? self->panel_opened_us : NOT_YET);
        values[SELECT_PANEL1_OFF + kind] = app_timer(screen->app, self->panel_closed_us[kind]);
    }
}

static void fill(Screen *screen, SkinValue *values) {
    SelectScreen *self = (SelectScreen *)screen;
    screen_clear_values(screen);
    controls_view_fill(self->controls, values);
    select_view_fill(self->view, values, controls_view_hint(self->controls, COMMAND_ENCODING));
    fill_timers(self, values);
    values[SELECT_DRAFT_CHARTS].number = (double)own_course_chart_count(self->course);
    values[SELECT_SEARCH_TEXT].text = screen->field.text;
    values[SELECT_SEARCH_COMPOSING].text = screen->field.composing;
    values[SELECT_IS_TYPING].on = screen->field.is_active;
    values[SELECT_SEARCH_BOX].area = screen_field_area(screen);
}

// ---- The screen ----

// What was just installed is what the player wants to play.
static void go_to_installed(SelectScreen *self, const InstallResult *install) {
    if (install->kind == INSTALL_SKIN)
        return;
    g_autofree char *address = install->kind == INSTALL_STAGE
                                   ? g_strdup(LISTING_STAGES)
                                   : g_strconcat(LISTING_FOLDER_PREFIX, install->destination, NULL);
    text_field_clear(&self->screen.field);
    close_panel(self);
    song_list_jump(self->list, address);
}

static void follow_library(SelectScreen *self) {
    App *app = self->screen.app;
    for (LibraryNotice *notice; (notice = library_next_notice(self->library));) {
        // The bundled songs that the first start finds are no news.
        if (notice->kind != LIBRARY_NOTICE_SCANNED || self->panel.kind != PANEL_WELCOME)
            library_notice_tell(app, self->library, notice);
        if (notice->kind == LIBRARY_NOTICE_INSTALLED)
            go_to_installed(self, &notice->install);
        if (notice->link && notice->failed == 1 && notice->added == 0)
            open_link(self, notice->link);
        library_notice_free(notice);
    }
    if (song_list_update(self->list))
        self->listed_us = app_time_us(app);
    if (!library_status(self->library).is_scanning)
        self->scan_began_us = NOT_YET;
    else if (self->scan_began_us == NOT_YET)
        self->scan_began_us = app_time_us(app);
}

// The options that are shown and changed are those of the selected chart's key mode. On a folder
// they stay those of the last chart.
static void use_options_of(SelectScreen *self, Choice choice) {
    Settings *settings = app_settings(self->screen.app);
    const LibraryChart *chart = choice.chart;
    if (!chart && choice.row && choice.row->course && choice.row->chart_count > 0)
        chart = choice.row->charts[0];
    if (chart)
        settings_use_mode(settings, chart->mode < MODE_COUNT ? (Mode)chart->mode : MODE_7K);
    else if (settings_mode(settings) == SETTING_ALL_MODES)
        settings_use_mode(settings, MODE_7K);
}

static void update(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    // The loader, and then a course, borrow from the listing: it must not be replaced under them.
    if (song_loader_is_busy(self->loader)) {
        song_loader_update(self->loader);
        return;
    }
    held_panels_update(&self->held, app_settings(screen->app), app_time_us(screen->app));
    encoding_picker_update(self->encoding_picker);
    readme_update(self->readme);
    if (self->panel.kind == PANEL_README)
        list_cursor_set_count(&self->panel.cursor, readme_line_count(self->readme));
    rival_picker_update(self->rival_picker);
    if (self->panel.kind == PANEL_RIVALS)
        list_cursor_set_count(&self->panel.cursor, MAX(rival_picker_count(self->rival_picker), 1));
    follow_library(self);
    Choice choice = song_list_selection(self->list);
    use_options_of(self, choice);
    follow_stage(self, choice.stage);
    measure_ratings(self, choice);
    selection_reader_update(self->reader, choice);
    chart_details_update(self->details, choice.chart,
                         choice.chart ? listing_summary(song_list_listing(self->list), choice.chart)
                                      : NULL);
    run_waiting(self);
}

static void show(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    if (self->has_been_away) {
        library_scores_changed(self->library);
        chart_details_refresh(self->details);
        song_list_arrange(self->list);
        screen_load_skin(screen, MODE_7K); // the settings may have changed it, or the language
    }
    self->has_been_away = true;
    self->start = self->select = (Modifier){0};
    self->held = (HeldPanels){0};
    app_use_keys(screen->app, (Layout)MODE_7K, INPUT_IN_SONG_LIST);
    controls_view_name_controls(self->controls);
}

static void clear(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    song_loader_free(self->loader);
    selection_reader_free(self->reader);
    chart_details_free(self->details);
    encoding_picker_free(self->encoding_picker);
    readme_free(self->readme);
    rival_picker_free(self->rival_picker);
    json_decref(self->course);
    g_free(self->stage_path);
    controls_view_free(self->controls);
    select_view_free(self->view);
    song_list_free(self->list);
    library_free(self->library);
}

Screen *select_screen_new(App *app) {
    static const ScreenClass CLASS = {
        .scene = &select_names,
        SCREEN_COMMANDS(COMMANDS),
        .restarts_when_shown = true,
        .update = update,
        .fill = fill,
        .input = input,
        .intercept = intercept,
        .mouse = mouse,
        .character = take_digit,
        .typed = search,
        .drop = drop,
        .show = show,
        .clear = clear,
    };
    g_autoptr(LibraryConfig) config = library_setup_config(app_settings(app));
    SelectScreen *self = g_new0(SelectScreen, 1);
    screen_init(&self->screen, &CLASS, app);
    self->library = library_new(config);
    self->list = song_list_new(self->library, app_settings(app));
    self->loader = song_loader_new(app);
    self->reader = selection_reader_new(app);
    self->details = chart_details_new(app);
    self->encoding_picker = encoding_picker_new(app, self->library);
    self->readme = readme_new();
    self->rival_picker = rival_picker_new(app, self->list);
    self->view = select_view_new(app, self->library, self->list, self->reader, self->details);
    self->controls = controls_view_new(
        &(ControlsSource){&self->screen, can_run, self->list, &self->panel, self->encoding_picker,
                          &self->query_form, self->readme, self->rival_picker});
    self->panel.kind = PANEL_NONE;
    self->clicked_row = NO_ROW;
    self->dragged = NO_BUTTON;
    self->scan_began_us = self->panel_opened_us = NOT_YET;
    for (PanelKind kind = 0; kind < PANEL_COUNT; kind++)
        self->panel_closed_us[kind] = NOT_YET;
    if (!settings_is_on(app_settings(app), SETTING_LIBRARY_WELCOMED))
        open_panel(self, PANEL_WELCOME, COMMAND_NONE);
    return &self->screen;
}

Library *select_screen_library(Screen *screen) {
    return ((SelectScreen *)screen)->library;
}

const SongList *select_screen_list(const Screen *screen) {
    return ((const SelectScreen *)screen)->list;
}
