#include "screens/restore/restore_screen.h"

#include "app/menu.h"
#include "base/job_queue.h"

#include <glib/gi18n.h>

// clang-format off
#define RESTORE_NAMES(NAME, ARRAY) \
    NAME(RESTORE_SITUATION, SKIN_TEXT, "situation", "What is wrong with the scores, or how restoring them went.")
// clang-format on

SKIN_ENUM(RESTORE_NAMES, MENU_NAMES_END, RESTORE_NAME_COUNT);
static const SkinName NAMES[RESTORE_NAME_COUNT] = {
    SKIN_COMMON_NAMES, SKIN_TABLE(MENU_NAMES) SKIN_TABLE(RESTORE_NAMES)};

const SkinScene restore_names = {
    .name = "restore",
    .doc = "The offer to restore damaged or missing scores.",
    .names = NAMES,
    .name_count = RESTORE_NAME_COUNT,
};

static const struct {
    const char *title, *situation;
} TROUBLES[] = {
    [SCORES_BEHIND] = {N_("Some of your scores are missing"),
                       N_("The backups hold scores that scores.db lacks. It may have been "
                          "replaced by an older or an empty one.")},
    [SCORES_DAMAGED] = {N_("Your scores are damaged"),
                        N_("Part of scores.db cannot be read. Until it is restored, new plays are "
                           "kept in files of their own.")},
    [SCORES_MISSING] = {N_("Your scores are missing"),
                        N_("scores.db is gone or empty, but there is a backup of it. Until it is "
                           "restored, new plays are kept in files of their own.")},
};

typedef enum { OFFERING, WORKING, RESTORED } Step;

typedef struct {
    Menu menu;
    ScoresCondition condition;
    char *path;
    char *last_backup; // its date, or NULL
    Step step;
    char *outcome; // in place of the trouble's own words
    JobQueue *worker;

    // The worker's, while it is working.
    Restoration result;
    GError *error;
} RestoreScreen;

static void restore(void *data) {
    RestoreScreen *self = data;
    scores_restore(self->path, NULL, &self->result, &self->error);
}

static void set_aside(void *data) {
    RestoreScreen *self = data;
    g_free(scores_set_backups_aside(self->path, &self->error));
}

static char *describe_result(const Restoration *result) {
    GString *text = g_string_new(result->unreadable > 0
                                     ? _("Everything that was backed up or could be read is back.")
                                     : _("Your scores are back."));
    if (result->damaged_file) {
        g_autofree char *name = g_filename_display_basename(result->damaged_file);
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("The damaged file is kept as %s."), name);
    }
    return g_string_free(text, FALSE);
}

static void finish(void *data) {
    RestoreScreen *self = data;
    g_free(self->outcome);
    self->outcome = self->error ? g_strdup_printf(_("That did not work, and nothing was lost: %s"),
                                                  self->error->message)
                                : describe_result(&self->result);
    self->step = self->error ? OFFERING : RESTORED;
    g_clear_error(&self->error);
    menu_jump(&self->menu, 0);
}

static void finish_setting_aside(void *data) {
    RestoreScreen *self = data;
    if (self->error)
        finish(self);
    else if (self->worker) // and not on the way out already
        app_pop(self->menu.screen.app);
}

static void start(RestoreScreen *self, JobStep *job, JobStep *then) {
    self->step = WORKING;
    restoration_clear(&self->result);
    job_queue_add(self->worker, job, then, self);
}

static void choose_restoring(Menu *menu, const Row *row) {
    start((RestoreScreen *)menu, restore, finish);
}

static void confirm_setting_aside(Menu *menu, const Row *row) {
    start((RestoreScreen *)menu, set_aside, finish_setting_aside);
}

static void choose_setting_aside(Menu *menu, const Row *row) {
    menu_ask(menu, row->remove_question, NULL, NULL);
}

static void leave(Menu *menu, const Row *row) {
    app_pop(menu->screen.app);
}

