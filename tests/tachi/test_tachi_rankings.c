#include "db/scores/rivals.h"
#include "player.h"
#include "tachi/bests.h"
#include "tachi/board.h"
#include "tachi/service.h"

#define TOP "startRanking"
#define BEST(user, ranking, score)                                                                \
    SUCCESS("{'users':[" user "],'pbs':[{'userID':1,'rankingData':" ranking ",'scoreData':" score \
            "}]}")

static TachiBoard *fetch(const Player *player, int chart, Mode mode) {
    int64_t hold_s = 0;
    return tachi_board_fetch(player->account, chart_hash(chart), mode, NULL, &hold_s, NULL);
}

static const RankingRow *row_at(const TachiBoard *board, guint index) {
    g_assert_cmpuint(index, <, board->rows->len);
    return &g_array_index(board->rows, RankingRow, index);
}

static void test_board(Player *player, gconstpointer unused) {
    save(live_play(200));
    player_send(player);
    int with_key = tachi_server_count(player->server, TACHI_KEY);
    tachi_board_free(fetch(player, 200, MODE_7K));
    g_assert_cmpint(tachi_server_count(player->server, TACHI_KEY), ==, with_key);

    g_autoptr(TachiBoard) board = tachi_board_load(player->account, chart_hash(200));
    g_assert_cmpuint(board->rows->len, ==, 102);
    g_assert_cmpint(board->players, ==, 122);
    g_assert_cmpint(board->own_place, ==, 121);
    const RankingRow *second = row_at(board, 1), *mine = row_at(board, 100),
                     *rival = row_at(board, 101);
    g_assert_cmpstr(second->name, ==, "player101");
    g_assert_true(second->ex_score == 995 && second->bp == 1 && second->lamp_rank == 5);
    g_assert_true(mine->is_you && !mine->is_rival && g_str_equal(mine->name, "Me"));
    g_assert_true(rival->is_rival && rival->place == 122 && g_str_equal(rival->name, "Rival"));

    tachi_server_script(player->server, "/rivals", "200 OK", SUCCESS("{'pbs':[],'rivals':[]}"));
    g_autoptr(TachiBoard) without_rivals = fetch(player, 200, MODE_7K);
    g_assert_cmpint(without_rivals->own_place, ==, 121);
    g_autoptr(TachiBoard) unknown = fetch(player, 201, MODE_14K);
    g_assert_cmpuint(unknown->rows->len, ==, 0);

    player_link(player, player->server, TACHI_OTHER_KEY);
    g_assert_null(tachi_board_load(player->account, chart_hash(200)));
}

static void test_names_stay_text(Player *player, gconstpointer unused) {
    tachi_server_script(player->server, TOP, "200 OK",
                        BEST("{'id':1,'username':'\\u001b[2J%s\\n\\u202e\\u0000{a}"
                             "曲0123456789012345678901234567890'}",
                             "{'rank':1}", "{'score':5,'lamp':'NO PLAY'}"));
    g_autoptr(TachiBoard) board = fetch(player, 1, MODE_7K);
    g_assert_cmpstr(row_at(board, 0)->name, ==, "[2J%s   {a}曲012345678901234567890123456");
    g_assert_cmpint(row_at(board, 0)->lamp_rank, ==, 0);
    g_assert_cmpint(row_at(board, 0)->bp, ==, SCORE_NONE);
}

static void test_bad_answers_leave_the_kept_board(Player *player, gconstpointer unused) {
    g_autoptr(GString) many = g_string_new("{'success':true,'body':{'pbs':[],'users':[0");
    for (int i = 0; i < 1000; i++)
        g_string_append(many, ",0");
    g_string_append(many, "]}}");
    const char *const answers[][3] = {
        {"resolve", "200 OK", SUCCESS("{'chart':{'chartID':'..'}}")},
        {"resolve", "404 Not Found", "<html>"},
        {TOP, "429 Slow", FAILURE("No.")},
        {TOP, "404 Not Found", FAILURE("No.")},
        {TOP, "200 OK", SUCCESS("[]")},
        {TOP, "200 OK", many->str},
        {TOP, "200 OK", BEST("", "{'rank':0}", "{'score':5}")},
        {TOP, "200 OK", BEST("", "{'rank':1}", "{'score':-5}")},
        {TOP, "200 OK", BEST("", "{'rank':1}", "{'score':1e30}")},
        {TOP, "200 OK", BEST("", "7", "'text'")},
        {"/rivals", "200 OK", SUCCESS("{'pbs':[null],'rivals':[]}")},
    };
    tachi_board_free(fetch(player, 1, MODE_7K));
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        tachi_server_script(player->server, answers[i][0], answers[i][1], answers[i][2]);
        g_assert_null(fetch(player, 1, MODE_7K));
    }
    g_autoptr(TachiBoard) kept = tachi_board_load(player->account, chart_hash(1));
    g_assert_cmpuint(kept->rows->len, ==, 101);
}

