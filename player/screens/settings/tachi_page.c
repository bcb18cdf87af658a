// The page that links a Tachi account, and shows what waits to be sent or was refused.
#include "history/stored_play.h"
#include "screens/settings/page.h"
#include "tachi/bests.h"
#include "tachi/link.h"
#include "tachi/outbox.h"
#include "tachi/service.h"

#include <SDL.h>
#include <glib/gi18n.h>

enum { MOST_LISTED = 100 }; // under each heading

typedef struct {
    Menu *menu;
    JobQueue *network; // so that a slow server holds up no other job
    atomic_bool is_closing;
    char *server; // that the next key is for
    bool is_read, is_reading;
    bool has_other_rows; // it was linked or unlinked since the last frame
    int revision;        // the service's, at the last reading

    TachiAccount *account; // or NULL
    TachiOutbox *outbox;   // NULL if there is no account, or a `trouble`
    char *trouble;
} TachiPage;

// One piece of work for the page. After any, the account and its queue are read again.
typedef struct Job Job;
struct Job {
    TachiPage *page;
    void (*run)(Job *job);
    char *text, *server;
    bool is_on;

    TachiAccount *account;
    TachiOutbox *outbox;
    char *notice;
    bool has_changed_scores;
    GError *error;
};

static TachiService *service_of(const TachiPage *page) {
    return app_tachi(page->menu->screen.app);
}

static TachiPage *page_of(Menu *menu) {
    TachiPage *page = page_state(menu);
    if (!page->menu) {
        page->menu = menu;
        page->network = job_queue_new("tachi-page", JOBS_IN_ORDER);
        page->server = g_strdup(TACHI_USUAL_SERVER);
    }
    return page;
}

static void stop(void *state) {
    ((TachiPage *)state)->is_closing = true;
}

static void clear_state(void *state) {
    TachiPage *page = state;
    g_clear_pointer(&page->network, job_queue_free);
    tachi_account_free(page->account);
    tachi_outbox_free(page->outbox);
    g_free(page->server);
    g_free(page->trouble);
}

// ---- Jobs ----

static void job_free(Job *job) {
    tachi_account_free(job->account);
    tachi_outbox_free(job->outbox);
    g_clear_error(&job->error);
    g_free(job->text);
    g_free(job->server);
    g_free(job->notice);
    g_free(job);
}

static void read_all(void *data) {
    Job *job = data;
    job->account = tachi_account_load(&job->error);
    if (job->account)
        job->outbox = tachi_outbox_read(job->account, &job->error);
}

static void take_reading(void *data) {
    Job *job = data;
    TachiPage *page = job->page;
    page->has_other_rows |= !job->account != !page->account;
    if (job->account) {
        g_free(page->server);
        page->server = g_strdup(job->account->server);
    }
    tachi_account_free(page->account);
    tachi_outbox_free(page->outbox);
    g_free(page->trouble);
    page->account = g_steal_pointer(&job->account);
    page->outbox = g_steal_pointer(&job->outbox);
    page->trouble = job->error ? g_utf8_make_valid(job->error->message, -1) : NULL;
    page->is_read = true;
    page->is_reading = false;
    menu_refresh(page->menu);
    job_free(job);
}

static void run_job(void *data) {
    Job *job = data;
    job->account = tachi_account_load(NULL);
    job->run(job);
}

static void finish_job(void *data) {
    Job *job = data;
    TachiPage *page = job->page;
    App *app = page->menu->screen.app;
    if (job->error && !page->is_closing)
        app_warn(app, NULL, "Tachi: %s", job->error->message);
    else if (!job->error && job->notice)
        app_notify(app, "%s", job->notice);
    if (job->has_changed_scores)
        page_scores_changed(page->menu);
    tachi_service_wake(service_of(page));
    job_free(job);
}

static void start(Menu *menu, JobQueue *queue, Job job) {
    job.page = page_of(menu);
    job_queue_add(queue, run_job, finish_job, g_memdup2(&job, sizeof job));
}

static void link_account(Job *job) {
    g_autoptr(TachiAccount) account =
        tachi_link(job->server, job->text, &job->page->is_closing, &job->error);
    if (account)
        job->notice = g_strdup_printf(_("Linked to Tachi as %s."), account->name);
}

static void unlink_account(Job *job) {
    tachi_unlink(&job->error);
}

static void add_rival(Job *job) {
    size_t count = 0;
    job->has_changed_scores =
        job->account && tachi_rival_add(job->account, job->text, job->text, &job->page->is_closing,
                                        &count, &job->error);
    if (job->has_changed_scores)
        job->notice = g_strdup_printf(_("%s is your rival now. Bests: %zu"), job->text, count);
}

static void switch_sending(Job *job) {
    if (job->account)
        tachi_outbox_set_sending(job->account, job->is_on, &job->error);
}

