#include "tachi/board.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "base/unix_time.h"
#include "chart/json_text.h"
#include "history/stored_play.h"
#include "history/tachi.h"
#include "tachi/api.h"

#include <stdlib.h>

enum { FRESH_S = 10 * 60, USUAL_HOLD_S = 60, LONGEST_HOLD_S = 60 * 60 };

static void clear_row(void *row) {
    g_free((char *)((RankingRow *)row)->name);
}

static TachiBoard *board_new(void) {
    TachiBoard *board = g_new0(TachiBoard, 1);
    board->rows = g_array_new(FALSE, FALSE, sizeof(RankingRow));
    g_array_set_clear_func(board->rows, clear_row);
    return board;
}

void tachi_board_free(TachiBoard *board) {
    if (board)
        g_array_unref(board->rows);
    g_free(board);
}

// Takes the row's name. False if it lacks what every row has.
static bool add_row(TachiBoard *board, RankingRow row) {
    g_array_append_val(board->rows, row);
    board->players = MAX(board->players, row.place);
    if (row.is_you)
        board->own_place = row.place;
    return row.name && row.place > 0 && row.ex_score != SCORE_NONE;
}

// ---- The server's answers ----

static const json_t *find_by(const json_t *array, const char *key, int64_t id) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (tachi_count(json_array_get(array, i), key) == id)
            return json_array_get(array, i);
    return NULL;
}

typedef struct {
    TachiBoard *board;
    int64_t user_id;
    const json_t *users, *rivals;
    GHashTable *seen; // user ids
} Reading;

static bool read_best(Reading *reading, const json_t *best) {
    int id = tachi_count(best, "userID");
    if (id == SCORE_NONE)
        return false;
    if (!g_hash_table_add(reading->seen, GINT_TO_POINTER(id)))
        return true;
    const json_t *ranking = json_object_get(best, "rankingData");
    const json_t *score = json_object_get(best, "scoreData");
    const json_t *rival = find_by(reading->rivals, "id", id);
    reading->board->players = MAX(reading->board->players, tachi_count(ranking, "outOf"));
    return add_row(
        reading->board,
        (RankingRow){.name = tachi_user_name(rival ? rival : find_by(reading->users, "id", id), id),
                     .place = tachi_count(ranking, "rank"),
                     .lamp_rank = lamp_from_name(tachi_lamp_name(
                                      json_string_value(json_object_get(score, "lamp")))) +
                                  1,
                     .ex_score = tachi_count(score, "score"),
                     .bp = tachi_count(json_object_get(score, "optional"), "bp"),
                     .is_you = id == reading->user_id,
                     .is_rival = rival && id != reading->user_id});
}

static bool is_short_list(const json_t *array) {
    return json_is_array(array) && json_array_size(array) <= LIMIT_TACHI_BOARD_ROWS;
}

static bool read_bests(Reading *reading, const json_t *body, const char *people) {
    const json_t *bests = json_object_get(body, "pbs");
    bool is_sound = is_short_list(bests) && is_short_list(json_object_get(body, people));
    for (size_t i = 0; is_sound && i < json_array_size(bests); i++)
        is_sound = read_best(reading, json_array_get(bests, i));
    return is_sound;
}

static int by_place(const void *first, const void *second) {
    return ((const RankingRow *)first)->place - ((const RankingRow *)second)->place;
}

TachiBoard *tachi_board_from_answers(const json_t *answers, int64_t user_id) {
    const json_t *top = json_object_get(answers, "top");
    const json_t *rivals = json_object_get(answers, "rivals");
    const json_t *own = json_object_get(answers, "own");
    g_autoptr(TachiBoard) board = board_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Reading reading = {board, user_id, json_object_get(top, "users"),
                       json_object_get(rivals, "rivals"), seen};
    if ((rivals && !is_short_list(reading.rivals)) || !read_bests(&reading, top, "users") ||
        (rivals && !read_bests(&reading, rivals, "rivals")) ||
        (own && !read_best(&reading, json_object_get(own, "pb"))))
        return NULL;
    g_array_sort(board->rows, by_place);
    return g_steal_pointer(&board);
}

// ---- The kept copy ----

// NULL for what is no hash.
static char *kept_path(const TachiAccount *account, const char *sha256) {
    if (!sha256 || !*sha256 || sha256[strspn(sha256, "0123456789abcdef")] != '\0')
        return NULL;
    g_autofree char *tag = tachi_account_tag(account);
    g_autofree char *name = g_strdup_printf("tachi/%s/%s.json", tag, sha256);
    return paths_cache(name);
}

// One that cannot be kept is only asked for again.
static void keep(const TachiAccount *account, const char *sha256, const TachiBoard *board) {
    json_t *rows = json_array();
    for (guint i = 0; i < board->rows->len; i++) {
        const RankingRow *row = &g_array_index(board->rows, RankingRow, i);
        json_array_append_new(rows, json_pack("{ss si si si si sb sb}", "name", row->name, "place",
                                              row->place, "lamp", row->lamp_rank, "ex",
                                              row->ex_score, "bp", row->bp, "player", row->is_you,
                                              "rival", row->is_rival));
    }
    json_t *document = json_pack("{si sI so}", "players", board->players, "fetched_at",
                                 (json_int_t)board->fetched_at, "rows", rows);
    char *text = json_dumps(document, JSON_COMPACT);
    g_autofree char *path = kept_path(account, sha256);
    if (text && path)
        file_write(path, text, strlen(text), NULL);
    free(text);
    json_decref(document);
}

