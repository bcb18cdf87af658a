#include <math.h>

#include "video/paint/painter.h"

// Capitals are close to this share of the em in the fonts in use, so one baseline serves them all.
#define CAPITAL_HEIGHT 0.73f

enum { MAX_SHIFTED_PX = 32 }; // above this, a whole pixel is fine enough for a letter's place

// One line, in pixels.
typedef struct {
    TextCursor start;
    SDL_FPoint pen; // at the start of the baseline
    float size;
    float squeeze; // of its width; 1 when it fits
} Line;

static void paint_glyphs(Painter *painter, const Line *line, float outline_px, DrawColor ink) {
    GlyphSize size = glyph_cache_size(painter->glyphs, line->size, outline_px);
    float zoom = line->size > size.size_px * 1.02f ? line->size / size.size_px : 1;
    bool on_pixels = !painter->turned && zoom == 1 && line->squeeze == 1;
    float places = size.size_px <= MAX_SHIFTED_PX ? GLYPH_SHIFTS : 1;
    SDL_Color color = painter_color(painter, ink);

    for (TextCursor cursor = line->start; text_cursor_next(&cursor);) {
        float x = line->pen.x + (cursor.x + cursor.letter->inset) * line->size * line->squeeze;
        bool out_of_sight = !(x > -2 * line->size && x < (float)painter->frame_size.x + line->size);
        if (out_of_sight && !painter->turned)
            continue;
        int shift = 0;
        if (on_pixels) {
            float nearest = roundf(x * places) / places;
            x = floorf(nearest);
            shift = (int)((nearest - x) * GLYPH_SHIFTS);
        }
        CachedGlyph glyph = glyph_cache_get(painter->glyphs, cursor.letter, size, shift);
        float across = zoom * line->squeeze;
        Box box = {x + (float)glyph.box.x * across, line->pen.y + (float)glyph.box.y * zoom,
                   x + (float)(glyph.box.x + glyph.box.w) * across,
                   line->pen.y + (float)(glyph.box.y + glyph.box.h) * zoom};
        painter_add(painter, quad_from_box(box, glyph.texels, color));
    }
}

void paint_text(Painter *painter, const DrawText *text, const char *utf8) {
    const DrawTextStyle *style = &text->style;
    float scale = painter->viewport.scale;
    Line line = {
        .start = {.font = painter_font(painter, style), .text = utf8, .end = utf8 + strlen(utf8)},
        .pen = painter_point(painter, text->at),
        .size = style->size * scale,
        .squeeze = 1,
    };
    if (!(line.size >= 1) || !isfinite(line.size))
        return;
    line.start.spacing = style->spacing / style->size;
    line.pen.y += line.size * (1 + CAPITAL_HEIGHT) / 2;
    if (!painter->turned)
        line.pen.y = roundf(line.pen.y);
    if (text->align != 0 || text->max_width > 0) {
        float width = text_cursor_width(line.start) * style->size;
        if (text->max_width > 0 && width > text->max_width)
            line.squeeze = text->max_width / width;
        line.pen.x -= text->align * width * line.squeeze * scale;
    }

    if (text->outline > 0 && text->outline_color.a)
        paint_glyphs(painter, &line, text->outline * scale, text->outline_color);
    if (text->color.a)
        paint_glyphs(painter, &line, 0, text->color);
}
