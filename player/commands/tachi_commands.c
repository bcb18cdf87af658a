// The commands of a Tachi account: linking it, its queue of scores, and its rankings.
#include "base/error.h"
#include "base/limits.h"
#include "base/unix_time.h"
#include "chart/chart.h"
#include "commands/chart_flags.h"
#include "commands/output.h"
#include "history/stored_play.h"
#include "history/tachi.h"
#include "platform/platform.h"
#include "tachi/board.h"
#include "tachi/link.h"
#include "tachi/outbox.h"

// `account` is NULL if none is linked.
static Status print_status(const TachiAccount *account, bool json) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiOutbox) outbox = account ? tachi_outbox_read(account, &error) : NULL;
    if (error)
        return command_fail(NULL, error);
    int refused = 0;
    for (guint i = 0; outbox && i < outbox->returned->len; i++)
        refused += ((const QueuedPlay *)outbox->returned->pdata[i])->fate == FATE_REFUSED;
    g_autoptr(json_t) record =
        outbox ? json_pack("{sb ss ss sb si si si sb so}", "linked", true, "server",
                           account->server, "user", account->name, "sending", outbox->is_sending,
                           "waiting", (int)outbox->waiting->len, "unknown_chart",
                           (int)outbox->returned->len - refused, "refused", refused, "key_refused",
                           outbox->is_key_refused, "problem", output_string(outbox->problem))
               : json_pack("{sb}", "linked", false);
    output_record(record, json);
    return STATUS_DONE;
}

// For a command that takes no option. On NULL it has said why, and set `status`.
static TachiAccount *parse_with_account(Invocation *invocation, Status *status) {
    *status = STATUS_USAGE;
    if (!command_parse(invocation, NULL))
        return NULL;
    g_autoptr(GError) error = NULL;
    TachiAccount *account = tachi_account_require(&error);
    *status = account ? STATUS_DONE : command_fail(NULL, error);
    return account;
}

// ---- tachi link, unlink and status ----

static char *read_key(const char *server) {
    char line[2 * LIMIT_TACHI_KEY_BYTES] = "";
    bool is_terminal = platform_show_typing(false);
    if (is_terminal)
        (void)fprintf(stderr, "Paste your key for %s (it will not show): ", server);
    while (fgets(line, sizeof line, stdin) && !*g_strstrip(line))
        continue;
    if (is_terminal) {
        platform_show_typing(true);
        (void)fputc('\n', stderr);
    }
    return g_strdup(line);
}

static Status run_tachi_link(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    if (invocation->argument_count > 1) // the usual message would repeat it
        return command_usage_error(invocation, "the key is read from standard input, as other "
                                               "programs can see a command's arguments");
    g_autoptr(GError) error = NULL;
    g_autofree char *server = tachi_server_address(invocation->arguments[0], &error);
    if (!server)
        return command_fail(NULL, error);
    g_autofree char *key = read_key(server);
    g_autoptr(TachiAccount) account = tachi_link(server, key, NULL, &error);
    return account ? print_status(account, invocation->json) : command_fail(server, error);
}

static Status run_tachi_unlink(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = tachi_account_path();
    return tachi_unlink(&error) ? print_status(NULL, invocation->json) : command_fail(path, error);
}

static Status run_tachi_status(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiAccount) account = tachi_account_load(&error);
    return error ? command_fail(NULL, error) : print_status(account, invocation->json);
}

// ---- tachi sending and send ----

static Status run_tachi_sending(Invocation *invocation) {
    static const char *const CHOICES[] = {"off", "on"};
    Status status = STATUS_DONE;
    g_autoptr(TachiAccount) account = parse_with_account(invocation, &status);
    if (!account)
        return status;
    int is_on = 0;
    if (!command_choose(invocation, "sending", invocation->arguments[0], CHOICES,
                        G_N_ELEMENTS(CHOICES), &is_on))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    if (!tachi_outbox_set_sending(account, is_on, &error))
        return command_fail(NULL, error);
    if (is_on)
        command_warn(account->server, "%s", TACHI_OPERATORS_NOTE);
    return print_status(account, invocation->json);
}

