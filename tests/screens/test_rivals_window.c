// Friends in the window: their files, their scores beside the player's, their ghosts and replays,
// and a server's ranking.
#include "songs.h"

#include "db/database.h"
#include "db/scores/rivals.h"
#include "history/ranking.h"
#include "history/sharing.h"
#include "screens/result/result_names.h"
#include "screens/select/select_screen.h"
#include "screens/shmup/shmup_names.h"
#include "simulation/simulated_player.h"
#include "support/tachi_server.h"
#include "tachi/link.h"

#include <glib/gstdio.h>

static Chart *reference_chart(void) {
    g_autofree char *path = support_scratch_path("reference/chart.bme");
    return chart_load(path, NULL, NULL, NULL);
}

// They play it on a random, write NAME/scores.db, and share that as NAME.beatfall.
static void friend_plays(const char *name, const Chart *chart, Habits habits) {
    g_autofree char *folder = support_scratch_path(name);
    g_autofree char *database = g_build_filename(folder, "scores.db", NULL);
    g_autofree char *file = g_strconcat(folder, SHARE_EXTENSION, NULL);
    g_autoptr(ScoreDb) scores = scores_open(database, NULL);
    PlayOptions options = play_options_default(chart->mode);
    options.lanes = LANES_RANDOM;
    options.seed = 7;
    Rng rng = rng_new(1);
    simulated_play(scores, chart, &options, &habits, DRIVER_NOW - 86400, &rng);
    g_autoptr(Share) share = sharing_write(scores, name, (ShareChoice){0}, file, NULL);
    g_assert_nonnull(share);
}

static void return_to_select(App *app) {
    for (int presses = 0; !g_str_equal(driver_scene(app), "select"); presses++) {
        g_assert_cmpint(presses, <, 4);
        driver_press(app, "escape");
        driver_wait(app, 0.4);
    }
    driver_wait(app, 0.1);
}

static void drop_share(App *app, const char *file) {
    driver_drop(app, file);
    driver_wait_for_text(app, "Aki");
    return_to_select(app);
}

static void choose_rival_item(App *app, const char *label) {
    driver_press(app, "l");
    driver_wait(app, 0.2);
    driver_click_text(app, label);
    driver_point(app, DRIVER_CORNER, 0);
}

// Aki is perfect up to the middle of the song, and then lets go.
static App *open_with_aki(void) {
    App *app = driver_open(NULL);
    songs_drop_reference(app);
    g_autoptr(Chart) chart = reference_chart();
    friend_plays("Aki", chart, (Habits){.lets_go_at = 0.55});
    drop_share(app, "Aki.beatfall");
    return app;
}

static int their_ex_score(void) {
    return (int)g_ascii_strtoll(driver_query("SELECT ex_score FROM rival_scores"), NULL, 10);
}

static void test_ghost_battle(void) {
    g_autoptr(App) app = open_with_aki();
    g_assert_cmpstr(driver_query("SELECT rival, verified FROM rival_scores"), ==, "Aki|1");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM best_scores"), ==, "0");
    g_assert_cmpstr(driver_rows(app, SELECT_SONGS, SELECT_ROW_RIVAL_LEAD), ==, "1");
    int theirs = their_ex_score();
    g_assert_cmpfloat(driver_value(app, RIVAL_EX_SCORE).number, ==, theirs);
    g_assert_cmpfloat(2 * driver_value(app, RIVAL_GRADES + GRADE_PGREAT).number, ==, theirs);

    choose_rival_item(app, "Race Aki's ghost");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 1.9);
    assert_sees(app, "VS Aki");
    g_assert_cmpfloat(driver_value(app, RIVAL_GRADES + GRADE_PGREAT).number, ==, 0);
    driver_wait_for_song(app, 2.1);
    g_assert_cmpfloat(driver_value(app, RIVAL_GRADES + GRADE_PGREAT).number, ==, 1);
    g_assert_cmpfloat(driver_value(app, RIVAL_COMBO).number, ==, 1);
    driver_wait_for_song(app, 3.25);
    driver_queue_keys("left-shift"); // no shuffle moves the turntable
    driver_wait_for_scene(app, "result");
    g_autofree char *verdict =
        g_strdup_printf("You lost by %d", theirs - (int)driver_value(app, SCORE_EX).number);
    driver_wait_for_text(app, verdict);
    g_assert_cmpstr(driver_rows(app, RANKING_RIVALS, RANKING_ROW_NAME), ==, "Aki|This play");

    driver_wait(app, 1);
    driver_press(app, "r"); // elsewhere this shuffles anew
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 3.25);
    driver_queue_keys("left-shift");
    songs_leave_result(app, "result", "select");
    g_assert_cmpstr(
        driver_query("SELECT count(*), count(DISTINCT lane_order), min(source) FROM play"
                     " WHERE options = (SELECT options FROM rival_play)"),
        ==, "2|1|live");
    assert_contains(driver_query("SELECT options FROM play"), "seed=7");
    assert_setting(app, SETTING_PLAY_LANES, "normal");
}

