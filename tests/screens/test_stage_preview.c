// A designer at `stage preview`: moving in the song, taking the stage apart, and saving it.
#include "driver.h"
#include "screens/stage_preview/stage_preview_names.h"
#include "screens/stage_preview/stage_preview_screen.h"
#include "video/picture.h"

#include <SDL.h>

// Beat n is at n / 2 s.
#define CHART "#TITLE Tide\n#BPM 120\n#00111:01010101\n#01211:01\n"
static const char STAGE[] =
    "Stage Harbour { chart = \"a.bme\"  end = 40\n"
    "  Section { kind = intro  from = 0  to = 16 }  Section \"Hook\" { from = 16  to = 24 }\n"
    "  Wave { from = 4  to = 12  entity = sentry  Cannon { every = 2  pattern = spokes } }\n"
    "  Wave { from = 16  to = 30  entity = scout  at = (192, 60)  health = 4\n"
    "         Cannon { every = 4  pattern = snipe } }\n"
    "}\n"
    "Pattern spokes { Shot { count = %d  arc = 360  speed = 20  Hyper { count = 10 } } }\n"
    "Pattern spare { Shot { count = 3  arc = 40  speed = 20 } }\n%s";

static const DrawPoint WHOLE_START = {44, 550}, WHOLE_END = {1236, 550}, CLOSE_UP = {640, 640};

static void save(int spokes, const char *more) {
    g_autofree char *text = g_strdup_printf(STAGE, spokes, more);
    g_free(support_write("a.stage", text));
}

static App *open_preview(void) {
    g_free(support_write("a.bme", CHART));
    g_autofree char *path = support_scratch_path("a.stage");
    App *app = driver_new(NULL);
    const StagePreviewOptions options = {.path = g_intern_string(path), .starts_paused = true};
    app_push(app, stage_preview_screen_new(app, &options));
    driver_wait(app, 0.1);
    return app;
}

static double number(App *app, int name) {
    return driver_value(app, name).number;
}

#define assert_beat(app, beat) \
    g_assert_cmpfloat_with_epsilon(number(app, STAGE_PREVIEW_BEAT), beat, 1e-6)
#define assert_bullets(app, count) g_assert_cmpfloat(number(app, STAGE_PREVIEW_BULLETS), ==, count)

static bool looks_the_same(const Picture *one, const Picture *other, DrawRect rect) {
    for (int y = (int)rect.y; y < (int)(rect.y + rect.h); y++) {
        const size_t start = (size_t)y * (size_t)one->columns + (size_t)rect.x;
        if (memcmp(one->pixels + start, other->pixels + start,
                   (size_t)rect.w * sizeof(DrawColor)) != 0)
            return false;
    }
    return true;
}

static void test_moving_both_ways(void) {
    const DrawRect field = {32, 16, 432, 504};
    save(6, "");
    g_autoptr(App) app = open_preview();
    assert_sees(app, "Harbour\nTide");
    g_assert_true(driver_value(app, STAGE_PREVIEW_PROVED).on);
    driver_press(app, "right right right right right right right");
    assert_beat(app, 7);
    assert_bullets(app, 12);
    g_assert_cmpstr(driver_rows(app, STAGE_PREVIEW_VOLLEYS, VOLLEY_PATTERN), ==, "spokes|spokes");
    g_autoptr(Picture) on_the_way = driver_paint(app);
    driver_press(app, "pagedown");
    assert_beat(app, 16);
    assert_shown(app, STAGE_PREVIEW_SECTION, "Hook");
    driver_press(app, "end home pagedown pagedown left left left left left left left left left");
    assert_beat(app, 7);
    g_autoptr(Picture) going_back = driver_paint(app);
    g_assert_true(looks_the_same(on_the_way, going_back, field));
    driver_press(app, "h");
    g_autoptr(Picture) with_hitboxes = driver_paint(app);
    g_assert_false(looks_the_same(going_back, with_hitboxes, field));
    driver_press(app, ". . . ,");
    assert_beat(app, 7 + 2 * 2.0 / STEPS_PER_SECOND);
}

static void test_the_songs_picture_colors_the_scenery(void) {
    const DrawRect field = {32, 16, 432, 504};
    g_free(support_write("a.stage", "Stage { chart = \"a.bme\" end = 8 "
                                    "Scenery { land = isles  songColors = 1 } }"));
    g_autoptr(App) app = open_preview();
    g_autoptr(Picture) plain = driver_paint(app);
    g_free(support_write("a.bme", "#STAGEFILE gone.png\n" CHART));
    driver_press(app, "r");
    g_autoptr(Picture) still_plain = driver_paint(app);
    g_assert_true(looks_the_same(plain, still_plain, field));
    g_autofree char *art = support_source_path("charts/lantern-market/stage.png");
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(art, &bytes, &size, NULL));
    g_free(support_write_bytes("art.png", bytes, size));
    g_free(support_write("a.bme", "#STAGEFILE art.png\n" CHART));
    driver_press(app, "r");
    g_autoptr(Picture) colored = driver_paint(app);
    g_assert_false(looks_the_same(plain, colored, field));
}

static void test_dragging(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    driver_hold_button(app, WHOLE_START);
    assert_beat(app, -4);
    // The mouse may stray from the strip.
    driver_point(app, (DrawPoint){(WHOLE_START.x + WHOLE_END.x) / 2, 100}, SDL_BUTTON_LMASK);
    g_assert_cmpfloat_with_epsilon(number(app, STAGE_PREVIEW_BEAT), 18, 0.1);
    driver_click(app, WHOLE_START, SDL_BUTTON_LEFT, 1);
    driver_click(app, CLOSE_UP, SDL_BUTTON_LEFT, 1);
    g_assert_cmpfloat_with_epsilon(number(app, STAGE_PREVIEW_BEAT), 12, 0.1);
}

