// Shares the player's scores, and adds, chooses and removes rivals.
#include "base/error.h"
#include "history/sharing.h"
#include "screens/browser_screen.h"
#include "screens/library_setup.h"
#include "screens/settings/page.h"

#include <SDL_misc.h>
#include <glib/gi18n.h>

#define CHOSEN "✓"

static const char *const WHICH_FILE =
    N_("Choose a file that a friend shared, or their LR2, beatoraja or Beatfall score database. "
       "You can also drop it on the window.");

typedef struct RivalsPage RivalsPage;
typedef bool RivalsJob(RivalsPage *page, ScoreDb *scores);

struct RivalsPage {
    Menu *menu;
    int64_t listed_us; // the page's opening that `rivals` is of
    GPtrArray *rivals;
    char *asked_path; // of a database that may be the player's own; or NULL
    bool is_lr2oraja;
    bool has_shared;
    const char *doing; // or NULL
    atomic_bool is_cancelled;

    // The worker's, while it is doing something.
    RivalsJob *job;
    char *path, *name;
    const char *rules;
    LibraryConfig *config;
    RivalAdded added;
    Share *share;
    GPtrArray *coming_rivals;
    GError *error;
};

// ---- The jobs ----

static bool add(RivalsPage *page, ScoreDb *scores) {
    g_autoptr(Catalog) catalog = catalog_load(page->config, NULL);
    OwnCharts charts = library_setup_own_charts(catalog, &page->is_cancelled);
    return rivals_add_file(scores, page->path, page->name, page->rules, &charts, &page->added,
                           &page->error);
}

static bool share(RivalsPage *page, ScoreDb *scores) {
    page->share = sharing_write(scores, page->name, (ShareChoice){0}, page->path, &page->error);
    return page->share != NULL;
}

static bool take_out(RivalsPage *page, ScoreDb *scores) {
    return scores_remove_rival(scores, page->name, &page->error);
}

static void work(void *data) {
    RivalsPage *page = data;
    g_autoptr(ScoreDb) scores =
        page->job ? scores_open_own(&page->error) : scores_open_own_if_any(&page->error);
    if (scores && (!page->job || page->job(page, scores)))
        page->coming_rivals = scores_list_rivals(scores, &page->error);
}

static void tell_of_rival(App *app, const RivalAdded *added) {
    int bad = (int)(added->replays - added->verified);
    if (bad > 0)
        app_warn(app, NULL, _("%s is your rival. Replays that do not give their result: %d."),
                 added->name, bad);
    else
        app_notify(app, _("%s is your rival. Bests: %d. Verified replays: %d."), added->name,
                   (int)added->bests, (int)added->verified);
}

static void finish(void *data) {
    RivalsPage *page = data;
    App *app = page->menu->screen.app;
    if (page->error && !page->is_cancelled)
        app_warn(app, page->path, "%s", page->error->message);
    else if (page->job == add && !page->error)
        tell_of_rival(app, &page->added);
    else if (page->share)
        app_notify(app, _("Send this file to a friend: %s"), page->path);
    if (page->coming_rivals) {
        g_clear_pointer(&page->rivals, g_ptr_array_unref);
        page->rivals = g_steal_pointer(&page->coming_rivals);
    }
    if (page->job == add || page->job == take_out)
        page_scores_changed(page->menu);
    page->has_shared |= page->share != NULL;
    page->doing = NULL;
    rival_added_clear(&page->added);
    g_clear_pointer(&page->share, share_free);
    g_clear_pointer(&page->config, library_config_free);
    g_clear_pointer(&page->path, g_free);
    g_clear_pointer(&page->name, g_free);
    g_clear_error(&page->error);
    menu_refresh(page->menu);
}

// Every job ends by listing the rivals, which is all that a NULL one does.
static void start(Menu *menu, RivalsJob *job, const char *doing, const char *path,
                  const char *name) {
    RivalsPage *page = page_state(menu);
    if (page->doing && !page->job) // it takes a moment only
        job_queue_poll(page_worker(menu), true);
    if (page->doing) {
        app_notify(menu->screen.app, _("One moment: the last file is still being worked on."));
        return;
    }
    page->menu = menu;
    page->listed_us = page_opened_us(menu);
    page->job = job;
    page->doing = doing;
    page->path = g_strdup(path);
    page->name = g_strdup(name);
    page->rules = page->is_lr2oraja ? "lr2" : NULL;
    page->config = library_setup_config(app_settings(menu->screen.app));
    job_queue_add(page_worker(menu), work, finish, page);
    menu_refresh(menu);
}

static void update(Menu *menu) {
    RivalsPage *page = page_state(menu);
    if (!page->doing && (!page->menu || page->listed_us != page_opened_us(menu)))
        start(menu, NULL, _("Reading…"), NULL, NULL);
}

// ---- Whose scores? ----

static void take_file(Menu *menu, const char *path) {
    RivalsPage *page = page_state(menu);
    g_clear_pointer(&page->asked_path, g_free);
    page->is_lr2oraja = false;
    if (sharing_kind_of(path) == SHARING_DATABASE)
        page->asked_path = g_strdup(path);
    else
        start(menu, add, _("Judging their replays…"), path, NULL);
    menu_jump(menu, 0);
}

