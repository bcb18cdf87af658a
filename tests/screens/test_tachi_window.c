#include "menu_driver.h"

#include "db/scores.h"
#include "support/support.h"
#include "support/tachi_server.h"
#include "tachi/account.h"

static void save_play(int ex_score, const char *title) {
    g_autofree char *path = scores_default_path();
    g_autofree char *hash = g_strdup_printf("%064d", ex_score);
    PlayRecord play = {.source = SCORE_SOURCE_LIVE,
                       .chart = {.sha256 = hash, .title = title, .mode = "7k"},
                       .rules = "lr2",
                       .ln = "ln",
                       .lamp = "hard",
                       .ex_score = ex_score,
                       .great = ex_score};
    g_auto(SaveOutcome) outcome = scores_save_play(path, &play);
    g_assert_cmpint(outcome.status, ==, SAVE_STORED);
}

static App *open_linked(const TachiServer *server) {
    App *app = menu_driver_open(SETTINGS_PAGE_TACHI);
    menu_driver_await(app, "Paste a key");
    menu_driver_press(app, "Return");
    menu_driver_type(app, TACHI_KEY); // in the wrong field
    g_assert_true(menu_driver_sees(app, "not a server's address"));
    g_assert_false(menu_driver_sees(app, "5ec2"));
    menu_driver_press(app, "Escape Return");
    menu_driver_type(app, tachi_server_url(server));
    g_assert_true(menu_driver_sees(app, tachi_server_label(tachi_server_url(server))));

    SDL_SetClipboardText(TACHI_KEY "\n");
    menu_driver_press(app, "Down Return");
    g_assert_true(menu_driver_sees(app, "Your key for 127.0.0.1:"));
    g_assert_true(menu_driver_sees(app, "••••"));
    g_assert_false(menu_driver_sees(app, "5ec2"));
    menu_driver_press(app, "Return");
    menu_driver_await(app, "Send my scores");
    return app;
}

static void test_linking_sending_and_unlinking(void) {
    g_autoptr(TachiServer) server = tachi_server_new();
    g_autoptr(App) app = open_linked(server);
    g_assert_cmpfloat(menu_driver_select(app, "Send my scores")->value, ==, 0);
    assert_contains(menu_driver_selected(app)->help, "operators decide");
    menu_driver_press(app, "Return");
    menu_driver_await(app, "Waiting");

    save_play(200, "Taken");
    save_play(TACHI_EX_INVALID, "Doubted");
    menu_driver_await(app, "REFUSED");
    g_assert_cmpint(tachi_server_scores(server), ==, 1);

    tachi_server_set_mood(server, TACHI_REVOKED);
    save_play(201, "Late");
    menu_driver_await(app, "The server no longer takes your key");
    g_assert_true(menu_driver_sees(app, "Late"));

    menu_driver_press(app, "Home Delete Return");
    menu_driver_await(app, "Server");
    g_assert_null(tachi_account_load(NULL));
}

static void test_closing_on_a_silent_server(void) {
    g_autoptr(TachiServer) server = tachi_server_new();
    g_autoptr(App) app = open_linked(server);
    tachi_server_script(server, "/pbs/all", TACHI_HANG, NULL);
    menu_driver_select(app, "Add a rival from Tachi…");
    menu_driver_press(app, "Return");
    menu_driver_type(app, "Rival");
    menu_driver_await(app, "Asking the server");
    tachi_server_await(server, "/pbs/all");
    g_clear_pointer(&app, app_free);
    g_assert_null(scores_open_own_if_any(NULL));
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/tachi/window/linking", test_linking_sending_and_unlinking);
    g_test_add_func("/tachi/window/closing", test_closing_on_a_silent_server);
    return g_test_run();
}
