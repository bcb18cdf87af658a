#include "base/error.h"
#include "library/table_store.h"
#include "screens/browser_screen.h"
#include "screens/library_setup.h"
#include "screens/settings/page.h"

#include <glib/gi18n.h>

typedef struct {
    Menu *menu;
    LibraryConfig *config;
    GPtrArray *tables; // NULL until they are read
    GPtrArray *loaded; // the worker's, while `is_loading`
    bool is_loading, is_current;
} TablesPage;

static void clear_state(void *state) {
    TablesPage *page = state;
    g_clear_pointer(&page->tables, g_ptr_array_unref);
    g_clear_pointer(&page->config, library_config_free);
}

static void load(void *data) {
    TablesPage *page = data;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new(); // the library reports the same ones
    page->loaded = table_store_load(page->config, diagnostics);
}

static void take_loaded(void *data) {
    TablesPage *page = data;
    g_clear_pointer(&page->tables, g_ptr_array_unref);
    page->tables = g_steal_pointer(&page->loaded);
    page->is_loading = false;
    menu_refresh(page->menu);
}

static void update(Menu *menu) {
    TablesPage *page = page_state(menu);
    if (page->is_current || page->is_loading || menu->question ||
        library_status(page_library(menu)).pending_jobs > 0)
        return;
    if (!page->config)
        page->config = library_setup_config(app_settings(menu->screen.app));
    page->menu = menu;
    page->is_loading = page->is_current = true;
    job_queue_add(page_worker(menu), load, take_loaded, page);
}

static void fetch(Menu *menu, const char *source) {
    ((TablesPage *)page_state(menu))->is_current = false;
    library_add_table(page_library(menu), source);
}

static bool add_file(App *app, void *menu, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, ERROR_NOT_FOUND,
                         _("That is neither a file nor an http or https address."));
    fetch(menu, path);
    return true;
}

static bool take_answer(Menu *menu, const char *text, GError **error) {
    g_autofree char *address = g_strstrip(g_strdup(text));
    g_autofree char *path = browser_path_from_text(text, NULL);
    if (!table_is_web_address(address))
        return !*address || add_file(menu->screen.app, menu, path, error);
    fetch(menu, address);
    return true;
}

static void ask_for_address(Menu *menu, const char *text) {
    menu_ask(menu, _("The address of the table's page"), text, take_answer);
}

static void type_address(Menu *menu, const Row *row) {
    ask_for_address(menu, "");
}

static void browse(Menu *menu, const Row *row) {
    static const char *const EXTENSIONS[] = {".json", ".html", ".htm", NULL};
    BrowserSetup setup = {.title = _("Add a table from a file"),
                          .help = _("Choose the table's page, or its header.json."),
                          .extensions = EXTENSIONS,
                          .needs_file = true,
                          .choose = add_file,
                          .data = menu};
    app_push(menu->screen.app, browser_screen_new(menu->screen.app, &setup));
}

static void update_table(Menu *menu, const Row *row) {
    fetch(menu, row->key);
}

static void remove_table(Menu *menu, const Row *row) {
    TablesPage *page = page_state(menu);
    page->is_current = false;
    library_remove_table(page_library(menu), page->tables->pdata[row->id]);
}

static void add_table_row(Rows *rows, const Table *table, int index) {
    g_autoptr(GDateTime) fetched = g_date_time_new_from_unix_local(table->fetched_at);
    g_autofree char *day = fetched ? g_date_time_format(fetched, "%F") : g_strdup("?");
    g_autofree char *help = g_strdup_printf(_("Fetched on %s from %s"), day, table->source);
    g_autofree char *size = g_strdup_printf(
        ngettext("%zu chart", "%zu charts", (gulong)table->entry_count), table->entry_count);
    rows_add(rows, (Row){.kind = ROW_ITEM,
                         .label = table->name,
                         .text = size,
                         .help = help,
                         .id = index,
                         .key = table->source,
                         .activate = update_table,
                         .verb = _("Update"),
                         .remove = remove_table,
                         .remove_verb = _("Remove"),
                         .remove_question = _("Remove this table? Your scores stay.")});
}

static const struct {
    const char *name, *symbol, *address;
} WELL_KNOWN[] = {
    {"Satellite", "sl", "https://stellabms.xyz/sl/table.html"},
    {"Stella", "st", "https://stellabms.xyz/st/table.html"},
    {"通常難易度表", "☆", "https://darksabun.club/table/archive/normal1/"},
    {"発狂BMS難易度表", "★", "https://darksabun.club/table/archive/insane1/"},
    {"NEW GENERATION 通常難易度表", "▽", "https://rattoto10.jounin.jp/table.html"},
    {"NEW GENERATION 発狂難易度表", "▼", "https://rattoto10.jounin.jp/table_insane.html"},
    {"Overjoy", "★★", "https://lr2.sakura.ne.jp/overjoy.php"},
    {"Starlight", "sr", "https://djkuroakari.github.io/starlighttable.html"},
    {"DP Satellite", "DPsl", "https://stellabms.xyz/dp/table.html"},
    {"DP Stella", "DPst", "https://stellabms.xyz/dpst/table.html"},
    {"δ難易度表", "δ", "https://deltabms.yaruki0.net/table/data/dpdelta_head.json"},
    {"発狂DP難易度表", "★", "https://deltabms.yaruki0.net/table/data/insane_head.json"},
};

static void add_well_known_rows(Rows *rows, const GPtrArray *tables) {
    bool has_heading = false;
    for (size_t i = 0; i < G_N_ELEMENTS(WELL_KNOWN); i++) {
        if (table_store_has(tables, WELL_KNOWN[i].address, WELL_KNOWN[i].name))
            continue;
        if (!has_heading)
            page_add_heading(rows, _("WELL-KNOWN TABLES"));
        has_heading = true;
        g_autofree char *help = g_strdup_printf(_("Downloads it from %s"), WELL_KNOWN[i].address);
        rows_add(rows, (Row){.kind = ROW_ITEM,
                             .label = WELL_KNOWN[i].name,
                             .text = WELL_KNOWN[i].symbol,
                             .help = help,
                             .key = WELL_KNOWN[i].address,
                             .activate = update_table,
                             .verb = _("Add")});
    }
}

static void add_rows(Menu *menu, Rows *rows) {
    const TablesPage *page = page_state(menu);
    rows_add(rows, (Row){.label = _("Add a table by its address…"),
                         .help = _("It is downloaded once, and then works offline."),
                         .activate = type_address,
                         .verb = _("Type")});
    rows_add(rows, (Row){.label = _("Add a table from a file…"),
                         .help = _("Choose the table's page, or its header.json."),
                         .activate = browse,
                         .verb = _("Browse")});
    if (page->tables && page->tables->len > 0)
        page_add_heading(rows, _("YOUR TABLES"));
    for (guint i = 0; page->tables && i < page->tables->len; i++)
        add_table_row(rows, page->tables->pdata[i], (int)i);
    if (page->tables)
        add_well_known_rows(rows, page->tables);
}

static void add_facts(Menu *menu, Rows *facts) {
    int jobs = library_status(page_library(menu)).pending_jobs;
    if (jobs > 0)
        rows_add_fact(facts, _("Downloading"), "%d", jobs);
}

const Page TABLES_PAGE = {
    .name = "tables",
    .title = N_("Difficulty tables"),
    .help = N_("A table sorts charts into levels and brings its courses. Each is a folder in the "
               "song list."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .update = update,
    .take_text = ask_for_address,
    .state_size = sizeof(TablesPage),
    .clear_state = clear_state,
};
