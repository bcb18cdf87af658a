#include "screens/preview/inspector.h"

#include <math.h>

typedef struct {
    DrawPoint point;
    int seen, wanted; // counted from the bottom
    Inspector *inspector;
} Search;

static void append_value(GString *text, const char *name, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%g", round(value * 100) / 100);
    g_string_append_printf(text, "%s%s %s", text->len ? "   " : "", name, digits);
}

static void describe(Inspector *inspector, const SkinElementView *view) {
    g_autofree char *file = g_filename_display_basename(view->file);
    g_autofree char *folder_path = g_path_get_dirname(view->file);
    g_autofree char *folder = g_filename_display_basename(folder_path);
    inspector->bounds = view->bounds;
    inspector->place = g_strdup_printf("%s   %s/%s:%d", view->kind, folder, file, view->line);

    GString *values = g_string_new(NULL);
    append_value(values, "x", view->x);
    append_value(values, "y", view->y);
    append_value(values, "w", view->w);
    append_value(values, "h", view->h);
    append_value(values, "a", view->a);
    inspector->values = g_string_free(values, FALSE);
    if (view->text)
        inspector->detail = g_strdup_printf("“%s”", view->text);
    else if (view->has_cell)
        inspector->detail = g_strdup_printf("(x: %.0f, y: %.0f, w: %.0f, h: %.0f)", view->cell[0],
                                            view->cell[1], view->cell[2], view->cell[3]);
}

static void visit(void *data, const SkinElementView *view) {
    Search *search = data;
    if (view->a > 0 && draw_rect_contains(view->bounds, search->point) &&
        search->seen++ == search->wanted)
        describe(search->inspector, view);
}

void inspector_point_at(Inspector *inspector, Skin *skin, const SkinState *state, DrawPoint point,
                        int depth) {
    inspector_clear(inspector);
    Search counting = {.point = point, .wanted = -1};
    skin_inspect(skin, state, visit, &counting);
    inspector->count = counting.seen;
    inspector->depth = MAX(MIN(depth, inspector->count - 1), 0);
    Search describing = {point, .wanted = inspector->count - 1 - inspector->depth,
                         .inspector = inspector};
    skin_inspect(skin, state, visit, &describing);
}

void inspector_clear(Inspector *inspector) {
    g_free(inspector->place);
    g_free(inspector->values);
    g_free(inspector->detail);
    *inspector = (Inspector){0};
}
