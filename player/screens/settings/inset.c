#include "screens/settings/inset.h"

typedef struct {
    DrawPoint origin;
    float scale;
} Fit;

static DrawPoint fit_point(Fit fit, DrawPoint point) {
    return (DrawPoint){fit.origin.x + point.x * fit.scale, fit.origin.y + point.y * fit.scale};
}

static DrawRect fit_rect(Fit fit, DrawRect rect) {
    DrawPoint corner = fit_point(fit, (DrawPoint){rect.x, rect.y});
    return (DrawRect){corner.x, corner.y, rect.w * fit.scale, rect.h * fit.scale};
}

static DrawItem *add_text(DrawList *list, Fit fit, DrawText text, const DrawList *inner) {
    const char *utf8 = draw_list_text(inner, &text);
    text.at = fit_point(fit, text.at);
    text.max_width *= fit.scale;
    text.style.size *= fit.scale;
    text.style.spacing *= fit.scale;
    text.outline *= fit.scale;
    return draw_list_add_text(list, text, utf8);
}

static DrawItem *add_item(DrawList *list, Fit fit, DrawItem item, const DrawList *inner) {
    switch (item.kind) {
    case DRAW_PICTURE:
        item.picture.to = fit_rect(fit, item.picture.to);
        item.picture.smooth = true;
        return draw_list_add_picture(list, item.picture);
    case DRAW_BOX:
        item.box.rect = fit_rect(fit, item.box.rect);
        item.box.radius *= fit.scale;
        item.box.border *= fit.scale;
        return draw_list_add_box(list, item.box);
    case DRAW_LINE:
        return draw_list_add_line(list, (DrawLine){fit_point(fit, item.line.from),
                                                   fit_point(fit, item.line.to),
                                                   item.line.width * fit.scale, item.line.color});
    case DRAW_QUAD:
        for (size_t i = 0; i < G_N_ELEMENTS(item.quad.corners); i++)
            item.quad.corners[i] = fit_point(fit, item.quad.corners[i]);
        return draw_list_add_quad(list, item.quad);
    case DRAW_TEXT:
        return add_text(list, fit, item.text, inner);
    case DRAW_SPRITES:
        item.sprites.origin = fit_point(fit, item.sprites.origin);
        item.sprites.scale = (item.sprites.scale != 0 ? item.sprites.scale : 1) * fit.scale;
        return draw_list_add_sprites(list, item.sprites);
    case DRAW_CLIP:
        break;
    }
    return NULL;
}

void inset_draw(DrawList *list, DrawRect box, const DrawList *inner) {
    float scale = MIN(box.w / inner->width, box.h / inner->height);
    Fit fit = {
        {box.x + (box.w - inner->width * scale) / 2, box.y + (box.h - inner->height * scale) / 2},
        scale};
    draw_list_add_box(list, (DrawBox){.rect = box, .color = draw_color(0x000000ff)});
    DrawClip outside =
        draw_list_narrow_clip(list, fit_rect(fit, (DrawRect){0, 0, inner->width, inner->height}));
    DrawClip frame = list->clip;
    for (const DrawItem *item = inner->items; item < inner->items + inner->count; item++) {
        DrawItem *added = add_item(list, fit, *item, inner);
        if (added) {
            added->blend = item->blend;
            added->angle = item->angle;
            added->pivot = fit_point(fit, item->pivot);
            continue;
        }
        draw_list_restore_clip(list, frame);
        if (item->clip.enabled)
            draw_list_narrow_clip(list, fit_rect(fit, item->clip.rect));
    }
    draw_list_restore_clip(list, outside);
}