static void retry_play(Job *job) {
    if (job->account)
        tachi_outbox_retry(job->account, job->text, &job->error);
}

static void discard_play(Job *job) {
    if (job->account)
        tachi_outbox_discard(job->account, job->text, &job->error);
}

// An open question is about the selected row, so the rows stay as they are meanwhile.
static void update(Menu *menu) {
    TachiPage *page = page_of(menu);
    job_queue_poll(page->network, app_is_headless(menu->screen.app));
    if (page->has_other_rows && !menu->question) { // or a second Enter could turn sending on
        page->has_other_rows = false;
        menu_jump(menu, 0);
    }
    int revision = tachi_service_revision(service_of(page));
    if (page->is_reading || menu->question || (page->is_read && revision == page->revision))
        return;
    page->revision = revision;
    page->is_reading = true;
    job_queue_add(page_worker(menu), read_all, take_reading,
                  g_memdup2(&(Job){.page = page}, sizeof(Job)));
}

// ---- What the player does ----

static bool take_server(Menu *menu, const char *text, GError **error) {
    char *server = tachi_server_address(text, error);
    if (!server)
        return false;
    g_free(page_of(menu)->server);
    page_of(menu)->server = server;
    return true;
}

static void ask_for_server(Menu *menu, const Row *row) {
    menu_ask(menu, _("The server's address"), "", take_server);
}

static bool take_key(Menu *menu, const char *text, GError **error) {
    TachiPage *page = page_of(menu);
    char *key = tachi_key_from_text(text, error);
    if (!key)
        return false;
    start(menu, page->network,
          (Job){.run = link_account, .text = key, .server = g_strdup(page->server)});
    return true;
}

// Whatever is pasted may be a secret, and goes nowhere before the player has seen to where.
static void ask_for_key(Menu *menu, const char *text) {
    g_autofree char *question =
        g_strdup_printf(_("Your key for %s"), tachi_server_label(page_of(menu)->server));
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    menu_ask_secret(menu, question, valid, take_key);
}

static void type_key(Menu *menu, const Row *row) {
    ask_for_key(menu, "");
}

static void paste_key(Menu *menu, const Row *row) {
    char *pasted = SDL_GetClipboardText();
    ask_for_key(menu, pasted);
    SDL_free(pasted);
}

static void unlink_chosen(Menu *menu, const Row *row) {
    start(menu, page_worker(menu), (Job){.run = unlink_account});
}

static bool take_rival(Menu *menu, const char *text, GError **error) {
    g_autofree char *user = g_strstrip(g_strdup(text));
    if (*user)
        start(menu, page_of(menu)->network,
              (Job){.run = add_rival, .text = g_steal_pointer(&user)});
    return true;
}

static void ask_for_rival(Menu *menu, const Row *row) {
    menu_ask(menu, _("Their name on Tachi"), "", take_rival);
}

static void set_sending(Menu *menu, const Row *row, double value) {
    page_of(menu)->outbox->is_sending = value != 0;
    start(menu, page_worker(menu), (Job){.run = switch_sending, .is_on = value != 0});
}

static void send_now(Menu *menu, const Row *row) {
    tachi_service_wake(service_of(page_of(menu)));
}

static void retry_chosen(Menu *menu, const Row *row) {
    start(menu, page_worker(menu), (Job){.run = retry_play, .text = g_strdup(row->key)});
}

static void discard_chosen(Menu *menu, const Row *row) {
    start(menu, page_worker(menu), (Job){.run = discard_play, .text = g_strdup(row->key)});
}

// ---- Rows ----

static void add_key_rows(Rows *rows, const char *help) {
    rows_add(
        rows,
        (Row){.label = _("Paste a key…"), .help = help, .activate = paste_key, .verb = _("Paste")});
    rows_add(
        rows,
        (Row){.label = _("Type a key…"), .help = help, .activate = type_key, .verb = _("Type")});
}

static void add_play_row(Rows *rows, const QueuedPlay *queued) {
    const PlayRecord *play = queued->play;
    bool is_waiting = queued->fate < FATE_SENT;
    const char *state = is_waiting                     ? _("It waits to be sent.")
                        : queued->fate == FATE_REFUSED ? _("The server refused it.")
                                                       : _("The server does not know the chart, "
                                                           "and keeps the score until it does.");
    g_autoptr(GDateTime) played = g_date_time_new_from_unix_local(play->played_at);
    g_autofree char *date = played ? g_date_time_format(played, "%F %R") : g_strdup("");
    g_autofree char *title = chart_record_label(&play->chart);
    g_autofree char *text = g_strdup_printf("EX %d   %s", play->ex_score, date);
    g_autofree char *help = g_strjoin("\n\n", state, queued->note, NULL);
    rows_add(rows,
             (Row){.kind = ROW_ITEM,
                   .label = title,
                   .text = text,
                   .help = help,
                   .key = play->uid,
                   .activate = is_waiting ? send_now : retry_chosen,
                   .verb = is_waiting ? _("Send now") : _("Send again"),
                   .remove = discard_chosen,
                   .remove_verb = _("Remove"),
                   .remove_question = _("Take it off this list? The play stays in your history.")});
}

