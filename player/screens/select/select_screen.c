#include "screens/select/select_screen.h"

#include "screens/library_notices.h"
#include "screens/library_setup.h"
#include "screens/names/select_names.h"
#include "screens/select/view/select_view.h"

// What was just installed is what the player wants to play.
static void go_to_installed(SelectScreen *self, const InstallResult *install) {
    if (install->kind == INSTALL_SKIN)
        return;
    g_autofree char *address = install->kind == INSTALL_STAGE
                                   ? g_strdup(LISTING_STAGES)
                                   : g_strconcat(LISTING_FOLDER_PREFIX, install->destination, NULL);
    text_field_clear(&self->search);
    select_close_panel(self);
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
        library_notice_free(notice);
    }
    song_list_update(self->list);
    if (!library_status(self->library).is_scanning)
        self->scan_began_us = SELECT_NEVER;
    else if (self->scan_began_us == SELECT_NEVER)
        self->scan_began_us = app_time_us(app);
}

static void update(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    // The launch, and then a course, borrow from the listing: it must not be replaced under them.
    if (launcher_is_busy(self->launcher)) {
        launcher_update(self->launcher);
        return;
    }
    encoding_picker_update(self->encoding_picker);
    follow_library(self);
    spotlight_update(self->spotlight, song_list_selection(self->list));
    select_obey_waiting(self);
}

static void draw(Screen *screen, DrawList *list) {
    SelectScreen *self = (SelectScreen *)screen;
    screen_skin_draw(self->skin, &(SkinState){.values = select_view_update(self->view)}, list);
}

static void show(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    App *app = screen->app;
    if (self->has_been_away) {
        library_scores_changed(self->library);
        song_list_arrange(self->list);
    }
    // The settings may have changed the skin or the language.
    ScreenSkin *old_skin = self->skin;
    self->skin = screen_skin_new(app, &select_names, MODE_7K);
    screen_skin_free(old_skin);
    self->bindings = app_bindings(app, (Layout)MODE_7K);
    self->start = self->select = (Modifier){0};
    self->has_been_away = true;
    self->shown_us = app_time_us(app);
    app_use_keys(app, (Layout)MODE_7K, INPUT_IN_SONG_LIST);
    select_view_name_controls(self->view);
}

static void release(Screen *screen) {
    SelectScreen *self = (SelectScreen *)screen;
    launcher_free(self->launcher);
    spotlight_free(self->spotlight);
    encoding_picker_free(self->encoding_picker);
    select_view_free(self->view);
    screen_skin_free(self->skin);
    text_field_clear(&self->search);
    song_list_free(self->list);
    library_free(self->library);
    g_free(self);
}

Screen *select_screen_new(App *app) {
    static const ScreenClass CLASS = {.update = update,
                                      .draw = draw,
                                      .event = select_input_event,
                                      .input = select_input_take,
                                      .show = show,
                                      .free = release};
    g_autoptr(LibraryConfig) config = library_setup_config(app_settings(app));
    SelectScreen *self = g_new0(SelectScreen, 1);
    self->screen = (Screen){.class = &CLASS, .app = app};
    self->library = library_new(config);
    self->list = song_list_new(self->library, app_settings(app));
    self->launcher = launcher_new(app);
    self->spotlight = spotlight_new(app);
    self->encoding_picker = encoding_picker_new(app, self->library);
    self->view = select_view_new(self);
    self->panel.kind = PANEL_NONE;
    self->clicked_row = SIZE_MAX;
    self->moved_us = self->scan_began_us = self->panel_opened_us = SELECT_NEVER;
    for (PanelKind kind = 0; kind < PANEL_COUNT; kind++)
        self->panel_closed_us[kind] = SELECT_NEVER;
    if (!settings_is_on(app_settings(app), SETTING_LIBRARY_WELCOMED))
        select_open_panel(self, PANEL_WELCOME, ORDER_NONE);
    return &self->screen;
}
