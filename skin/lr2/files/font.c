// Rewrites an .lr2font as one of our bitmap fonts, whose codes are Unicode's.
#include "base/limits.h"
#include "base/text.h"
#include "skin/lr2/importer.h"

#include <string.h>

// LR2 numbers CP932's single bytes, then each of its two runs of pairs.
enum { FIRST_PAIR = 256, SECOND_RUN = 8127, LAST_CODE = 15306 };
enum { FIRST_RUN_OFFSET = 32832, SECOND_RUN_OFFSET = 49281 };

enum { GLYPH_CODE = 1, GLYPH_PAGE, GLYPH_X, GLYPH_Y, GLYPH_W, GLYPH_H, LARGEST = 99999 };

typedef struct {
    Importer *importer;
    Spot spot;
    GIConv converter;
    GString *head, *glyphs;
    GHashTable *pages;
} FontWriter;

// 0 if no character has that code.
static gunichar character_of(GIConv converter, int code) {
    if (code < 1 || code > LAST_CODE)
        return 0;
    bool is_pair = code >= FIRST_PAIR;
    code += !is_pair ? 0 : code < SECOND_RUN ? FIRST_RUN_OFFSET : SECOND_RUN_OFFSET;
    const char bytes[] = {(char)(code >> 8), (char)code};
    g_autofree char *text =
        g_convert_with_iconv(bytes + !is_pair, 1 + is_pair, converter, NULL, NULL, NULL);
    return text && g_utf8_strlen(text, -1) == 1 ? g_utf8_get_char(text) : 0;
}

static int size_in(const Row *row, int cell) {
    return CLAMP(lr2_row_number(row, cell), 0, LARGEST);
}

static void write_page(FontWriter *writer, const Row *row) {
    Importer *importer = writer->importer;
    Spot page = lr2_theme_beside(importer->theme, writer->spot, lr2_row_text(row, 2));
    const char *problem = lr2_picture_problem(page.name);
    if (problem) {
        importer_note(importer, row->place, "'%s' is left out: %s", lr2_row_text(row, 2), problem);
        return;
    }
    lr2_picture_copy(importer, page, row->place);
    g_hash_table_add(writer->pages, GINT_TO_POINTER(size_in(row, 1)));

    // Up from the font's folder as far as need be, and down to the page.
    const char *font = writer->spot.name;
    size_t shared = 0;
    for (size_t i = 0; font[i] && font[i] == page.name[i]; i++)
        shared = font[i] == '/' ? i + 1 : shared;
    g_string_append_printf(writer->head, "[page%d]: \"", size_in(row, 1));
    for (const char *at = font + shared; *at; at++)
        g_string_append(writer->head, *at == '/' ? "../" : "");
    g_string_append_printf(writer->head, "%s\"\n", page.name + shared);
}

static void write_glyph(FontWriter *writer, const Row *row) {
    gunichar character = character_of(writer->converter, lr2_row_number(row, GLYPH_CODE));
    int page = size_in(row, GLYPH_PAGE);
    if (!character || !g_hash_table_contains(writer->pages, GINT_TO_POINTER(page)))
        return;
    g_string_append_printf(writer->glyphs, "%x: [page%d](%d, %d, %d, %d)", character, page,
                           size_in(row, GLYPH_X), size_in(row, GLYPH_Y), size_in(row, GLYPH_W),
                           size_in(row, GLYPH_H));
    if (g_unichar_isgraph(character))
        g_string_append_unichar(g_string_append(writer->glyphs, " // "), character);
    g_string_append_c(writer->glyphs, '\n');
}

// A page may be named after its glyphs, so these take a pass each.
static void write_rows(FontWriter *writer, const char *text, const char *path, bool glyphs) {
    enum { STEPS_PER_PAGE = 50, GLYPHS_PER_STEP = 16 };
    g_autofree char *copy = g_strdup(text);
    RowReader reader = {copy, {.file = path}};
    for (Row row; !writer->importer->failed && lr2_rows_next(&reader, &row); g_free(row.cells)) {
        importer_spend(writer->importer, row.place.line % GLYPHS_PER_STEP == 0);
        if (glyphs && lr2_row_is(&row, "#R"))
            write_glyph(writer, &row);
        else if (!glyphs && lr2_row_is(&row, "#S"))
            g_string_append_printf(writer->head, "height: %d\n", size_in(&row, 1));
        else if (!glyphs && lr2_row_is(&row, "#M"))
            g_string_append_printf(writer->head, "margin: %d\n",
                                   CLAMP(lr2_row_number(&row, 1), -LARGEST, LARGEST));
        else if (!glyphs && lr2_row_is(&row, "#T") &&
                 importer_spend(writer->importer, STEPS_PER_PAGE))
            write_page(writer, &row);
    }
}

const char *lr2_font_name(Importer *importer, const char *lr2_name) {
    return importer_text(importer, "%.*s.font", (int)(strlen(lr2_name) - strlen(".lr2font")),
                         lr2_name);
}

void lr2_font_convert(Importer *importer, Spot spot, Place named_at) {
    const char *name = lr2_font_name(importer, spot.name);
    if (bundle_has(importer->bundle, name))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lr2_theme_read(importer->theme, spot, LIMIT_TEXT_BYTES, &error);
    g_autofree char *text =
        bytes ? text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &error)
              : NULL;
    if (!text) {
        importer_note(importer, named_at, "cannot read the font '%s', so another stands in: %s",
                      spot.name, error->message);
        return;
    }
    g_autoptr(GString) glyphs = g_string_new("\n");
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    FontWriter writer = {importer,           spot,   g_iconv_open("UTF-8", "CP932"),
                         g_string_new(NULL), glyphs, pages};
    const char *path = lr2_theme_path(importer->theme, spot);
    write_rows(&writer, text, path, false);
    write_rows(&writer, text, path, true);
    g_iconv_close(writer.converter);
    bundle_add_text(importer->bundle, name, g_string_append(writer.head, glyphs->str));
}
