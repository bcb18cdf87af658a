#include "skin/draw_list.h"

#include <string.h>

// Enough for a busy play frame, so that most lists never grow.
enum { FIRST_ITEM_CAPACITY = 2048, FIRST_TEXT_CAPACITY = 8192 };

DrawList *draw_list_new(void) {
    DrawList *list = g_new0(DrawList, 1);
    list->capacity = FIRST_ITEM_CAPACITY;
    list->items = g_new(DrawItem, list->capacity);
    list->texts = g_string_sized_new(FIRST_TEXT_CAPACITY);
    return list;
}

void draw_list_free(DrawList *list) {
    if (!list)
        return;
    g_string_free(list->texts, TRUE);
    g_free(list->items);
    g_free(list);
}

void draw_list_clear(DrawList *list, float width, float height) {
    list->width = width;
    list->height = height;
    list->count = 0;
    list->clip = (DrawClip){0};
    g_string_truncate(list->texts, 0);
}

static DrawItem *append(DrawList *list, DrawKind kind) {
    if (list->count == list->capacity) {
        list->capacity *= 2;
        list->items = g_renew(DrawItem, list->items, list->capacity);
    }
    DrawItem *item = &list->items[list->count++];
    item->kind = kind;
    item->blend = DRAW_BLEND_ALPHA;
    item->angle = 0;
    item->pivot = (DrawPoint){0};
    return item;
}

DrawItem *draw_list_add_picture(DrawList *list, DrawPicture picture) {
    DrawItem *item = append(list, DRAW_PICTURE);
    item->picture = picture;
    return item;
}

DrawItem *draw_list_add_box(DrawList *list, DrawBox box) {
    DrawItem *item = append(list, DRAW_BOX);
    item->box = box;
    item->box.radius = MIN(box.radius, MIN(box.rect.w, box.rect.h) / 2);
    return item;
}

DrawItem *draw_list_add_line(DrawList *list, DrawLine line) {
    DrawItem *item = append(list, DRAW_LINE);
    item->line = line;
    return item;
}

DrawItem *draw_list_add_quad(DrawList *list, DrawQuad quad) {
    DrawItem *item = append(list, DRAW_QUAD);
    item->quad = quad;
    return item;
}

DrawItem *draw_list_add_sprites(DrawList *list, DrawSprites sprites) {
    DrawItem *item = append(list, DRAW_SPRITES);
    item->sprites = sprites;
    if (sprites.scale == 0)
        item->sprites.scale = 1;
    return item;
}

DrawItem *draw_list_add_text(DrawList *list, DrawText text, const char *utf8) {
    DrawItem *item = append(list, DRAW_TEXT);
    item->text = text;
    item->text.offset = (uint32_t)list->texts->len;
    g_string_append_len(list->texts, utf8, (gssize)strlen(utf8) + 1);
    return item;
}

const char *draw_list_text(const DrawList *list, const DrawText *text) {
    return list->texts->str + text->offset;
}

DrawRect draw_rect_intersection(DrawRect a, DrawRect b) {
    float left = MAX(a.x, b.x);
    float top = MAX(a.y, b.y);
    float right = MIN(a.x + a.w, b.x + b.w);
    float bottom = MIN(a.y + a.h, b.y + b.h);
    return (DrawRect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

DrawClip draw_list_narrow_clip(DrawList *list, DrawRect rect) {
    DrawClip before = list->clip;
    if (before.enabled)
        rect = draw_rect_intersection(before.rect, rect);
    draw_list_restore_clip(list, (DrawClip){.enabled = true, .rect = rect});
    return before;
}

void draw_list_restore_clip(DrawList *list, DrawClip clip) {
    list->clip = clip;
    append(list, DRAW_CLIP)->clip = clip;
}
