#include "video/face.h"

#include <hb.h>
#include <math.h>
#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include FT_TRUETYPE_TABLES_H

enum {
    SUBPIXELS = 64, // FreeType's 26.6 numbers
    SEMIBOLD_WEIGHT = 600,
    MAX_HINTED_PX = 28,  // larger text is crisp as it is, and moves more smoothly unhinted
    MAX_GLYPH_PX = 2048, // against a font with absurd outlines
};

struct Face {
    FT_Library library;
    FT_Face outlines;
    hb_font_t *shaper;
};

// HarfBuzz's own mapping cannot open a Japanese path on Windows.
static hb_blob_t *map_file(const char *path) {
    GMappedFile *file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return hb_blob_get_empty();
    return hb_blob_create(g_mapped_file_get_contents(file),
                          (unsigned)g_mapped_file_get_length(file), HB_MEMORY_MODE_READONLY, file,
                          (hb_destroy_func_t)g_mapped_file_unref);
}

Face *face_open(FT_Library library, const char *path, int index) {
    FT_Face outlines = NULL;
    if (!library || !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        FT_New_Face(library, path, index, &outlines) != 0)
        return NULL;
    if (!FT_IS_SCALABLE(outlines) || outlines->units_per_EM == 0) {
        FT_Done_Face(outlines);
        return NULL;
    }

    // Fontconfig's index holds a variable font's instance, from 1, above the face's number.
    hb_blob_t *file = map_file(path);
    hb_face_t *tables = hb_face_create(file, index & 0xffff);
    Face face = {.library = library, .outlines = outlines, .shaper = hb_font_create(tables)};
    if (index >> 16)
        hb_font_set_var_named_instance(face.shaper, (index >> 16) - 1);
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    return g_memdup2(&face, sizeof face);
}

void face_free(Face *face) {
    if (!face)
        return;
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    g_free(face);
}

bool face_is_bold(const Face *face) {
    const TT_OS2 *table = FT_Get_Sfnt_Table(face->outlines, FT_SFNT_OS2);
    return (face->outlines->style_flags & FT_STYLE_FLAG_BOLD) ||
           (table && table->usWeightClass >= SEMIBOLD_WEIGHT) || face->outlines->face_index >> 16;
}

bool face_is_italic(const Face *face) {
    return face->outlines->style_flags & FT_STYLE_FLAG_ITALIC;
}

// Shapes a few characters, one glyph each, and gives the first glyph and their whole advance.
static float shape(const Face *face, const gunichar *text, int length, unsigned *first_glyph) {
    static const hb_feature_t FEATURES[] = {
        {.tag = HB_TAG('t', 'n', 'u', 'm'), .value = 1, .end = HB_FEATURE_GLOBAL_END},
        {.tag = HB_TAG('l', 'i', 'g', 'a'), .value = 0, .end = HB_FEATURE_GLOBAL_END},
        {.tag = HB_TAG('c', 'a', 'l', 't'), .value = 0, .end = HB_FEATURE_GLOBAL_END},
    };
    const unsigned skip_tabular = g_unichar_isdigit(text[0]) ? 0 : 1;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf32(buffer, text, length, 0, length);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, HB_SCRIPT_LATIN);
    hb_shape(face->shaper, buffer, FEATURES + skip_tabular, G_N_ELEMENTS(FEATURES) - skip_tabular);

    unsigned count = 0;
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, &count);
    float advance = 0;
    for (unsigned i = 0; i < count; i++)
        advance += (float)positions[i].x_advance / face->outlines->units_per_EM;
    if (first_glyph && count > 0)
        *first_glyph = hb_buffer_get_glyph_infos(buffer, NULL)->codepoint;
    hb_buffer_destroy(buffer);
    return advance;
}

unsigned face_glyph(const Face *face, gunichar character) {
    unsigned glyph = FT_Get_Char_Index(face->outlines, character);
    if (glyph && character >= '0' && character <= '9')
        shape(face, &character, 1, &glyph);
    return glyph;
}

float face_advance(const Face *face, unsigned glyph) {
    return (float)hb_font_get_glyph_h_advance(face->shaper, glyph) / face->outlines->units_per_EM;
}

float face_kerning(const Face *face, gunichar left, gunichar right) {
    const gunichar pair[] = {left, right};
    return shape(face, pair, 2, NULL) - shape(face, pair, 1, NULL) - shape(face, pair + 1, 1, NULL);
}

static FT_Glyph load_outline(Face *face, unsigned glyph, const GlyphStyle *style) {
    int hinting = style->size_px <= MAX_HINTED_PX ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    FT_F26Dot6 size = lroundf(style->size_px * SUBPIXELS);
    FT_GlyphSlot slot = face->outlines->glyph;
    if (FT_Set_Char_Size(face->outlines, 0, size, 0, 0) != 0 ||
        FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_BITMAP | hinting) != 0 ||
        slot->format != FT_GLYPH_FORMAT_OUTLINE)
        return NULL;

    static const FT_Matrix TWELVE_DEGREES = {.xx = 0x10000, .xy = 0x366a, .yy = 0x10000};
    if (style->embolden)
        FT_Outline_EmboldenXY(&slot->outline, size / 24, 0);
    if (style->slant)
        FT_Outline_Transform(&slot->outline, &TWELVE_DEGREES);
    FT_Outline_Translate(&slot->outline, lroundf(style->shift_px * SUBPIXELS), 0);

    FT_Glyph outline = NULL;
    FT_Stroker stroker = NULL;
    if (FT_Get_Glyph(slot, &outline) == 0 && style->outline_px > 0 &&
        FT_Stroker_New(face->library, &stroker) == 0) {
        FT_Stroker_Set(stroker, lroundf(style->outline_px * SUBPIXELS), FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&outline, stroker, false, true);
        FT_Stroker_Done(stroker);
    }
    return outline;
}

static GlyphImage image_from(const FT_BitmapGlyphRec *glyph) {
    const FT_Bitmap *ink = &glyph->bitmap;
    if (ink->width == 0 || ink->rows == 0)
        return (GlyphImage){0};
    GlyphImage image = {
        .box = {glyph->left - 1, -glyph->top - 1, (int)ink->width + 2, (int)ink->rows + 2}};
    image.pixels = g_new0(SDL_Color, (size_t)image.box.w * image.box.h);
    for (int y = 0; y < (int)ink->rows; y++)
        for (int x = 0; x < (int)ink->width; x++) {
            uint8_t cover = ink->buffer[y * ink->pitch + x];
            image.pixels[(y + 1) * image.box.w + x + 1] = (SDL_Color){cover, cover, cover, cover};
        }
    return image;
}

GlyphImage face_render(Face *face, unsigned glyph, const GlyphStyle *style) {
    GlyphImage image = {0};
    FT_Glyph outline = load_outline(face, glyph, style);
    if (!outline)
        return image;
    FT_BBox bounds;
    FT_Glyph_Get_CBox(outline, FT_GLYPH_BBOX_PIXELS, &bounds);
    if (MAX(bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin) <= MAX_GLYPH_PX &&
        FT_Glyph_To_Bitmap(&outline, FT_RENDER_MODE_NORMAL, NULL, true) == 0)
        image = image_from((FT_BitmapGlyph)outline);
    FT_Done_Glyph(outline);
    return image;
}
