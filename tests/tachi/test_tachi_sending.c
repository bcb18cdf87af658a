#include "db/scores/forget.h"
#include "db/scores/transfer.h"
#include "player.h"

#define POLL "/poll-status"
#define assert_queue(player, expected) g_assert_cmpstr(player_queue(player), ==, expected)
#define assert_sending(player, state) g_assert_cmpint(player_send(player), ==, state)
#define assert_requests(player, text, count) \
    g_assert_cmpint(tachi_server_count((player)->server, text), ==, count)
#define assert_taken(player, count) \
    g_assert_cmpint(tachi_server_scores((player)->server), ==, count)

enum { DAY_S = 24 * 60 * 60 };

static void set_sending(const Player *player, bool is_on) {
    g_assert_true(tachi_outbox_set_sending(player->account, is_on, NULL));
}

static void test_under_our_name_and_once(Player *player, gconstpointer unused) {
    PlayRecord doubles = live_play(201);
    doubles.chart.mode = "14k";
    save(live_play(200));
    save(doubles);
    save(live_play(202));
    assert_queue(player, "waiting:200 waiting:201 waiting:202");
    assert_sending(player, SENDING_IDLE);
    assert_sending(player, SENDING_IDLE);
    assert_queue(player, "");
    assert_taken(player, 3);
    assert_requests(player, IMPORT, 2);
    assert_requests(player, "\"playtype\":\"7K\",\"service\":\"beatfall\"", 1);
    assert_requests(player, "\"playtype\":\"14K\",\"service\":\"beatfall\"", 1);
    assert_requests(player, "User-Agent: Beatfall\r",
                    tachi_server_count(player->server, "HTTP/1.1"));
}

static void test_only_what_the_export_takes(Player *player, gconstpointer unused) {
    PlayRecord plays[8];
    for (int i = 0; i < 8; i++)
        plays[i] = live_play(200 + i);
    plays[0].source = SCORE_SOURCE_INPUT;
    plays[1].assisted = true;
    plays[2].rules = "beatoraja";
    plays[3].ln = "cn";
    plays[4].random_branches = "1";
    plays[5].chart.mode = "9k";
    plays[6].lamp = NULL;
    for (int i = 0; i < 8; i++)
        save(plays[i]);
    assert_queue(player, "waiting:207");
}

static void test_only_plays_made_while_it_is_on(Player *player, gconstpointer unused) {
    save(live_play(200));
    set_sending(player, false);
    save(live_play(201));
    assert_sending(player, SENDING_IDLE);
    assert_requests(player, IMPORT, 0);
    set_sending(player, true);
    PlayRecord after_clock_change = live_play(202), restored = live_play(203);
    after_clock_change.played_at = player->now - DAY_S / 2;
    restored.played_at = player->now - (int64_t)30 * DAY_S;
    save(after_clock_change);
    save(restored);
    set_sending(player, true);
    assert_queue(player, "waiting:200 waiting:202");
}

static void test_imported_and_forgotten_plays(Player *player, gconstpointer unused) {
    g_autofree char *friends = support_scratch_path("friend/scores.db");
    PlayRecord theirs = live_play(300);
    g_auto(SaveOutcome) outcome = scores_save_play(friends, &theirs);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
    int64_t id = save(live_play(200));
    g_autoptr(ProgramRun) import = support_run("scores", "import", friends, "--json", NULL);
    g_assert_cmpfloat(support_number(import, "imported"), ==, 1);
    assert_queue(player, "waiting:200");

    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_auto(Forgotten) forgotten = {0};
    g_assert_true(scores_forget(scores, FORGET_PLAYS, &id, 1, &forgotten, NULL));
    assert_sending(player, SENDING_IDLE);
    assert_requests(player, IMPORT, 0);
}

