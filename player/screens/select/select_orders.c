#include "base/files.h"
#include "screens/history/history_screen.h"
#include "screens/library_setup.h"
#include "screens/select/select_private.h"
#include "screens/settings/settings_screen.h"
#include "session/preferences.h"
#include "session/request.h"

#include <SDL_misc.h>
#include <glib/gi18n.h>

enum { PAGE_ROWS = 10, MOST_SLIDE_ROWS = 3 };
static const double SLIDE_S = 0.12;

// ---- The list and the panels ----

float select_slide_rows(const SelectScreen *self) {
    double left = MAX(1 - select_seconds(self, self->moved_us) / SLIDE_S, 0);
    return self->slide_rows * (float)(left * left * left);
}

void select_move_to(SelectScreen *self, size_t row) {
    size_t from = song_list_cursor(self->list);
    song_list_move_to(self->list, row);
    if (song_list_cursor(self->list) == from)
        return;
    float trailing = select_slide_rows(self) + (float)from - (float)song_list_cursor(self->list);
    self->slide_rows = CLAMP(trailing, -MOST_SLIDE_ROWS, MOST_SLIDE_ROWS);
    self->moved_us = app_time_us(self->screen.app);
}

void select_close_panel(SelectScreen *self) {
    if (self->panel.kind == PANEL_NONE)
        return;
    if (self->panel.kind == PANEL_WELCOME)
        settings_set_on(app_settings(self->screen.app), SETTING_LIBRARY_WELCOMED, true);
    self->panel_closed_us[self->panel.kind] = app_time_us(self->screen.app);
    self->panel_opened_us = SELECT_NEVER;
    self->panel = (Panel){.kind = PANEL_NONE};
    app_apply_settings(self->screen.app);
}

void select_open_panel(SelectScreen *self, PanelKind kind, Order at) {
    select_close_panel(self);
    text_field_stop(&self->search);
    panel_open(&self->panel, kind, at);
    self->panel_opened_us = app_time_us(self->screen.app);
    self->panel_closed_us[kind] = SELECT_NEVER;
}

static void toggle_panel(SelectScreen *self, PanelKind kind) {
    if (self->panel.kind == kind)
        select_close_panel(self);
    else
        select_open_panel(self, kind, ORDER_NONE);
}

static void scroll(SelectScreen *self, Order order) {
    size_t cursor = song_list_cursor(self->list);
    size_t count = MAX(song_list_listing(self->list)->row_count, 1);
    const size_t rows[] = {
        [ORDER_UP] = (cursor + count - 1) % count,
        [ORDER_DOWN] = (cursor + 1) % count,
        [ORDER_PAGE_UP] = cursor - MIN(cursor, PAGE_ROWS),
        [ORDER_PAGE_DOWN] = cursor + PAGE_ROWS,
        [ORDER_FIRST] = 0,
        [ORDER_LAST] = count - 1,
    };
    select_move_to(self, rows[order]);
}

static void step_chart(SelectScreen *self, const ListingRow *row, int way) {
    size_t count = song_list_choice_count(row);
    size_t index = song_list_chosen_index(self->list, row) + (way < 0 ? count - 1 : 1);
    song_list_choose(self->list, index % count);
}

static void go_back(SelectScreen *self) {
    bool was_typing = self->search.is_active;
    text_field_clear(&self->search);
    if (was_typing)
        song_list_search(self->list, "");
    else if (!song_list_back(self->list))
        select_open_panel(self, PANEL_MENU, ORDER_QUIT);
}

// On a song these choose its chart, and on a folder they go out and in.
static void go_sideways(SelectScreen *self, const ListingRow *row, int way) {
    if (row && song_list_choice_count(row) > 0)
        step_chart(self, row, way);
    else if (way < 0 && !self->search.is_active && !song_list_is_at_top(self->list))
        go_back(self);
    else if (way > 0 && row && row->kind == LISTING_ROW_FOLDER)
        song_list_open(self->list, row->key);
}

// A list with no song hands the pick on to all songs.
static bool can_widen_pick(const SelectScreen *self) {
    return g_strcmp0(song_list_listing(self->list)->query.address, LISTING_ALL) != 0 &&
           !song_list_is_search(self->list);
}

static void pick_at_random(SelectScreen *self) {
    const Listing *listing = song_list_listing(self->list);
    size_t row = listing_random_song(listing, preferences_fresh_seed());
    if (row < listing->row_count) {
        select_move_to(self, row);
    } else if (can_widen_pick(self)) {
        song_list_jump(self->list, LISTING_ALL);
        select_obey(self, ORDER_RANDOM);
    }
}

static void step_arrangement(SelectScreen *self, SettingId setting) {
    settings_step(app_settings(self->screen.app), setting, 1);
    song_list_arrange(self->list);
}

