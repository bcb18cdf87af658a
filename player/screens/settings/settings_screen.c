// The list of pages beside the open one, and bringing changes into effect.
#include "screens/settings/page.h"

#include "history/sharing.h"
#include "screens/library_notices.h"
#include "screens/library_setup.h"

#include <SDL.h>
#include <glib/gi18n.h>

static const SkinName NAMES[SETTINGS_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(SETTINGS_NAMES)};

const SkinScene settings_names = {
    .name = "settings",
    .doc = "The settings, skins and their options among them.",
    .names = NAMES,
    .name_count = SETTINGS_NAME_COUNT,
};

// Saving and reopening a device take longer than a frame, so they wait for a held key or a drag.
static const double REST_S = 0.3;

static const Page *const PAGES[SETTINGS_PAGE_COUNT] = {
    [SETTINGS_PAGE_FOLDERS] = &FOLDERS_PAGE, [SETTINGS_PAGE_TABLES] = &TABLES_PAGE,
    [SETTINGS_PAGE_IMPORT] = &IMPORT_PAGE,   [SETTINGS_PAGE_KEYS] = &KEYS_PAGE,
    [SETTINGS_PAGE_TIMING] = &TIMING_PAGE,   [SETTINGS_PAGE_SOUND] = &SOUND_PAGE,
    [SETTINGS_PAGE_DISPLAY] = &DISPLAY_PAGE, [SETTINGS_PAGE_SKINS] = &SKINS_PAGE,
    [SETTINGS_PAGE_PLAY] = &PLAY_PAGE,       [SETTINGS_PAGE_LANE] = &LANE_PAGE,
    [SETTINGS_PAGE_ASSISTS] = &ASSISTS_PAGE, [SETTINGS_PAGE_SHMUP] = &SHMUP_PAGE,
    [SETTINGS_PAGE_TACHI] = &TACHI_PAGE,     [SETTINGS_PAGE_PROFILES] = &PROFILES_PAGE,
    [SETTINGS_PAGE_RIVALS] = &RIVALS_PAGE,
};

typedef struct {
    bool any, audio, window, looks;
} Changes;

typedef struct {
    Menu menu;
    ListCursor pages;
    void *states[SETTINGS_PAGE_COUNT];
    bool is_at_callers_page; // going back then leaves at once
    bool has_large_preview;
    int64_t turned_us;

    Changes changes; // not yet in effect
    int64_t changed_us;

    Library *library;
    bool owns_library;
    JobQueue *worker;
} SettingsScreen;

static const Page *open_page(const Menu *menu) {
    return PAGES[((const SettingsScreen *)menu)->pages.index];
}

const char *settings_page_name(SettingsPage page) {
    return PAGES[page]->name;
}

void *page_state(Menu *menu) {
    SettingsScreen *self = (SettingsScreen *)menu;
    if (!self->states[self->pages.index])
        self->states[self->pages.index] = g_malloc0(open_page(menu)->state_size);
    return self->states[self->pages.index];
}

int64_t page_opened_us(Menu *menu) {
    return ((SettingsScreen *)menu)->turned_us;
}

Library *page_library(Menu *menu) {
    SettingsScreen *self = (SettingsScreen *)menu;
    if (!self->library) {
        g_autoptr(LibraryConfig) config = library_setup_config(app_settings(menu->screen.app));
        self->library = library_new(config);
        self->owns_library = true;
    }
    return self->library;
}

void page_scores_changed(Menu *menu) {
    Library *library = ((SettingsScreen *)menu)->library;
    if (library)
        library_scores_changed(library);
}

JobQueue *page_worker(Menu *menu) {
    return ((SettingsScreen *)menu)->worker;
}

void page_enlarge_preview(Menu *menu) {
    ((SettingsScreen *)menu)->has_large_preview = true;
}

void page_changed(Menu *menu, SettingId id) {
    SettingsScreen *self = (SettingsScreen *)menu;
    App *app = menu->screen.app;
    self->changed_us = app_time_us(app);
    self->changes.any = true;
    self->changes.audio |= id >= SETTING_AUDIO_HOST_API && id <= SETTING_AUDIO_BUFFER;
    self->changes.window |= id == SETTING_DISPLAY_WIDTH || id == SETTING_DISPLAY_HEIGHT;
    self->changes.looks |= id == SETTING_DISPLAY_LANGUAGE || id == SETTING_DISPLAY_SKIN;
    if (open_page(menu)->changed)
        open_page(menu)->changed(menu, id);
}

