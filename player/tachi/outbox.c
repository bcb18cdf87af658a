#include "tachi/outbox.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/profiles.h"
#include "history/stored_play.h"
#include "history/tachi.h"
#include "platform/platform.h"
#include "tachi/api.h"
#include "tachi/board.h"

#include <errno.h>
#include <glib/gi18n.h>

const char *const TACHI_OPERATORS_NOTE =
    N_("The server's operators decide which programs they accept scores from. Ask them before you "
       "send. Scores go under Beatfall's own name.");

enum {
    BATCH_PLAYS = 1000, // about a tenth of the 4 MB that a server takes
    IMPORTS_PER_SPAN = 5,
    SPAN_S = 62, // the server's minute, and a request's way there
    LONGEST_HOLD_S = 60 * 60,
    LONGEST_POLL_WAIT_S = 30,
    IMPORT_PATIENCE_S = 60 * 60,
    TRIES_BEFORE_PARTING = 3,
};

// ---- The files ----

typedef struct {
    TachiQueue *queue;
    ScoreDb *scores; // NULL if there are none
    bool is_sending;
    TachiTalk talk;
} Files;

static void files_clear(Files *files) {
    tachi_queue_close(files->queue);
    scores_close(files->scores);
    tachi_talk_clear(&files->talk);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, files_clear)

static char *file_of(const TachiAccount *account, const char *extension) {
    g_autofree char *tag = tachi_account_tag(account);
    g_autofree char *name = g_strconcat("tachi/queue-", tag, extension, NULL);
    return profile_data_path(name);
}

