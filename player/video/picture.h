// A picture in memory, from PNG, JPEG, BMP, GIF (its first frame), TGA or SVG. The content tells
// the format, whatever the file is called. Any thread may call these functions.
#pragma once

#include "skin/draw_list.h"

// A GIF's first frame, through giflib: SDL_image 2.6's own reader corrupts memory on damaged files.

typedef struct Picture {
    float width, height; // as the file gives them: the units of a draw list's `from`
    int columns, rows;   // of `pixels`; fewer than the above once shrunk
    DrawColor *pixels;   // with the alpha premultiplied; NULL for an SVG
    char *svg;           // its text, to be drawn at whatever size is needed
} Picture;

typedef struct {
    bool has_color_key;
    DrawColor color_key;     // becomes clear, unless the picture has clear parts of its own
    int max_side;            // a larger picture is halved until it fits; 0 leaves it
    float edge, softness;    // of a distance field; see SkinPictureRequest
    bool is_keyed_by_corner; // the colour key is that of its bottom right pixel
} PictureOptions;

// `options` may be NULL. A picture past the limits is refused before any of it is decoded. Errors
// give the cause alone, for the caller to put beside the file's name.
Picture *picture_load(const char *path, const PictureOptions *options, GError **error);
Picture *picture_decode(const void *bytes, size_t size, const PictureOptions *options,
                        GError **error);
// For any thread but the window's: SDL frees a thread's last error only if it made that thread.
Picture *picture_load_on_worker(const char *path, const PictureOptions *options, GError **error);

// A clear picture. NULL if there is no memory for it.
Picture *picture_new(int columns, int rows);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

// Halves the pixels until no side is over `max_side`.
void picture_shrink(Picture *picture, int max_side);

// An SVG as pixels, about `*scale` of them to each of its units; `*scale` becomes the exact figure.
// NULL if it cannot be drawn.
Picture *picture_rasterise(const Picture *svg, float *scale);

// For opaque pictures, such as frames.
bool picture_save_png(const Picture *picture, const char *path, GError **error);

static inline DrawColor color_premultiplied(DrawColor color) {
    return (DrawColor){(uint8_t)((color.r * color.a + 127) / 255),
                       (uint8_t)((color.g * color.a + 127) / 255),
                       (uint8_t)((color.b * color.a + 127) / 255), color.a};
}