void page_apply_changes(Menu *menu) {
    SettingsScreen *self = (SettingsScreen *)menu;
    App *app = menu->screen.app;
    SDL_Window *window = video_window(app_video(app));
    if (self->changes.any)
        app_apply_settings(app);
    if (self->changes.audio)
        app_reopen_audio(app);
    if (self->changes.window && window)
        SDL_SetWindowSize(window, settings_int(app_settings(app), SETTING_DISPLAY_WIDTH),
                          settings_int(app_settings(app), SETTING_DISPLAY_HEIGHT));
    if (self->changes.looks)
        menu_reload(menu);
    self->changes = (Changes){0};
}

static void update(Menu *menu) {
    SettingsScreen *self = (SettingsScreen *)menu;
    if (!menu->is_dragging && app_seconds_since(menu->screen.app, self->changed_us) >= REST_S)
        page_apply_changes(menu);
    job_queue_poll(self->worker, app_is_headless(menu->screen.app));
    if (open_page(menu)->update)
        open_page(menu)->update(menu);
    if (self->library)
        library_notices_tell(menu->screen.app, self->library);
}

static void begin_page(SettingsScreen *self) {
    self->turned_us = app_time_us(self->menu.screen.app);
    self->is_at_callers_page = false;
    menu_jump(&self->menu, 0);
}

static void turn_page(SettingsScreen *self, MenuAction action, bool is_repeat) {
    int before = self->pages.index;
    list_cursor_act(&self->pages, action, is_repeat, app_time_us(self->menu.screen.app));
    if (self->pages.index != before)
        begin_page(self);
}

static void steer_pages(SettingsScreen *self, const InputEvent *event) {
    if (list_action_moves(event->action)) {
        turn_page(self, event->action, event->is_repeat);
    } else if (event->action == ACTION_BACK) {
        app_pop(self->menu.screen.app);
    } else if (event->action != ACTION_LEFT) {
        self->menu.is_unfocused = false;
    }
}

static bool input(Menu *menu, const InputEvent *event) {
    SettingsScreen *self = (SettingsScreen *)menu;
    if (event->type != INPUT_ACTION)
        return false;
    const Row *row = menu_selected(menu);
    bool goes_back = event->action == ACTION_BACK && !menu->is_adjusting;
    if (self->has_large_preview)
        self->has_large_preview = event->action != ACTION_BACK && event->action != ACTION_CONFIRM;
    else if (menu->is_unfocused)
        steer_pages(self, event);
    else if ((goes_back && !self->is_at_callers_page) ||
             (event->action == ACTION_LEFT && !(row && row->set)))
        menu->is_unfocused = true;
    else
        return false;
    return true;
}

static void tab(Screen *screen, int action) {
    turn_page((SettingsScreen *)screen, (MenuAction)action, false);
}

static bool can_tab(const Screen *screen, int action) {
    return menu_takes_commands(screen, 0) && !((const SettingsScreen *)screen)->has_large_preview;
}

static const ScreenCommand COMMANDS[] = {
    {tab, ACTION_DOWN, .on = {ON_KEY(TAB)}, .is_enabled = can_tab},
    {tab, ACTION_UP, .on = {ON_SHIFT_KEY(TAB)}, .is_enabled = can_tab},
};

static bool click(Menu *menu, const SkinHit *hit) {
    SettingsScreen *self = (SettingsScreen *)menu;
    if (hit->button == SETTINGS_ENLARGE || self->has_large_preview) {
        self->has_large_preview = !self->has_large_preview;
        return true;
    }
    if (hit->list == SETTINGS_PAGES) {
        list_cursor_reset(&self->pages, SETTINGS_PAGE_COUNT, hit->row);
        begin_page(self);
    }
    menu->is_unfocused = false;
    return hit->list == SETTINGS_PAGES;
}

static void add_rows(Menu *menu, Rows *rows) {
    open_page(menu)->add_rows(menu, rows);
}

static void add_facts(Menu *menu, Rows *facts) {
    if (open_page(menu)->add_facts)
        open_page(menu)->add_facts(menu, facts);
}

void page_turn_to(Menu *menu, SettingsPage page) {
    SettingsScreen *self = (SettingsScreen *)menu;
    menu->is_unfocused = false;
    if (self->pages.index == (int)page)
        return;
    list_cursor_reset(&self->pages, SETTINGS_PAGE_COUNT, page);
    begin_page(self);
}

