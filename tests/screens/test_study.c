// A replay's controls, taking over and the practice screen, in both games and on the keyboard, the
// mouse, a controller and a gamepad.
#include "screens/result/result_screen.h"
#include "songs.h"

#include <SDL.h>

enum { START = 9, SELECT = 10 }; // a controller's buttons; its keys are 1 to 7

static const Session *session_of(App *app) {
    g_assert_nonnull(app_top(app)->class->song_time);
    return ((SongScreen *)app_top(app))->session;
}

static double song_s(App *app) {
    return us_to_seconds(session_time_us(session_of(app)));
}

#define assert_song_at(app, time_s, within_s) \
    g_assert_cmpfloat_with_epsilon(song_s(app), time_s, within_s)

static SDL_Joystick *plug(App *app) {
    SDL_EventState(SDL_JOYDEVICEADDED, SDL_ENABLE); // the driver keeps real ones out
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 1, SELECT, 0);
    driver_wait(app, 0.1);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void set_button(App *app, SDL_Joystick *pad, int number, bool down) {
    SDL_JoystickSetVirtualButton(pad, number - 1, down);
    driver_wait(app, 0.05);
}

static void press(App *app, SDL_Joystick *pad, int number) {
    set_button(app, pad, number, true);
    set_button(app, pad, number, false);
}

static void press_with_select(App *app, SDL_Joystick *pad, int number) {
    set_button(app, pad, SELECT, true);
    press(app, pad, number);
    set_button(app, pad, SELECT, false);
}

// Down is positive.
static void scratch(App *app, SDL_Joystick *pad, int notches) {
    for (int i = 0; i < 2 * ABS(notches); i++) {
        int position = notches > 0 ? -SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MAX;
        SDL_JoystickSetVirtualAxis(pad, 0, (int16_t)(i % 2 ? 0 : position));
        driver_wait(app, 0.05);
    }
}

// ---- Replays ----

// The play misses the notes at 3.5, 5 and 6 s, among others.
static App *watch_a_play(const char *skin) {
    App *app = driver_open(skin);
    songs_drop_reference(app);
    driver_press(app, "return");
    songs_play_reference(app, 0, 4.2);
    songs_leave_result(app, "result", "select");
    driver_press(app, "r");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 2.2);
    return app;
}

static void test_the_keyboard_steers_a_replay(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    driver_press(app, "space");
    double paused_s = song_s(app);
    driver_wait(app, 0.5);
    assert_song_at(app, paused_s, 1e-9);
    assert_sees(app, "Space\nPlay on");
    driver_press(app, "period period comma right");
    assert_song_at(app, paused_s + 2.01, 1e-6);
    driver_press(app, "pagedown");
    assert_song_at(app, 4.85, 1e-6);
    driver_press(app, "pageup");
    assert_song_at(app, 3.35, 1e-6);
    driver_press(app, "right right right"); // never into the result
    assert_song_at(app, 6, 1e-3);
    driver_press(app, "home");
    assert_sees(app, "PGREAT\n0");
    driver_press(app, "right right");

    driver_press(app, "minus minus space");
    double from_s = song_s(app);
    driver_wait(app, 1);
    assert_song_at(app, from_s + 0.5, 0.03);
    driver_press(app, "equals equals equals equals equals equals equals");
    assert_sees(app, "300%");
    songs_leave_result(app, "result", "select");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "1");
}

static void test_the_graph_is_clicked_and_dragged(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    driver_click_text(app, "Pause");
    DrawPoint time = driver_find(app, "Measure 1"), point = {time.x + 100, time.y + 50};
    driver_hold_button(app, point);
    double clicked_s = song_s(app);
    g_assert_cmpfloat_with_epsilon(clicked_s, 2.5, 0.6);
    driver_point(app, (DrawPoint){point.x + 100, 20}, SDL_BUTTON_LMASK);
    assert_song_at(app, clicked_s + 1.1, 0.2);
    driver_point(app, (DrawPoint){10, 20}, SDL_BUTTON_LMASK);
    assert_song_at(app, 0, 1e-9);
}

