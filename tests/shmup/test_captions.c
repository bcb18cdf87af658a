// The Caption block, and the lesson that is made of it.
#include "settings/setting.h"
#include "shmup/captions.h"
#include "simulation/simulated_pilot.h"
#include "support/support.h"

static const char *const ENGLISH[] = {"en", NULL};

typedef struct {
    Stage *stage;
    Chart *chart;
} Lesson;

static void set_up(Lesson *lesson, const void *unused) {
    g_autofree char *path = support_source_path("charts/first-light/lesson.stage");
    lesson->stage = stage_load(path, NULL);
    g_autofree char *chart = stage_find_chart(lesson->stage);
    lesson->chart = chart_load(chart, NULL, NULL, NULL);
}

static void tear_down(Lesson *lesson, const void *unused) {
    chart_free(lesson->chart);
    stage_free(lesson->stage);
}

// ---- The block ----

static void test_keys_are_named(void) {
    const char *const labels[CAPTION_KEY_COUNT] = {
        [CAPTION_FIRE] = "{bomb}", [CAPTION_BOMB] = "\\1"};
    g_autofree char *text = caption_name_keys("{FIRE}と{bomb}, {jump} {fire {} 100%s", labels);
    g_assert_cmpstr(text, ==, "{bomb}と\\1, {jump} {fire {} 100%s");
}

static void test_the_first_that_fits_is_shown(Lesson *lesson, const void *unused) {
    g_autoptr(Stage) stage = stage_parse(
        "s",
        "Stage { chart = any\n"
        "  Caption { from = 4  to = 8  when = charged  title = full }\n"
        "  Caption { from = 4  to = 12  title = hello  text = world\n"
        "            Translation pt { text = mundo }  Translation pt_BR { title = oi } } }",
        NULL, NULL);
    g_autoptr(StagePlan) plan = stage_plan_new(stage, lesson->chart, DIFFICULTY_EASY, 0, NULL);
    ShmupView view = {.status.beat = 3.9};
    g_assert_null(caption_for_view(plan, &view, ENGLISH).title);
    view.status.beat = 6;
    g_assert_cmpstr(caption_for_view(plan, &view, ENGLISH).title, ==, "hello");
    g_assert_cmpfloat_with_epsilon(caption_for_view(plan, &view, ENGLISH).progress, 0.25, 1e-9);

    Caption brazilian = caption_for_view(plan, &view, (const char *[]){"pt_BR", "pt", NULL});
    g_assert_cmpstr(brazilian.title, ==, "oi");
    g_assert_cmpstr(brazilian.text, ==, "world");
    g_assert_cmpstr(caption_for_view(plan, &view, (const char *[]){"pt_PT", "pt", NULL}).text, ==,
                    "mundo");

    view.status.charge = 1;
    g_assert_cmpstr(caption_for_view(plan, &view, ENGLISH).title, ==, "full");
    view.status.beat = 12;
    g_assert_null(caption_for_view(plan, &view, ENGLISH).title);
}

static void test_slips_are_reported(void) {
    g_autofree char *letters = g_strnfill(201, 'a');
    g_autofree char *wordy = g_strdup_printf("from = 0 to = 4 text = %s", letters);
    const char *const slips[][2] = {
        {"from = 0 to = 4 text = \"Press {shoot}\"", "warning: {shoot} is no key"},
        {"from = 0 to = 4", "warning: this caption says nothing"},
        {"from = 900 to = 904 text = a", "warning: this caption comes after the song's end"},
        {"from = 8 to = 4 text = a", "error: 'to' is before 'from'"},
        {"from = 0 to = 4 text = a Translation { text = b }", "error: name its language"},
        {wordy, "error: this text has more than the limit of 200 letters"},
    };
    g_free(support_write("a.bms", "#BPM 120\n#00111:01\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autofree char *text =
            g_strdup_printf("Stage { chart = \"a.bms\"\nCaption { %s } }", slips[i][0]);
        g_autofree char *path = support_write("slip.stage", text);
        g_autoptr(ProgramRun) run = support_run("stage", "check", path, NULL);
        assert_contains(run->err, "slip.stage:2:");
        assert_contains(run->err, slips[i][1]);
    }
}

// ---- The lesson ----

static void test_it_cannot_be_failed(Lesson *lesson, const void *unused) {
    for (Difficulty difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        g_autoptr(StagePlan) plan =
            stage_plan_new(lesson->stage, lesson->chart, difficulty, 0, NULL);
        g_assert_cmpfloat_with_epsilon(us_to_seconds(stage_plan_info(plan)->end_us), 60, 3);
        for (ShipKind ship = 0; ship < SHIP_COUNT; ship++) {
            g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.ship = ship});
            shmup_play(run, &(KeyEvent){0, KEY_UP, true}, 1); // into every enemy
            ShmupResult result = shmup_result(run);
            g_assert_cmpint(result.hits, >, 0);
            g_assert_cmpint(result.health_percent, ==, 100);
            g_assert_true(result.cleared);
        }
    }
}