// The newest first.
static void add_play_rows(Rows *rows, const char *heading, const GPtrArray *plays, PlayFate first,
                          PlayFate last) {
    for (guint i = plays->len, listed = 0; i-- > 0 && listed < MOST_LISTED;) {
        const QueuedPlay *queued = plays->pdata[i];
        if (queued->fate < first || queued->fate > last)
            continue;
        if (listed++ == 0)
            page_add_heading(rows, heading);
        add_play_row(rows, queued);
    }
}

static void add_linked_rows(const TachiPage *page, Rows *rows) {
    const TachiOutbox *outbox = page->outbox;
    rows_add(rows,
             (Row){.kind = ROW_ITEM,
                   .label = page->account->name,
                   .text = tachi_server_label(page->account->server),
                   .help = page->trouble ? page->trouble
                                         : _("Song select and the result show this server's "
                                             "rankings, with your place and your rivals there."),
                   .remove = unlink_chosen,
                   .remove_verb = _("Unlink"),
                   .remove_question = _("Unlink this account, and delete its key here?")});
    if (outbox)
        rows_add(rows, (Row){.kind = ROW_SWITCH,
                             .label = _("Send my scores"),
                             .help = _(TACHI_OPERATORS_NOTE),
                             .value = outbox->is_sending,
                             .set = set_sending});
    rows_add(rows, (Row){.label = _("Add a rival from Tachi…"),
                         .help = _("Fetches all their bests, to compare whole tables with yours. "
                                   "Do it again to renew them."),
                         .activate = ask_for_rival,
                         .verb = _("Type")});
    add_key_rows(rows, _("A new key for the same account keeps the scores that wait."));
    if (!outbox)
        return;
    if (outbox->problem && outbox->is_sending)
        rows_add(rows,
                 (Row){.kind = ROW_ITEM,
                       .label = outbox->is_key_refused ? _("The server no longer takes your key")
                                                       : _("The last try failed"),
                       .text = outbox->is_key_refused ? _("Paste a new one")
                                                      : _("It will be tried again"),
                       .is_marked = true,
                       .help = outbox->problem,
                       .activate = outbox->is_key_refused ? paste_key : send_now,
                       .verb = outbox->is_key_refused ? _("Paste") : _("Send now")});
    add_play_rows(rows, _("WAITING"), outbox->waiting, FATE_WAITING, FATE_IMPORTING);
    add_play_rows(rows, _("REFUSED"), outbox->returned, FATE_REFUSED, FATE_REFUSED);
    add_play_rows(rows, _("CHARTS THAT THE SERVER LACKS"), outbox->returned, FATE_UNKNOWN_CHART,
                  FATE_UNKNOWN_CHART);
}

static void add_rows(Menu *menu, Rows *rows) {
    const TachiPage *page = page_of(menu);
    if (page->account) {
        add_linked_rows(page, rows);
    } else if (page->is_read) {
        rows_add(rows, (Row){.label = _("Server"),
                             .text = tachi_server_label(page->server),
                             .help = page->trouble ? page->trouble
                                                   : _("Any Tachi server that hosts BMS."),
                             .activate = ask_for_server,
                             .verb = _("Type")});
        add_key_rows(rows,
                     _("Make an API key on the server's site, and copy it. It is never shown, "
                       "and goes to that server alone. Linking sends no score."));
    }
}

static void add_facts(Menu *menu, Rows *facts) {
    const TachiPage *page = page_of(menu);
    if (job_queue_is_busy(page->network))
        rows_add_fact(facts, _("Asking the server"), "…");
    if (page->outbox && (page->outbox->is_sending || page->outbox->waiting->len > 0)) {
        rows_add_fact(facts, _("Waiting"), "%u", page->outbox->waiting->len);
        rows_add_fact(facts, _("Not taken"), "%u", page->outbox->returned->len);
    }
}

// The key may be pasted in answer to the wrong question.
static void fill(Menu *menu, SkinValue *values) {
    if (menu->question && g_regex_match_simple("[[:xdigit:]]{32}", values[MENU_TYPED].text, 0, 0))
        values[MENU_TYPED].text = "••••••••";
}

const Page TACHI_PAGE = {
    .name = "tachi",
    .title = N_("Tachi ranking"),
    .help =
        N_("Tachi is a public score tracker. Nothing is fetched from it or sent to it until you "
           "link an account."),
    .add_rows = add_rows,
    .add_facts = add_facts,
    .update = update,
    .fill = fill,
    .take_text = ask_for_key,
    .state_size = sizeof(TachiPage),
    .stop = stop,
    .clear_state = clear_state,
};