static void test_the_loop(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    driver_press(app, "pagedown l space");
    assert_sees(app, "16 – 24");
    double latest = 0;
    bool has_turned_back = false;
    for (int i = 0; i < 12; i++) {
        driver_wait(app, 0.5);
        const double beat = number(app, STAGE_PREVIEW_BEAT);
        g_assert_true(beat >= 16 && beat < 24);
        has_turned_back |= beat < latest;
        latest = MAX(latest, beat);
    }
    g_assert_true(has_turned_back && latest > 22);
    driver_press(app, "space home right i right right o");
    assert_sees(app, "17 – 19");
}

static void test_the_close_up_looks_ahead(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    driver_press(app, "pagedown");
    for (int beat = 16; beat < 31; beat++) // the close-up ended on beat 32
        driver_press(app, "right");
    driver_click(app, CLOSE_UP, SDL_BUTTON_LEFT, 1);
    g_assert_cmpfloat(number(app, STAGE_PREVIEW_BEAT), >, 31);
}

static void test_a_gamepad_does_it_all(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    SDL_Joystick *pad = driver_plug_gamepad(app);
    driver_press_gamepad(app, pad, "dpright rightshoulder rightshoulder leftshoulder");
    assert_beat(app, 1 + 2.0 / STEPS_PER_SECOND);
    assert_sees(app, "LB RB\nStep");
    driver_press_gamepad(app, pad, "righttrigger x y leftstick rightstick back");
    assert_sees(app, "Back\nDifficulty\nHyper\nRS\nThe ship\nFights\nLS\nSpeed\n50%\n"
                     "Y\nHitboxes\nShown\nThe ship's path\nShown\nX\nLoop\n16 – 24");

    driver_press_gamepad(app, pad, "x start dpright leftshoulder dpright dpright rightshoulder y");
    assert_sees(app, "Y\nThe ship's path\nNot shown\nX\nLoop\n20 – 28");
    driver_press_gamepad(app, pad, "lefttrigger dpup dpup");
    assert_beat(app, 20);
    g_assert_cmpint(driver_value(app, STAGE_PREVIEW_PATTERNS).list.selected, ==, 0);
    driver_press(app, "right"); // the keyboard has but one set
    assert_beat(app, 21);

    driver_press_gamepad(app, pad, "b dpdown");
    g_assert_cmpint(driver_value(app, STAGE_PREVIEW_PATTERNS).list.selected, ==, 1);
    driver_press_gamepad(app, pad, "b a");
    g_assert_false(driver_value(app, STAGE_PREVIEW_PAUSED).on);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
}

static void test_one_pattern_alone(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    driver_click_text(app, "snipe");
    assert_beat(app, 18);
    g_assert_cmpstr(driver_rows(app, STAGE_PREVIEW_VOLLEYS, VOLLEY_PATTERN), ==, "snipe");
    driver_press(app, "up home right right right right right right right right right");
    assert_beat(app, 5);
    assert_bullets(app, 6); // two volleys of the pattern that the stage never fires
    driver_press(app, "escape");
    g_assert_cmpstr(driver_rows(app, STAGE_PREVIEW_VOLLEYS, VOLLEY_PATTERN), ==, "spokes");
    driver_press(app, "d");
    assert_bullets(app, 10);
}

static void test_what_the_ship_does(void) {
    save(6, "");
    g_autoptr(App) app = open_preview();
    driver_press(app, "end");
    g_assert_cmpfloat(number(app, STAGE_PREVIEW_HITS), ==, 0);
    driver_press(app, "f f");
    assert_sees(app, "Rests");
    g_assert_cmpfloat(number(app, STAGE_PREVIEW_HITS), >, 0);
}

static void test_saving_keeps_the_place(void) {
    save(6, "Entity {");
    g_autoptr(App) app = open_preview();
    g_assert_false(driver_value(app, STAGE_PREVIEW_LOADED).on);
    driver_press(app, "right l down f");
    assert_sees(app, "a.stage:9\nthis block has no closing '}'");
    save(6, "");
    driver_press(app, "r f f right right right right right");
    assert_bullets(app, 6);
    save(9, "");
    driver_press(app, "r");
    assert_beat(app, 5);
    assert_bullets(app, 9);
    save(4, "Pattern p { Shot { cuont = 1 } }");
    driver_press(app, "r");
    g_assert_true(driver_value(app, STAGE_PREVIEW_BROKEN).on);
    assert_bullets(app, 9);
    g_free(support_write("a.bme", "#TITLE Ebb\n#BPM 120\n#01211:01\n"));
    save(4, "");
    driver_press(app, "r");
    assert_sees(app, "Harbour\nEbb");
    assert_bullets(app, 4);
    driver_press(app, "escape");
    assert_scene(app, "");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/stage-preview/moving-both-ways", test_moving_both_ways);
    g_test_add_func("/stage-preview/the-songs-picture", test_the_songs_picture_colors_the_scenery);
    g_test_add_func("/stage-preview/dragging", test_dragging);
    g_test_add_func("/stage-preview/the-loop", test_the_loop);
    g_test_add_func("/stage-preview/the-close-up-looks-ahead", test_the_close_up_looks_ahead);
    g_test_add_func("/stage-preview/a-gamepad-does-it-all", test_a_gamepad_does_it_all);
    g_test_add_func("/stage-preview/one-pattern-alone", test_one_pattern_alone);
    g_test_add_func("/stage-preview/what-the-ship-does", test_what_the_ship_does);
    g_test_add_func("/stage-preview/saving-keeps-the-place", test_saving_keeps_the_place);
    return g_test_run();
}