// The account is read for each step, as it may be unlinked while this waits.
static bool send_all(SendingStep *sum, GError **error) {
    enum { PATIENCE_S = 180 };
    for (int64_t waited_s = 0; waited_s < PATIENCE_S;) {
        g_autoptr(TachiAccount) account = tachi_account_require(error);
        if (!account)
            return false;
        SendingOptions options = {.now = unix_now(), .is_asked_for = true};
        SendingStep step = tachi_outbox_step(account, options, error);
        sum->sent += step.sent;
        sum->unknown += step.unknown;
        sum->refused += step.refused;
        sum->state = step.state;
        if (step.state != SENDING_GOES_ON)
            return step.state == SENDING_IDLE;
        waited_s = step.sent + step.unknown + step.refused > 0 ? 0 : waited_s + step.wait_s;
        g_usleep((gulong)(step.wait_s * G_USEC_PER_SEC));
    }
    return error_set(error, ERROR_FAILED, "the server is taking long");
}

static Status run_tachi_send(Invocation *invocation) {
    Status status = STATUS_DONE;
    g_autoptr(TachiAccount) account = parse_with_account(invocation, &status);
    if (!account)
        return status;
    g_autoptr(GError) failure = NULL, error = NULL;
    SendingStep sum = {0};
    send_all(&sum, &failure);
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(account, &error);
    if (outbox && !outbox->is_sending)
        error_set(&error, ERROR_FAILED, "sending is off; `beatfall tachi sending on` turns it on");
    if (!outbox || error)
        return command_fail(NULL, error);
    g_autoptr(json_t) record =
        json_pack("{si si si si}", "sent", sum.sent, "unknown_chart", sum.unknown, "refused",
                  sum.refused, "waiting", (int)outbox->waiting->len);
    output_record(record, invocation->json);
    if (!failure)
        return STATUS_DONE;
    error_set(&error, ERROR_FAILED, "the scores wait %s: %s",
              sum.state == SENDING_KEY_REFUSED ? "until you link a new key" : "for the next try",
              failure->message);
    return command_fail(account->server, error);
}

// ---- tachi queue, retry and discard ----

static void add_queue_rows(json_t *rows, const GPtrArray *plays) {
    static const char *const FATES[] = {[FATE_WAITING] = "waiting",
                                        [FATE_IMPORTING] = "importing",
                                        [FATE_UNKNOWN_CHART] = "unknown_chart",
                                        [FATE_REFUSED] = "refused"};
    for (guint i = 0; i < plays->len; i++) {
        const QueuedPlay *queued = plays->pdata[i];
        const PlayRecord *play = queued->play;
        g_autoptr(GDateTime) played = g_date_time_new_from_unix_utc(play->played_at);
        g_autofree char *date = played ? g_date_time_format_iso8601(played) : NULL;
        g_autofree char *title = chart_record_label(&play->chart);
        json_array_append_new(rows,
                              json_pack("{sI ss ss? so ss? si so}", "id", (json_int_t)play->id,
                                        "state", FATES[queued->fate], "played_at", date, "title",
                                        output_string(title), "lamp", play->lamp, "ex_score",
                                        play->ex_score, "reason", output_string(queued->note)));
    }
}

static Status print_queue(const TachiAccount *account, bool json) {
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(account, &error);
    if (!outbox)
        return command_fail(NULL, error);
    g_autoptr(json_t) rows = json_array();
    add_queue_rows(rows, outbox->waiting);
    add_queue_rows(rows, outbox->returned);
    output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
    if (json_array_size(rows) == 0 && !json)
        puts("No score is waiting, and none was refused.");
    if (outbox->problem)
        command_warn(account->server, "%s", outbox->problem);
    return STATUS_DONE;
}

static Status run_tachi_queue(Invocation *invocation) {
    Status status = STATUS_DONE;
    g_autoptr(TachiAccount) account = parse_with_account(invocation, &status);
    return account ? print_queue(account, invocation->json) : status;
}

// NULL if none has the id.
static const char *uid_of(const GPtrArray *plays, const char *id) {
    gint64 number = 0;
    g_ascii_string_to_signed(id, 10, 1, G_MAXINT64, &number, NULL);
    for (guint i = 0; i < plays->len; i++)
        if (((const QueuedPlay *)plays->pdata[i])->play->id == number)
            return ((const QueuedPlay *)plays->pdata[i])->play->uid;
    return NULL;
}

static Status change_queue(Invocation *invocation,
                           bool (*change)(const TachiAccount *, const char *, GError **)) {
    Status status = STATUS_DONE;
    g_autoptr(TachiAccount) account = parse_with_account(invocation, &status);
    if (!account)
        return status;
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(account, &error);
    for (char **id = invocation->arguments; outbox && !error && *id; id++) {
        const char *uid = uid_of(outbox->returned, *id);
        uid = uid ? uid : uid_of(outbox->waiting, *id);
        if (uid || g_str_equal(*id, "all"))
            change(account, uid, &error);
        else
            error_set(&error, ERROR_NOT_FOUND, "`beatfall tachi queue` lists no play '%s'", *id);
    }
    return error ? command_fail(NULL, error) : print_queue(account, invocation->json);
}