static void test_a_week_offline(Player *player, gconstpointer unused) {
    enum { PLAYS = 2100 };
    g_autofree PlayRecord *plays = g_new(PlayRecord, PLAYS);
    for (int i = 0; i < PLAYS; i++) {
        plays[i] = live_play(200 + i);
        plays[i].uid = plays[i].chart.sha256;
        plays[i].played_at = player->now + i;
    }
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_assert_true(scores_add_plays(scores, plays, PLAYS, NULL));
    tachi_server_set_mood(player->server, TACHI_OFFLINE);
    for (int day = 0; day < 7; day++, player->now += DAY_S)
        assert_sending(player, SENDING_FAILED);
    tachi_server_set_mood(player->server, TACHI_PLAIN);
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, PLAYS);
    assert_requests(player, IMPORT, 7 + 3);
}

static void test_five_imports_a_minute(Player *player, gconstpointer unused) {
    for (int i = 0; i < 6; i++) {
        save(live_play(200 + i));
        g_assert_cmpint(player_step(player).sent, ==, i < 5);
    }
    player->now += 60;
    g_assert_cmpint(player_step(player).wait_s, >, 0);
    player->now -= DAY_S; // a clock that is put back costs no more than a minute
    g_assert_cmpint(player_step(player).wait_s, <=, 62);
    assert_requests(player, IMPORT, 5);
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 6);
}

static void test_202_is_polled(Player *player, gconstpointer unused) {
    tachi_server_set_mood(player->server, TACHI_WITH_WORKERS);
    save(live_play(200));
    save(live_play(TACHI_EX_ORPHAN));
    g_assert_cmpint(player_step(player).wait_s, >, 0);
    assert_queue(player, "importing:200 importing:101");
    const char *const troubles[] = {TACHI_DROP, "503 Down", "429 Slow"};
    for (size_t i = 0; i < G_N_ELEMENTS(troubles); i++, player->now += 100) {
        tachi_server_script(player->server, POLL, troubles[i], "");
        assert_sending(player, SENDING_FAILED);
    }
    assert_sending(player, SENDING_IDLE);
    assert_queue(player, "unknown:101");
    assert_requests(player, IMPORT, 1);
    assert_requests(player, "/elsewhere", 0);
}

static void test_202_that_comes_to_nothing(Player *player, gconstpointer unused) {
    tachi_server_set_mood(player->server, TACHI_WITH_WORKERS);
    save(live_play(200));
    const char *const endings[] = {"404 Gone", "409 Busy", "500 Error", "501 None"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        tachi_server_script(player->server, POLL, endings[i], FAILURE("No."));
        assert_sending(player, SENDING_FAILED);
        assert_queue(player, "waiting:200");
    }
    player_step(player);
    player->now += DAY_S;
    player_step(player); // still ongoing
    assert_queue(player, "waiting:200");
    tachi_server_script(player->server, POLL, "400 Bad", FAILURE("No."));
    assert_sending(player, SENDING_IDLE);
    assert_queue(player, "refused:200");
}

static void test_answers_that_lose_nothing(Player *player, gconstpointer unused) {
    g_autoptr(TachiServer) elsewhere = tachi_server_new();
    g_autofree char *redirect =
        g_strconcat("307 Moved\r\nLocation: ", tachi_server_url(elsewhere), IMPORT, NULL);
    g_autofree char *huge = g_strnfill(9 << 20, ' '), *deep = g_strnfill(100000, '[');
    const char *const answers[][2] = {
        {"409 Conflict", FAILURE("Ongoing import.")},
        {"500 Error", FAILURE("Oops.")},
        {"502 Bad Gateway", "<html>"},
        {"503 Down", ""},
        {"403 Forbidden", "<html>A firewall"},
        {"400 Bad", "<html>A proxy"},
        {"404 Not Found", FAILURE("No.")},
        {"200 OK", "<html>A hotel"},
        {"200 OK", FAILURE("No.")},
        {"200 OK", SUCCESS("{}")},
        {"200 OK", "{'success':true,'body':{'errors':["},
        {"200 OK", "\xff\xfe"},
        {"200 OK", huge},
        {"200 OK", deep},
        {"202 Accepted", SUCCESS("{'importID':'..'}")},
        {redirect, ""},
        {TACHI_DROP, ""},
    };
    save(live_play(200));
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        tachi_server_script(player->server, IMPORT, answers[i][0], answers[i][1]);
        assert_sending(player, SENDING_FAILED);
        assert_queue(player, "waiting:200");
    }
    g_assert_cmpint(tachi_server_count(elsewhere, ""), ==, 0);
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 1);
}