static void test_a_ghost_in_a_skin_that_knows_none(void) {
    g_autoptr(App) app = open_with_aki();
    settings_set(app_settings(app), SETTING_SKINS_PLAY_7K, "minimal", NULL);
    choose_rival_item(app, "Race Aki's ghost");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 1.9);
    assert_sees(app, "VS Aki\n+0");
    driver_wait_for_song(app, 2.1);
    assert_sees(app, "VS Aki\nPGREAT");
}

static void test_their_real_pace(void) {
    g_autoptr(App) app = open_with_aki();
    settings_set(app_settings(app), SETTING_PLAY_PACEMAKER, "rival", NULL);
    driver_press(app, "return");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 3);
    assert_shown(app, SCORE_TARGET_NAME, "Aki");
    g_assert_false(driver_value(app, RIVAL_IS_GHOST).on);
    double notes = driver_value(app, SCORE_NOTES_JUDGED).number;
    g_assert_cmpfloat(notes, >, 0);
    g_assert_cmpfloat(their_ex_score(), <, driver_value(app, SCORE_MAX_EX).number - 6);
    g_assert_cmpfloat(driver_value(app, SCORE_EX_DIFF).number, ==, -2 * notes);
}

static void test_watching_and_taking_over(void) {
    g_autoptr(App) app = open_with_aki();
    choose_rival_item(app, "Watch Aki");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 2.6);
    assert_sees(app, "Replay by Aki");
    g_assert_cmpfloat(driver_value(app, SCORE_PGREAT).number, >=, 2);
    driver_press(app, "return");
    driver_wait_for_text(app, "Taken over from a replay: it sets no bests.");
    driver_wait_for_scene(app, "result");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play"), ==, "0");
}

static void test_a_database_is_asked_about(void) {
    g_autoptr(App) app = open_with_aki();
    g_autoptr(Chart) chart = reference_chart();
    friend_plays("Mio", chart, (Habits){0});
    driver_drop(app, "Mio/scores.db");
    driver_wait_for_text(app, "Whose scores?");
    driver_click_text(app, "A rival's, under another name…");
    driver_type(app, "Mio {x} <b>");
    driver_press(app, "return");
    driver_wait_for_text(app, "Mio {x} <b>");
    return_to_select(app);
    g_assert_cmpstr(driver_query("SELECT count(*) FROM best_scores"), ==, "0");
    g_assert_cmpstr(driver_rows(app, RANKING_RIVALS, RANKING_ROW_NAME), ==, "Mio {x} <b>|Aki");

    assert_shown(app, RIVAL_NAME, "Aki"); // who is just ahead
    choose_rival_item(app, "Main rival");
    driver_press(app, "right");
    assert_shown(app, RIVAL_NAME, "Mio {x} <b>");
}