static void test_a_press_is_drawn_on_its_lane(const void *skin) {
    g_autoptr(App) app = watch_a_play(skin);
    driver_wait_for_song(app, 2.3);
    driver_press(app, "space");
    DrawRect notes[LANE_COUNT];
    Screen *screen = app_top(app);
    skin_find_notes(screen_skin_get(screen->skin), &screen->state, 0.5F, notes);
    g_assert_cmpfloat(notes[LANE_1].w, >, 10);
    const Survey *survey = session_survey(session_of(app));
    const Press *early = &g_array_index(survey->presses, Press, 1);
    g_assert_cmpint(early->lane, ==, LANE_1);
    g_autofree char *label = g_strdup_printf("%+.0f", early->error_us / 1000.0);
    g_assert_cmpfloat_with_epsilon(driver_find(app, label).x, notes[LANE_1].x + notes[LANE_1].w / 2,
                                   notes[LANE_1].w / 2);
}

static void test_a_play_is_taken_over(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    driver_wait_for_song(app, 4.5);
    driver_press(app, "return");
    assert_sees(app, "Taken over from a replay: it sets no bests.");
    driver_wait_for_song(app, 5);
    driver_press(app, "escape"); // back to the replay
    assert_song_at(app, 4.5, 0.05);
    assert_sees(app, "Space\nPlay on");

    driver_press(app, "return");
    driver_wait_for_song(app, 4.6);
    int before = totals_ex_score(judge_totals(session_rhythm(session_of(app))->judge));
    driver_wait_for_song(app, 5);
    driver_queue_keys("f");
    driver_wait_for_song(app, 5.5);
    g_assert_cmpint(totals_ex_score(judge_totals(session_rhythm(session_of(app))->judge)), ==,
                    before + 2);
    driver_wait_for_scene(app, "result");
    driver_wait(app, 1);
    driver_press(app, "r");
    assert_song_at(app, 2.1, 0.2);
    songs_leave_result(app, "result", "select");
    g_assert_cmpstr(driver_query("SELECT plays, ex_score FROM best_scores"), ==, "1|13");
}

static void test_a_controller_steers_and_takes_over(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    SDL_Joystick *pad = plug(app);
    press(app, pad, 1);
    double paused_s = song_s(app);
    scratch(app, pad, 3);
    press_with_select(app, pad, 5);
    assert_song_at(app, paused_s + 0.14, 1e-6);
    press_with_select(app, pad, 1);
    press_with_select(app, pad, 1);
    assert_sees(app, "50%");
    assert_setting(app, SETTING_LANE_GREEN_NUMBER, "300");
    for (int i = 0; i < 9 && song_s(app) < 4.8; i++)
        press(app, pad, 5);
    assert_song_at(app, 4.85, 1e-6);

    press(app, pad, 7);
    driver_wait_for_song(app, 4.9);
    int before = judge_totals(session_rhythm(session_of(app))->judge)->combo;
    driver_wait_for_song(app, 4.99);
    press(app, pad, 6);
    g_assert_cmpint(judge_totals(session_rhythm(session_of(app))->judge)->combo, ==, before + 1);
    SDL_JoystickDetachVirtual(0);
}

static void test_a_gamepad_steers_and_takes_over(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    SDL_Joystick *pad = driver_plug_gamepad(app);
    driver_press_gamepad(app, pad, "a");
    double paused_s = song_s(app);
    driver_press_gamepad(app, pad, "rightshoulder rightshoulder leftshoulder dpright");
    assert_song_at(app, paused_s + 2.01, 1e-6);
    driver_press_gamepad(app, pad, "dpleft");
    assert_song_at(app, paused_s + 0.01, 1e-6);
    driver_press_gamepad(app, pad, "dpright righttrigger");
    assert_song_at(app, 4.85, 1e-6);
    driver_press_gamepad(app, pad, "lefttrigger");
    assert_song_at(app, 3.35, 1e-6);
    driver_press_gamepad(app, pad, "dpdown dpdown dpup");
    assert_sees(app, "75%");
    driver_press_gamepad(app, pad, "x");
    g_assert_false(driver_sees(app, "75%"));
    driver_press_gamepad(app, pad, "x");
    assert_sees(app, "Y\nTake over");

    driver_press_gamepad(app, pad, "y");
    assert_sees(app, "Yours from 0:03");
    driver_press(app, "escape");
    driver_wait_for_text(app, "Play on");
    driver_press_gamepad(app, pad, "rightstick");
    driver_wait_for_scene(app, "practice");
    driver_press_gamepad(app, pad, "b");
    driver_wait_for_scene(app, "select");
    SDL_JoystickDetachVirtual(0);
}