static void add_rows(Menu *menu, Rows *rows) {
    const RestoreScreen *self = (RestoreScreen *)menu;
    if (self->step == RESTORED)
        rows_add(rows, (Row){.label = _("Go on"), .activate = leave, .verb = _("OK")});
    if (self->step != OFFERING)
        return;
    rows_add(rows,
             (Row){.label = _("Restore my scores"),
                   .help = self->last_backup
                               ? _("Brings back everything in the backups, and keeps the plays "
                                   "that were made since. Nothing is deleted.")
                               : _("There is no backup, so this takes every score that can still "
                                   "be read into a new file. Nothing is deleted."),
                   .activate = choose_restoring,
                   .verb = _("Restore")});
    rows_add(rows, (Row){.label = _("Not now"),
                         .help = _("You can play meanwhile, and will be asked again at the next "
                                   "start."),
                         .activate = leave,
                         .verb = _("OK")});
    if (self->condition != SCORES_DAMAGED)
        rows_add(rows, (Row){.label = _("Go on without them"),
                             .help = _("If you removed the scores on purpose. The backups move to "
                                       "a folder of their own, and you are not asked again."),
                             .activate = choose_setting_aside,
                             .verb = _("Choose"),
                             .remove = confirm_setting_aside,
                             .remove_verb = _("Set aside"),
                             .remove_question = _("Set the backups aside?")});
}

static void add_facts(Menu *menu, Rows *facts) {
    const RestoreScreen *self = (RestoreScreen *)menu;
    if (self->step != RESTORED) {
        rows_add_fact(facts, _("Last backup"), "%s",
                      self->last_backup ? self->last_backup : _("None"));
        return;
    }
    rows_add_fact(facts, _("Plays"), "%d", (int)self->result.plays);
    rows_add_fact(facts, _("Shmup runs"), "%d", (int)self->result.runs);
    if (self->result.without_replay > 0)
        rows_add_fact(facts, _("Without their replays"), "%d", (int)self->result.without_replay);
    rows_add_fact(facts, _("Could not be read"), "%d", (int)self->result.unreadable);
}

static void fill(Menu *menu, SkinValue *values) {
    const RestoreScreen *self = (RestoreScreen *)menu;
    const char *situation = self->outcome ? self->outcome : _(TROUBLES[self->condition].situation);
    values[MENU_TITLE].text =
        self->step == RESTORED ? _("Your scores are restored") : _(TROUBLES[self->condition].title);
    values[RESTORE_SITUATION].text = self->step == WORKING ? _("Working on it…") : situation;
    if (self->step == WORKING) {
        menu_hint_only_back(values, NULL);
        values[MENU_BACK_KEY].text = NULL;
    }
}

static void update(Menu *menu) {
    job_queue_poll(((RestoreScreen *)menu)->worker, false);
}

// Leaving would have to wait for the worker.
static bool input(Menu *menu, const InputEvent *event) {
    return ((RestoreScreen *)menu)->step == WORKING;
}

static void clear(Menu *menu) {
    RestoreScreen *self = (RestoreScreen *)menu;
    job_queue_free(g_steal_pointer(&self->worker));
    restoration_clear(&self->result);
    g_clear_error(&self->error);
    g_free(self->outcome);
    g_free(self->last_backup);
    g_free(self->path);
}

Screen *restore_screen_new(App *app, ScoresCondition condition) {
    static const MenuClass CLASS = {.scene = &restore_names,
                                    .add_rows = add_rows,
                                    .add_facts = add_facts,
                                    .update = update,
                                    .fill = fill,
                                    .clear = clear,
                                    .input = input};
    RestoreScreen *self = g_new0(RestoreScreen, 1);
    self->condition = condition;
    self->path = scores_default_path();
    self->worker = job_queue_new("restore", JOBS_IN_ORDER);
    int64_t backed_up_s = scores_last_backup_time(self->path);
    g_autoptr(GDateTime) time = backed_up_s ? g_date_time_new_from_unix_local(backed_up_s) : NULL;
    self->last_backup = time ? g_date_time_format(time, "%Y-%m-%d %H:%M") : NULL;
    return menu_init(&self->menu, &CLASS, app);
}
