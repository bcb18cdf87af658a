#include "songs/drawing.h"

#include <SDL_image.h>
#include <math.h>

struct Drawing {
    GString *svg;
};

unsigned blend(unsigned from, unsigned to, double amount) {
    unsigned rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double a = from >> shift & 0xff;
        const double b = to >> shift & 0xff;
        rgb |= (unsigned)lround(a + (b - a) * CLAMP(amount, 0, 1)) << shift;
    }
    return rgb;
}

unsigned blend3(unsigned from, unsigned middle, unsigned to, double amount) {
    return amount < 0.5 ? blend(from, middle, 2 * amount) : blend(middle, to, 2 * amount - 1);
}

double scatter(int item, int property) {
    const guint32 seed[] = {(guint32)item, (guint32)property};
    g_autoptr(GRand) random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed));
    return g_rand_double(random);
}

Drawing *drawing_new(int width, int height) {
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){.svg = g_string_new(NULL)};
    drawing_add(drawing, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>", width,
                height);
    return drawing;
}

void drawing_free(Drawing *drawing) {
    g_string_free(drawing->svg, true);
    g_free(drawing);
}

void drawing_add(Drawing *drawing, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(drawing->svg, format, arguments);
    va_end(arguments);
}

static void end_filled(Drawing *drawing, Paint fill) {
    drawing_add(drawing, " fill='#%06x' opacity='%.3f'/>", fill.rgb, CLAMP(fill.opacity, 0, 1));
}

void drawing_rect(Drawing *drawing, double x, double y, double width, double height, Paint fill) {
    drawing_fill(drawing, fill, "M%g %gh%gv%gh%gz", x, y, width, height, -width);
}

void drawing_pill(Drawing *drawing, double x, double y, double width, double height, Paint fill) {
    drawing_add(drawing, "<rect x='%g' y='%g' width='%g' height='%g' rx='%g'", x - width / 2,
                y - height / 2, width, height, height / 2);
    end_filled(drawing, fill);
}

void drawing_ellipse(Drawing *drawing, double x, double y, double radius_x, double radius_y,
                     Paint fill) {
    drawing_add(drawing, "<ellipse cx='%g' cy='%g' rx='%g' ry='%g'", x, y, radius_x, radius_y);
    end_filled(drawing, fill);
}

void drawing_circle(Drawing *drawing, double x, double y, double radius, Paint fill) {
    drawing_ellipse(drawing, x, y, radius, radius, fill);
}

void drawing_fill(Drawing *drawing, Paint fill, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    drawing_add(drawing, "<path d='%s'", path);
    end_filled(drawing, fill);
}

void drawing_stroke(Drawing *drawing, Paint stroke, double width, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *path = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    drawing_add(drawing,
                "<path d='%s' fill='none' stroke='#%06x' opacity='%.3f' stroke-width='%g' "
                "stroke-linecap='round' stroke-linejoin='round'/>",
                path, stroke.rgb, CLAMP(stroke.opacity, 0, 1), width);
}

// Flat bands, which suit the poster look and keep the files small.
void drawing_gradient(Drawing *drawing, double top, double bottom, unsigned top_rgb,
                      unsigned middle_rgb, unsigned bottom_rgb) {
    const int band = 4;
    const int beyond_any_edge = 4096; // the drawing may be under a transform
    for (int y = (int)top; y < bottom; y += band)
        drawing_rect(drawing, 0, y, beyond_any_edge, band,
                     solid(blend3(top_rgb, middle_rgb, bottom_rgb, (y - top) / (bottom - top))));
}

bool drawing_save_svg(const Drawing *drawing, const char *folder, const char *file,
                      GError **error) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *svg = g_strconcat(drawing->svg->str, "</svg>\n", NULL);
    return g_file_set_contents(path, svg, -1, error);
}

bool drawing_save_png(const Drawing *drawing, const char *folder, const char *file,
                      GError **error) {
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *svg = g_strconcat(drawing->svg->str, "</svg>", NULL);
    SDL_Surface *surface = IMG_LoadTyped_RW(SDL_RWFromConstMem(svg, (int)strlen(svg)), true, "SVG");
    const bool saved = surface && IMG_SavePNG(surface, path) == 0;
    SDL_FreeSurface(surface);
    if (!saved)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", path, SDL_GetError());
    return saved;
}
