#include "video/renderer.h"

Texture *texture_new(Renderer *renderer, int width, int height) {
    if (MIN(width, height) < 1 || MAX(width, height) > renderer->max_texture_side)
        return NULL;
    Texture texture = {.width = width, .height = height};
    return renderer->create(renderer, &texture) ? g_memdup2(&texture, sizeof texture) : NULL;
}

void texture_free(Texture *texture) {
    if (!texture)
        return;
    if (texture->on_card)
        SDL_DestroyTexture(texture->on_card);
    g_free(texture->pixels);
    g_free(texture);
}