static void take_text(Menu *menu, const char *text) {
    g_autofree char *path = browser_path_from_text(text, NULL);
    take_file(menu, path);
}

static char *end_question(Menu *menu) {
    char *path = g_steal_pointer(&((RivalsPage *)page_state(menu))->asked_path);
    menu_jump(menu, 0);
    return path;
}

static bool add_by_name(Menu *menu, const char *text, GError **error) {
    g_autofree char *name = rival_name_clean(text);
    if (!name)
        return error_set(error, ERROR_BAD_INPUT, _("A rival needs a name."));
    g_autofree char *path = end_question(menu);
    if (path)
        start(menu, add, _("Judging their replays…"), path, name);
    return true;
}

static void answer_rival(Menu *menu, const Row *row) {
    add_by_name(menu, row->text, NULL);
}

static void answer_other_name(Menu *menu, const Row *row) {
    menu_ask(menu, _("The rival's name"), "", add_by_name);
}

static void answer_own(Menu *menu, const Row *row) {
    bool is_lr2oraja = ((RivalsPage *)page_state(menu))->is_lr2oraja;
    g_autofree char *path = end_question(menu);
    g_autoptr(GError) error = NULL;
    page_turn_to(menu, SETTINGS_PAGE_IMPORT);
    if (!import_page_start(menu, path, is_lr2oraja, &error))
        app_warn(menu->screen.app, path, "%s", error->message);
}

static void answer_nothing(Menu *menu, const Row *row) {
    g_free(end_question(menu));
}

static void set_lr2oraja(Menu *menu, const Row *row, double value) {
    ((RivalsPage *)page_state(menu))->is_lr2oraja = value != 0;
}

static bool has_rival(const RivalsPage *page, const char *name) {
    for (guint i = 0; page->rivals && i < page->rivals->len; i++)
        if (g_ascii_strcasecmp(((const Rival *)page->rivals->pdata[i])->name, name) == 0)
            return true;
    return false;
}

static void add_question(const RivalsPage *page, Rows *rows) {
    g_autofree char *name = rivals_name_of_file(page->asked_path);
    const char *apart = _("A rival's scores stay apart from your own.");
    page_add_heading(rows, _("Whose scores?"));
    rows_add(rows, (Row){.label = has_rival(page, name) ? _("Newer ones of my rival")
                                                        : _("A new rival's"),
                         .text = name,
                         .help = apart,
                         .activate = answer_rival,
                         .verb = _("OK")});
    rows_add(rows, (Row){.label = _("A rival's, under another name…"),
                         .help = apart,
                         .activate = answer_other_name,
                         .verb = _("Type")});
    rows_add(rows, (Row){.label = _("My own scores"),
                         .help = _("They are imported, and count as your own bests."),
                         .activate = answer_own,
                         .verb = _("Import")});
    rows_add(rows, (Row){.kind = ROW_SWITCH,
                         .label = _("They were played in LR2oraja"),
                         .help = _("Its files look like beatoraja's, but were played under LR2's "
                                   "rules. Turn this on before importing them."),
                         .value = page->is_lr2oraja,
                         .set = set_lr2oraja});
    rows_add(rows, (Row){.label = _("Leave the file alone"),
                         .help = "",
                         .activate = answer_nothing,
                         .verb = _("OK")});
}

// ---- The rows ----

static const char *setting_of(const Menu *menu, SettingId id) {
    return settings_text(app_settings(menu->screen.app), id);
}

static bool change(Menu *menu, SettingId id, const char *name, GError **error) {
    g_autofree char *clean = rival_name_clean(name);
    if (!settings_set(app_settings(menu->screen.app), id, clean ? clean : "", error))
        return false;
    page_changed(menu, id);
    menu_refresh(menu);
    return true;
}

static bool take_own_name(Menu *menu, const char *text, GError **error) {
    return change(menu, SETTING_RIVALS_OWN_NAME, text, error);
}

static void type_own_name(Menu *menu, const Row *row) {
    menu_ask(menu, row->label, setting_of(menu, SETTING_RIVALS_OWN_NAME), take_own_name);
}

static bool share_by_name(Menu *menu, const char *text, GError **error) {
    g_autofree char *name = rival_name_clean(text);
    if (!name)
        return error_set(error, ERROR_BAD_INPUT, _("Your friends need a name to know you by."));
    if (!take_own_name(menu, name, error))
        return false;
    g_autofree char *path = sharing_path(name, NULL);
    start(menu, share, _("Writing the file…"), path, name);
    return true;
}

// Two files with no name would be taken for one player's, and the second replace the first.
static void share_scores(Menu *menu, const Row *row) {
    if (!share_by_name(menu, setting_of(menu, SETTING_RIVALS_OWN_NAME), NULL))
        menu_ask(menu, _(setting_get(SETTING_RIVALS_OWN_NAME)->label), "", share_by_name);
}

