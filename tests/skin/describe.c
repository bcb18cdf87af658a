#include "stage.h"

#include <math.h>

static void add_number(GString *out, double number) {
    g_string_append_printf(out, " %g", round(number * 100) / 100 + 0.0);
}

static void add_point(GString *out, DrawPoint point) {
    add_number(out, point.x);
    add_number(out, point.y);
}

static void add_rect(GString *out, DrawRect rect) {
    add_point(out, (DrawPoint){rect.x, rect.y});
    add_point(out, (DrawPoint){rect.w, rect.h});
}

static void add_color(GString *out, DrawColor color) {
    if ((color.r & color.g & color.b & color.a) != 0xff)
        g_string_append_printf(out, " #%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
}

static bool add_named(GString *out, const char *name, double number) {
    if (number == 0)
        return false;
    g_string_append_printf(out, " %s", name);
    add_number(out, number);
    return true;
}

static void add_gradient(GString *out, DrawGradient gradient, DrawColor end) {
    static const char *const GRADIENTS[] = {"", " down", " right", " out"};
    g_string_append(out, GRADIENTS[gradient]);
    if (gradient != DRAW_GRADIENT_NONE)
        add_color(out, end);
}

static void add_picture(GString *out, const DrawPicture *picture) {
    g_string_append_printf(out, "picture %u:", picture->picture);
    add_rect(out, picture->from);
    g_string_append(out, " to");
    add_rect(out, picture->to);
    add_color(out, picture->tint);
    add_gradient(out, picture->gradient, picture->tint2);
    g_string_append_printf(out, "%s%s%s", picture->flip_x ? " flip_x" : "",
                           picture->flip_y ? " flip_y" : "", picture->smooth ? " smooth" : "");
}

static void add_box(GString *out, const DrawBox *box) {
    g_string_append(out, "box");
    add_rect(out, box->rect);
    add_color(out, box->color);
    add_gradient(out, box->gradient, box->color2);
    add_named(out, "radius", box->radius);
    if (add_named(out, "border", box->border))
        add_color(out, box->border_color);
}

static void add_text(GString *out, const DrawList *list, const DrawText *text) {
    g_string_append_printf(out, "text \"%s\"", draw_list_text(list, text));
    bool is_placed = text->at.x != 0 || text->at.y != 0 || text->style.size != 20;
    if (is_placed) {
        add_point(out, text->at);
        add_number(out, text->style.size);
    }
    add_color(out, text->color);
    add_gradient(out, text->gradient, text->color2);
    add_named(out, "font", text->style.font);
    add_named(out, "weight", text->style.weight);
    add_named(out, "align", text->align);
    add_named(out, "within", text->max_width);
    add_named(out, "spacing", text->style.spacing);
    if (add_named(out, "outline", text->outline))
        add_color(out, text->outline_color);
}

static void add_item(GString *out, const DrawList *list, const DrawItem *item) {
    if (item->kind == DRAW_PICTURE) {
        add_picture(out, &item->picture);
    } else if (item->kind == DRAW_BOX) {
        add_box(out, &item->box);
    } else if (item->kind == DRAW_TEXT) {
        add_text(out, list, &item->text);
    } else if (item->kind == DRAW_LINE) {
        g_string_append(out, "line");
        add_point(out, item->line.from);
        add_point(out, item->line.to);
        add_named(out, "width", item->line.width);
        add_color(out, item->line.color);
    } else if (item->kind == DRAW_QUAD) {
        g_string_append(out, "quad");
        for (size_t i = 0; i < G_N_ELEMENTS(item->quad.corners); i++)
            add_point(out, item->quad.corners[i]);
    } else {
        g_string_append(out, item->clip.enabled ? "clip" : "no clip");
        if (item->clip.enabled)
            add_rect(out, item->clip.rect);
    }
}

char *describe_draw_list(const DrawList *list) {
    static const char *const BLENDS[] = {"", " add", " sub", " mul", " invert", " invert_back"};
    GString *out = g_string_new(NULL);
    for (const DrawItem *item = list->items; item < list->items + list->count; item++) {
        add_item(out, list, item);
        g_string_append(out, BLENDS[item->blend]);
        if (add_named(out, "turned", item->angle))
            add_point(out, item->pivot);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}
