#include <math.h>

#include "stage.h"
#include "support/support.h"

static const DrawRect ALL = {0, 0, STAGE_WIDTH, STAGE_HEIGHT};

static void test_canvas_keeps_its_proportions(void) {
    g_autoptr(Stage) stage = stage_new();
    draw_list_clear(stage->list, 50, 50);
    stage_add_box(stage, (DrawRect){-100, -100, 300, 300}, 0xffffffff);
    video_begin(stage->video);
    DrawPoint point = video_canvas_point(stage->video, stage->list, 140, 100);
    stage_render(stage);
    DrawRect bounds = stage_ink_bounds(stage);
    g_assert_cmpmem(&bounds, sizeof bounds, (&(DrawRect){100, 0, 200, 200}), sizeof bounds);
    g_assert_cmpfloat(point.x, ==, 10);
    g_assert_cmpfloat(point.y, ==, 25);
}

static void test_blends(void) {
    // 0xc08040 at half strength, over 0x4080ff.
    static const struct {
        DrawBlend blend;
        uint32_t expected;
    } CASES[] = {
        {DRAW_BLEND_ALPHA, 0x80809f},    {DRAW_BLEND_ADD, 0xa0c0ff},
        {DRAW_BLEND_SUBTRACT, 0x0040df}, {DRAW_BLEND_MULTIPLY, 0x38609f},
        {DRAW_BLEND_INVERT, 0x3f7fdf},   {DRAW_BLEND_INVERT_BACK, 0x7080df},
        {DRAW_BLEND_NEGATIVE, 0x482000},
    };
    g_autoptr(Stage) stage = stage_new();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        stage_add_box(stage, ALL, 0x4080ffff);
        stage_add_box(stage, (DrawRect){10, 10, 20, 20}, 0xc0804080)->blend = CASES[i].blend;
        stage_render(stage);
        assert_pixel(stage, 20, 20, CASES[i].expected);
        assert_pixel(stage, 50, 20, 0x4080ff);
    }
}

static void test_falling_note_keeps_its_height(void) {
    g_autoptr(Stage) stage = stage_new();
    for (int step = 0; step < 10; step++) {
        stage_add_box(stage, (DrawRect){10, 20 + (float)step / 10, 40, 12.6f}, 0xffffffff);
        stage_render(stage);
        g_assert_cmpfloat(stage_ink(stage), ==, 40 * 13);
    }
}

static void test_smooth_shapes_have_their_area(void) {
    g_autoptr(Stage) stage = stage_new();
    stage_add_box(stage, (DrawRect){20.3f, 20.7f, 100, 100}, 0xffffffff)->box.radius = 50;
    stage_render(stage);
    g_assert_cmpfloat_with_epsilon(stage_ink(stage), G_PI * 50 * 50, 30);

    // Half-transparent, so that a seam or an overlap between its parts would show.
    stage_add_box(stage, (DrawRect){20, 20, 200, 100}, 0xffffff80)->box.radius = 20;
    stage_render(stage);
    for (int y = 22; y < 118; y++)
        for (int x = 40; x < 200; x++)
            assert_pixel(stage, x, y, 0x808080);
    assert_pixel(stage, 21, 21, 0);
    g_assert_cmpfloat_with_epsilon(stage_ink(stage) * 255 / 128, 20000 - (4 - G_PI) * 400, 30);

    draw_list_add_box(stage->list, (DrawBox){.rect = {20, 20, 100, 100},
                                             .radius = 50,
                                             .border = 10,
                                             .border_color = DRAW_WHITE});
    stage_render(stage);
    g_assert_cmpfloat_with_epsilon(stage_ink(stage), G_PI * (50 * 50 - 40 * 40), 30);

    draw_list_add_line(stage->list, (DrawLine){{10, 10}, {130, 100}, 3, DRAW_WHITE});
    stage_render(stage);
    g_assert_cmpfloat_with_epsilon(stage_ink(stage), 150 * 3, 8);
}