static void test_rival(Player *player, gconstpointer unused) {
    g_autoptr(ProgramRun) nobody = support_run("rival", "add", "tachi:No/body?", NULL);
    assert_contains(nobody->err, "has no such player");
    g_assert_cmpint(tachi_server_count(player->server, "/users/No%2Fbody%3F/games"), ==, 2);
    g_autoptr(ProgramRun) added =
        support_run("rival", "add", "tachi:Rival", "--name", "Friend", "--json", NULL);
    g_assert_cmpfloat(support_number(added, "bests"), ==, 1);
    tachi_server_script(player->server, "14K", "500 Error", "");
    tachi_server_script(player->server, "7K", "200 OK", SUCCESS("{'pbs':[],'charts':[]}"));
    size_t count = 0;
    g_assert_false(tachi_rival_add(player->account, "Rival", "Friend", NULL, &count, NULL));

    g_autoptr(ProgramRun) run =
        support_run("scores", "sql", "SELECT * FROM rival_scores", "--json", NULL);
    g_autofree char *sha256 = g_strnfill(64, 'a');
    g_assert_cmpstr(support_text(run, "rival"), ==, "Friend");
    g_assert_cmpstr(support_text(run, "sha256"), ==, sha256);
    g_assert_cmpstr(support_text(run, "lamp"), ==, "hard");
    g_assert_cmpfloat(support_number(run, "ex_score"), ==, 3);
    g_assert_cmpfloat(support_number(run, "verified"), ==, 0);
}

// ---- The service ----

typedef struct {
    TachiService *service;
    int64_t now_us;
    const Ranking *ranking;
} Game;

static void frame(Game *game, int chart) {
    game->now_us += G_USEC_PER_SEC / 10;
    g_assert_cmpint(game->now_us, <, G_TIME_SPAN_HOUR);
    tachi_service_update(game->service, game->now_us);
    game->ranking = tachi_service_ranking(game->service, chart_hash(chart), MODE_7K);
    g_usleep(1000);
}

#define run_until(game, chart, condition) \
    do                                    \
        frame(game, chart);               \
    while (!(condition))

static void test_a_play_moves_the_place(Player *player, gconstpointer unused) {
    save(live_play(200));
    player_send(player);
    g_autoptr(TachiService) service = tachi_service_new();
    Game game = {.service = service};
    run_until(&game, 200, game.ranking->state == RANKING_READY);
    g_assert_cmpint(game.ranking->place, ==, 121);
    g_assert_cmpstr(game.ranking->your_name, ==, "Me");

    tachi_server_script(player->server, IMPORT, "409 Conflict", FAILURE("Ongoing."));
    PlayRecord better = live_play(992);
    better.chart.sha256 = chart_hash(200);
    save(better);
    run_until(&game, 200, game.ranking->place == 3);
    g_assert_cmpint(game.ranking->previous_place, ==, 121);
    g_assert_cmpint(tachi_server_count(player->server, IMPORT), ==, 3);
    g_assert_cmpint(tachi_service_ranking(service, chart_hash(200), MODE_9K)->state, ==,
                    RANKING_OFF);

    g_assert_true(tachi_unlink(NULL));
    run_until(&game, 200, game.ranking->state == RANKING_OFF);
    g_assert_cmpuint(game.ranking->row_count, ==, 0);
}

static void test_scrolling_asks_nothing(Player *player, gconstpointer unused) {
    tachi_board_free(fetch(player, 1, MODE_7K));
    g_autoptr(TachiService) service = tachi_service_new();
    Game game = {.service = service};
    run_until(&game, 1, game.ranking->state == RANKING_READY);
    for (int chart = 2; chart < 100; chart++)
        frame(&game, chart);
    g_assert_cmpint(tachi_server_count(player->server, "resolve"), ==, 1);
}

static void test_kept_rows_show_while_offline(Player *player, gconstpointer unused) {
    tachi_board_free(fetch(player, 1, MODE_7K));
    tachi_board_outdate(player->account, chart_hash(1));
    tachi_server_set_mood(player->server, TACHI_OFFLINE);
    g_autoptr(TachiService) service = tachi_service_new();
    Game game = {.service = service};
    run_until(&game, 1, game.ranking->state == RANKING_FAILED);
    g_assert_cmpuint(game.ranking->row_count, ==, 101);
    tachi_server_set_mood(player->server, TACHI_PLAIN);
    int64_t failed_us = game.now_us;
    run_until(&game, 1, game.ranking->state == RANKING_READY);
    g_assert_cmpint(game.now_us - failed_us, >=, G_TIME_SPAN_MINUTE);
}

static void test_quitting_on_a_silent_server(Player *player, gconstpointer unused) {
    save(live_play(200));
    tachi_server_script(player->server, IMPORT, TACHI_HANG, NULL);
    tachi_server_script(player->server, "resolve", TACHI_HANG, NULL);
    Game game = {.service = tachi_service_new()};
    run_until(&game, 1,
              tachi_server_count(player->server, IMPORT) &&
                  tachi_server_count(player->server, "resolve"));
    g_assert_cmpint(game.ranking->state, ==, RANKING_LOADING);
    tachi_service_free(game.service);
    // A request that had run into its time limit would have left that as the problem.
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(player->account, NULL);
    g_assert_null(outbox->problem);
    g_assert_cmpuint(outbox->waiting->len, ==, 1);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    add_player_test("/tachi/rankings/board", test_board);
    add_player_test("/tachi/rankings/names-stay-text", test_names_stay_text);
    add_player_test("/tachi/rankings/bad-answers", test_bad_answers_leave_the_kept_board);
    add_player_test("/tachi/rankings/rival", test_rival);
    add_player_test("/tachi/rankings/a-play-moves-the-place", test_a_play_moves_the_place);
    add_player_test("/tachi/rankings/scrolling", test_scrolling_asks_nothing);
    add_player_test("/tachi/rankings/offline", test_kept_rows_show_while_offline);
    add_player_test("/tachi/rankings/quitting", test_quitting_on_a_silent_server);
    return g_test_run();
}
