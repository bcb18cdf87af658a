#include "tachi/service.h"

#include "base/job_queue.h"
#include "base/unix_time.h"
#include "db/scores/backups.h"
#include "history/tachi.h"
#include "tachi/board.h"
#include "tachi/outbox.h"

#include <glib/gi18n.h>

#define SECONDS(count) ((int64_t)(count)*G_USEC_PER_SEC)
#define NEVER INT64_MAX

enum {
    LOOK_US = 1000000,  // between looks at the account and at scores.db
    REST_US = 300000,   // on one chart, before the server is asked
    FETCH_US = 1000000, // between charts: with four requests each, half of what a server allows
    FIRST_RETRY_S = 15,
    LONGEST_RETRY_S = 10 * 60,
    IDLE_S = 60, // a command may have changed the queue
};

// Each job has its own queue, so that a slow server holds up neither the disk nor the other job.
// While one `is_busy`, all but that flag are its worker's.
typedef struct {
    JobQueue *queue;
    bool is_busy;
    char *sha256;
    TachiAccount *account;
    char *scores_state;
    TachiBoard *kept;
} Look;

typedef struct {
    JobQueue *queue;
    bool is_busy;
    atomic_bool cancelled;
    char *sha256;
    Mode mode;
    TachiBoard *board;
    int64_t hold_s;
} Fetch;

typedef struct {
    JobQueue *queue;
    bool is_busy;
    atomic_bool cancelled;
    SendingStep step;
} Send;

struct TachiService {
    Look look;
    Fetch fetch;
    Send send;
    int64_t now_us;
    int revision;
    char *notice;

    int64_t linked_us; // the account's, or 0
    char *host, *name;
    bool is_linked;
    char *scores_state;
    int64_t look_due_us, send_due_us, fetch_due_us;
    int retry_s; // 0 unless the last step failed
    bool has_told_of_key;

    // The chart that is being looked at.
    char *sha256;
    Mode mode;
    int64_t chosen_us;
    bool is_viewed;    // since the last update
    bool has_looked;   // for a kept board
    bool has_failed;   // the last fetch, of whichever chart
    TachiBoard *board; // or NULL
    int previous_place;
    Ranking ranking;
};

static void show_board(TachiService *service, TachiBoard *board) {
    tachi_board_free(service->board);
    service->board = board;
}

// ---- Looking at the disk ----

static void look(void *data) {
    Look *job = &((TachiService *)data)->look;
    job->account = tachi_account_load(NULL);
    if (!job->account)
        return;
    g_autofree char *path = scores_default_path();
    job->scores_state = scores_file_state(path);
    job->kept = tachi_board_load(job->account, job->sha256);
}

static void change_account(TachiService *service, const TachiAccount *account) {
    g_free(service->host);
    g_free(service->name);
    service->linked_us = account ? account->linked_us : 0;
    service->host = account ? g_strdup(tachi_server_label(account->server)) : NULL;
    service->name = account ? g_strdup(account->name) : NULL;
    service->previous_place = 0;
    service->fetch.cancelled = true;
    service->has_looked = service->has_failed = service->has_told_of_key = false;
    service->fetch_due_us = 0;
    show_board(service, NULL);
    tachi_service_wake(service);
}

static void take_look(void *data) {
    TachiService *service = data;
    Look *job = &service->look;
    int64_t linked_us = job->account ? job->account->linked_us : 0;
    service->is_linked = job->account != NULL;
    if (linked_us != service->linked_us)
        change_account(service, job->account);
    if (g_strcmp0(job->scores_state, service->scores_state) != 0) {
        g_free(service->scores_state);
        service->scores_state = g_steal_pointer(&job->scores_state);
        service->send_due_us = 0;
        service->previous_place = service->board ? service->board->own_place : 0;
        service->revision++;
    }
    if (job->sha256 && g_strcmp0(job->sha256, service->sha256) == 0) {
        service->has_looked = true;
        if (job->kept)
            show_board(service, g_steal_pointer(&job->kept));
    }
    g_clear_pointer(&job->sha256, g_free);
    g_clear_pointer(&job->account, tachi_account_free);
    g_clear_pointer(&job->scores_state, g_free);
    g_clear_pointer(&job->kept, tachi_board_free);
    job->is_busy = false;
}

static void look_if_due(TachiService *service) {
    bool wants_board = service->linked_us && service->sha256 && !service->has_looked;
    if (service->look.is_busy || (service->now_us < service->look_due_us && !wants_board))
        return;
    service->look_due_us = service->now_us + LOOK_US;
    service->look.is_busy = true;
    service->look.sha256 = wants_board ? g_strdup(service->sha256) : NULL;
    job_queue_add(service->look.queue, look, take_look, service);
}

// ---- Fetching a board ----

static void fetch(void *data) {
    Fetch *job = &((TachiService *)data)->fetch;
    g_autoptr(TachiAccount) account = tachi_account_load(NULL);
    if (account)
        job->board =
            tachi_board_fetch(account, job->sha256, job->mode, &job->cancelled, &job->hold_s, NULL);
}

static void take_fetch(void *data) {
    TachiService *service = data;
    Fetch *job = &service->fetch;
    if (!job->cancelled) {
        service->has_failed = !job->board;
        if (job->board)
            show_board(service, g_steal_pointer(&job->board));
        else
            service->fetch_due_us = service->now_us + SECONDS(MAX(job->hold_s, FIRST_RETRY_S));
    }
    g_clear_pointer(&job->sha256, g_free);
    g_clear_pointer(&job->board, tachi_board_free);
    job->is_busy = false;
}

static bool needs_fetch(const TachiService *service) {
    return !service->board || !tachi_board_is_fresh(service->board, unix_now());
}

