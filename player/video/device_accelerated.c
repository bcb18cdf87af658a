#include "video/device.h"

enum { INDICES_PER_QUAD = 6, USUAL_MAX_TEXTURE_SIDE = 4096 };

typedef struct {
    Device device;
    SDL_Renderer *renderer;
    uint16_t indices[DEVICE_MAX_QUADS * INDICES_PER_QUAD];
} Accelerated;

static const struct {
    SDL_BlendFactor source, destination;
    SDL_BlendOperation operation;
} BLENDS[MIX_COUNT] = {
    [MIX_OVER] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD},
    [MIX_SUBTRACT] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT},
    [MIX_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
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

static SDL_Renderer *renderer_of(Device *device) {
    return ((Accelerated *)device)->renderer;
}

static SDL_Point begin(Device *device) {
    SDL_SetRenderDrawColor(renderer_of(device), 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_of(device));
    SDL_Point size = {0};
    SDL_GetRendererOutputSize(renderer_of(device), &size.x, &size.y);
    return size;
}

static void set_smooth(SDL_Renderer *renderer, SDL_Texture *texture, bool smooth) {
    SDL_ScaleMode wanted = smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
    SDL_ScaleMode current = wanted;
    SDL_GetTextureScaleMode(texture, &current);
    if (current == wanted)
        return;
    SDL_RenderFlush(renderer); // the filter takes effect at once, also on what SDL has queued
    SDL_SetTextureScaleMode(texture, wanted);
}

static void draw(Device *device, const DrawState *state, const Quad *quads, size_t count) {
    Accelerated *self = (Accelerated *)device;
    SDL_Texture *texture = state->texture->on_card;
    set_smooth(self->renderer, texture, state->smooth);
    SDL_SetTextureBlendMode(texture, blend_mode(state->mix));
    SDL_RenderSetClipRect(self->renderer, &state->scissor);

    const SDL_Vertex *first = quads->corners;
    const int stride = sizeof *first;
    SDL_RenderGeometryRaw(self->renderer, texture, &first->position.x, stride, &first->color,
                          stride, &first->tex_coord.x, stride, (int)count * 4, self->indices,
                          (int)count * INDICES_PER_QUAD, sizeof *self->indices);
}

static bool read_frame(Device *device, SDL_Point size, void *rgba) {
    return SDL_RenderReadPixels(renderer_of(device), &(SDL_Rect){0, 0, size.x, size.y},
                                SDL_PIXELFORMAT_RGBA32, rgba, size.x * (int)sizeof(SDL_Color)) == 0;
}

static void present(Device *device) {
    SDL_RenderPresent(renderer_of(device));
}

static bool set_vsync(Device *device, bool vsync) {
    return SDL_RenderSetVSync(renderer_of(device), vsync) == 0;
}

static bool create(Device *device, Texture *texture) {
    texture->on_card = SDL_CreateTexture(renderer_of(device), SDL_PIXELFORMAT_RGBA32,
                                         SDL_TEXTUREACCESS_STATIC, texture->width, texture->height);
    return texture->on_card != NULL;
}

static void write_texture(Texture *texture, SDL_Rect area, const void *rgba, int pitch_bytes) {
    SDL_UpdateTexture(texture->on_card, &area, rgba, pitch_bytes);
}

static void free_device(Device *device) {
    SDL_DestroyRenderer(renderer_of(device));
    g_free(device);
}

static bool has_every_blend(SDL_Renderer *renderer) {
    for (Mix mix = 0; mix < MIX_COUNT; mix++)
        if (SDL_SetRenderDrawBlendMode(renderer, blend_mode(mix)) != 0)
            return false;
    return true;
}

Device *device_new_accelerated(SDL_Window *window) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver would turn it off
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    if (!renderer)
        return NULL;
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || !has_every_blend(renderer)) {
        SDL_DestroyRenderer(renderer);
        return NULL;
    }

    Accelerated *self = g_new(Accelerated, 1);
    int max_side = MIN(info.max_texture_width, info.max_texture_height);
    self->renderer = renderer;
    self->device = (Device){
        .name = info.name,
        .max_texture_side = max_side > 0 ? max_side : USUAL_MAX_TEXTURE_SIDE,
        .begin = begin,
        .draw = draw,
        .read = read_frame,
        .present = present,
        .set_vsync = set_vsync,
        .create = create,
        .write = write_texture,
        .free = free_device,
    };
    static const int TRIANGLES[INDICES_PER_QUAD] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(self->indices); i++)
        self->indices[i] = (uint16_t)(i / INDICES_PER_QUAD * 4 + TRIANGLES[i % INDICES_PER_QUAD]);
    return &self->device;
}
