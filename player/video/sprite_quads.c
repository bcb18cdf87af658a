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

// The x and y of two corners, worked out at once.
typedef float CornerPair __attribute__((vector_size(4 * sizeof(float))));

static inline void place_corners(SDL_Vertex *corners, CornerPair pair) {
    memcpy(&corners[0].position, &pair, sizeof(SDL_FPoint));
    memcpy(&corners[1].position, (const char *)&pair + sizeof(SDL_FPoint), sizeof(SDL_FPoint));
}

void sprite_quads_build(Quad *restrict quads, const DrawSprite *restrict sprites, size_t count,
                        const SpriteStyle *shared_style) {
    const SpriteStyle style = *shared_style;
    const uint8_t alpha_mask = style.additive ? 0 : 0xff;
    const CornerPair origin = {style.origin.x, style.origin.y, style.origin.x, style.origin.y};
    // Sprites that look alike mostly come in runs, and differ only in their corners' places.
    for (size_t i = 0; i < count;) {
        const DrawSprite first = sprites[i];
        const SpriteLook *look = &style.looks[MIN(first.cell, style.look_count - 1)];
        const Quad model =
            quad_from_box((Box){0}, look->texels, premultiplied(first.tint, alpha_mask));
        const SDL_FPoint half = look->half_size;
        const CornerPair sideways = {-half.x, -half.x, half.x, half.x};
        const CornerPair downwards = {-half.y, half.y, -half.y, half.y};
        do {
            const DrawSprite *sprite = &sprites[i];
            CornerPair centre =
                origin + (CornerPair){sprite->x, sprite->y, sprite->x, sprite->y} * style.scale;
            CornerPair across = sideways * (CornerPair){sprite->axis_x, sprite->axis_y,
                                                        sprite->axis_x, sprite->axis_y};
            CornerPair down = downwards * (CornerPair){sprite->axis_y, sprite->axis_x,
                                                       sprite->axis_y, sprite->axis_x};
            quads[i] = model;
            place_corners(&quads[i].corners[0], centre - down + across);
            place_corners(&quads[i].corners[2], centre + down - across);
        } while (++i < count && sprites[i].cell == first.cell &&
                 memcmp(&sprites[i].tint, &first.tint, sizeof first.tint) == 0);
    }
}
