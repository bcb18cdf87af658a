#include "screens/forget_screen.h"

#include "app/menu.h"
#include "base/job_queue.h"
#include "db/scores/forget.h"
#include "db/scores/imports.h"

#include <glib/gi18n.h>

static const SkinName NAMES[MENU_NAMES_END] = {SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES)};

const SkinScene forget_names = {
    .name = "forget",
    .doc = "Taking a play, a run or a whole import out of the history.",
    .names = NAMES,
    .name_count = MENU_NAMES_END,
};

enum { CHOSEN_ROW = -1 }; // other rows' ids are places in `imports`

typedef struct {
    ForgetKind kind;
    int64_t id;
} Target;

typedef struct {
    Menu menu;
    JobQueue *worker;
    bool *has_forgotten;
    Target chosen;
    char *chosen_label, *chosen_date; // NULL if there is no row
    bool has_imports, is_forgetting, is_done;

    // The worker's, until it has finished.
    GPtrArray *imports; // NULL if they cannot be read
    Target target;
    Forgotten forgotten;
    GError *error;
} ForgetScreen;

static void read_imports(void *data) {
    ForgetScreen *self = data;
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    self->imports = scores ? scores_list_imports(scores, NULL) : NULL;
}

static void take_imports(void *data) {
    ForgetScreen *self = data;
    self->has_imports = self->imports && self->imports->len > 0;
    menu_refresh(&self->menu);
}

static void forget(void *data) {
    ForgetScreen *self = data;
    g_autoptr(ScoreDb) scores = scores_open_own(&self->error);
    if (scores)
        scores_forget(scores, self->target.kind, &self->target.id, 1, &self->forgotten,
                      &self->error);
}

static void finish(void *data) {
    ((ForgetScreen *)data)->is_done = true;
}

static void start_forgetting(Menu *menu, const Row *row) {
    ForgetScreen *self = (ForgetScreen *)menu;
    if (self->is_forgetting)
        return;
    const ScoreImport *import = row->id == CHOSEN_ROW ? NULL : self->imports->pdata[row->id];
    self->target = import ? (Target){FORGET_IMPORTS, import->id} : self->chosen;
    self->is_forgetting = menu->is_suspended = true;
    job_queue_add(self->worker, forget, finish, self);
}

static void ask(Menu *menu, const Row *row) {
    menu_ask(menu, row->remove_question, NULL, NULL);
}

static void add_target(Rows *rows, Row row) {
    g_autofree char *help = g_strjoin(
        "\n\n", row.help,
        _("A copy stays in the folder “forgotten” beside scores.db. Import it to undo this."),
        NULL);
    row.kind = ROW_ITEM;
    row.help = help;
    row.activate = ask;
    row.verb = row.remove_verb = _("Forget");
    row.remove = start_forgetting;
    rows_add(rows, row);
}

static void add_import(Rows *rows, const ScoreImport *import, int place) {
    const char *program = g_str_equal(import->origin, "lr2")         ? "LR2"
                          : g_str_equal(import->origin, "beatoraja") ? "beatoraja"
                                                                     : "Beatfall";
    int count = (int)import->records;
    g_autofree char *label =
        g_strdup_printf("%s · %s", program, import->path ? import->name : _("Earlier imports"));
    g_autofree char *size = g_strdup_printf(ngettext("%d score", "%d scores", count), count);
    g_autofree char *place_name = import->path ? g_filename_display_name(import->path) : NULL;
    g_autofree char *help =
        place_name
            ? g_strdup_printf(_("All that came from %s."), place_name)
            : g_strdup_printf(_("All that came from %s, where the file is not known."), program);
    g_autofree char *question =
        g_strdup_printf(ngettext("Forget this whole import of %d score?",
                                 "Forget this whole import of %d scores?", count),
                        count);
    add_target(
        rows,
        (Row){
            .id = place, .label = label, .text = size, .help = help, .remove_question = question});
}

static void leave(Menu *menu, const Row *row) {
    app_pop(menu->screen.app);
}