static bool has_queue(const TachiAccount *account) {
    g_autofree char *path = file_of(account, ".db");
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool open_queue(Files *files, const TachiAccount *account, GError **error) {
    g_autofree char *path = file_of(account, ".db");
    files->queue = tachi_queue_open(path, error);
    if (files->queue && tachi_queue_read(files->queue, &files->is_sending, &files->talk, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

// It also takes in the new plays.
static bool open_scores(Files *files, GError **error) {
    GError *failure = NULL;
    files->scores = scores_open_own_if_any(&failure);
    if (!failure)
        return tachi_queue_take_new(files->queue, files->scores, tachi_takes, error);
    g_propagate_prefixed_error(error, failure, "scores.db: ");
    return false;
}

// ---- What the player sees and chooses ----

bool tachi_outbox_set_sending(const TachiAccount *account, bool is_on, GError **error) {
    if (is_on && !account->may_submit)
        return error_set(
            error, ERROR_BAD_INPUT,
            _("this key may not send scores; link one with the permission submit_score"));
    if (!is_on && !has_queue(account))
        return true;
    g_auto(Files) files = {0};
    if (!open_queue(&files, account, error))
        return false;
    // No trouble with the scores may keep it from going off.
    return (open_scores(&files, is_on ? error : NULL) || !is_on) &&
           tachi_queue_set_sending(files.queue, files.scores, is_on, error);
}

bool tachi_outbox_reset(const TachiAccount *account, GError **error) {
    if (!has_queue(account))
        return true;
    g_auto(Files) files = {0};
    return open_queue(&files, account, error) &&
           tachi_queue_set_sending(files.queue, NULL, false, error);
}

TachiOutbox *tachi_outbox_read(const TachiAccount *account, GError **error) {
    g_auto(Files) files = {0};
    if (!open_queue(&files, account, error) || !open_scores(&files, error))
        return NULL;
    g_autoptr(TachiOutbox) outbox = g_new0(TachiOutbox, 1);
    outbox->waiting =
        tachi_queue_list(files.queue, files.scores, FATE_WAITING, FATE_IMPORTING, error);
    if (!outbox->waiting)
        return NULL;
    outbox->returned =
        tachi_queue_list(files.queue, files.scores, FATE_UNKNOWN_CHART, FATE_REFUSED, error);
    outbox->is_sending = files.is_sending;
    outbox->is_key_refused = files.talk.refused_link == account->linked_us;
    bool is_about_old_key = files.talk.refused_link && !outbox->is_key_refused;
    if (outbox->is_key_refused || (outbox->waiting->len > 0 && !is_about_old_key))
        outbox->problem = g_steal_pointer(&files.talk.problem);
    return outbox->returned ? g_steal_pointer(&outbox) : NULL;
}

void tachi_outbox_free(TachiOutbox *outbox) {
    if (!outbox)
        return;
    g_free(outbox->problem);
    g_clear_pointer(&outbox->waiting, g_ptr_array_unref);
    g_clear_pointer(&outbox->returned, g_ptr_array_unref);
    g_free(outbox);
}

static bool move_returned(Files *files, const char *uid, PlayFate to, GError **error) {
    return tachi_queue_move(files->queue, uid, FATE_REFUSED, to, error) &&
           tachi_queue_move(files->queue, uid, FATE_UNKNOWN_CHART, to, error);
}

bool tachi_outbox_retry(const TachiAccount *account, const char *uid, GError **error) {
    g_auto(Files) files = {0};
    return open_queue(&files, account, error) && move_returned(&files, uid, FATE_WAITING, error);
}

bool tachi_outbox_discard(const TachiAccount *account, const char *uid, GError **error) {
    g_auto(Files) files = {0};
    return open_queue(&files, account, error) && open_scores(&files, error) &&
           tachi_queue_move(files.queue, uid, FATE_WAITING, FATE_LEFT_OUT, error) &&
           tachi_queue_move(files.queue, uid, FATE_IMPORTING, FATE_LEFT_OUT, error) &&
           move_returned(&files, uid, FATE_LEFT_OUT, error);
}

// ---- What an answer means for a batch ----

typedef struct {
    const TachiAccount *account;
    SendingOptions options;
    TachiTalk *talk;
    GPtrArray *plays; // QueuedPlays, which wait unless something here says otherwise
    SendingStep step;
    bool is_cut_off; // by cancelling, which is no failure
} Batch;

static void set_fate(QueuedPlay *queued, PlayFate fate, const char *note) {
    queued->fate = fate;
    g_free(queued->note);
    queued->note = g_strdup(note);
}

static void set_fates(Batch *batch, PlayFate fate, const char *note) {
    for (guint i = 0; i < batch->plays->len; i++)
        set_fate(batch->plays->pdata[i], fate, note);
}

static void put_off(Batch *batch, const char *problem) {
    batch->step.state = SENDING_FAILED;
    g_free(batch->talk->problem);
    batch->talk->problem = g_strdup(problem);
}

// A server need not say which score it minds. Smaller and smaller batches find it.
static void halve(Batch *batch) {
    batch->talk->batch_size = MAX((int)batch->plays->len / 2, 1);
}

static PlayFate fate_by(const json_t *error) {
    const char *type = json_string_value(json_object_get(error, "type"));
    if (g_strcmp0(type, "SongOrChartNotFound") == 0 || g_strcmp0(type, "OrphanExists") == 0)
        return FATE_UNKNOWN_CHART;
    return g_strcmp0(type, "InternalError") == 0 ? FATE_WAITING : FATE_REFUSED;
}

static char *words_of(const Batch *batch, const json_t *error) {
    char *words = tachi_text(json_object_get(error, "message"), LIMIT_TACHI_MESSAGE_LENGTH,
                             batch->account->key);
    return words ? words : g_strdup(_("the server gave no reason"));
}

static void blame(Batch *batch, QueuedPlay *queued, const json_t *error) {
    g_autofree char *words = words_of(batch, error);
    set_fate(queued, fate_by(error), words);
    if (queued->fate == FATE_WAITING) {
        queued->tries++;
        put_off(batch, words);
    }
}

// False unless the message names a chart, and that tells which plays are meant.
static bool blame_by_hash(Batch *batch, const json_t *error) {
    g_autofree char *words = words_of(batch, error);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; i < batch->plays->len; i++) {
        QueuedPlay *queued = batch->plays->pdata[i];
        if (strstr(words, chart_record_key(&queued->play->chart)))
            g_ptr_array_add(named, queued);
    }
    if (named->len > 1 && fate_by(error) != FATE_UNKNOWN_CHART)
        return false;
    for (guint i = 0; i < named->len; i++)
        blame(batch, named->pdata[i], error);
    return named->len > 0;
}

static bool blames_all_alike(const Batch *batch, const json_t *errors) {
    for (size_t i = 1; i < json_array_size(errors); i++)
        if (fate_by(json_array_get(errors, i)) != fate_by(json_array_get(errors, 0)))
            return false;
    return json_array_size(errors) == batch->plays->len;
}

static void take_import(Batch *batch, const json_t *import, const char *if_malformed) {
    const json_t *errors = json_object_get(import, "errors");
    if (!json_is_array(errors) || json_array_size(errors) > BATCH_PLAYS) {
        put_off(batch, if_malformed);
        return;
    }
    set_fates(batch, FATE_SENT, NULL);
    bool is_clear = true;
    for (size_t i = 0; i < json_array_size(errors); i++)
        is_clear &= blame_by_hash(batch, json_array_get(errors, i));
    bool is_in_order = batch->plays->len == 1 || blames_all_alike(batch, errors);
    for (guint i = 0; !is_clear && i < batch->plays->len; i++) {
        QueuedPlay *queued = batch->plays->pdata[i];
        if (queued->fate == FATE_SENT && is_in_order)
            blame(batch, queued, json_array_get(errors, i));
        else if (queued->fate == FATE_SENT)
            queued->fate = FATE_WAITING;
    }
    if (is_clear || is_in_order)
        batch->talk->batch_size = MIN(batch->talk->batch_size * 2, BATCH_PLAYS);
    else
        halve(batch);
}

// One score may be what the server trips on. It must not hold up the others for ever.
static void take_server_error(Batch *batch) {
    for (guint i = 0; i < batch->plays->len; i++)
        ((QueuedPlay *)batch->plays->pdata[i])->tries++;
    if (((QueuedPlay *)batch->plays->pdata[0])->tries >= TRIES_BEFORE_PARTING)
        halve(batch);
}

static bool refuses_key(const TachiAnswer *answer) {
    return answer->status == HTTP_UNAUTHORIZED ||
           (answer->status == HTTP_FORBIDDEN && answer->is_tachis);
}

static void take_failure(Batch *batch, const TachiAnswer *answer) {
    if ((answer->status == HTTP_BAD_REQUEST && answer->is_tachis) ||
        answer->status == HTTP_TOO_LARGE) {
        if (batch->plays->len == 1)
            set_fates(batch, FATE_REFUSED, answer->problem);
        halve(batch);
        return;
    }
    put_off(batch, answer->problem);
    batch->is_cut_off = answer->is_cancelled;
    if (answer->status == HTTP_SERVER_ERROR)
        take_server_error(batch);
    if (refuses_key(answer)) {
        batch->talk->refused_link = batch->account->linked_us;
        batch->step.state = SENDING_KEY_REFUSED;
    }
    int64_t unsaid_s = answer->status == HTTP_TOO_MANY_REQUESTS ? SPAN_S : 0;
    batch->step.wait_s =
        MIN(answer->retry_after_s > 0 ? answer->retry_after_s : unsaid_s, LONGEST_HOLD_S);
    batch->talk->held_until = batch->step.wait_s ? batch->options.now + batch->step.wait_s : 0;
}

// ---- Requests ----

static TachiCall call_for(const Batch *batch) {
    return (TachiCall){
        .account = batch->account, .cancelled = batch->options.cancelled, .with_key = true};
}

static void post(Batch *batch) {
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    for (guint i = 0; i < batch->plays->len; i++)
        g_ptr_array_add(records, ((QueuedPlay *)batch->plays->pdata[i])->play);
    json_t *document = tachi_document(records);
    TachiCall call = call_for(batch);
    call.posted = document;
    call.is_asked_for = batch->options.is_asked_for;
    g_auto(TachiAnswer) answer = tachi_call(call, "/ir/direct-manual/import");
    json_decref(document);

    if (answer.status == HTTP_OK) {
        take_import(batch, answer.body, answer.problem);
        return;
    }
    // The answer's own `url` is not used, as it could lead the key anywhere.
    if (answer.status == HTTP_ACCEPTED)
        batch->talk->import_id =
            tachi_path_step(json_string_value(json_object_get(answer.body, "importID")));
    if (batch->talk->import_id) {
        set_fates(batch, FATE_IMPORTING, NULL);
        batch->talk->import_began = batch->options.now;
        batch->step.wait_s = 1;
    } else {
        take_failure(batch, &answer);
    }
}

// An import that failed answers with its own status. The others are about the asking.
static bool ends_import(const TachiAnswer *answer) {
    return answer->status == HTTP_BAD_REQUEST || answer->status == HTTP_NOT_FOUND ||
           answer->status == HTTP_CONFLICT || answer->status == HTTP_SERVER_ERROR ||
           answer->status == HTTP_NOT_IMPLEMENTED;
}

static void poll_import(Batch *batch) {
    g_auto(TachiAnswer) answer =
        tachi_call(call_for(batch), "/api/v1/imports/%s/poll-status", batch->talk->import_id);
    const char *status = json_string_value(json_object_get(answer.body, "importStatus"));
    bool is_complete = g_strcmp0(status, "completed") == 0;
    bool is_ongoing = g_strcmp0(status, "ongoing") == 0;
    int64_t age_s = ABS(batch->options.now - batch->talk->import_began);
    if ((status && !is_ongoing) || ends_import(&answer) ||
        (answer.status && age_s > IMPORT_PATIENCE_S)) {
        g_clear_pointer(&batch->talk->import_id, g_free);
        set_fates(batch, FATE_WAITING, NULL);
    }
    if (is_complete)
        take_import(batch, json_object_get(answer.body, "import"), answer.problem);
    else if (is_ongoing)
        batch->step.wait_s = CLAMP(age_s / 2, 1, LONGEST_POLL_WAIT_S);
    else
        take_failure(batch, &answer);
}

// Keeps the first plays of the first one's play type.
static void cut_to_batch(GPtrArray *plays, int batch_size) {
    guint most = batch_size > 0 ? (guint)batch_size : BATCH_PLAYS, kept = 1;
    const char *mode = ((QueuedPlay *)plays->pdata[0])->play->chart.mode;
    for (guint i = 1; i < plays->len && kept < most; i++) {
        QueuedPlay *queued = plays->pdata[i];
        if (g_strcmp0(queued->play->chart.mode, mode) == 0) {
            plays->pdata[i] = plays->pdata[kept];
            plays->pdata[kept++] = queued;
        }
    }
    g_ptr_array_set_size(plays, (int)kept);
}

static void count_fates(Batch *batch) {
    for (guint i = 0; i < batch->plays->len; i++) {
        const QueuedPlay *queued = batch->plays->pdata[i];
        batch->step.sent += queued->fate == FATE_SENT;
        batch->step.unknown += queued->fate == FATE_UNKNOWN_CHART;
        batch->step.refused += queued->fate == FATE_REFUSED;
        if (queued->fate == FATE_SENT)
            tachi_board_outdate(batch->account, queued->play->chart.sha256);
    }
}

static SendingStep exchange(Files *files, Batch *batch, GError **error) {
    TachiTalk *talk = batch->talk;
    g_clear_pointer(&talk->problem, g_free);
    talk->refused_link = talk->held_until = 0;
    batch->step.state = SENDING_GOES_ON;
    if (batch->plays->len == 0) // all of the import's plays were forgotten or discarded
        g_clear_pointer(&talk->import_id, g_free);
    else if (talk->import_id)
        poll_import(batch);
    else
        post(batch);
    if (batch->is_cut_off)
        return (SendingStep){.state = SENDING_GOES_ON};
    if (!tachi_queue_write(files->queue, talk, batch->plays, error))
        return (SendingStep){.state = SENDING_FAILED};
    count_fates(batch);
    if (talk->problem)
        error_set(error, ERROR_FAILED, "%s", talk->problem);
    return batch->step;
}

static SendingStep step_alone(const TachiAccount *account, SendingOptions options, GError **error) {
    const SendingStep failed = {.state = SENDING_FAILED}, idle = {.state = SENDING_IDLE};
    g_auto(Files) files = {0};
    if (!open_queue(&files, account, error))
        return failed;
    if (!files.is_sending)
        return idle;
    if (!open_scores(&files, error))
        return failed;
    TachiTalk *talk = &files.talk;
    PlayFate fate = talk->import_id ? FATE_IMPORTING : FATE_WAITING;
    g_autoptr(GPtrArray) plays = tachi_queue_list(files.queue, files.scores, fate, fate, error);
    if (!plays)
        return failed;
    if (plays->len == 0 && !talk->import_id) {
        bool was_parting = talk->batch_size != 0;
        talk->batch_size = 0;
        return !was_parting || tachi_queue_write(files.queue, talk, plays, error) ? idle : failed;
    }

    // A longer hold than we ever take means that the clock was put back.
    int64_t wait_s = talk->held_until - options.now;
    bool is_key_refused = talk->refused_link == account->linked_us;
    if (is_key_refused || (wait_s > 0 && wait_s <= LONGEST_HOLD_S)) {
        error_set(error, ERROR_FAILED, "%s", talk->problem ? talk->problem : "");
        return is_key_refused ? (SendingStep){.state = SENDING_KEY_REFUSED}
                              : (SendingStep){.state = SENDING_FAILED, .wait_s = wait_s};
    }
    if (!talk->import_id) {
        if (!tachi_queue_take_turn(files.queue, options.now, IMPORTS_PER_SPAN, SPAN_S, &wait_s,
                                   error))
            return failed;
        if (wait_s > 0)
            return (SendingStep){.state = SENDING_GOES_ON, .wait_s = wait_s};
        cut_to_batch(plays, talk->batch_size);
    }
    // On Windows, a restore could not replace scores.db while a slow server kept it open.
    g_clear_pointer(&files.scores, scores_close);
    return exchange(&files,
                    &(Batch){.account = account, .options = options, .talk = talk, .plays = plays},
                    error);
}

SendingStep tachi_outbox_step(const TachiAccount *account, SendingOptions options, GError **error) {
    if (!has_queue(account))
        return (SendingStep){.state = SENDING_IDLE};
    g_autofree char *path = file_of(account, ".lock");
    PlatformLock *lock = platform_try_lock_file(path);
    if (!lock && errno == EBUSY)
        return (SendingStep){.state = SENDING_GOES_ON, .wait_s = 1};
    if (!lock) {
        error_set(error, ERROR_FAILED, "%s: %s", path, g_strerror(errno));
        return (SendingStep){.state = SENDING_FAILED};
    }
    SendingStep step = step_alone(account, options, error);
    platform_unlock(lock);
    return step;
}
