#include "video/raster.h"
#include "video/renderer.h"

enum { MAX_TEXTURE_SIDE = 16384 };

typedef struct {
    Renderer renderer;
    SDL_Window *window; // NULL when headless
    SDL_Point size;
    Texture *frame; // made by the first frame: most headless runs never draw
} Software;

static SDL_Point begin(Renderer *renderer) {
    Software *self = (Software *)renderer;
    SDL_Surface *screen = self->window ? SDL_GetWindowSurface(self->window) : NULL;
    if (screen)
        self->size = (SDL_Point){screen->w, screen->h};
    if (self->frame && (self->frame->width != self->size.x || self->frame->height != self->size.y))
        g_clear_pointer(&self->frame, texture_free);
    if (!self->frame)
        self->frame = texture_new(renderer, self->size.x, self->size.y);
    if (!self->frame)
        return (SDL_Point){0};
    memset(self->frame->pixels, 0, sizeof(SDL_Color) * self->size.x * self->size.y);
    return self->size;
}

static void draw(Renderer *renderer, const DrawState *state, const Quad *quads, size_t count) {
    Software *self = (Software *)renderer;
    for (size_t i = 0; self->frame && i < count; i++)
        raster_quad(self->frame, state, &quads[i]);
}

// The frame's alpha means nothing, so SDL is told that it has none.
static void copy_frame(const Texture *frame, SDL_Surface *to) {
    const uint32_t rgbx =
        SDL_BYTEORDER == SDL_LIL_ENDIAN ? SDL_PIXELFORMAT_XBGR8888 : SDL_PIXELFORMAT_RGBX8888;
    SDL_ConvertPixels(MIN(frame->width, to->w), MIN(frame->height, to->h), rgbx, frame->pixels,
                      frame->width * (int)sizeof(SDL_Color), to->format->format, to->pixels,
                      to->pitch);
}

static bool read_frame(Renderer *renderer, SDL_Point size, void *rgba) {
    const Texture *frame = ((Software *)renderer)->frame;
    if (frame)
        memcpy(rgba, frame->pixels, sizeof(SDL_Color) * size.x * size.y);
    return frame != NULL;
}

static void present(Renderer *renderer) {
    Software *self = (Software *)renderer;
    SDL_Surface *screen = self->window ? SDL_GetWindowSurface(self->window) : NULL;
    if (!screen || !self->frame)
        return;
    copy_frame(self->frame, screen);
    SDL_UpdateWindowSurface(self->window);
}

static bool create(Renderer *renderer, Texture *texture) {
    texture->pixels =
        g_try_new0(SDL_Color, (size_t)texture->width * texture->height + SPAN_OVERHANG);
    return texture->pixels != NULL;
}

static void write_texture(Texture *texture, SDL_Rect area, const void *rgba, int pitch_bytes) {
    for (ptrdiff_t row = 0; row < area.h; row++)
        memcpy(texture->pixels + (area.y + row) * texture->width + area.x,
               (const char *)rgba + row * pitch_bytes, sizeof(SDL_Color) * area.w);
}

static void free_renderer(Renderer *renderer) {
    texture_free(((Software *)renderer)->frame);
    g_free(renderer);
}

Renderer *renderer_new_software(SDL_Window *window, SDL_Point size) {
    Software *self = g_new0(Software, 1);
    self->window = window;
    self->size = size;
    self->renderer = (Renderer){
        .name = "software",
        .max_texture_side = MAX_TEXTURE_SIDE,
        .begin = begin,
        .draw = draw,
        .read = read_frame,
        .present = present,
        .create = create,
        .write = write_texture,
        .free = free_renderer,
    };
    return &self->renderer;
}