static void test_a_run_is_studied_and_taken_over(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right return");
    songs_fly_raid(app, 0, 2.54);
    driver_press(app, "c"); // a late strike
    songs_fly_raid(app, 3.2, 5.6);
    songs_leave_result(app, "shmup_result", "select");
    driver_press(app, "h");
    driver_wait_for_scene(app, "history");
    driver_wait(app, 0.5);
    driver_press(app, "return");
    driver_wait_for_scene(app, "shmup");
    driver_wait_for_song(app, 1);
    driver_press(app, "space");
    double paused_s = song_s(app);
    driver_press(app, "right");
    assert_song_at(app, paused_s + 2, 1e-6);
    const GArray *presses = session_survey(session_of(app))->presses;
    ShmupResult struck = shmup_result(session_shmup(session_of(app))->shmup);
    g_assert_cmpint(struck.error_sum_us, >, 20000);
    g_autofree char *label = g_strdup_printf("%+.0f", (double)struck.error_sum_us / 1000);
    assert_sees(app, label);
    g_assert_cmpint(g_array_index(presses, Press, 0).kind, ==, PRESS_MISSED);
    g_assert_cmpint(g_array_index(presses, Press, 0).time_us, ==, 2000000);

    driver_press(app, "return +left");
    driver_wait_for_song(app, paused_s + 2.5);
    g_autoptr(ShmupView) view = shmup_view_new();
    shmup_view_update(view, session_shmup(session_of(app))->shmup,
                      session_time_us(session_of(app)));
    g_assert_cmpfloat(view->ship.x, <, FIELD_WIDTH / 2.0 - 40);
    driver_press(app, "-left");
    songs_leave_result(app, "shmup_result", "history");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "1");
}

// ---- Practice ----

static void test_a_controller_sets_practice_up(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    SDL_Joystick *pad = plug(app);
    press(app, pad, 3);
    driver_wait_for_scene(app, "practice");
    // Rows down, and notches on the row: from, speed, gauge, its start, rank, TOTAL, lanes, key 1.
    static const int CHANGES[][2] = {{1, -1}, {2, 2},  {2, 1},           {1, 5},
                                     {1, 1},  {1, -3}, {1, LANES_COUNT}, {1, -2}};
    for (size_t i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
        scratch(app, pad, CHANGES[i][0]);
        press(app, pad, 1);
        scratch(app, pad, CHANGES[i][1]);
        press(app, pad, 1);
    }
    press(app, pad, START);
    driver_wait_for_scene(app, "play");
    driver_wait_for_text(app, "Pass 1: 0.0%, 3 missed"); // with idle hands, which is not logged
    driver_wait_for_song(app, 3.96);
    press(app, pad, 1);
    driver_wait_for_text(app, "SPEED");
    g_assert_cmpstr(driver_query("SELECT from_measure, to_measure, speed_percent, gauge_type, "
                                 "lane_order, misses, max_score FROM practice_history"),
                    ==, "2|3|90|hard|3214567|2|6");
    const Sheet *sheet = session_rhythm(session_of(app))->sheet;
    g_assert_cmpint(sheet->options.rank, ==, 1);
    g_assert_cmpint(sheet->options.total, ==, 120);
    g_assert_cmpfloat(judge_gauge(session_rhythm(session_of(app))->judge).percent, ==, 90);

    press_with_select(app, pad, 7);
    driver_wait_for_scene(app, "practice");
    press(app, pad, 2);
    driver_wait_for_scene(app, "select");
    press(app, pad, 3); // the log outlasts the screen
    driver_wait_for_text(app, "2–3");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "0");
    SDL_JoystickDetachVirtual(0);
}