static void test_gradients(void) {
    g_autoptr(Stage) stage = stage_new();
    DrawBox box = {.color = draw_color(0xff0000ff), .color2 = draw_color(0x0000ffff)};
    for (DrawGradient gradient = DRAW_GRADIENT_VERTICAL; gradient <= DRAW_GRADIENT_RADIAL;
         gradient++) {
        box.gradient = gradient;
        box.rect = (DrawRect){(float)(gradient - 1) * 130, 0, 127, 127};
        draw_list_add_box(stage->list, box);
    }
    stage_render(stage);
    assert_pixel(stage, 5, 63, 0x800080);
    assert_pixel(stage, 5, 0, 0xff0000);
    assert_pixel(stage, 130 + 63, 5, 0x800080);
    assert_pixel(stage, 130 + 126, 5, 0x0000ff);
    assert_pixel(stage, 260 + 63, 63, 0xff0000);
    assert_pixel(stage, 260 + 2, 2, 0);
}

static void test_clips(void) {
    g_autoptr(Stage) stage = stage_new();
    DrawClip before = draw_list_narrow_clip(stage->list, (DrawRect){100, 50, 40, 30});
    stage_add_box(stage, ALL, 0xffffffff);
    draw_list_restore_clip(stage->list, before);
    stage_add_box(stage, (DrawRect){0, 0, 10, 10}, 0xffffffff);
    stage_render(stage);
    g_assert_cmpfloat(stage_ink(stage), ==, 40 * 30 + 100);
    g_assert_cmpint(video_stats(stage->video).draw_calls, ==, 1);

    draw_list_narrow_clip(stage->list, (DrawRect){100, 50, 40, 30});
    DrawItem *turned = stage_add_box(stage, ALL, 0xffffffff);
    turned->angle = 10;
    turned->pivot = (DrawPoint){200, 100};
    stage_render(stage);
    g_assert_cmpfloat(stage_ink(stage), ==, 40 * 30);
}

static DrawItem *add_picture(Stage *stage, SkinPicture picture, DrawRect from, DrawRect to) {
    return draw_list_add_picture(
        stage->list,
        (DrawPicture){.picture = picture.id, .from = from, .to = to, .tint = DRAW_WHITE});
}

static void test_cells_flips_and_turns(void) {
    g_autoptr(Stage) stage = stage_new();
    SkinPicture strip = stage_add_strip(stage, (uint32_t[]){0xff0000ff, 0x00ff00ff, 0x0000ffff}, 3);
    add_picture(stage, strip, (DrawRect){0, 0, 2, 1}, (DrawRect){0, 0, 40, 20})->picture.flip_x = 1;
    add_picture(stage, strip, (DrawRect){1, 0, 1, 1}, (DrawRect){0, 30, 40, 20})->picture.smooth =
        1;
    add_picture(stage, strip, (DrawRect){2, 0, 2, 1}, (DrawRect){0, 60, 40, 20});
    DrawItem *turned =
        add_picture(stage, strip, (DrawRect){0, 0, 3, 1}, (DrawRect){200, 0, 60, 20});
    turned->angle = 90;
    turned->pivot = (DrawPoint){200, 0};
    stage_render(stage);
    assert_pixel(stage, 19, 10, 0x00ff00);
    assert_pixel(stage, 20, 10, 0xff0000);
    assert_pixel(stage, 0, 40, 0x00ff00); // its neighbours do not bleed in
    assert_pixel(stage, 39, 40, 0x00ff00);
    assert_pixel(stage, 19, 70, 0x0000ff); // the half of the cell outside the picture is empty
    assert_pixel(stage, 20, 70, 0);
    assert_pixel(stage, 190, 10, 0xff0000);
    assert_pixel(stage, 190, 50, 0x0000ff);
}

static void test_svg_is_sharp_at_any_size(void) {
    g_autoptr(Stage) stage = stage_new();
    g_autofree char *path = support_write(
        "half.svg", "<svg viewBox='0 0 4 4'><rect width='2' height='4' fill='#fff'/></svg>");
    SkinPicture svg;
    g_assert_true(gallery_load(stage->gallery, path, NULL, &svg, NULL));
    for (int side = 20; side <= 160; side *= 2) {
        add_picture(stage, svg, (DrawRect){0, 0, 4, 4}, (DrawRect){0, 0, (float)side, (float)side});
        stage_render(stage);
        assert_pixel(stage, side / 2 - 1, 10, 0xffffff);
        assert_pixel(stage, side / 2, 10, 0);
    }
}

