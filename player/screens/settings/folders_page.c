#include "base/error.h"
#include "screens/browser_screen.h"
#include "screens/library_setup.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static bool add_folder(App *app, void *library, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return error_set(error, ERROR_NOT_FOUND, _("There is no such folder."));
    g_autoptr(LibraryConfig) config = library_setup_config(app_settings(app));
    g_autofree char *real = library_real_path(path);
    if (library_config_covers(config, real))
        app_notify(app, _("That is inside one of your song folders already."));
    if (!library_setup_add_folder(app_settings(app), path, error))
        return false;
    library_setup_rescan(library, app_settings(app));
    return true;
}

Screen *song_folder_browser_new(App *app, Library *library) {
    return browser_screen_new(
        app,
        &(BrowserSetup){.title = _("Add a song folder"),
                        .help = _("Open the folder that holds your songs, and choose “Use this "
                                  "folder”. Everything inside it is found, however deep."),
                        .choose = add_folder,
                        .data = library});
}

static void browse(Menu *menu, const Row *row) {
    app_push(menu->screen.app, song_folder_browser_new(menu->screen.app, page_library(menu)));
}

static bool take_answer(Menu *menu, const char *text, GError **error) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    return !*text || add_folder(menu->screen.app, page_library(menu), path, error);
}

static void ask_for_path(Menu *menu, const char *text) {
    menu_ask(menu, _("Type or paste a path"), text, take_answer);
}

static void type_path(Menu *menu, const Row *row) {
    ask_for_path(menu, "");
}

static void scan_again(Menu *menu, const Row *row) {
    library_setup_rescan(page_library(menu), app_settings(menu->screen.app));
}

static void remove_folder(Menu *menu, const Row *row) {
    settings_list_remove(app_settings(menu->screen.app), SETTING_LIBRARY_FOLDERS, row->key);
    page_changed(menu, SETTING_LIBRARY_FOLDERS);
    page_apply_changes(menu); // a scan keeps the songs of every folder that is still saved
    scan_again(menu, row);
}

static char *label_of(const char *spelling) {
    g_autofree char *path = g_filename_from_uri(spelling, NULL, NULL);
    return path ? library_path_text(path) : g_strdup(spelling);
}

static void add_folder_rows(Menu *menu, Rows *rows) {
    g_auto(GStrv) folders = settings_list(app_settings(menu->screen.app), SETTING_LIBRARY_FOLDERS);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = library_folder_path(*folder);
        g_autofree char *label = label_of(*folder);
        bool is_missing = !g_file_test(path, G_FILE_TEST_IS_DIR);
        rows_add(rows, (Row){.kind = ROW_ITEM,
                             .label = label,
                             .key = *folder,
                             .text = is_missing ? _("Not found") : NULL,
                             .is_marked = is_missing,
                             .help = _("Only what has changed is read again. Removing a folder "
                                       "deletes no file and no score."),
                             .activate = scan_again,
                             .verb = _("Scan again"),
                             .remove = remove_folder,
                             .remove_verb = _("Remove"),
                             .remove_question = _("Take this folder off the list?")});
    }
}

static void add_rows(Menu *menu, Rows *rows) {
    Row first = page_setting_row(SETTING_LIBRARY_FOLDERS);
    first.label = _("Add a folder…");
    first.activate = browse;
    first.verb = _("Browse");
    rows_add(rows, first);
    rows_add(rows, (Row){.label = _("Type or paste a path…"),
                         .help = _("You can also drop a folder on this page."),
                         .activate = type_path,
                         .verb = _("Type")});
    add_folder_rows(menu, rows);
    page_add_heading(rows, _("SONG LIST"));
    page_add_section(menu, rows, "library.");
}

static void add_facts(Menu *menu, Rows *facts) {
    LibraryStatus status = library_status(page_library(menu));
    if (status.is_scanning)
        rows_add_fact(facts, _("Scanning"), "%zu / %zu%s", status.files_read, status.files_found,
                      status.has_found_all ? "" : "…");
    else
        rows_add_fact(facts, _("Library"), "%s", _("Up to date"));
}

const Page FOLDERS_PAGE = {
    .name = "folders",
    .title = N_("Song folders"),
    .help = N_("Where your songs are. They are played in place."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .take_text = ask_for_path,
};