static void show_shared(Menu *menu, const Row *row) {
    g_autofree char *folder = sharing_folder();
    g_autofree char *address = g_filename_to_uri(folder, NULL, NULL);
    if (!address || SDL_OpenURL(address) != 0)
        app_notify(menu->screen.app, _("No file manager could be opened."));
}

static bool choose_file(App *app, void *menu, const char *path, GError **error) {
    if (sharing_kind_of(path) == SHARING_OTHER)
        return error_set(error, ERROR_BAD_INPUT, _("This is not a file of scores."));
    take_file(menu, path);
    return true;
}

static void browse(Menu *menu, const Row *row) {
    static const char *const EXTENSIONS[] = {SHARE_EXTENSION, ".db", NULL};
    BrowserSetup setup = {.title = _("Add a rival"),
                          .help = _(WHICH_FILE),
                          .extensions = EXTENSIONS,
                          .choose = choose_file,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void choose_main(Menu *menu, const Row *row) {
    change(menu, SETTING_RIVALS_CHOSEN, row->key, NULL);
}

static void remove_rival(Menu *menu, const Row *row) {
    start(menu, take_out, _("Removing…"), NULL, row->key);
}

static void add_rival(Menu *menu, const Rival *rival, Rows *rows) {
    bool is_main = g_ascii_strcasecmp(rival->name, setting_of(menu, SETTING_RIVALS_CHOSEN)) == 0;
    g_autofree char *bests =
        g_strdup_printf(_("Bests: %d · verified: %d"), (int)(rival->bests + rival->runs),
                        (int)(rival->verified_bests + rival->verified_runs));
    g_autofree char *text = g_strconcat(is_main ? CHOSEN "  " : "", bests, NULL);
    g_autofree char *question =
        g_strdup_printf(_("Remove %s, with their scores and replays?"), rival->name);
    rows_add(rows, (Row){.kind = ROW_ITEM,
                         .label = rival->name,
                         .key = rival->name,
                         .text = text,
                         .help = _(setting_get(SETTING_RIVALS_CHOSEN)->help),
                         .activate = choose_main,
                         .verb = _("Choose"),
                         .remove = remove_rival,
                         .remove_verb = _("Remove"),
                         .remove_question = question});
}

static void add_rows(Menu *menu, Rows *rows) {
    const RivalsPage *page = page_state(menu);
    if (page->asked_path) {
        add_question(page, rows);
        return;
    }
    rows_add(rows, (Row){.label = _("Add a rival from a file…"),
                         .help = _(WHICH_FILE),
                         .activate = browse,
                         .verb = _("Browse")});
    rows_add(rows, (Row){.id = SETTING_RIVALS_OWN_NAME,
                         .label = _(setting_get(SETTING_RIVALS_OWN_NAME)->label),
                         .text = setting_of(menu, SETTING_RIVALS_OWN_NAME),
                         .help = _(setting_get(SETTING_RIVALS_OWN_NAME)->help),
                         .activate = type_own_name,
                         .verb = _("Type")});
    rows_add(rows, (Row){.label = _("Share my scores"),
                         .help = _("Writes a file with your name, your bests and their replays, "
                                   "and nothing else. Send it to a friend."),
                         .activate = share_scores,
                         .verb = _("OK")});
    if (page->has_shared)
        rows_add(rows, (Row){.label = _("Open the folder"),
                             .help = _("Shows your shared files in the file manager."),
                             .activate = show_shared,
                             .verb = _("Open")});
    page_add_heading(rows, _("MAIN RIVAL"));
    bool has_main = has_rival(page, setting_of(menu, SETTING_RIVALS_CHOSEN));
    rows_add(rows, (Row){.kind = ROW_ITEM,
                         .id = SETTING_RIVALS_CHOSEN,
                         .label = _("Whoever is just ahead"),
                         .key = "",
                         .text = has_main ? "" : CHOSEN,
                         .help = _(setting_get(SETTING_RIVALS_CHOSEN)->help),
                         .activate = choose_main,
                         .verb = _("Choose")});
    for (guint i = 0; page->rivals && i < page->rivals->len; i++)
        add_rival(menu, page->rivals->pdata[i], rows);
}

static void add_facts(Menu *menu, Rows *facts) {
    const RivalsPage *page = page_state(menu);
    if (page->asked_path) {
        g_autofree char *name = g_filename_display_basename(page->asked_path);
        rows_add_fact(facts, _("File"), "%s", name);
    } else if (page->doing && page->job) {
        rows_add_fact(facts, page->doing, "%s",
                      page->job == add ? _("Leaving the settings stops it") : "");
    }
}

static void stop(void *state) {
    ((RivalsPage *)state)->is_cancelled = true;
}

static void clear_state(void *state) {
    RivalsPage *page = state;
    g_clear_pointer(&page->rivals, g_ptr_array_unref);
    g_free(page->asked_path);
}

const Page RIVALS_PAGE = {
    .name = "rivals",
    .title = N_("Rivals"),
    .help = N_("Exchange scores with friends as files, and race their ghosts."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .update = update,
    .take_text = take_text,
    .state_size = sizeof(RivalsPage),
    .stop = stop,
    .clear_state = clear_state,
};