static void test_streams_and_stale_ids(void) {
    g_autoptr(Stage) stage = stage_new();
    SkinPicture stream = gallery_add_stream(stage->gallery, 1, 2);
    const uint8_t padded_rows[] = {9, 99, 199, 255, 0, 0, 0, 0, 255, 0, 0, 255};
    gallery_update(stage->gallery, stream.id, padded_rows, 8);
    add_picture(stage, stream, (DrawRect){0, 0, 1, 2}, ALL);
    stage_render(stage);
    assert_pixel(stage, 5, 5, 0x0963c7);
    assert_pixel(stage, 5, 150, 0xff0000);

    gallery_remove(stage->gallery, stream.id);
    stage_add_strip(stage, (uint32_t[]){0xffffffff}, 1);
    add_picture(stage, stream, (DrawRect){0, 0, 1, 2}, ALL);
    stage_render(stage);
    g_assert_cmpfloat(stage_ink(stage), ==, 0);
}

static void test_sprites(void) {
    enum { COUNT = 40000 }; // more than one draw call holds
    g_autoptr(Stage) stage = stage_new();
    SkinPicture strip = stage_add_strip(stage, (uint32_t[]){0xff0000ff, 0x00ff00ff}, 2);
    const DrawCell cells[] = {{{0, 0, 1, 1}, 1, 1}, {{1, 0, 1, 1}, 30, 4}};
    g_autofree DrawSprite *sprites = g_new(DrawSprite, COUNT + 1);
    for (int i = 0; i < COUNT; i++) {
        int column = i % 200, row = i / 200;
        sprites[i] = (DrawSprite){(float)column + 0.5f, (float)row + 0.5f, 1, 0, DRAW_WHITE, 0};
    }
    sprites[COUNT] = (DrawSprite){300, 100, 0, 2, draw_color(0xffffff80), 1};
    draw_list_add_sprites(stage->list,
                          (DrawSprites){strip.id, cells, 2, sprites, COUNT + 1, .origin = {10, 0}});
    stage_render(stage);
    g_assert_cmpfloat(stage_ink(stage), ==, COUNT);
    assert_pixel(stage, 310, 128, 0x008000);
    assert_pixel(stage, 316, 100, 0);
    g_assert_cmpint(video_stats(stage->video).draw_calls, ==, 3);
}

static DrawItem *add_text(Stage *stage, const char *utf8, float size) {
    return draw_list_add_text(
        stage->list, (DrawText){.at = {20, 20}, .style.size = size, .color = DRAW_WHITE}, utf8);
}

static void test_text_layout(void) {
    g_autoptr(Stage) stage = stage_new();
    DrawTextStyle style = {.size = 60};
    float width = video_text_width(stage->video, &style, "HHH");
    DrawText *text = &add_text(stage, "HHH", 60)->text;
    text->at.x = 200;
    text->align = 0.5f;
    stage_render(stage);
    DrawRect ink = stage_ink_bounds(stage);
    double regular_ink = stage_ink(stage);
    g_assert_cmpfloat_with_epsilon(ink.x + ink.w / 2, 200, 2);
    g_assert_cmpfloat_with_epsilon(ink.y + ink.h / 2, 50, 2);
    g_assert_cmpfloat_with_epsilon(ink.w, width - 10, 6);

    text = &add_text(stage, "HHH", 60)->text;
    text->outline = 4;
    text->outline_color = DRAW_WHITE;
    stage_render(stage);
    g_assert_cmpfloat_with_epsilon(stage_ink_bounds(stage).h, ink.h + 8, 1.5);

    add_text(stage, "HHH", 60)->text.style.weight = DRAW_WEIGHT_BOLD;
    stage_render(stage);
    g_assert_cmpfloat(stage_ink(stage), >, regular_ink * 1.2);

    add_text(stage, "HHHHHHHH", 60)->text.max_width = 100;
    stage_render(stage);
    g_assert_cmpfloat_with_epsilon(stage_ink_bounds(stage).w, 98, 3);

    g_assert_cmpfloat(video_text_width(stage->video, &style, "1171"), ==,
                      video_text_width(stage->video, &style, "0489"));
    g_assert_cmpfloat(video_text_width(stage->video, &style, "AV"), <,
                      video_text_width(stage->video, &style, "A") +
                          video_text_width(stage->video, &style, "V"));
}