static void test_429_is_waited_out(Player *player, gconstpointer unused) {
    const struct {
        const char *status;
        int wait_s;
    } cases[] = {{"429 Slow\r\nRetry-After: 300", 300},
                 {"429 Slow", 62},
                 {"429 Slow\r\nRetry-After: 99999999", 3600}};
    save(live_play(200));
    for (int i = 0; i < (int)G_N_ELEMENTS(cases); i++) {
        tachi_server_script(player->server, IMPORT, cases[i].status, FAILURE("Too many."));
        g_assert_cmpint(player_step(player).wait_s, ==, cases[i].wait_s);
        player->now += cases[i].wait_s - 1;
        assert_sending(player, SENDING_FAILED);
        assert_requests(player, IMPORT, i + 1);
        player->now++;
    }
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 1);
}

static void test_revoked_key(Player *player, gconstpointer unused) {
    save(live_play(200));
    tachi_server_set_mood(player->server, TACHI_REVOKED);
    assert_sending(player, SENDING_KEY_REFUSED);
    save(live_play(201));
    player->now += DAY_S;
    assert_sending(player, SENDING_KEY_REFUSED);
    assert_requests(player, IMPORT, 1);
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(player->account, NULL);
    g_assert_true(outbox->is_key_refused);
    g_assert_cmpstr(outbox->problem, ==, "the server answered with status 401: No such key: …");

    tachi_server_set_mood(player->server, TACHI_PLAIN);
    player_link(player, player->server, TACHI_KEY);
    tachi_server_script(player->server, IMPORT, "403 Forbidden", FAILURE("You are banned."));
    assert_sending(player, SENDING_KEY_REFUSED);
    player_link(player, player->server, TACHI_KEY);
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 2);
}

static void test_errors_for_single_scores(Player *player, gconstpointer unused) {
    const int scores[] = {200, TACHI_EX_ORPHAN, 201, TACHI_EX_INVALID, 202,
                          203, TACHI_EX_SCHEMA, 204};
    for (size_t i = 0; i < G_N_ELEMENTS(scores); i++)
        save(live_play(scores[i]));
    assert_sending(player, SENDING_IDLE);
    assert_queue(player, "unknown:101 refused:102 refused:104");
    assert_taken(player, 5);
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(player->account, NULL);
    const QueuedPlay *invalid = outbox->returned->pdata[1];
    g_assert_cmpstr(invalid->note, ==, "Too many notes.");

    save(live_play(TACHI_EX_INTERNAL));
    assert_sending(player, SENDING_FAILED);
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 6);

    g_assert_true(tachi_outbox_retry(player->account, invalid->play->uid, NULL));
    assert_queue(player, "waiting:102 unknown:101 refused:104");
    g_assert_true(tachi_outbox_discard(player->account, NULL, NULL));
    assert_queue(player, "");
}

// Whatever the mix, each play ends with its own fate, and one that crashes the server holds up
// none.
static void test_any_mix(Player *player, gconstpointer unused) {
    g_autoptr(GRand) random = g_rand_new_with_seed(20);
    int counts[TACHI_EX_CRASH + 1] = {0}, good = 0;
    save(live_play(TACHI_EX_CRASH));
    for (int i = 0; i < 24; i++) {
        const int bad[] = {TACHI_EX_ORPHAN, TACHI_EX_INVALID, TACHI_EX_SCHEMA};
        int pick = g_rand_int_range(random, 0, 8);
        PlayRecord play = live_play(pick < 3 ? bad[pick] : 200 + i);
        if (play.ex_score != TACHI_EX_ORPHAN)
            play.chart.sha256 = chart_hash(g_rand_int_range(random, 0, 4));
        *(pick < 3 ? &counts[bad[pick]] : &good) += 1;
        save(play);
    }
    for (int tries = 0; tries < 30; tries++)
        assert_sending(player, SENDING_FAILED);
    assert_taken(player, good);
    g_autoptr(TachiOutbox) outbox = tachi_outbox_read(player->account, NULL);
    g_assert_cmpuint(outbox->waiting->len, ==, 1);
    g_assert_cmpint(outbox->returned->len, ==, 24 - good);
    for (guint i = 0; i < outbox->returned->len; i++) {
        const QueuedPlay *queued = outbox->returned->pdata[i];
        g_assert_cmpint(counts[queued->play->ex_score]--, >, 0);
        g_assert_cmpint(queued->fate == FATE_UNKNOWN_CHART, ==,
                        queued->play->ex_score == TACHI_EX_ORPHAN);
    }
}