static void offer_encodings(SelectScreen *self) {
    Choice choice = song_list_selection(self->list);
    if (self->panel.kind == PANEL_ENCODING) {
        select_close_panel(self);
    } else if (choice.chart && choice.chart->is_available) {
        song_list_choose(self->list, song_list_chosen_index(self->list, choice.row));
        select_open_panel(self, PANEL_ENCODING, ORDER_NONE);
        panel_move_to(&self->panel, encoding_picker_open(self->encoding_picker, choice.chart));
    } else {
        app_notify(self->screen.app, _("Select the song whose text is garbled first."));
    }
}

// ---- Leaving for another screen ----

static void prepare_to_leave(SelectScreen *self) {
    text_field_stop(&self->search);
    spotlight_rest(self->spotlight);
    self->waiting_count = 0;
}

static void leave_for(SelectScreen *self, Screen *screen) {
    prepare_to_leave(self);
    app_push(self->screen.app, screen);
}

static void launch(SelectScreen *self, LaunchKind kind, Choice choice) {
    if (kind != LAUNCH_LESSON)
        song_list_choose(self->list, song_list_chosen_index(self->list, choice.row));
    prepare_to_leave(self);
    launcher_start(self->launcher, kind, choice);
}

static void open_history(SelectScreen *self, const LibraryChart *chart) {
    ChartRecord record = {0};
    if (chart)
        record = (ChartRecord){.sha256 = chart->sha256, .md5 = chart->md5, .title = chart->title};
    leave_for(self, history_screen_new(self->screen.app, chart ? &record : NULL));
}

// Who takes the lesson at the first start would otherwise meet notes twice as fast right after it.
static void start_lesson(SelectScreen *self) {
    Settings *settings = app_settings(self->screen.app);
    const char *green = settings_text(settings, SETTING_LANE_GREEN_NUMBER);
    if (self->panel.kind == PANEL_WELCOME &&
        g_str_equal(green, setting_get(SETTING_LANE_GREEN_NUMBER)->initial)) {
        settings_set_number(settings, SETTING_LANE_GREEN_NUMBER, LESSON_GREEN_NUMBER);
        app_notify(
            self->screen.app,
            _("Notes now fall slowly. A lower green number in the options makes them faster."));
    }
    select_close_panel(self);
    launch(self, LAUNCH_LESSON, (Choice){0});
}

static void open_link(SelectScreen *self, const TableEntry *entry) {
    const char *link = *entry->url ? entry->url : entry->url_diff;
    if (!*link)
        app_notify(self->screen.app, _("The table gives no link for this chart."));
    else if (SDL_OpenURL(link) != 0)
        app_notify(self->screen.app, _("No web browser could be opened for %s"), link);
}

static void confirm(SelectScreen *self, Choice choice) {
    App *app = self->screen.app;
    if (self->search.is_active)
        text_field_stop(&self->search);
    else if (!choice.row)
        return;
    else if (choice.row->kind == LISTING_ROW_FOLDER)
        song_list_open(self->list, choice.row->key);
    else if (choice.row->kind == LISTING_ROW_MISSING)
        open_link(self, choice.row->entry);
    else if (choice_is_playable(choice))
        launch(self, LAUNCH_PLAY, choice);
    else if (choice.row->course)
        app_notify(app, _("Some charts of this course are not in your library."));
    else if (choice.chart)
        app_notify(app, _("This song's folder cannot be reached. Is its drive plugged in?"));
    else
        app_notify(app, _("This stage's song is not in your library."));
}

// ---- Orders ----

bool select_can_obey(const SelectScreen *self, Order order) {
    Choice choice = song_list_selection(self->list);
    const Listing *listing = song_list_listing(self->list);
    bool is_chart = choice.chart && !choice.stage;
    const ChartSummary *summary = is_chart ? listing_summary(listing, choice.chart) : NULL;
    if (self->panel.kind != PANEL_NONE && order < ORDER_SEARCH)
        return order <= ORDER_BACK;
    switch (order) {
    case ORDER_DOWN:
        return listing->row_count > 1;
    case ORDER_RANDOM:
        return listing_random_song(listing, 0) < listing->row_count || can_widen_pick(self);
    case ORDER_NEXT_CHART:
        return choice.row && song_list_choice_count(choice.row) > 1;
    case ORDER_AUTOPLAY:
        return choice_is_playable(choice);
    case ORDER_PRACTICE:
    case ORDER_SHMUP:
        return choice.chart && choice_is_playable(choice);
    case ORDER_REPLAY:
        return summary && summary->has_replay;
    case ORDER_FAVOURITE:
        return is_chart;
    default:
        return true;
    }
}

static void obey_for_row(SelectScreen *self, Order order) {
    static const LaunchKind LAUNCHES[] = {[ORDER_AUTOPLAY] = LAUNCH_AUTOPLAY,
                                          [ORDER_REPLAY] = LAUNCH_REPLAY,
                                          [ORDER_PRACTICE] = LAUNCH_PRACTICE,
                                          [ORDER_SHMUP] = LAUNCH_SHMUP};
    Choice choice = song_list_selection(self->list);
    switch (order) {
    case ORDER_LEFT:
    case ORDER_RIGHT:
    case ORDER_NEXT_CHART:
        go_sideways(self, choice.row, order == ORDER_LEFT ? -1 : 1);
        break;
    case ORDER_CONFIRM:
        confirm(self, choice);
        break;
    case ORDER_BACK:
        go_back(self);
        break;
    case ORDER_AUTOPLAY:
    case ORDER_REPLAY:
    case ORDER_PRACTICE:
    case ORDER_SHMUP:
        launch(self, LAUNCHES[order], choice);
        break;
    case ORDER_HISTORY:
        open_history(self, choice.chart);
        break;
    case ORDER_FAVOURITE:
        library_set_favourite(self->library, choice.chart,
                              !library_is_favourite(self->library, choice.chart));
        break;
    default:
        scroll(self, order);
        break;
    }
}

