#include "base/error.h"
#include "history/import.h"
#include "library/score_charts.h"
#include "screens/browser_screen.h"
#include "screens/library_setup.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static const char *const WHAT_TO_CHOOSE =
    N_("Choose the folder of LR2 or beatoraja, or one score database.");

typedef struct {
    Menu *menu;
    bool is_lr2oraja; // beatoraja's files were played under LR2's rules
    bool is_running, has_run;

    // The worker's, while it is running.
    char *path, *player;
    GStrv players; // to choose from, where the path holds several; else NULL
    LibraryConfig *config;
    const char *rules;
    ImportCounts counts;
    Diagnostics *diagnostics;
} ImportPage;

static void import(void *data) {
    ImportPage *page = data;
    page->players = page->player ? NULL : import_find_players(page->path);
    if (page->players && g_strv_length(page->players) > 1)
        return;
    g_clear_pointer(&page->players, g_strfreev);

    g_autofree char *database = scores_default_path();
    g_autoptr(GError) error = NULL;
    g_autoptr(ScoreDb) scores = scores_open_own(&error);
    if (!scores) {
        diagnostics_error(page->diagnostics, (Place){.file = database}, "%s", error->message);
        return;
    }
    page->counts =
        import_scores_of(scores, page->path, page->player, page->rules, page->diagnostics);
    // The scores are in whether or not this works, and the next scan tries again.
    g_autoptr(Catalog) catalog = catalog_load(page->config, NULL);
    score_charts_identify(page->config, catalog, NULL);
}

static void finish(void *data) {
    ImportPage *page = data;
    App *app = page->menu->screen.app;
    int imported = (int)page->counts.imported;
    if (page->players)
        app_notify(app, _("Several players have scores there. Choose whose to import."));
    else if (imported > 0 || !diagnostics_first_error(page->diagnostics))
        app_notify(app, ngettext("%d score was imported.", "%d scores were imported.", imported),
                   imported);
    app_report(app, page->diagnostics);
    g_clear_pointer(&page->diagnostics, diagnostics_free);
    g_clear_pointer(&page->config, library_config_free);
    page->is_running = false;
    page->has_run = !page->players;
    page_scores_changed(page->menu);
    menu_refresh(page->menu);
}

// Of `page->path`. A NULL `player` is the only one there.
static void submit(Menu *menu, const char *player) {
    ImportPage *page = page_state(menu);
    g_free(page->player);
    page->player = g_strdup(player);
    g_clear_pointer(&page->players, g_strfreev);
    page->menu = menu;
    page->is_running = true;
    page->config = library_setup_config(app_settings(menu->screen.app));
    page->rules = page->is_lr2oraja ? "lr2" : NULL;
    page->counts = (ImportCounts){0};
    page->diagnostics = diagnostics_new();
    job_queue_add(page_worker(menu), import, finish, page);
    menu_refresh(menu);
}

static bool start(App *app, void *menu, const char *path, GError **error) {
    ImportPage *page = page_state(menu);
    if (page->is_running)
        return error_set(error, ERROR_FAILED, _("The last import is still running."));
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, ERROR_NOT_FOUND, _("There is no such file or folder."));
    g_free(page->path);
    page->path = g_strdup(path);
    submit(menu, NULL);
    return true;
}

static void choose_player(Menu *menu, const Row *row) {
    submit(menu, row->label);
}

static bool take_answer(Menu *menu, const char *text, GError **error) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    return !*text || start(menu->screen.app, menu, path, error);
}

static void ask_for_path(Menu *menu, const char *text) {
    menu_ask(menu, _("Type or paste a path"), text, take_answer);
}

static void browse(Menu *menu, const Row *row) {
    static const char *const EXTENSIONS[] = {".db", NULL};
    BrowserSetup setup = {.title = _("Import scores"),
                          .help = _(WHAT_TO_CHOOSE),
                          .extensions = EXTENSIONS,
                          .choose = start,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void set_lr2oraja(Menu *menu, const Row *row, double value) {
    ((ImportPage *)page_state(menu))->is_lr2oraja = value != 0;
}

static void add_rows(Menu *menu, Rows *rows) {
    const ImportPage *page = page_state(menu);
    rows_add(rows, (Row){.label = _("Import from a folder or file…"),
                         .help = _(WHAT_TO_CHOOSE),
                         .activate = browse,
                         .verb = _("Browse")});
    rows_add(rows, (Row){.kind = ROW_SWITCH,
                         .label = _("I played LR2oraja"),
                         .help = _("Its files look like beatoraja's, but were played under LR2's "
                                   "rules. Turn this on before importing them."),
                         .value = page->is_lr2oraja,
                         .set = set_lr2oraja});
    if (page->is_running || !page->players)
        return;
    page_add_heading(rows, _("Whose scores?"));
    for (char **player = page->players; *player; player++)
        rows_add(rows, (Row){.label = *player,
                             .help = _("Only this player's scores are imported."),
                             .activate = choose_player,
                             .verb = _("Import")});
}

static void add_facts(Menu *menu, Rows *facts) {
    const ImportPage *page = page_state(menu);
    if (page->is_running) {
        rows_add_fact(facts, _("Importing…"), "%s", "");
    } else if (page->has_run) {
        rows_add_fact(facts, _("Imported"), "%d", (int)page->counts.imported);
        rows_add_fact(facts, _("Here already"), "%d", (int)page->counts.known);
        rows_add_fact(facts, _("Courses, or never played"), "%d", (int)page->counts.unusable);
    }
}

static void clear_state(void *state) {
    ImportPage *page = state;
    g_free(page->path);
    g_free(page->player);
    g_strfreev(page->players);
}

const Page IMPORT_PAGE = {
    .name = "import",
    .title = N_("Import scores"),
    .help = N_("Brings your lamps and bests from LR2, beatoraja or another Beatfall. Their files "
               "are only read, and importing twice does no harm."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .take_text = ask_for_path,
    .state_size = sizeof(ImportPage),
    .clear_state = clear_state,
};
