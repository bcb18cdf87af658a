// A picture built up as SVG text, using only what SDL_image can read.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Drawing Drawing;

typedef struct {
    unsigned rgb; // 0xRRGGBB
    double opacity;
} Paint;

static inline Paint paint(unsigned rgb, double opacity) {
    return (Paint){.rgb = rgb, .opacity = opacity};
}

static inline Paint solid(unsigned rgb) {
    return paint(rgb, 1);
}

// The colour at `amount` from `from` (0) to `to` (1).
unsigned blend(unsigned from, unsigned to, double amount);
// The same along three colours.
unsigned blend3(unsigned from, unsigned middle, unsigned to, double amount);
// A fixed, random-looking number in 0..1 for each pair.
double scatter(int item, int property);

Drawing *drawing_new(int width, int height);
void drawing_free(Drawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drawing, drawing_free)

// Appends SVG as it is.
void drawing_add(Drawing *drawing, const char *format, ...) G_GNUC_PRINTF(2, 3);

void drawing_rect(Drawing *drawing, double x, double y, double width, double height, Paint fill);
// A horizontal bar with round ends, by its centre.
void drawing_pill(Drawing *drawing, double x, double y, double width, double height, Paint fill);
void drawing_ellipse(Drawing *drawing, double x, double y, double radius_x, double radius_y,
                     Paint fill);
void drawing_circle(Drawing *drawing, double x, double y, double radius, Paint fill);
// These two take SVG path data.
void drawing_fill(Drawing *drawing, Paint fill, const char *format, ...) G_GNUC_PRINTF(3, 4);
void drawing_stroke(Drawing *drawing, Paint stroke, double width, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// The full width from `top` to `bottom`, shaded through three colours.
void drawing_gradient(Drawing *drawing, double top, double bottom, unsigned top_rgb,
                      unsigned middle_rgb, unsigned bottom_rgb);

bool drawing_save_svg(const Drawing *drawing, const char *folder, const char *file, GError **error);
bool drawing_save_png(const Drawing *drawing, const char *folder, const char *file, GError **error);
