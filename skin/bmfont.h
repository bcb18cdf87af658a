// A bitmap font in AngelCode's text format (.fnt): where each letter lies on which page.
// Measures are in the pages' pixels, with y down from the top of a line.
#pragma once

#include "base/diagnostics.h"

typedef struct {
    gunichar code;
    int page;
    int x, y, w, h;         // on its page
    int x_offset, y_offset; // from the pen to its top left corner
    int advance;
} BmGlyph;

typedef struct {
    int size; // the em
    int line_height;
    int base;           // from the top of a line to the baseline
    int capital_height; // without the padding
    int padding_left, padding_right;
    GStrv pages; // their files, from the font's folder; "" where a number is not used
    int page_count;
    GArray *glyphs, *kernings;
} BmFont;

// NULL after an error in `diagnostics`. `path` names the bytes in messages.
BmFont *bmfont_parse(const char *path, const char *bytes, size_t size, Diagnostics *diagnostics);
BmFont *bmfont_load(const char *path, Diagnostics *diagnostics);
void bmfont_free(BmFont *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BmFont, bmfont_free)

// NULL if the font has none for `code`.
const BmGlyph *bmfont_glyph(const BmFont *font, gunichar code);
// What to add to the advance of `left` when `right` follows.
int bmfont_kerning(const BmFont *font, gunichar left, gunichar right);
