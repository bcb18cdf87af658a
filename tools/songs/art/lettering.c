#include "songs/art/lettering.h"

enum { LETTER_HEIGHT = 10, LETTER_GAP = 4 };

typedef struct {
    char letter;
    int width;
    const char *path;
} Glyph;

static const Glyph GLYPHS[] = {
    {' ', 2, ""},
    {'A', 8, "M0 10L4 0L8 10M1.4 7H6.6"},
    {'E', 6, "M6 0H0V10H6M0 5H5"},
    {'F', 6, "M6 0H0V10M0 5H5"},
    {'G', 9, "M8 1C4 -1.6 0 1 0 5C0 10 6 11.6 9 8.4V5.4H5.4"},
    {'H', 7, "M0 0V10M7 0V10M0 5H7"},
    {'I', 0, "M0 0V10"},
    {'K', 6, "M0 0V10M6 0L0 6M2 4L6 10"},
    {'L', 5, "M0 0V10H5"},
    {'M', 9, "M0 10V0L4.5 7L9 0V10"},
    {'N', 7, "M0 10V0L7 10V0"},
    {'O', 10, "M0 5A5 5 0 0 1 10 5A5 5 0 0 1 0 5"},
    {'P', 6, "M0 10V0H3A3 3 0 0 1 3 6H0"},
    {'R', 6, "M0 10V0H3A3 3 0 0 1 3 6H0M3 6L6 10"},
    {'S', 6, "M5.6 0.8C3 -1 0.2 0.4 0.2 2.4C0.2 5.6 6 4.2 6 7.4C6 10 2.4 11 0 8.8"},
    {'T', 7, "M0 0H7M3.5 0V10"},
};

static const Glyph *glyph_for(char letter) {
    for (size_t i = 0; i < G_N_ELEMENTS(GLYPHS); i++)
        if (GLYPHS[i].letter == g_ascii_toupper(letter))
            return &GLYPHS[i];
    g_error("the letter %c has not been drawn", letter);
}

void lettering_draw(Drawing *drawing, const char *text, double x, double y, double height) {
    const double scale = height / LETTER_HEIGHT;
    int width = -LETTER_GAP;
    for (const char *letter = text; *letter; letter++)
        width += glyph_for(*letter)->width + LETTER_GAP;
    double left = x - scale * width / 2;
    for (const char *letter = text; *letter; letter++) {
        const Glyph *glyph = glyph_for(*letter);
        drawing_add(drawing, "<g transform='translate(%g %g) scale(%g)'>", left, y - height / 2,
                    scale);
        drawing_stroke(drawing, paint(0x10102c, 0.45), 2.6, "%s", glyph->path);
        drawing_stroke(drawing, solid(0xffffff), 1.25, "%s", glyph->path);
        drawing_add(drawing, "</g>");
        left += scale * (glyph->width + LETTER_GAP);
    }
}