// The rivals' page asks whose scores a database holds, so that no friend's become the player's.
static SettingsPage page_that_takes(const char *path) {
    if (sharing_kind_of(path) != SHARING_OTHER)
        return SETTINGS_PAGE_RIVALS;
    return takeover_recognises(path) ? SETTINGS_PAGE_IMPORT : SETTINGS_OVERVIEW;
}

bool settings_screen_takes(const char *path) {
    return page_that_takes(path) != SETTINGS_OVERVIEW;
}

static void take_text(Menu *menu, const char *text) {
    SettingsPage page = page_that_takes(text);
    if (page != SETTINGS_OVERVIEW)
        page_turn_to(menu, page);
    if (open_page(menu)->take_text)
        open_page(menu)->take_text(menu, text);
}

static void fill_page(void *data, int index, SkinValue *fields) {
    fields[PAIR_FIELD_LABEL].text = _(PAGES[index]->title);
}

static void fill(Menu *menu, SkinValue *values) {
    SettingsScreen *self = (SettingsScreen *)menu;
    values[MENU_TITLE].text = _(open_page(menu)->title);
    values[SETTINGS_PAGES].list =
        (SkinList){SETTINGS_PAGE_COUNT, self->pages.index, .fill_row = fill_page};
    values[SETTINGS_PAGE_TURNED] = app_timer(menu->screen.app, self->turned_us);
    values[SETTINGS_LARGE_PREVIEW].on = self->has_large_preview;
    if (self->has_large_preview) {
        menu_hint_only_back(values, _("Back"));
    } else if (menu->is_unfocused) {
        values[MENU_LABEL].text = values[MENU_TITLE].text;
        values[MENU_HELP].text = _(open_page(menu)->help);
        values[MENU_CHANGE_KEY].text = values[MENU_RESET_KEY].text = NULL;
        values[MENU_CONFIRM_ACTION].text = _("Open");
        values[MENU_BACK_ACTION].text = app_depth(menu->screen.app) > 1 ? _("Back") : _("Quit");
    } else if (app_held_device(menu->screen.app) == HELD_KEYBOARD && !menu->question) {
        values[SETTINGS_PAGE_KEY].text = "Tab";
    }
    if (open_page(menu)->fill)
        open_page(menu)->fill(menu, values);
}

static void clear(Menu *menu) {
    SettingsScreen *self = (SettingsScreen *)menu;
    page_apply_changes(menu);
    for (int page = 0; page < SETTINGS_PAGE_COUNT; page++)
        if (self->states[page] && PAGES[page]->stop)
            PAGES[page]->stop(self->states[page]);
    job_queue_poll(self->worker, true);
    job_queue_free(self->worker);
    for (int page = 0; page < SETTINGS_PAGE_COUNT; page++) {
        if (self->states[page] && PAGES[page]->clear_state)
            PAGES[page]->clear_state(self->states[page]);
        g_free(self->states[page]);
    }
    if (self->owns_library)
        library_free(self->library);
}

Screen *settings_screen_new(App *app, Library *library, SettingsPage page) {
    static const MenuClass CLASS = {.scene = &settings_names,
                                    .add_rows = add_rows,
                                    .add_facts = add_facts,
                                    .update = update,
                                    .fill = fill,
                                    .clear = clear,
                                    SCREEN_COMMANDS(COMMANDS),
                                    .input = input,
                                    .click = click,
                                    .take_text = take_text};
    SettingsScreen *self = g_new0(SettingsScreen, 1);
    self->library = library;
    self->worker = job_queue_new("settings", JOBS_IN_ORDER);
    self->pages = (ListCursor){SETTINGS_PAGE_COUNT, MAX(page, 0), .page_rows = SETTINGS_PAGE_COUNT};
    self->is_at_callers_page = page != SETTINGS_OVERVIEW;
    self->menu.is_unfocused = page == SETTINGS_OVERVIEW;
    self->turned_us = app_time_us(app);
    return menu_init(&self->menu, &CLASS, app);
}

Screen *settings_screen_take_over(App *app, Library *library, const char *path) {
    Screen *screen = settings_screen_new(app, library, page_that_takes(path));
    take_text((Menu *)screen, path);
    return screen;
}
