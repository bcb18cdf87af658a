// One font file, through FreeType (shapes) and HarfBuzz (kerning and equal-width digits).
// Measures are in ems and unhinted, so a line of text has one layout at every size.
#pragma once

#include <SDL.h>
#include <ft2build.h>
#include <glib.h>
#include <stdbool.h>
#include FT_FREETYPE_H

typedef struct Face Face;

// How a glyph is turned into pixels.
typedef struct {
    float size_px;        // the em
    float outline_px;     // grows the shape all round
    float shift_px;       // to the right, under one pixel
    bool embolden, slant; // stand-ins for a bold or an italic that the family lacks
} GlyphStyle;

// White, premultiplied, inside a clear margin of one pixel.
typedef struct {
    SDL_Color *pixels; // for g_free; NULL for a glyph with no ink
    SDL_Rect box;      // from the pen's place on the baseline, y downwards
} GlyphImage;

// NULL unless the file holds an outline font.
Face *face_open(FT_Library library, const char *path, int index);
void face_free(Face *face);

bool face_is_bold(const Face *face);
bool face_is_italic(const Face *face);

// 0, the "missing" box, when the face lacks it. A digit comes in its tabular form.
unsigned face_glyph(const Face *face, gunichar character);
float face_advance(const Face *face, unsigned glyph);

// What to add to the advance of `left` when `right` follows.
float face_kerning(const Face *face, gunichar left, gunichar right);

GlyphImage face_render(Face *face, unsigned glyph, const GlyphStyle *style);
