// Takes over from LR2 or beatoraja, or imports scores alone.
#include "base/error.h"
#include "history/import.h"
#include "library/score_charts.h"
#include "screens/browser_screen.h"
#include "screens/library_setup.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

static const char *const WHICH_PROGRAM =
    N_("Brings its song folders, scores, tables, favourites and skins. Choose the folder that "
       "holds LR2files or beatoraja.jar, or drop it on the window.");
static const char *const WHICH_SCORES =
    N_("Choose a score database of LR2, beatoraja or Beatfall, or a folder that holds one.");

static const char *const TAKEN_LABELS[TAKEN_KIND_COUNT] = {
    [TAKEN_SONG_FOLDERS] = N_("Song folders"), [TAKEN_SCORES] = N_("Scores"),
    [TAKEN_TABLES] = N_("Difficulty tables"),  [TAKEN_FAVOURITES] = N_("Favourites"),
    [TAKEN_SKIN_PACKS] = N_("Packs of skins"), [TAKEN_SCREEN_SKINS] = N_("Screens with a skin"),
    [TAKEN_SKIN_OPTIONS] = N_("Skin options"), [TAKEN_MENU_SOUNDS] = N_("Menu sounds"),
};

enum { FIRST_PLAYER_ROW = 4 };

typedef struct {
    Menu *menu;
    bool is_lr2oraja; // beatoraja's files were played under LR2's rules
    bool takes_all;   // and not only scores
    bool is_running, has_imported;
    atomic_bool is_cancelled;

    // The worker's, while it is running.
    char *path, *player;
    GStrv players; // to choose from, where the path holds several; else NULL
    LibraryConfig *config;
    const char *rules;
    Takeover *takeover;
    ImportCounts counts;
    Diagnostics *diagnostics;
} ImportPage;

// ---- The two jobs ----

static void take_over(void *data) {
    ImportPage *page = data;
    page->takeover = library_setup_take_over(page->config, page->path, page->player, page->rules,
                                             &page->is_cancelled);
    page->players = g_strdupv(page->takeover->players);
}

static void import(void *data) {
    ImportPage *page = data;
    page->players = page->player ? NULL : import_find_players(page->path);
    if (page->players && g_strv_length(page->players) > 1)
        return;
    g_clear_pointer(&page->players, g_strfreev);

    g_autofree char *database = scores_default_path();
    g_autoptr(GError) error = NULL;
    g_autoptr(ScoreDb) scores = scores_open(database, &error);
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

static void finish_import(ImportPage *page, App *app) {
    int imported = (int)page->counts.imported;
    if (imported > 0 || !diagnostics_first_error(page->diagnostics))
        app_notify(app, ngettext("%d score was imported.", "%d scores were imported.", imported),
                   imported);
    app_report(app, page->diagnostics);
    page->has_imported = true;
    page_scores_changed(page->menu);
}

static void finish_takeover(ImportPage *page, App *app) {
    Takeover *takeover = page->takeover;
    const Diagnostic *error = diagnostics_first_error(takeover->problems);
    if (error)
        app_warn(app, error->place.file, "%s", error->message);
    if (!takeover->program) {
        g_clear_pointer(&page->takeover, takeover_free);
        return;
    }
    takeover_apply(takeover, app_settings(app));
    app_apply_settings(app);
    library_setup_rescan(page_library(page->menu), app_settings(app));
    int problems = (int)diagnostics_count(takeover->problems);
    if (!error && problems == 0)
        app_notify(app, _("Everything from %s is here now."), takeover->program);
    else if (!error)
        app_notify(app,
                   ngettext("%s was taken over, with %d thing to note.",
                            "%s was taken over, with %d things to note.", problems),
                   takeover->program, problems);
}

static void finish(void *data) {
    ImportPage *page = data;
    App *app = page->menu->screen.app;
    if (page->players)
        app_notify(app, _("Several players have scores there. Choose whose to import."));
    else
        (page->takes_all ? finish_takeover : finish_import)(page, app);
    g_clear_pointer(&page->diagnostics, diagnostics_free);
    g_clear_pointer(&page->config, library_config_free);
    page->is_running = false;
    menu_refresh(page->menu);
    if (page->players && page_state(page->menu) == page)
        menu_jump(page->menu, FIRST_PLAYER_ROW);
}

// Of `page->path`. A NULL `player` is the only one there.
static void submit(Menu *menu, const char *player) {
    ImportPage *page = page_state(menu);
    g_free(page->player);
    page->player = g_strdup(player);
    g_clear_pointer(&page->players, g_strfreev);
    g_clear_pointer(&page->takeover, takeover_free);
    page->menu = menu;
    page->is_running = true;
    page->has_imported = false;
    page->config = library_setup_config(app_settings(menu->screen.app));
    page->rules = page->is_lr2oraja ? "lr2" : NULL;
    page->counts = (ImportCounts){0};
    page->diagnostics = diagnostics_new();
    job_queue_add(page_worker(menu), page->takes_all ? take_over : import, finish, page);
    menu_refresh(menu);
}

static bool start(Menu *menu, const char *path, bool takes_all, GError **error) {
    ImportPage *page = page_state(menu);
    if (page->is_running)
        return error_set(error, ERROR_FAILED, _("The last import is still running."));
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, ERROR_NOT_FOUND, _("There is no such file or folder."));
    g_free(page->path);
    page->path = g_strdup(path);
    page->takes_all = takes_all;
    submit(menu, NULL);
    return true;
}