// Their replay still has a ghost, but that must not vouch for the higher score beside it.
static void test_an_edited_best_is_marked(void) {
    g_autoptr(App) app = open_with_aki();
    g_autofree char *path = support_scratch_path("Aki.beatfall");
    driver_press(app, "l");
    assert_sees(app, "Aki\nVerified");
    driver_press(app, "escape");
    Database *file = database_open(path, DATABASE_WRITE, 0, NULL);
    database_run(file, "UPDATE rival_best SET ex_score = max_ex_score", NULL);
    database_close(file);
    drop_share(app, "Aki.beatfall");
    driver_press(app, "l");
    assert_sees(app, "Aki\nNot verified");
    assert_sees(app, "Race Aki's ghost");
}

static void test_a_damaged_file_changes_nothing(void) {
    g_autoptr(App) app = driver_open(NULL);
    g_free(support_write("Aki.beatfall", "SQLite format 3"));
    driver_drop(app, "Aki.beatfall");
    driver_wait(app, 0.2);
    assert_contains(driver_texts(app), "Aki.beatfall");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM rival"), ==, "0");
}

static void test_a_level_and_queries(void) {
    const char *hashes[] = {songs_write_chart("a/a.bms", "#TITLE Won"),
                            songs_write_chart("b/b.bms", "#TITLE Lost"),
                            songs_write_chart("c/c.bms", "#TITLE Theirs")};
    g_autofree char *rows =
        g_strdup_printf("[{\"level\": 5, \"sha256\": \"%s\"}, {\"level\": 5, \"sha256\": \"%s\"},"
                        " {\"level\": 5, \"sha256\": \"%s\"}]",
                        hashes[0], hashes[1], hashes[2]);
    g_free(support_write("table/rows.json", rows));
    g_free(support_write("table/header.json",
                         "{\"name\": \"Demo\", \"symbol\": \"sl\", \"data_url\": \"rows.json\"}"));
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autofree char *path = scores_default_path();
    RivalBest bests[G_N_ELEMENTS(hashes)];
    for (int i = 0; i < (int)G_N_ELEMENTS(hashes); i++) {
        bests[i] = (RivalBest){hashes[i], NULL, "lr2", "ln", "hard", 4 + 3 * (i > 0), 8, 0, 4};
        PlayRecord play = {.source = SCORE_SOURCE_LIVE,
                           .chart = {.sha256 = hashes[i], .title = "", .mode = "7k"},
                           .rules = "lr2",
                           .ln = "ln",
                           .lamp = "easy",
                           .ex_score = 6,
                           .max_ex_score = 8,
                           .pgreat = 3};
        G_GNUC_UNUSED g_auto(SaveOutcome) outcome =
            i < 2 ? scores_save_play(path, &play) : (SaveOutcome){0};
    }
    g_assert_true(scores_put_rival(scores, "Aki B", NULL, "lr2", bests, G_N_ELEMENTS(bests), NULL));

    g_autoptr(App) app = songs_open_folder(false);
    driver_drop(app, "table/header.json");
    driver_press(app, "escape");
    driver_click_text(app, "Demo");
    driver_press(app, "return");
    assert_sees(app, "Aki B\n1 – 1");
    g_assert_cmpstr(driver_rows(app, SELECT_RIVAL_TALLIES, SELECT_TALLY_UNPLAYED), ==, "1");

    driver_press(app, "0");
    driver_type(app, "rival:\"aki b\"");
    assert_listed(app, "Lost|Theirs");
    driver_type(app, " plays>0");
    assert_listed(app, "Lost");
    g_autoptr(ProgramRun) unknown = support_run("songs", "rival:nobody", NULL);
    assert_contains(unknown->err, "no such rival");
}