// The titles that a pupil sees, parted by "|". They fire, strike loosely and set the overdrive off
// a moment after they are told to, but never move.
static char *attend(const StagePlan *plan, ShipKind ship, uint64_t seed, int *power) {
    const int64_t frame_us = 50000, reaction_us = 1000000;
    g_autoptr(GArray) still = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    g_autoptr(GArray) keys = simulated_pilot_keys(
        plan,
        (SimulatedPilot){.path = still, .habit = STRIKES_NOTES, .spread_ms = 60, .seed = seed});
    g_autoptr(Shmup) run = shmup_new(plan, &(ShmupOptions){.ship = ship});
    g_autoptr(ShmupView) view = shmup_view_new();
    GString *titles = g_string_new(NULL);
    const char *title = NULL;
    int64_t shown_us = 0;
    guint next = 0;
    for (int64_t now_us = 0; !shmup_is_over(run); now_us += frame_us) {
        for (; next < keys->len && g_array_index(keys, KeyEvent, next).time_us <= now_us; next++)
            shmup_key(run, g_array_index(keys, KeyEvent, next));
        if (title && strstr(title, "{bomb}") && now_us == shown_us + reaction_us)
            shmup_key(run, (KeyEvent){now_us, KEY_BOMB, true});
        shmup_advance(run, now_us);
        shmup_view_update(view, run, now_us);
        g_assert_true(view->boss.has_portrait == view->boss.is_present); // it names none
        *power = MAX(*power, view->status.power);
        const char *now = caption_for_view(plan, view, ENGLISH).title;
        if (now && now != title) {
            g_string_append_printf(titles, "%s|", title = now);
            shown_us = now_us;
        }
    }
    return g_string_free(titles, FALSE);
}

static void test_a_pupil_meets_everything(Lesson *lesson, const void *unused) {
    g_autoptr(StagePlan) plan =
        stage_plan_new(lesson->stage, lesson->chart, DIFFICULTY_EASY, 0, NULL);
    for (int i = 0; i < 4 * SHIP_COUNT; i++) {
        int power = 0;
        g_autofree char *titles = attend(plan, (ShipKind)(i % SHIP_COUNT), (uint64_t)i, &power);
        assert_contains(titles, "Move: {move}|Keep firing: {fire}|Focus: {focus}|Strike: {strike}|"
                                "Strike near bullets|Catch what they drop|");
        assert_contains(titles, "|Overdrive: {bomb}|Double points|");
        assert_contains(titles, "|Break the boss|Fly into the gold|You are ready|");
        g_assert_cmpint(power, >, 0);
    }
}

static void test_it_speaks_every_language(Lesson *lesson, const void *unused) {
    g_autoptr(StagePlan) plan =
        stage_plan_new(lesson->stage, lesson->chart, DIFFICULTY_EASY, 0, NULL);
    const ShmupView states[] = {{.status.charge = 0},
                                {.status.charge = 1},
                                {.status.overdrive_left = 1},
                                {.boss.is_broken = true}};
    // After "auto" and English.
    for (const char *const *code = setting_get(SETTING_DISPLAY_LANGUAGE)->choices + 2; *code;
         code++) {
        for (int beat = 0; beat < 148; beat++) {
            for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
                ShmupView view = states[i];
                view.status.beat = beat;
                Caption english = caption_for_view(plan, &view, ENGLISH);
                Caption local = caption_for_view(plan, &view, (const char *[]){*code, NULL});
                g_assert_cmpstr(local.title, !=, english.title);
                g_assert_cmpstr(local.text, !=, english.text);
            }
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/captions/keys-are-named", test_keys_are_named);
    g_test_add_func("/captions/slips-are-reported", test_slips_are_reported);
    g_test_add("/captions/the-first-that-fits-is-shown", Lesson, NULL, set_up,
               test_the_first_that_fits_is_shown, tear_down);
    g_test_add("/lesson/it-cannot-be-failed", Lesson, NULL, set_up, test_it_cannot_be_failed,
               tear_down);
    g_test_add("/lesson/a-pupil-meets-everything", Lesson, NULL, set_up,
               test_a_pupil_meets_everything, tear_down);
    g_test_add("/lesson/it-speaks-every-language", Lesson, NULL, set_up,
               test_it_speaks_every_language, tear_down);
    return g_test_run();
}
