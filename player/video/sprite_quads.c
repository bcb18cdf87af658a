#include "video/sprite_quads.h"

// As color_premultiplied(), two channels to each multiplication, whatever the byte order.
static inline SDL_Color premultiplied(DrawColor tint, uint8_t alpha_mask) {
    const uint32_t pair = 0x00ff00ff, half = 0x00800080;
    uint32_t packed;
    memcpy(&packed, &tint, sizeof packed);
    uint32_t even = (packed & pair) * tint.a + half, odd = (packed >> 8 & pair) * tint.a + half;
    packed = ((even + (even >> 8 & pair)) >> 8 & pair) | ((odd + (odd >> 8 & pair)) & ~pair);
    SDL_Color color;
    memcpy(&color, &packed, sizeof color);
    color.a = tint.a & alpha_mask;
    return color;
}

void sprite_quads_build(Quad *restrict quads, const DrawSprite *restrict sprites, size_t count,
                        const SpriteStyle *shared_style) {
    const SpriteStyle style = *shared_style;
    const uint8_t alpha_mask = style.additive ? 0 : 0xff;
    for (size_t i = 0; i < count; i++) {
        const DrawSprite *sprite = &sprites[i];
        const SpriteLook *look = &style.looks[MIN(sprite->cell, style.look_count - 1)];
        const Box texels = look->texels;
        const SDL_Color color = premultiplied(sprite->tint, alpha_mask);

        float x = style.origin.x + sprite->x * style.scale;
        float y = style.origin.y + sprite->y * style.scale;
        SDL_FPoint across = {sprite->axis_x * look->half_size.x,
                             sprite->axis_y * look->half_size.x};
        SDL_FPoint down = {-sprite->axis_y * look->half_size.y, sprite->axis_x * look->half_size.y};
        SDL_FPoint top = {x - down.x, y - down.y}, bottom = {x + down.x, y + down.y};

        SDL_Vertex *corner = quads[i].corners;
        corner[0] =
            (SDL_Vertex){{top.x - across.x, top.y - across.y}, color, {texels.left, texels.top}};
        corner[1] =
            (SDL_Vertex){{top.x + across.x, top.y + across.y}, color, {texels.right, texels.top}};
        corner[2] = (SDL_Vertex){
            {bottom.x + across.x, bottom.y + across.y}, color, {texels.right, texels.bottom}};
        corner[3] = (SDL_Vertex){
            {bottom.x - across.x, bottom.y - across.y}, color, {texels.left, texels.bottom}};
    }
}