bool import_page_start(Menu *menu, const char *path, bool is_lr2oraja, GError **error) {
    ((ImportPage *)page_state(menu))->is_lr2oraja |= is_lr2oraja;
    return start(menu, path, false, error);
}

// ---- The rows ----

static bool start_takeover(App *app, void *menu, const char *path, GError **error) {
    return start(menu, path, true, error);
}

static bool start_import(App *app, void *menu, const char *path, GError **error) {
    return start(menu, path, false, error);
}

static void choose_player(Menu *menu, const Row *row) {
    submit(menu, row->label);
}

static bool take_answer(Menu *menu, const char *text, GError **error) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    return !*text || start(menu, path, takeover_recognises(path), error);
}

static void take_text(Menu *menu, const char *text) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    if (!takeover_recognises(path) || !start(menu, path, true, NULL))
        menu_ask(menu, _("Type or paste a path"), text, take_answer);
}

static void browse_for_program(Menu *menu, const Row *row) {
    BrowserSetup setup = {.title = _("Take over from LR2 or beatoraja"),
                          .help = _(WHICH_PROGRAM),
                          .choose = start_takeover,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void browse_for_scores(Menu *menu, const Row *row) {
    static const char *const EXTENSIONS[] = {".db", NULL};
    BrowserSetup setup = {.title = _("Import scores"),
                          .help = _(WHICH_SCORES),
                          .extensions = EXTENSIONS,
                          .choose = start_import,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void set_lr2oraja(Menu *menu, const Row *row, double value) {
    ((ImportPage *)page_state(menu))->is_lr2oraja = value != 0;
}

static void add_players(const ImportPage *page, Rows *rows) {
    page_add_heading(rows, _("Whose scores?"));
    for (char **player = page->players; *player; player++)
        rows_add(rows, (Row){.label = *player,
                             .help = _("Only this player's scores are imported."),
                             .activate = choose_player,
                             .verb = _("Import")});
}

static void add_problems(const Diagnostics *problems, Rows *rows) {
    if (diagnostics_count(problems) > 0)
        page_add_heading(rows, _("NOT TAKEN, OR TO NOTE"));
    for (size_t i = 0; i < diagnostics_count(problems); i++) {
        const Diagnostic *problem = diagnostics_get(problems, i);
        g_autofree char *name = library_path_text(problem->place.file);
        g_autofree char *cause = g_utf8_make_valid(problem->message, -1);
        rows_add(rows, (Row){.kind = ROW_ITEM, .label = name, .help = cause});
    }
}

static void add_taken(const Takeover *takeover, Rows *rows) {
    for (TakenKind kind = 0; kind < TAKEN_KIND_COUNT; kind++) {
        const GPtrArray *names = takeover->taken[kind].names;
        if (names->len > 0)
            page_add_heading(rows, _(TAKEN_LABELS[kind]));
        for (guint i = 0; i < names->len; i++)
            rows_add(rows, (Row){.kind = ROW_ITEM, .label = names->pdata[i], .help = ""});
    }
    g_autofree char *options =
        g_strdup_printf("%d", (int)takeover->taken[TAKEN_SKIN_OPTIONS].added);
    if (takeover->taken[TAKEN_SKIN_OPTIONS].added > 0)
        rows_add(rows, (Row){ROW_ITEM, _(TAKEN_LABELS[TAKEN_SKIN_OPTIONS]), options, .help = ""});
}

static void add_rows(Menu *menu, Rows *rows) {
    const ImportPage *page = page_state(menu);
    rows_add(rows, (Row){.label = _("Take over from LR2 or beatoraja…"),
                         .help = _(WHICH_PROGRAM),
                         .activate = browse_for_program,
                         .verb = _("Browse")});
    rows_add(rows, (Row){.label = _("Import scores only…"),
                         .help = _(WHICH_SCORES),
                         .activate = browse_for_scores,
                         .verb = _("Browse")});
    rows_add(rows, (Row){.kind = ROW_SWITCH,
                         .label = _("I played LR2oraja"),
                         .help = _("Its files look like beatoraja's, but were played under LR2's "
                                   "rules. Turn this on before importing them."),
                         .value = page->is_lr2oraja,
                         .set = set_lr2oraja});
    if (page->is_running)
        return;
    if (page->players) {
        add_players(page, rows);
    } else if (page->takeover) {
        add_problems(page->takeover->problems, rows);
        add_taken(page->takeover, rows);
    }
}

// There is room for five. The rows have the rest.
static void add_taken_counts(const Takeover *takeover, Rows *facts) {
    for (TakenKind kind = 0; kind <= TAKEN_SKIN_PACKS; kind++) {
        const Taken *taken = &takeover->taken[kind];
        if (taken->known > 0)
            rows_add_fact(facts, _(TAKEN_LABELS[kind]), _("%d new, %d here already"),
                          (int)taken->added, (int)taken->known);
        else
            rows_add_fact(facts, _(TAKEN_LABELS[kind]), "%d", (int)taken->added);
    }
}

static void add_facts(Menu *menu, Rows *facts) {
    const ImportPage *page = page_state(menu);
    if (page->is_running) {
        rows_add_fact(facts, _("Importing…"), "%s", _("Leaving the settings stops it"));
    } else if (page->takeover && !page->players) {
        add_taken_counts(page->takeover, facts);
    } else if (page->has_imported) {
        rows_add_fact(facts, _("Imported"), "%d", (int)page->counts.imported);
        rows_add_fact(facts, _("Here already"), "%d", (int)page->counts.known);
        rows_add_fact(facts, _("Courses, or never played"), "%d", (int)page->counts.unusable);
    }
}

static void stop(void *state) {
    ((ImportPage *)state)->is_cancelled = true;
}

static void clear_state(void *state) {
    ImportPage *page = state;
    g_free(page->path);
    g_free(page->player);
    g_strfreev(page->players);
    takeover_free(page->takeover);
}

const Page IMPORT_PAGE = {
    .name = "import",
    .title = N_("From LR2 or beatoraja"),
    .help = N_("Brings your songs, scores, tables and skins along. The other program's files are "
               "only read, and doing it twice does no harm."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .take_text = take_text,
    .state_size = sizeof(ImportPage),
    .stop = stop,
    .clear_state = clear_state,
};
