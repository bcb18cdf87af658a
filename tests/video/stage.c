#include "stage.h"

Stage *stage_new(void) {
    g_autoptr(GError) error = NULL;
    VideoOptions options = {.headless = !g_getenv("BEATFALL_TEST_WINDOW"),
                            .width = STAGE_WIDTH,
                            .height = STAGE_HEIGHT};
    Stage *stage = g_new0(Stage, 1);
    stage->video = video_new(&options, &error);
    g_assert_no_error(error);
    stage->gallery = gallery_new(stage->video);
    stage->list = draw_list_new();
    draw_list_clear(stage->list, STAGE_WIDTH, STAGE_HEIGHT);
    return stage;
}

void stage_free(Stage *stage) {
    picture_free(stage->frame);
    draw_list_free(stage->list);
    gallery_free(stage->gallery);
    video_free(stage->video);
    g_free(stage);
}

void stage_render(Stage *stage) {
    video_begin(stage->video);
    video_draw(stage->video, stage->list);
    picture_free(stage->frame);
    stage->frame = video_capture(stage->video, NULL);
    g_assert_nonnull(stage->frame);
    video_present(stage->video);
    draw_list_clear(stage->list, STAGE_WIDTH, STAGE_HEIGHT);
}

DrawItem *stage_add_box(Stage *stage, DrawRect rect, uint32_t rgba) {
    return draw_list_add_box(stage->list, (DrawBox){.rect = rect, .color = draw_color(rgba)});
}

SkinPicture stage_add_strip(Stage *stage, const uint32_t *rgba, int count) {
    Picture *strip = picture_new(count, 1);
    for (int i = 0; i < count; i++)
        strip->pixels[i] = color_premultiplied(draw_color(rgba[i]));
    return gallery_add(stage->gallery, strip);
}

DrawColor stage_pixel(const Stage *stage, int x, int y) {
    return stage->frame->pixels[y * stage->frame->columns + x];
}

double stage_ink(const Stage *stage) {
    double ink = 0;
    for (int i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++)
        ink += stage->frame->pixels[i].r / 255.0;
    return ink;
}

DrawRect stage_ink_bounds(const Stage *stage) {
    int left = STAGE_WIDTH, top = STAGE_HEIGHT, right = 0, bottom = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++) {
            DrawColor pixel = stage_pixel(stage, x, y);
            if (!(pixel.r | pixel.g | pixel.b))
                continue;
            left = MIN(left, x);
            top = MIN(top, y);
            right = MAX(right, x + 1);
            bottom = MAX(bottom, y + 1);
        }
    return (DrawRect){(float)left, (float)top, (float)MAX(right - left, 0),
                      (float)MAX(bottom - top, 0)};
}