static void fetch_if_due(TachiService *service) {
    if (!service->is_viewed || !service->has_looked || service->fetch.is_busy ||
        service->now_us < MAX(service->fetch_due_us, service->chosen_us + REST_US) ||
        !needs_fetch(service))
        return;
    service->fetch_due_us = service->now_us + FETCH_US;
    service->fetch.is_busy = true;
    service->fetch.cancelled = false;
    service->fetch.sha256 = g_strdup(service->sha256);
    service->fetch.mode = service->mode;
    job_queue_add(service->fetch.queue, fetch, take_fetch, service);
}

// ---- Sending ----

static void send_next(void *data) {
    Send *job = &((TachiService *)data)->send;
    g_autoptr(TachiAccount) account = tachi_account_load(NULL);
    SendingOptions options = {.now = unix_now(), .cancelled = &job->cancelled};
    job->step =
        account ? tachi_outbox_step(account, options, NULL) : (SendingStep){.state = SENDING_IDLE};
}

static void tell(TachiService *service, const char *notice) {
    g_free(service->notice);
    service->notice = g_strdup(notice);
}

static void take_step(void *data) {
    TachiService *service = data;
    SendingStep step = service->send.step;
    service->send.is_busy = false;
    service->revision++;
    service->retry_s = step.state == SENDING_FAILED
                           ? CLAMP(service->retry_s * 2, FIRST_RETRY_S, LONGEST_RETRY_S)
                           : 0;
    int64_t wait_s = step.state == SENDING_GOES_ON  ? step.wait_s
                     : step.state == SENDING_FAILED ? MAX(step.wait_s, service->retry_s)
                                                    : IDLE_S;
    service->send_due_us = MIN(service->send_due_us, service->now_us + SECONDS(wait_s));

    // The kept board has been marked, and one that is on its way may lack the score.
    if (step.sent > 0) {
        service->fetch.cancelled = true;
        service->has_looked = false;
    }
    if (step.refused > 0)
        tell(service, _("Tachi refused a score. The settings say why."));
    if (step.state == SENDING_KEY_REFUSED && !service->has_told_of_key)
        tell(service, _("Tachi no longer takes your key. Scores wait until you link a new one."));
    service->has_told_of_key |= step.state == SENDING_KEY_REFUSED;
}

static void send_if_due(TachiService *service) {
    if (service->send.is_busy || service->now_us < service->send_due_us)
        return;
    service->send_due_us = NEVER;
    service->send.is_busy = true;
    job_queue_add(service->send.queue, send_next, take_step, service);
}

// ---- The service ----

TachiService *tachi_service_new(void) {
    TachiService *service = g_new0(TachiService, 1);
    service->look.queue = job_queue_new("tachi-look", JOBS_IN_ORDER);
    service->fetch.queue = job_queue_new("tachi-fetch", JOBS_LOW_PRIORITY);
    // Not of low priority: it holds scores.db for moments, in which a play may have to be saved.
    service->send.queue = job_queue_new("tachi-send", JOBS_IN_ORDER);
    service->look_due_us = INT64_MIN;
    // A skin of beatoraja's asks as it is built, in the first frame and so before the first look.
    g_autofree char *path = tachi_account_path();
    service->is_linked = g_file_test(path, G_FILE_TEST_EXISTS);
    return service;
}

void tachi_service_free(TachiService *service) {
    if (!service)
        return;
    service->fetch.cancelled = service->send.cancelled = true;
    job_queue_free(service->look.queue);
    job_queue_free(service->fetch.queue);
    job_queue_free(service->send.queue);
    tachi_board_free(service->board);
    g_free(service->host);
    g_free(service->name);
    g_free(service->notice);
    g_free(service->scores_state);
    g_free(service->sha256);
    g_free(service);
}

void tachi_service_update(TachiService *service, int64_t now_us) {
    service->now_us = now_us;
    job_queue_poll(service->look.queue, false);
    job_queue_poll(service->fetch.queue, false);
    job_queue_poll(service->send.queue, false);
    look_if_due(service);
    if (service->linked_us) {
        fetch_if_due(service);
        send_if_due(service);
    }
    service->is_viewed = false;
}

void tachi_service_wake(TachiService *service) {
    service->look_due_us = service->send_due_us = service->now_us;
    service->retry_s = 0;
    service->revision++;
}

int tachi_service_revision(const TachiService *service) {
    return service->revision;
}

char *tachi_service_take_notice(TachiService *service) {
    return g_steal_pointer(&service->notice);
}

static RankingState board_state(const TachiService *service) {
    if (!service->linked_us || !service->sha256)
        return RANKING_OFF;
    if (!needs_fetch(service))
        return RANKING_READY;
    return service->has_failed ? RANKING_FAILED : RANKING_LOADING;
}

const Ranking *tachi_service_ranking(TachiService *service, const char *sha256, Mode mode) {
    if (!tachi_play_type(mode))
        sha256 = NULL;
    if (g_strcmp0(sha256, service->sha256) != 0) {
        g_free(service->sha256);
        service->sha256 = g_strdup(sha256);
        service->mode = mode;
        service->chosen_us = service->now_us;
        service->has_looked = false;
        service->previous_place = 0;
        service->fetch.cancelled = true;
        show_board(service, NULL);
    }
    service->is_viewed = true;
    Ranking *ranking = &service->ranking;
    *ranking = (Ranking){.state = board_state(service),
                         .is_linked = service->is_linked,
                         .source = service->host,
                         .your_name = service->name};
    if (service->board) {
        ranking->rows = (const RankingRow *)(void *)service->board->rows->data;
        ranking->row_count = service->board->rows->len;
        ranking->players = service->board->players;
        ranking->place = service->board->own_place;
        ranking->previous_place = service->previous_place;
    }
    return ranking;
}