static TachiBoard *board_from_kept(const json_t *document) {
    const json_t *rows = json_object_get(document, "rows");
    if (!json_is_array(rows))
        return NULL;
    g_autoptr(TachiBoard) board = board_new();
    board->players = MAX(tachi_count(document, "players"), 0);
    double fetched_at = json_number_value(json_object_get(document, "fetched_at"));
    board->fetched_at = (int64_t)CLAMP(fetched_at, 0, UINT32_MAX);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *kept = json_array_get(rows, i);
        RankingRow row = {
            .name = tachi_text(json_object_get(kept, "name"), LIMIT_TACHI_NAME_LENGTH, NULL),
            .place = tachi_count(kept, "place"),
            .lamp_rank = CLAMP(tachi_count(kept, "lamp"), 0, RANKING_LAMP_RANKS - 1),
            .ex_score = tachi_count(kept, "ex"),
            .bp = tachi_count(kept, "bp"),
            .is_you = json_is_true(json_object_get(kept, "player")),
            .is_rival = json_is_true(json_object_get(kept, "rival"))};
        if (!add_row(board, row))
            return NULL;
    }
    return g_steal_pointer(&board);
}

TachiBoard *tachi_board_load(const TachiAccount *account, const char *sha256) {
    g_autofree char *path = kept_path(account, sha256);
    g_autofree char *text = path ? file_read(path, LIMIT_TACHI_ANSWER_BYTES, NULL, NULL) : NULL;
    json_t *document = text ? json_text_parse(text, NULL, NULL, NULL) : NULL;
    TachiBoard *board = board_from_kept(document);
    json_decref(document);
    return board;
}

bool tachi_board_is_fresh(const TachiBoard *board, int64_t now) {
    return ABS(now - board->fetched_at) < FRESH_S;
}

void tachi_board_outdate(const TachiAccount *account, const char *sha256) {
    g_autoptr(TachiBoard) board = tachi_board_load(account, sha256);
    if (board && board->fetched_at != 0) {
        board->fetched_at = 0;
        keep(account, sha256, board);
    }
}

// ---- Asking ----

typedef struct {
    TachiCall call;
    json_t *answers;
    int64_t *hold_s;
} Fetch;

// Puts the body under `name` in the answers, unless the server says that there is no such thing.
static bool ask(Fetch *fetch, const char *name, const char *path, GError **error) {
    g_auto(TachiAnswer) answer = tachi_call(fetch->call, "/api/v1/%s", path);
    if (answer.body)
        json_object_set(fetch->answers, name, (json_t *)answer.body);
    if (answer.body || (answer.status == HTTP_NOT_FOUND && answer.is_tachis))
        return true;
    *fetch->hold_s = CLAMP(answer.retry_after_s, USUAL_HOLD_S, LONGEST_HOLD_S);
    return tachi_answer_fail(&answer, error);
}

static bool has_best_of(const Fetch *fetch, const char *name) {
    return find_by(json_object_get(json_object_get(fetch->answers, name), "pbs"), "userID",
                   fetch->call.account->user_id) != NULL;
}

static TachiBoard *ask_for_board(Fetch *fetch, const char *sha256, Mode mode, GError **error) {
    int64_t user_id = fetch->call.account->user_id;
    g_autofree char *game = g_strconcat("games/bms/", tachi_play_type(mode), NULL);
    g_autofree char *resolve =
        g_strdup_printf("%s/charts/resolve?matchType=bmsChartHash&identifier=%s", game, sha256);
    if (!ask(fetch, "resolved", resolve, error))
        return NULL;
    const json_t *resolved = json_object_get(fetch->answers, "resolved");
    if (!resolved)
        return board_new();
    g_autofree char *chart = tachi_path_step(
        json_string_value(json_object_get(json_object_get(resolved, "chart"), "chartID")));
    if (!chart) {
        tachi_fail_malformed(error);
        return NULL;
    }

    g_autofree char *top = g_strdup_printf("%s/charts/%s/pbs?startRanking=1", game, chart);
    g_autofree char *own =
        g_strdup_printf("users/%" G_GINT64_FORMAT "/%s/pbs/%s", user_id, game, chart);
    g_autofree char *rivals = g_strconcat(own, "/rivals", NULL);
    if (!ask(fetch, "top", top, error) || !ask(fetch, "rivals", rivals, error) ||
        (!has_best_of(fetch, "top") && !has_best_of(fetch, "rivals") &&
         !ask(fetch, "own", own, error)))
        return NULL;
    TachiBoard *board = tachi_board_from_answers(fetch->answers, user_id);
    if (!board)
        tachi_fail_malformed(error);
    return board;
}

TachiBoard *tachi_board_fetch(const TachiAccount *account, const char *sha256, Mode mode,
                              const atomic_bool *cancelled, int64_t *hold_s, GError **error) {
    *hold_s = 0;
    Fetch fetch = {{.account = account, .cancelled = cancelled}, json_object(), hold_s};
    TachiBoard *board = ask_for_board(&fetch, sha256, mode, error);
    json_decref(fetch.answers);
    if (!board)
        return NULL;
    for (guint i = 0; i < board->rows->len; i++) {
        RankingRow *row = &g_array_index(board->rows, RankingRow, i);
        if (row->is_you) { // not every answer names them
            clear_row(row);
            row->name = g_strdup(account->name);
        }
    }
    board->fetched_at = unix_now();
    keep(account, sha256, board);
    return board;
}
