// What the field looks like, by the pixels of frames drawn from made-up views.
#include "audio/sample.h"
#include "base/paths.h"
#include "screens/shmup/field_painter.h"
#include "support/support.h"
#include "video/picture.h"

enum {
    MARGIN = 16,
    WIDTH = FIELD_WIDTH + 2 * MARGIN,
    HEIGHT = FIELD_HEIGHT + 2 * MARGIN,
    TILE = 32
};

static Picture *paint(const ShmupView *view, bool allows_flashes) {
    g_autoptr(Video) video =
        video_new(&(VideoOptions){.headless = true, .width = WIDTH, .height = HEIGHT}, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(FieldPainter) painter = field_painter_new(video, diagnostics);
    g_assert_cmpuint(diagnostics_count(diagnostics), ==, 0);
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_clear(list, WIDTH, HEIGHT);
    field_painter_draw(painter, &(FieldFrame){.view = view, .allows_flashes = allows_flashes}, list,
                       (DrawRect){MARGIN, MARGIN, FIELD_WIDTH, FIELD_HEIGHT});
    video_begin(video);
    video_draw(video, list);
    return video_capture(video, NULL);
}

static DrawColor field_pixel(const Picture *frame, float x, float y) {
    return frame->pixels[((int)y + MARGIN) * frame->columns + (int)x + MARGIN];
}

static int brightest_channel(DrawColor color) {
    return MAX(color.r, MAX(color.g, color.b));
}

static bool are_equal(const Picture *a, const Picture *b) {
    return memcmp(a->pixels, b->pixels, sizeof(DrawColor) * WIDTH * HEIGHT) == 0;
}

static ViewBullet bullet_at(Art art, float x, float y) {
    return (ViewBullet){.x = x,
                        .y = y,
                        .dx = 0.6f,
                        .dy = 0.8f,
                        .radius = (float)art_radius(art),
                        .alpha = 1,
                        .art = (uint8_t)art,
                        .color = COLOR_RED};
}

// A player may trust that what hurts is never larger than what is drawn.
static void test_every_bullet_covers_its_hit_circle(void) {
    ViewBullet bullets[ART_COUNT - ART_FIRST_BULLET];
    for (size_t i = 0; i < G_N_ELEMENTS(bullets); i++)
        bullets[i] = bullet_at((Art)(ART_FIRST_BULLET + i), 100, 24 + 40 * (float)i);
    g_autoptr(Picture) frame =
        paint(&(ShmupView){.bullets = bullets, .bullet_count = G_N_ELEMENTS(bullets)}, true);
    for (size_t i = 0; i < G_N_ELEMENTS(bullets); i++) {
        for (int degrees = 0; degrees < 360; degrees += 30) {
            const Point edge = point_scale(point_from_angle(degrees), bullets[i].radius - 0.5);
            g_assert_cmpint(
                field_pixel(frame, bullets[i].x + (float)edge.x, bullets[i].y + (float)edge.y).r, >,
                50);
        }
    }
}

static void test_only_the_hitbox_covers_a_bullet(void) {
    const ViewBullet bullet = bullet_at(ART_SUN, 200, 200);
    const ViewSprite boss = {.art = ART_BOSS_CITADEL, .x = 200, .y = 200, .scale = 1, .alpha = 1};
    const ViewEffect smoke = {
        .kind = EFFECT_SMOKE, .x = 200, .y = 200, .size = 30, .progress = 0.2f};
    ShmupView view = {.bullets = &bullet,
                      .bullet_count = 1,
                      .enemies = &boss,
                      .enemy_count = 1,
                      .effects = &smoke,
                      .effect_count = 1,
                      .status = {.flash = 1},
                      .ship = {.x = 200, .y = 200, .radius = 2, .is_alive = true}};
    g_autoptr(Picture) unfocused = paint(&view, true);
    g_assert_cmpint(field_pixel(unfocused, 202, 201).g, ==, 255);
    view.ship.focus = 1;
    g_autoptr(Picture) focused = paint(&view, true);
    g_assert_cmpint(field_pixel(focused, 202, 201).g, <, 128);
}

static int difference(DrawColor a, DrawColor b) {
    return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
}

static int pixels_that_differ(const Picture *a, const Picture *b) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += difference(a->pixels[i], b->pixels[i]) > 60;
    return count;
}

// A carpet of bullets of every colour, with no gap.
static void test_the_ring_shows_through_any_crowd_and_hides_none_of_it(void) {
    enum { SIDE = 20, PITCH = 10 };
    ViewBullet bullets[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        bullets[i] =
            bullet_at(ART_ORB, (float)(100 + i % SIDE * PITCH), (float)(100 + row * PITCH));
        bullets[i].color = (StageColor)(i % COLOR_COUNT);
    }
    const ViewRing ring = {.progress = 0.7f, .until_s = 0.2f};
    ShmupView view = {.bullets = bullets,
                      .bullet_count = G_N_ELEMENTS(bullets),
                      .ship = {.x = 200, .y = 200, .is_alive = true},
                      .judgement = {.grade = GRADE_NONE},
                      .status = {.has_notes = true}};
    g_autoptr(Picture) bare = paint(&view, true);
    view.rings = &ring;
    view.ring_count = 1;
    g_autoptr(Picture) ringed = paint(&view, true);
    for (int degrees = 0; degrees < 360; degrees += 5) {
        int marked = 0;
        for (int distance = 30; distance < 60; distance++) {
            const Point at = point_scale(point_from_angle(degrees), distance);
            marked += difference(field_pixel(bare, 200 + (float)at.x, 200 + (float)at.y),
                                 field_pixel(ringed, 200 + (float)at.x, 200 + (float)at.y)) > 40;
        }
        g_assert_cmpint(marked, >, 0);
        g_assert_cmpint(marked, <, 6); // less than the smallest bullet's hit circle
    }
}