static void test_japanese_and_korean_fall_back(void) {
    g_autoptr(Stage) stage = stage_new();
    if (!video_has_character(stage->video, 0x3042)) {
        g_test_skip("no Japanese font is installed");
        return;
    }
    const char *const LETTERS[] = {"あ", "鬱", "한", "\xff"};
    double last_ink = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(LETTERS); i++) {
        add_text(stage, LETTERS[i], 100);
        stage_render(stage);
        g_assert_cmpfloat(fabs(stage_ink(stage) - last_ink), >, 50); // boxes would all be alike
        last_ink = stage_ink(stage);
    }
}

static void test_full_atlas_changes_nothing(void) {
    g_autoptr(Stage) stage = stage_new();
    add_text(stage, "Beatfall", 40);
    stage_render(stage);
    g_autoptr(Picture) expected = g_steal_pointer(&stage->frame);

    for (int size = 200; size < 290; size += 8)
        for (int letter = 'A'; letter <= 'Z'; letter++)
            add_text(stage, (char[]){(char)letter, 0}, (float)size)->text.at.y = 1000;
    add_text(stage, "Beatfall", 40);
    stage_render(stage);
    const int size = sizeof(DrawColor) * STAGE_WIDTH * STAGE_HEIGHT;
    g_assert_cmpmem(stage->frame->pixels, size, expected->pixels, size);
}

static float wild_number(GRand *random) {
    static const float EXTREMES[] = {0, -1, 1e-20f, 1e9f, -1e9f, 3e38f, INFINITY, NAN};
    return g_rand_int_range(random, 0, 6) ? (float)g_rand_double_range(random, 0, 200)
                                          : EXTREMES[g_rand_int_range(random, 0, 8)];
}

// A skin's arithmetic can give any number at all.
static void test_wild_numbers_stay_inside_the_clip(void) {
    g_autoptr(Stage) stage = stage_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SkinPicture strip = stage_add_strip(stage, (uint32_t[]){0xffffffff}, 1);
    draw_list_narrow_clip(stage->list, (DrawRect){20, 20, 40, 40});
    for (int turn = 0; turn < 300; turn++) {
        float n[8];
        for (size_t i = 0; i < G_N_ELEMENTS(n); i++)
            n[i] = wild_number(random);
        DrawRect rect = {n[0], n[1], n[2], n[3]};
        DrawBox box = {rect, DRAW_WHITE, DRAW_WHITE, turn % 4, n[4], n[5], DRAW_WHITE};
        DrawText text = {{n[0], n[1]}, n[2], n[3],       {0, n[4], 0, n[5]},
                         DRAW_WHITE,   n[6], DRAW_WHITE, .gradient = DRAW_GRADIENT_HORIZONTAL};
        draw_list_add_box(stage->list, box)->angle = turn % 2 ? n[7] : 0;
        draw_list_add_text(stage->list, text, "ij")->angle = turn % 2 ? n[7] : 0;
        draw_list_add_line(stage->list, (DrawLine){{n[0], n[1]}, {n[2], n[3]}, n[4], DRAW_WHITE});
        add_picture(stage, strip, (DrawRect){0, n[4] - 100, n[5], n[6]}, rect);
    }
    stage_render(stage);
    DrawRect bounds = stage_ink_bounds(stage);
    g_assert_cmpmem(&bounds, sizeof bounds, (&(DrawRect){20, 20, 40, 40}), sizeof bounds);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/video/canvas-keeps-its-proportions", test_canvas_keeps_its_proportions);
    g_test_add_func("/video/blends", test_blends);
    g_test_add_func("/video/falling-note-keeps-its-height", test_falling_note_keeps_its_height);
    g_test_add_func("/video/smooth-shapes-have-their-area", test_smooth_shapes_have_their_area);
    g_test_add_func("/video/gradients", test_gradients);
    g_test_add_func("/video/clips", test_clips);
    g_test_add_func("/video/cells-flips-and-turns", test_cells_flips_and_turns);
    g_test_add_func("/video/svg-is-sharp-at-any-size", test_svg_is_sharp_at_any_size);
    g_test_add_func("/video/streams-and-stale-ids", test_streams_and_stale_ids);
    g_test_add_func("/video/sprites", test_sprites);
    g_test_add_func("/video/text-layout", test_text_layout);
    g_test_add_func("/video/japanese-and-korean-fall-back", test_japanese_and_korean_fall_back);
    g_test_add_func("/video/full-atlas-changes-nothing", test_full_atlas_changes_nothing);
    g_test_add_func("/video/wild-numbers", test_wild_numbers_stay_inside_the_clip);
    return g_test_run();
}