static void test_a_replay_leads_to_practice(void) {
    g_autoptr(App) app = watch_a_play(NULL);
    driver_wait_for_song(app, 4.1);
    driver_press(app, "p");
    driver_wait_for_text(app, "Your misses in the last play");
    driver_press(app, "space");
    driver_wait_for_scene(app, "play");
    driver_wait_for_song(app, 4);
    driver_queue_keys("x");
    driver_wait_for_text(app, "SPEED");
    g_assert_cmpstr(driver_query("SELECT from_measure, to_measure, score FROM practice_history"),
                    ==, "2|3|2");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM play_history"), ==, "1");
}

static void test_a_section_of_a_stage_loops(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right p");
    driver_wait_for_scene(app, "practice");
    driver_press(app, "down right down left left left down left left space");
    driver_wait_for_scene(app, "shmup");
    driver_press(app, "+z");
    driver_wait(app, 14);
    g_assert_cmpstr(driver_query("SELECT count(*) > 1, stage, from_measure, to_measure, "
                                 "speed_percent FROM practice_history"),
                    ==, "1|raid|0|0|90");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "0");
}

// What the row "Where you lose most" shows.
static const char *worst_measures(App *app) {
    const char *row = strstr(driver_texts(app), "Where you lose most\n");
    g_assert_nonnull(row);
    g_auto(GStrv) lines = g_strsplit(row, "\n", 3);
    g_assert_true(g_ascii_isdigit(*lines[1]));
    return g_intern_string(lines[1]);
}

static void test_a_run_leads_to_where_it_was_hit(void) {
    g_autoptr(App) app = driver_open(NULL);
    songs_drop_reference(app);
    driver_press(app, "right return");
    driver_wait_for_scene(app, "shmup_result");
    driver_wait(app, 1.5);
    const Session *session = ((ResultScreen *)app_top(app))->song->session;
    const ShmupResult *totals = &session_result(session)->run.totals;
    g_assert_cmpint(totals->hits, >, 0);
    double hit_beat = totals->hit_at[0].beat;

    SDL_Joystick *pad = plug(app);
    press(app, pad, 3);
    driver_wait_for_text(app, "Where you were hit in the last run");
    press(app, pad, 1);
    driver_wait_for_text(app, "SPEED");
    g_assert_cmpfloat(session_request(session)->run.options.from_beat, <=, hit_beat);
    g_assert_cmpstr(driver_query("SELECT misses > 0 FROM practice_history"), ==, "1");
    press(app, pad, SELECT); // before this pass has been hit
    driver_wait_for_text(app, "Where you were hit in the last run");
    g_assert_cmpstr(driver_query("SELECT count(*) FROM stage_history"), ==, "1");
    const char *lost = worst_measures(app);

    press(app, pad, 2);
    driver_wait_for_scene(app, "select");
    press(app, pad, 3); // now from the stored run
    driver_wait_for_text(app, "Where you were hit in the last run");
    g_assert_cmpstr(worst_measures(app), ==, lost);
    SDL_JoystickDetachVirtual(0);
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/study/keyboard", test_the_keyboard_steers_a_replay);
    g_test_add_func("/study/mouse", test_the_graph_is_clicked_and_dragged);
    g_test_add_data_func("/study/presses/default", NULL, test_a_press_is_drawn_on_its_lane);
    g_test_add_data_func("/study/presses/minimal", "minimal", test_a_press_is_drawn_on_its_lane);
    g_test_add_func("/study/take-over", test_a_play_is_taken_over);
    g_test_add_func("/study/controller", test_a_controller_steers_and_takes_over);
    g_test_add_func("/study/gamepad", test_a_gamepad_steers_and_takes_over);
    g_test_add_func("/study/run", test_a_run_is_studied_and_taken_over);
    g_test_add_func("/practice/controller", test_a_controller_sets_practice_up);
    g_test_add_func("/practice/from-a-replay", test_a_replay_leads_to_practice);
    g_test_add_func("/practice/stage", test_a_section_of_a_stage_loops);
    g_test_add_func("/practice/where-hit", test_a_run_leads_to_where_it_was_hit);
    return g_test_run();
}