static Screen *tool_screen(SelectScreen *self, Order order) {
    App *app = self->screen.app;
    switch (order) {
    case ORDER_ALL_HISTORY:
        return history_screen_new(app, NULL);
    case ORDER_ADD_FOLDER:
        return song_folder_browser_new(app, self->library);
    case ORDER_TABLES:
        return settings_screen_new(app, self->library, SETTINGS_PAGE_TABLES);
    case ORDER_KEYS:
        return keyconfig_screen_new(app, (Layout)MODE_7K);
    case ORDER_CALIBRATE:
        return calibration_screen_new(app);
    default:
        return settings_screen_new(app, self->library, SETTINGS_OVERVIEW);
    }
}

static void obey_anywhere(SelectScreen *self, Order order) {
    switch (order) {
    case ORDER_SEARCH:
        select_close_panel(self);
        text_field_start(&self->search);
        break;
    case ORDER_RANDOM:
        pick_at_random(self);
        break;
    case ORDER_OPTIONS:
    case ORDER_FILTERS:
    case ORDER_MENU:
        toggle_panel(self, PANEL_OPTIONS + (order - ORDER_OPTIONS));
        break;
    case ORDER_NEXT_MODE:
    case ORDER_NEXT_SORT:
        step_arrangement(self,
                         order == ORDER_NEXT_MODE ? SETTING_LIBRARY_MODE : SETTING_LIBRARY_SORT);
        break;
    case ORDER_ENCODING:
        offer_encodings(self);
        break;
    case ORDER_USE_ENCODING:
        encoding_picker_choose(self->encoding_picker, self->panel.cursor);
        select_close_panel(self);
        break;
    case ORDER_RESCAN:
        library_setup_rescan(self->library, app_settings(self->screen.app));
        break;
    case ORDER_LESSON:
        start_lesson(self);
        break;
    case ORDER_DISMISS:
        select_close_panel(self);
        break;
    case ORDER_QUIT:
        app_quit(self->screen.app);
        break;
    default:
        leave_for(self, tool_screen(self, order));
        break;
    }
}

// The welcome stays open behind what it leads to, since it offers several things.
static void obey_in_panel(SelectScreen *self, Order order) {
    Order chosen = panel_obey(&self->panel, app_settings(self->screen.app), order);
    if (self->panel.kind == PANEL_FILTERS)
        song_list_arrange(self->list);
    if (chosen == ORDER_NONE)
        return;
    if (self->panel.kind != PANEL_WELCOME && chosen != ORDER_USE_ENCODING)
        select_close_panel(self);
    obey_anywhere(self, chosen);
}

static void obey_now(SelectScreen *self, Order order) {
    if (order >= ORDER_SEARCH)
        obey_anywhere(self, order);
    else if (self->panel.kind != PANEL_NONE && order <= ORDER_BACK)
        obey_in_panel(self, order);
    else if (select_can_obey(self, order))
        obey_for_row(self, order);
}

static bool must_wait(const SelectScreen *self, Order order) {
    bool ends_typing = order == ORDER_CONFIRM && self->search.is_active;
    bool is_for_row = order < ORDER_SEARCH && order != ORDER_BACK && !ends_typing &&
                      self->panel.kind == PANEL_NONE;
    return (is_for_row || order == ORDER_RANDOM || order == ORDER_ENCODING) &&
           song_list_is_loading(self->list);
}

void select_obey(SelectScreen *self, Order order) {
    if (order == ORDER_NONE || launcher_is_busy(self->launcher))
        return;
    if (self->waiting_count == 0 && !must_wait(self, order))
        obey_now(self, order);
    else if (self->waiting_count < SELECT_WAITING_ORDERS)
        self->waiting[self->waiting_count++] = order;
}

void select_obey_waiting(SelectScreen *self) {
    while (self->waiting_count > 0 && !must_wait(self, self->waiting[0])) {
        Order order = self->waiting[0];
        self->waiting_count--;
        memmove(self->waiting, self->waiting + 1, (size_t)self->waiting_count * sizeof(Order));
        obey_now(self, order);
    }
}

void select_take_drop(SelectScreen *self, const char *dropped) {
    bool is_table = table_is_web_address(dropped) || file_has_extension(dropped, ".json") ||
                    file_has_extension(dropped, ".html") || file_has_extension(dropped, ".htm");
    if (is_table)
        library_add_table(self->library, dropped);
    else
        library_install(self->library, dropped);
}
