// A small frame to draw on and look at. With BEATFALL_TEST_WINDOW set it is a real window, so that
// the same tests hold the graphics card to the same pictures.
#pragma once

#include "video/gallery.h"

typedef struct {
    Video *video;
    Gallery *gallery;
    DrawList *list;
    Picture *frame; // what stage_render() saw
} Stage;

enum { STAGE_WIDTH = 400, STAGE_HEIGHT = 200 };

// The list starts with a canvas of the frame's size.
Stage *stage_new(void);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

// Draws the list, keeps the frame, and clears the list for the next one.
void stage_render(Stage *stage);

DrawItem *stage_add_box(Stage *stage, DrawRect rect, uint32_t rgba);

// A picture of one row, from 0xRRGGBBAA values.
SkinPicture stage_add_strip(Stage *stage, const uint32_t *rgba, int count);

DrawColor stage_pixel(const Stage *stage, int x, int y);
// How many pixels' worth of red there is: the area of what was drawn in white or red.
double stage_ink(const Stage *stage);
// Around every pixel that is not black.
DrawRect stage_ink_bounds(const Stage *stage);

#define assert_pixel(stage, x, y, rgb)                                                \
    G_STMT_START {                                                                    \
        DrawColor seen = stage_pixel(stage, x, y), wanted = draw_color((rgb)*0x100U); \
        g_assert_cmpfloat_with_epsilon(seen.r, wanted.r, 2.5);                        \
        g_assert_cmpfloat_with_epsilon(seen.g, wanted.g, 2.5);                        \
        g_assert_cmpfloat_with_epsilon(seen.b, wanted.b, 2.5);                        \
    }                                                                                 \
    G_STMT_END