// The harmless row comes first, so that pressing one key again and again forgets nothing.
static void add_rows(Menu *menu, Rows *rows) {
    const ForgetScreen *self = (ForgetScreen *)menu;
    rows_add(rows, (Row){.label = _("Keep everything"),
                         .help = _("What you forget leaves the history, and so do the lamps and "
                                   "bests that it set."),
                         .activate = leave,
                         .verb = _("Back")});
    if (self->chosen_label) {
        rows_add(rows, (Row){.kind = ROW_HEADING, .label = _("Chosen in the history")});
        add_target(rows, (Row){.id = CHOSEN_ROW,
                               .label = self->chosen_label,
                               .text = self->chosen_date,
                               .help = _("Only this score, with its replay."),
                               .remove_question = _("Forget this score?")});
    }
    if (self->has_imports)
        rows_add(rows, (Row){.kind = ROW_HEADING, .label = _("Whole imports")});
    for (guint i = 0; self->has_imports && i < self->imports->len; i++)
        add_import(rows, self->imports->pdata[i], (int)i);
}

static void report(ForgetScreen *self) {
    App *app = self->menu.screen.app;
    int count = (int)self->forgotten.count, shared = (int)self->forgotten.shared;
    g_autofree char *path = scores_default_path();
    if (self->error)
        app_warn(app, path, "%s", self->error->message);
    else
        app_notify(app, ngettext("%d score was forgotten.", "%d scores were forgotten.", count),
                   count);
    if (shared > 0)
        app_notify(app,
                   ngettext("%d stays, since another import brought it too.",
                            "%d stay, since another import brought them too.", shared),
                   shared);
}

static void update(Menu *menu) {
    ForgetScreen *self = (ForgetScreen *)menu;
    job_queue_poll(self->worker, app_is_headless(menu->screen.app));
    if (!self->is_done)
        return;
    report(self);
    *self->has_forgotten = !self->error;
    app_pop(menu->screen.app);
}

static bool input(Menu *menu, const InputEvent *event) {
    return ((ForgetScreen *)menu)->is_forgetting;
}

static void fill(Menu *menu, SkinValue *values) {
    values[MENU_TITLE].text =
        ((ForgetScreen *)menu)->is_forgetting ? _("Forgetting…") : _("Forget scores");
}

static void clear(Menu *menu) {
    ForgetScreen *self = (ForgetScreen *)menu;
    job_queue_free(self->worker);
    g_clear_pointer(&self->imports, g_ptr_array_unref);
    g_clear_error(&self->error);
    forgotten_clear(&self->forgotten);
    g_free(self->chosen_label);
    g_free(self->chosen_date);
}

static void describe(ForgetScreen *self, HistoryRow row) {
    self->chosen = row.run ? (Target){FORGET_RUNS, row.run->id}
                           : (Target){row.entry->is_play ? FORGET_PLAYS : FORGET_IMPORTED_BESTS,
                                      row.entry->id};
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autofree char *title = chart_record_label(history_row_chart(row));
    g_autofree char *options = history_row_options(row);
    g_autofree char *label = g_strdup_printf("%s · %s", title, options);
    self->chosen_label = g_utf8_make_valid(label, -1);
    self->chosen_date = g_strdup(history_row_date(row, HISTORY_ROW_TIME_FORMAT, texts));
}

Screen *forget_screen_new(App *app, const HistoryRow *chosen, bool *has_forgotten) {
    static const MenuClass CLASS = {.scene = &forget_names,
                                    .add_rows = add_rows,
                                    .update = update,
                                    .fill = fill,
                                    .clear = clear,
                                    .input = input};
    ForgetScreen *self = g_new0(ForgetScreen, 1);
    self->has_forgotten = has_forgotten;
    if (chosen)
        describe(self, *chosen);
    self->worker = job_queue_new("forget", JOBS_IN_ORDER);
    job_queue_add(self->worker, read_imports, take_imports, self);
    return menu_init(&self->menu, &CLASS, app);
}
