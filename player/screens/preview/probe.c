#include "screens/preview/probe.h"

#include <math.h>

typedef struct {
    DrawPoint point;
    int seen, wanted; // counted from the bottom
    Probe *probe;
} Search;

static void append_value(GString *text, const char *name, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%g", round(value * 100) / 100);
    g_string_append_printf(text, "%s%s %s", text->len ? "   " : "", name, digits);
}

static void describe(Probe *probe, const SkinElementView *view) {
    g_autofree char *file = g_filename_display_basename(view->file);
    g_autofree char *folder_path = g_path_get_dirname(view->file);
    g_autofree char *folder = g_filename_display_basename(folder_path);
    probe->bounds = view->bounds;
    probe->place = g_strdup_printf("%s   %s/%s:%d", view->kind, folder, file, view->line);

    GString *values = g_string_new(NULL);
    append_value(values, "x", view->x);
    append_value(values, "y", view->y);
    append_value(values, "w", view->w);
    append_value(values, "h", view->h);
    append_value(values, "a", view->a);
    probe->values = g_string_free(values, FALSE);
    if (view->text)
        probe->detail = g_strdup_printf("“%s”", view->text);
    else if (view->has_cell)
        probe->detail = g_strdup_printf("(x: %.0f, y: %.0f, w: %.0f, h: %.0f)", view->cell[0],
                                        view->cell[1], view->cell[2], view->cell[3]);
}

static void visit(void *data, const SkinElementView *view) {
    Search *search = data;
    if (view->a > 0 && draw_rect_contains(view->bounds, search->point) &&
        search->seen++ == search->wanted)
        describe(search->probe, view);
}

void probe_at(Probe *probe, Skin *skin, const SkinState *state, DrawPoint point, int depth) {
    probe_clear(probe);
    Search counting = {.point = point, .wanted = -1};
    skin_inspect(skin, state, visit, &counting);
    probe->count = counting.seen;
    probe->depth = MAX(MIN(depth, probe->count - 1), 0);
    Search describing = {point, .wanted = probe->count - 1 - probe->depth, .probe = probe};
    skin_inspect(skin, state, visit, &describing);
}

void probe_clear(Probe *probe) {
    g_free(probe->place);
    g_free(probe->values);
    g_free(probe->detail);
    *probe = (Probe){0};
}