static void test_sharing_one_play(void) {
    g_autoptr(App) app = driver_open(NULL);
    settings_set(app_settings(app), SETTING_RIVALS_OWN_NAME, "Me/You", NULL);
    songs_drop_reference(app);
    driver_press(app, "return");
    driver_wait_for_scene(app, "play");
    songs_play_reference(app, 0, 4.1);
    songs_leave_result(app, "result", "select");
    driver_wait(app, 0.2);
    choose_rival_item(app, "Share my best play");
    g_autofree char *path = sharing_path("Me/You", "Reference [HYPER]");
    g_autoptr(Share) share = share_read(path, NULL, NULL);
    g_assert_nonnull(share);
    g_assert_cmpstr(share->name, ==, "Me/You");
    g_assert_cmpint(share->plays, ==, 1);

    g_assert_cmpint(g_remove(path), ==, 0);
    driver_press(app, "h");
    driver_wait_for_text(app, "Share");
    driver_press(app, "e");
    g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

static void test_the_settings_page(void) {
    g_autoptr(App) app = open_with_aki();
    choose_rival_item(app, "Add rivals, share all scores…");
    driver_wait_for_text(app, "Whoever is just ahead\n✓");
    driver_click_text(app, "Aki");
    driver_press(app, "return");
    assert_sees(app, "Aki\n✓  Bests: 1 · verified: 1");
    assert_setting(app, SETTING_RIVALS_CHOSEN, "Aki");

    driver_click_text(app, "Share my scores");
    driver_type(app, "Ben");
    driver_press(app, "return");
    assert_setting(app, SETTING_RIVALS_OWN_NAME, "Ben");
    g_autofree char *path = sharing_path("Ben", NULL);
    g_autoptr(Share) share = share_read(path, NULL, NULL);
    g_assert_nonnull(share);
    g_assert_cmpstr(share->name, ==, "Ben");
}

// The player's own run comes back as Aki's, so the ghost must fly to just that score.
static void test_their_ship(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right return");
    driver_wait_for_scene(app, "shmup");
    songs_fly_raid(app, 0, 3);
    double their_y = driver_value(app, SHMUP_SHIP_Y).number;
    songs_fly_raid(app, 3, 5.6);
    songs_leave_result(app, "shmup_result", "select");
    g_autoptr(ScoreDb) scores = scores_open_own(NULL);
    g_autofree char *file = support_scratch_path("Aki.beatfall");
    share_free(sharing_write(scores, "Aki", (ShareChoice){.run_id = 1}, file, NULL));
    drop_share(app, "Aki.beatfall");

    choose_rival_item(app, "Race Aki's ghost");
    driver_wait_for_scene(app, "shmup");
    driver_wait_for_song(app, 3);
    g_assert_cmpfloat_with_epsilon(driver_value(app, RUN_GHOST_Y).number, their_y, 0.001);
    g_assert_cmpfloat(driver_value(app, SHMUP_SHIP_Y).number, >, their_y + 0.05);
    driver_wait_for_scene(app, "shmup_result");
    assert_sees(app, "VS Aki");
    g_assert_cmpfloat(driver_value(app, RUN_RIVAL_SCORE).number, >, 0);
    g_assert_cmpfloat(driver_value(app, RUN_GHOST_SCORE).number, ==,
                      driver_value(app, RUN_RIVAL_SCORE).number);
    songs_leave_result(app, "shmup_result", "select");
    g_assert_cmpstr(driver_query("SELECT count(*), count(DISTINCT stage_hash) FROM stage_history"),
                    ==, "2|1");

    choose_rival_item(app, "Watch Aki");
    driver_wait_for_scene(app, "shmup");
    driver_wait_for_song(app, 3);
    g_assert_cmpfloat_with_epsilon(driver_value(app, SHMUP_SHIP_Y).number, their_y, 0.001);
}

static void await_ranking(App *app) {
    for (int tries = 0; driver_value(app, RANKING_STATE).number != RANKING_READY; tries++) {
        g_assert_cmpint(tries, <, 2000);
        driver_wait(app, 0.1);
        g_usleep(G_USEC_PER_SEC / 100);
    }
}

static void test_a_servers_ranking(void) {
    g_autoptr(TachiServer) server = tachi_server_new();
    g_autoptr(TachiAccount) account = tachi_link(tachi_server_url(server), TACHI_KEY, NULL, NULL);
    g_assert_nonnull(account);
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    await_ranking(app);
    const char *nearby = driver_rows(app, RANKING_NEARBY, RANKING_ROW_NAME);
    g_assert_true(g_str_has_suffix(nearby, "|Rival"));
    assert_sees(app, "Rival\n3");
    driver_press(app, "l right right left");
    assert_sees(app, "11\nplayer110");
    driver_press(app, "escape return");
    driver_wait_for_scene(app, "result");
    await_ranking(app);
    g_assert_cmpstr(driver_rows(app, RANKING_NEARBY, RANKING_ROW_NAME), ==, nearby);
    assert_sees(app, "Rival\n3");
    driver_wait(app, 1);
    driver_turn_wheel(app, -3);
    g_assert_cmpfloat(driver_value(app, RANKING_TOP_PLACES).number, ==, 4);
}

static void test_a_skin_of_beatorajas(void) {
    g_autoptr(TachiServer) server = tachi_server_new();
    g_autoptr(TachiAccount) account = tachi_link(tachi_server_url(server), TACHI_KEY, NULL, NULL);
    g_assert_nonnull(account);
    app_free(open_with_aki());
    g_free(support_write("pack/knob.svg",
                         "<svg width='8' height='8'><rect width='8' height='8'/></svg>"));
    g_autofree char *skin =
        support_write("pack/select.luaskin",
                      "local s = require('main_state')\n"
                      "local online = s.option(51) -- real packs lay themselves out by it\n"
                      "local function words()\n"
                      "  return table.concat({s.text(1), s.number(271), tostring(s.option(625)),\n"
                      "    tostring(online), s.number(180), s.number(390), s.number(381),\n"
                      "    s.event_index(371), s.event_index(390), s.number(284)}, ' ')\n"
                      "end\n"
                      "return {type = 5, font = {{id = 0, path = 'none.ttf'}},\n"
                      "  text = {{id = 'words', font = 0, value = words}},\n"
                      "  source = {{id = 0, path = 'knob.svg'}},\n"
                      "  slider = {{id = 'knob', src = 0, w = 8, h = 8, angle = 2, range = 400,\n"
                      "    type = 8}},\n"
                      "  destination = {{id = 'words', dst = {{y = 99, w = 999, h = 20}}},\n"
                      "    {id = 'knob', dst = {{x = 1000, y = 620, w = 20, h = 20}}}}}");
    g_autoptr(App) app = driver_new(skin);
    settings_set_on(app_settings(app), SETTING_LIBRARY_WELCOMED, true);
    app_push(app, select_screen_new(app));
    driver_drop(app, "reference");
    await_ranking(app);
    g_autofree char *words = g_strdup_printf("Aki %d true true 121 1 995 1 6 5", their_ex_score());
    assert_sees(app, words);

    driver_click(app, (DrawPoint){1010, 300}, SDL_BUTTON_LEFT, 1); // half-way down its track
    driver_wait(app, 0.1);
    g_assert_cmpfloat_with_epsilon(driver_value(app, RANKING_SCROLL).number, 0.5, 0.01);
    assert_contains(driver_texts(app), " 121 47 765 ");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/rivals/window/ghost-battle", test_ghost_battle);
    g_test_add_func("/rivals/window/a-ghost-in-any-skin", test_a_ghost_in_a_skin_that_knows_none);
    g_test_add_func("/rivals/window/their-real-pace", test_their_real_pace);
    g_test_add_func("/rivals/window/watching", test_watching_and_taking_over);
    g_test_add_func("/rivals/window/a-database", test_a_database_is_asked_about);
    g_test_add_func("/rivals/window/an-edited-best", test_an_edited_best_is_marked);
    g_test_add_func("/rivals/window/a-damaged-file", test_a_damaged_file_changes_nothing);
    g_test_add_func("/rivals/window/a-level-and-queries", test_a_level_and_queries);
    g_test_add_func("/rivals/window/sharing-one-play", test_sharing_one_play);
    g_test_add_func("/rivals/window/the-settings-page", test_the_settings_page);
    g_test_add_func("/rivals/window/their-ship", test_their_ship);
    g_test_add_func("/rivals/window/a-servers-ranking", test_a_servers_ranking);
    g_test_add_func("/rivals/window/a-skin-of-beatorajas", test_a_skin_of_beatorajas);
    return g_test_run();
}