static void test_two_copies_and_a_kill(Player *player, gconstpointer unused) {
    save(live_play(200));
    tachi_server_script(player->server, IMPORT, TACHI_HANG, NULL);
    g_autoptr(GSubprocess) other = start_program("", (const char *[]){"tachi", "send", NULL});
    tachi_server_await(player->server, IMPORT);
    save(live_play(201));
    g_assert_cmpint(player_step(player).wait_s, >, 0);
    assert_requests(player, IMPORT, 1);

    g_subprocess_force_exit(other);
    g_subprocess_wait(other, NULL, NULL);
    assert_queue(player, "waiting:200 waiting:201");
    assert_sending(player, SENDING_IDLE);
    assert_taken(player, 2);
}

static void test_scores_go_to_no_other_account(Player *player, gconstpointer unused) {
    g_autoptr(TachiServer) second = tachi_server_new();
    save(live_play(200));
    player_link(player, player->server, TACHI_OTHER_KEY);
    save(live_play(201));
    assert_queue(player, "");
    player_link(player, second, TACHI_OTHER_KEY);
    set_sending(player, true);
    save(live_play(202));
    assert_sending(player, SENDING_IDLE);
    g_assert_cmpint(tachi_server_scores(second), ==, 1);
    g_assert_cmpint(tachi_server_count(second, TACHI_KEY), ==, 0);

    player_link(player, player->server, TACHI_KEY);
    assert_sending(player, SENDING_IDLE);
    assert_requests(player, IMPORT, 0);
    set_sending(player, true);
    assert_queue(player, "waiting:200");

    g_assert_true(tachi_account_delete(NULL)); // by hand, with sending on
    save(live_play(203));
    player_link(player, player->server, TACHI_KEY);
    assert_queue(player, "waiting:200");
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    add_player_test("/tachi/sending/under-our-name-and-once", test_under_our_name_and_once);
    add_player_test("/tachi/sending/only-what-the-export-takes", test_only_what_the_export_takes);
    add_player_test("/tachi/sending/only-plays-made-while-on", test_only_plays_made_while_it_is_on);
    add_player_test("/tachi/sending/imported-and-forgotten", test_imported_and_forgotten_plays);
    add_player_test("/tachi/sending/a-week-offline", test_a_week_offline);
    add_player_test("/tachi/sending/five-a-minute", test_five_imports_a_minute);
    add_player_test("/tachi/sending/202", test_202_is_polled);
    add_player_test("/tachi/sending/202-comes-to-nothing", test_202_that_comes_to_nothing);
    add_player_test("/tachi/sending/answers-that-lose-nothing", test_answers_that_lose_nothing);
    add_player_test("/tachi/sending/429", test_429_is_waited_out);
    add_player_test("/tachi/sending/revoked-key", test_revoked_key);
    add_player_test("/tachi/sending/single-scores", test_errors_for_single_scores);
    add_player_test("/tachi/sending/any-mix", test_any_mix);
    add_player_test("/tachi/sending/two-copies-and-a-kill", test_two_copies_and_a_kill);
    add_player_test("/tachi/sending/no-other-account", test_scores_go_to_no_other_account);
    return g_test_run();
}