static void test_a_small_enemy_shows_through_its_volley_but_not_beside_the_ship(void) {
    const ViewBullet bullet = bullet_at(ART_SUN, 200, 100);
    const ViewSprite drone = {.art = ART_DRONE, .x = 200, .y = 100, .scale = 1, .alpha = 1};
    ShmupView view = {.bullets = &bullet, .bullet_count = 1, .enemies = &drone, .ship = {.x = 200}};
    g_autoptr(Picture) bare = paint(&view, true);
    view.enemy_count = 1;
    view.ship.y = 400;
    g_autoptr(Picture) distant = paint(&view, true);
    view.ship.y = 140;
    g_autoptr(Picture) beside = paint(&view, true);
    g_assert_cmpint(pixels_that_differ(bare, distant), >, 150);
    g_assert_cmpint(pixels_that_differ(bare, beside), ==, 0);
}

static void test_what_is_harmless_shows_and_has_no_white_core(void) {
    g_autoptr(Picture) empty = paint(&(ShmupView){0}, true);
    for (PickupKind kind = 0; kind < PICKUP_COUNT; kind++) {
        const ViewPickup pickup = {.kind = kind, .x = 100, .y = 100, .age_s = 1};
        g_autoptr(Picture) frame = paint(&(ShmupView){.pickups = &pickup, .pickup_count = 1}, true);
        g_assert_cmpint(pixels_that_differ(empty, frame), >, 30);
        g_assert_cmpint(difference(field_pixel(frame, 100, 100), DRAW_WHITE), >, 80);
    }
    const ViewBeam beam = {
        .y = 100, .x1 = 500, .y1 = 100, .radius = 8, .alpha = 1, .is_gold = true};
    g_autoptr(Picture) frame = paint(&(ShmupView){.beams = &beam, .beam_count = 1}, true);
    for (int x = 0; x < FIELD_WIDTH; x++)
        g_assert_cmpint(difference(field_pixel(frame, (float)x, 100), DRAW_WHITE), >, 80);
}

static void test_an_overdrive_keeps_the_colour_of_the_ships_shots(void) {
    const ViewSprite shot = {
        .art = ART_BOLT, .x = 192, .y = 200, .scale = 2, .alpha = 1, .color = COLOR_CYAN};
    ShmupView view = {.shots = &shot, .shot_count = 1, .status.overdrive_left = 0.5f};
    g_autoptr(Picture) fired = paint(&view, true);
    view.shot_count = 0;
    g_autoptr(Picture) empty = paint(&view, true);
    int blue_over_red = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        blue_over_red +=
            (fired->pixels[i].b - empty->pixels[i].b) - (fired->pixels[i].r - empty->pixels[i].r);
    g_assert_cmpint(blue_over_red, >, 1000);
}

static void test_a_goal_out_of_sight_is_pointed_at(void) {
    ViewGoal goal = {.needed = 1, .has_target = true, .x = 5000, .y = 200};
    const ShmupView view = {
        .goals = &goal, .goal_count = 1, .ship = {.x = 192, .y = 200, .is_alive = true}};
    g_autoptr(Picture) open = paint(&view, true);
    goal.done = 1;
    g_autoptr(Picture) met = paint(&view, true);
    g_assert_cmpint(field_pixel(open, FIELD_WIDTH - 9, 200).r, >, 200);
    g_assert_cmpint(field_pixel(met, FIELD_WIDTH - 9, 200).r, <, 100);
}

static void test_flashes_can_be_turned_off(void) {
    ViewSprite boss = {.art = ART_BOSS_COMET, .x = 200, .y = 100, .scale = 1, .alpha = 1};
    ShmupView view = {.enemies = &boss, .enemy_count = 1};
    g_autoptr(Picture) calm = paint(&view, true);
    boss.whiten = 1;
    view.status = (ViewStatus){.flash = 1, .shake = 1};
    g_autoptr(Picture) allowed = paint(&view, true);
    g_autoptr(Picture) forbidden = paint(&view, false);
    g_assert_false(are_equal(calm, allowed));
    g_assert_true(are_equal(calm, forbidden));
}

