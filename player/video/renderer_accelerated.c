#include "video/renderer.h"

enum { INDICES_PER_QUAD = 6, USUAL_MAX_TEXTURE_SIDE = 4096 };

typedef struct {
    Renderer renderer;
    SDL_Renderer *sdl;
    uint16_t indices[RENDERER_MAX_QUADS * INDICES_PER_QUAD];
} Accelerated;

static const struct {
    SDL_BlendFactor source, destination;
    SDL_BlendOperation operation;
} BLENDS[MIX_COUNT] = {
    [MIX_OVER] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD},
    [MIX_SUBTRACT] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT},
    [MIX_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                      SDL_BLENDOPERATION_ADD},
    [MIX_NEGATIVE] = {SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR, SDL_BLENDFACTOR_ZERO,
                      SDL_BLENDOPERATION_ADD},
    [MIX_EXCLUSION] = {SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                       SDL_BLENDOPERATION_ADD},
};

// The frame's own alpha is left as it is: opaque.
static SDL_BlendMode blend_mode(Mix mix) {
    return SDL_ComposeCustomBlendMode(BLENDS[mix].source, BLENDS[mix].destination,
                                      BLENDS[mix].operation, SDL_BLENDFACTOR_ZERO,
                                      SDL_BLENDFACTOR_ONE, BLENDS[mix].operation);
}

static SDL_Renderer *sdl_of(Renderer *renderer) {
    return ((Accelerated *)renderer)->sdl;
}

static SDL_Point begin(Renderer *renderer) {
    SDL_SetRenderDrawColor(sdl_of(renderer), 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(sdl_of(renderer));
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(sdl_of(renderer), &size.x, &size.y);
    return size;
}

static void set_smooth(SDL_Renderer *sdl, SDL_Texture *texture, bool smooth) {
    SDL_ScaleMode wanted = smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
    SDL_ScaleMode current = wanted;
    SDL_GetTextureScaleMode(texture, &current);
    if (current == wanted)
        return;
    SDL_RenderFlush(sdl); // the filter takes effect at once, also on what SDL has queued
    SDL_SetTextureScaleMode(texture, wanted);
}

static void draw(Renderer *renderer, const DrawState *state, const Quad *quads, size_t count) {
    Accelerated *self = (Accelerated *)renderer;
    SDL_Texture *texture = state->texture->on_card;
    set_smooth(self->sdl, texture, state->smooth);
    SDL_SetTextureBlendMode(texture, blend_mode(state->mix));
    SDL_RenderSetClipRect(self->sdl, &state->scissor);

    const SDL_Vertex *first = quads->corners;
    const int stride = sizeof *first;
    SDL_RenderGeometryRaw(self->sdl, texture, &first->position.x, stride, &first->color, stride,
                          &first->tex_coord.x, stride, (int)count * 4, self->indices,
                          (int)count * INDICES_PER_QUAD, sizeof *self->indices);
}

static bool read_frame(Renderer *renderer, SDL_Point size, void *rgba) {
    return SDL_RenderReadPixels(sdl_of(renderer), &(SDL_Rect){0, 0, size.x, size.y},
                                SDL_PIXELFORMAT_RGBA32, rgba, size.x * (int)sizeof(SDL_Color)) == 0;
}

static void present(Renderer *renderer) {
    SDL_RenderPresent(sdl_of(renderer));
}

static bool set_vsync(Renderer *renderer, bool vsync) {
    return SDL_RenderSetVSync(sdl_of(renderer), vsync) == 0;
}

static bool create(Renderer *renderer, Texture *texture) {
    texture->on_card = SDL_CreateTexture(sdl_of(renderer), SDL_PIXELFORMAT_RGBA32,
                                         SDL_TEXTUREACCESS_STATIC, texture->width, texture->height);
    return texture->on_card != NULL;
}

static void write_texture(Texture *texture, SDL_Rect area, const void *rgba, int pitch_bytes) {
    SDL_UpdateTexture(texture->on_card, &area, rgba, pitch_bytes);
}

static void free_renderer(Renderer *renderer) {
    SDL_DestroyRenderer(sdl_of(renderer));
    g_free(renderer);
}

static bool has_every_blend(SDL_Renderer *sdl) {
    for (Mix mix = 0; mix < MIX_COUNT; mix++)
        if (SDL_SetRenderDrawBlendMode(sdl, blend_mode(mix)) != 0)
            return false;
    return true;
}

Renderer *renderer_new_accelerated(SDL_Window *window) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver would turn it off
    SDL_Renderer *sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (!sdl)
        return NULL;
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(sdl, &info) != 0 || !has_every_blend(sdl)) {
        SDL_DestroyRenderer(sdl);
        return NULL;
    }

    Accelerated *self = g_new(Accelerated, 1);
    int max_side = MIN(info.max_texture_width, info.max_texture_height);
    self->sdl = sdl;
    self->renderer = (Renderer){
        .name = info.name,
        .max_texture_side = max_side > 0 ? max_side : USUAL_MAX_TEXTURE_SIDE,
        .begin = begin,
        .draw = draw,
        .read = read_frame,
        .present = present,
        .set_vsync = set_vsync,
        .create = create,
        .write = write_texture,
        .free = free_renderer,
    };
    static const int TRIANGLES[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(self->indices); i++)
        self->indices[i] = (uint16_t)(i / INDICES_PER_QUAD * 4 + TRIANGLES[i % INDICES_PER_QUAD]);
    return &self->renderer;
}
