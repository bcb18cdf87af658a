// Reads a bitmap font, and requires that every letter can be found and lies on one of its pages.
#include "fuzzer.h"
#include "skin/bmfont.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(BmFont) font = bmfont_parse("in.fnt", (const char *)data, size, diagnostics);
    g_assert((font == NULL) == (diagnostics_error_count(diagnostics) > 0));
    if (!font)
        return 0;
    g_assert(font->size > 0 && (int)g_strv_length(font->pages) == font->page_count);
    for (guint i = 0; i < font->glyphs->len; i++) {
        const BmGlyph *glyph = &g_array_index(font->glyphs, BmGlyph, i);
        g_assert(bmfont_glyph(font, glyph->code)->code == glyph->code);
        g_assert(glyph->w <= 0 || (glyph->page >= 0 && glyph->page < font->page_count));
        bmfont_kerning(font, glyph->code, 'A');
    }
    return 0;
}