static void test_every_warning_shows_from_its_first_moment(void) {
    g_autoptr(Picture) empty = paint(&(ShmupView){0}, true);
    for (WarningKind kind = WARNING_MUZZLE; kind <= WARNING_BLAST; kind++) {
        const ViewWarning warning = {
            .kind = kind, .x = 100, .y = 100, .x1 = 300, .y1 = 100, .radius = 10};
        g_autoptr(Picture) frame =
            paint(&(ShmupView){.warnings = &warning, .warning_count = 1}, true);
        int lit = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            lit += frame->pixels[i].r > empty->pixels[i].r + 30;
        g_assert_cmpint(lit, >, 50);
    }
}

static void test_nothing_is_drawn_outside_the_field(void) {
    const ViewBullet bullet = bullet_at(ART_SUN, 0, 0);
    const ViewBeam beam = {.x = -50, .y = 100, .x1 = 500, .y1 = 100, .radius = 8, .alpha = 1};
    ViewEffect effects[EFFECT_COUNT];
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++)
        effects[kind] = (ViewEffect){.kind = kind, .y = 300, .size = 60, .progress = 0.3f};
    g_autoptr(Picture) frame = paint(&(ShmupView){.bullets = &bullet,
                                                  .bullet_count = 1,
                                                  .beams = &beam,
                                                  .beam_count = 1,
                                                  .effects = effects,
                                                  .effect_count = EFFECT_COUNT},
                                     true);
    g_assert_cmpint(brightest_channel(field_pixel(frame, 0, 100)), ==, 255);
    for (int y = -MARGIN; y < FIELD_HEIGHT + MARGIN; y++)
        g_assert_cmpint(brightest_channel(field_pixel(frame, -1, (float)y)), ==, 0);
}

static DrawColor tile_pixel(const Picture *sheet, int tile, int x, int y) {
    const int columns = sheet->columns / TILE;
    return sheet->pixels[(tile / columns * TILE + y) * sheet->columns + tile % columns * TILE + x];
}

// Tile `upper`'s south corners are tile `lower`'s north ones.
static void assert_tiles_join(const Picture *sheet, int upper, int lower) {
    const int most_on_terrace_edges = 8;
    int unlike = 0;
    for (int x = 0; x < TILE; x++)
        unlike +=
            abs(tile_pixel(sheet, upper, x, TILE - 1).g - tile_pixel(sheet, lower, x, 0).g) > 20;
    g_assert_cmpint(unlike, <=, most_on_terrace_edges);
}

static void test_tiles_that_share_corners_join(void) {
    enum { NORTH_WEST = 1, NORTH_EAST = 2, SOUTH_EAST = 4, SOUTH_WEST = 8, MASKS = 16 };
    for (int i = 0; i < SHEET_COUNT; i++) {
        g_autofree char *path = bundled_sheet_path((BundledSheet)i);
        g_autoptr(Picture) sheet = picture_load(path, NULL, NULL);
        g_assert_nonnull(sheet);
        for (int upper = 0; upper < MASKS; upper++)
            for (int lower = 0; lower < MASKS; lower++)
                if (!(upper & SOUTH_WEST) == !(lower & NORTH_WEST) &&
                    !(upper & SOUTH_EAST) == !(lower & NORTH_EAST))
                    assert_tiles_join(sheet, upper, lower);
    }
}

static void test_every_sound_is_there_and_under_the_music(void) {
    for (StageSound sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++) {
        g_autofree char *name = g_strdup_printf("charts/shmup/sounds/%s.ogg", SOUND_NAMES[sound]);
        g_autofree char *path = paths_bundled(name);
        g_autoptr(Sample) sample = sample_load(path, (SampleFormat){.rate_hz = 44100}, NULL, NULL);
        g_assert_nonnull(sample);
        int peak = 0;
        for (int64_t i = 0; i < sample->frames * sample->channels; i++)
            peak = MAX(peak, abs(sample->pcm[i]));
        g_assert_cmpint(peak, >, INT16_MAX / 20);
        g_assert_cmpint(peak, <, INT16_MAX / 2);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/field/bullets-cover-hit-circles", test_every_bullet_covers_its_hit_circle);
    g_test_add_func("/field/only-hitbox-covers-bullets", test_only_the_hitbox_covers_a_bullet);
    g_test_add_func("/field/ring", test_the_ring_shows_through_any_crowd_and_hides_none_of_it);
    g_test_add_func("/field/small-enemies",
                    test_a_small_enemy_shows_through_its_volley_but_not_beside_the_ship);
    g_test_add_func("/field/harmless", test_what_is_harmless_shows_and_has_no_white_core);
    g_test_add_func("/field/overdriven-shots",
                    test_an_overdrive_keeps_the_colour_of_the_ships_shots);
    g_test_add_func("/field/goals", test_a_goal_out_of_sight_is_pointed_at);
    g_test_add_func("/field/no-flashes", test_flashes_can_be_turned_off);
    g_test_add_func("/field/warnings", test_every_warning_shows_from_its_first_moment);
    g_test_add_func("/field/clipped", test_nothing_is_drawn_outside_the_field);
    g_test_add_func("/art/tiles-join", test_tiles_that_share_corners_join);
    g_test_add_func("/art/sounds", test_every_sound_is_there_and_under_the_music);
    return g_test_run();
}