static Status run_tachi_retry(Invocation *invocation) {
    return change_queue(invocation, tachi_outbox_retry);
}

static Status run_tachi_discard(Invocation *invocation) {
    return change_queue(invocation, tachi_outbox_discard);
}

// ---- tachi ranking ----

static void print_board(const TachiBoard *board, bool json) {
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < board->rows->len; i++) {
        const RankingRow *row = &g_array_index(board->rows, RankingRow, i);
        json_array_append_new(
            rows,
            json_pack("{si ss ss? si so sb sb}", "place", row->place, "name", row->name, "lamp",
                      row->lamp_rank ? LAMP_NAMES[row->lamp_rank - 1] : NULL, "ex_score",
                      row->ex_score, "bp", row->bp >= 0 ? json_integer(row->bp) : json_null(),
                      "you", row->is_you, "rival", row->is_rival));
    }
    output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
    if (board->rows->len == 0 && !json)
        puts("The server has no score on this chart.");
}

static Status run_tachi_ranking(Invocation *invocation) {
    g_auto(ChartFlags) flags = {0};
    if (!chart_flags_parse(invocation, NULL, &flags))
        return STATUS_USAGE;
    g_autoptr(GError) error = NULL;
    g_autoptr(TachiAccount) account = tachi_account_require(&error);
    if (!account)
        return command_fail(NULL, error);
    ChartOptions options = chart_flags_repeatable(&flags);
    g_autoptr(Chart) chart =
        command_load_chart(invocation->arguments[0], &options, invocation->json);
    if (!chart)
        return STATUS_FAILED;
    if (!tachi_play_type(chart->mode)) {
        error_set(&error, ERROR_BAD_INPUT, "only charts of 7 and 14 keys have a ranking");
        return command_fail(invocation->arguments[0], error);
    }
    int64_t hold_s = 0;
    g_autoptr(TachiBoard) board =
        tachi_board_fetch(account, chart->sha256, chart->mode, NULL, &hold_s, &error);
    if (!board)
        board = tachi_board_load(account, chart->sha256);
    if (!board)
        return command_fail(account->server, error);
    if (error)
        command_warn(account->server, "%s; this is the ranking as last seen", error->message);
    print_board(board, invocation->json);
    return STATUS_DONE;
}

const Command TACHI_COMMANDS[] = {
    {
        .name = "tachi link",
        .arguments = "SERVER",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .summary = "Link a Tachi account, by a key on standard input",
        .example = "tachi link " TACHI_USUAL_SERVER,
        .run = run_tachi_link,
    },
    {
        .name = "tachi unlink",
        .summary = "Delete the key, and stop all traffic with Tachi",
        .example = "tachi unlink",
        .run = run_tachi_unlink,
    },
    {
        .name = "tachi status",
        .summary = "Show the linked account, and how its sending stands",
        .example = "tachi status",
        .run = run_tachi_status,
    },
    {
        .name = "tachi sending",
        .arguments = "on|off",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Choose whether plays from now on are sent to Tachi",
        .example = "tachi sending on",
        .run = run_tachi_sending,
    },
    {
        .name = "tachi send",
        .summary = "Send the waiting scores now, as the open game does by itself",
        .example = "tachi send",
        .run = run_tachi_send,
    },
    {
        .name = "tachi queue",
        .summary = "List the scores that wait for Tachi or were refused",
        .example = "tachi queue",
        .run = run_tachi_queue,
    },
    {
        .name = "tachi retry",
        .arguments = "ID…|all",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .summary = "Queue refused scores again",
        .example = "tachi retry all",
        .run = run_tachi_retry,
    },
    {
        .name = "tachi discard",
        .arguments = "ID…|all",
        .min_arguments = 1,
        .max_arguments = ANY_NUMBER,
        .summary = "Take scores out of the queue; the plays stay in your history",
        .example = "tachi discard 12",
        .run = run_tachi_discard,
    },
    {
        .name = "tachi ranking",
        .arguments = "CHART",
        .min_arguments = 1,
        .max_arguments = 1,
        .summary = "Show a chart's ranking on Tachi",
        .example = "tachi ranking song/another.bms",
        .run = run_tachi_ranking,
    },
    {0},
};
