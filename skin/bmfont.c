#include "skin/bmfont.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES = 1000, LARGEST_MEASURE = 100000, LAST_CODE = 0x10FFFF };

typedef struct {
    gunichar left, right;
    int amount;
} Kerning;

// One line: a word, and then fields such as `x=3` or `file="a b.png"`.
typedef struct {
    const char *start, *end;
} FontLine;

static bool is_word(FontLine line, const char *word) {
    size_t length = strlen(word);
    return (size_t)(line.end - line.start) > length &&
           g_ascii_strncasecmp(line.start, word, length) == 0 &&
           g_ascii_isspace(line.start[length]);
}

// A field's value, without its quotes; empty if there is none.
static FontLine field(FontLine line, const char *name) {
    for (const char *at = line.start; at < line.end; at++) {
        const char *key = at;
        while (at < line.end && *at != '=' && !g_ascii_isspace(*at))
            at++;
        if (at == line.end || *at != '=')
            continue;
        bool is_wanted = (size_t)(at - key) == strlen(name) && memcmp(key, name, strlen(name)) == 0;
        bool is_quoted = ++at < line.end && *at == '"';
        const char *value = at += is_quoted;
        while (at < line.end && (is_quoted ? *at != '"' : !g_ascii_isspace(*at)))
            at++;
        if (is_wanted)
            return (FontLine){value, at};
    }
    return (FontLine){line.end, line.end};
}

// Reads the number at the start, and steps past it and a comma.
static int take_number(FontLine *value, int largest) {
    bool is_negative = value->start < value->end && *value->start == '-';
    int number = 0;
    for (value->start += is_negative; value->start < value->end && g_ascii_isdigit(*value->start);
         value->start++)
        number = MIN(number * 10 + (*value->start - '0'), largest);
    value->start += value->start < value->end;
    return is_negative ? -number : number;
}

static int measure(FontLine line, const char *name) {
    FontLine value = field(line, name);
    return take_number(&value, LARGEST_MEASURE);
}

static gunichar code(FontLine line, const char *name) {
    FontLine value = field(line, name);
    return (gunichar)take_number(&value, LAST_CODE + 1);
}

// Gives the padding above and below a letter.
static int read_info(BmFont *font, FontLine line) {
    FontLine padding = field(line, "padding");
    font->size = abs(measure(line, "size"));
    int top = take_number(&padding, LARGEST_MEASURE);
    font->padding_right = take_number(&padding, LARGEST_MEASURE);
    int bottom = take_number(&padding, LARGEST_MEASURE);
    font->padding_left = take_number(&padding, LARGEST_MEASURE);
    return top + bottom;
}

static bool read_page(GPtrArray *pages, FontLine line) {
    int id = measure(line, "id");
    if (id < 0 || id >= MOST_PAGES)
        return false;
    while (pages->len <= (guint)id)
        g_ptr_array_add(pages, g_strdup(""));
    FontLine file = field(line, "file");
    g_free(pages->pdata[id]);
    pages->pdata[id] = text_decode_names(file.start, (size_t)(file.end - file.start));
    return true;
}

static void read_glyph(BmFont *font, FontLine line) {
    BmGlyph glyph = {code(line, "id"),         measure(line, "page"),    measure(line, "x"),
                     measure(line, "y"),       measure(line, "width"),   measure(line, "height"),
                     measure(line, "xoffset"), measure(line, "yoffset"), measure(line, "xadvance")};
    if (glyph.code <= LAST_CODE && glyph.w >= 0 && glyph.h >= 0)
        g_array_append_val(font->glyphs, glyph);
}

static int compare_glyphs(const void *a, const void *b) {
    gunichar left = ((const BmGlyph *)a)->code, right = ((const BmGlyph *)b)->code;
    return (left > right) - (left < right);
}

static int compare_kernings(const void *a, const void *b) {
    const Kerning *one = a, *other = b;
    return one->left != other->left ? (one->left > other->left) - (one->left < other->left)
                                    : (one->right > other->right) - (one->right < other->right);
}

// That of a flat-topped capital or, in a font with none, of its tallest letter.
static int capital_height(const BmFont *font) {
    for (const char *capital = "MNBDCEFKAGHIJLOPQRSTUVWXYZ"; *capital; capital++) {
        const BmGlyph *glyph = bmfont_glyph(font, (gunichar)*capital);
        if (glyph)
            return glyph->h;
    }
    int tallest = 0;
    for (guint i = 0; i < font->glyphs->len; i++)
        tallest = MAX(tallest, g_array_index(font->glyphs, BmGlyph, i).h);
    return tallest;
}

// The first thing wrong with a font that has been read, or NULL.
static const char *problem_of(const BmFont *font) {
    if (font->page_count == 0 || font->glyphs->len == 0)
        return "expected a bitmap font in BMFont's text format, with `page` and `char` lines";
    return font->size <= 0 ? "the font has no size: expected `info size=N`" : NULL;
}

BmFont *bmfont_parse(const char *path, const char *bytes, size_t size, Diagnostics *diagnostics) {
    g_autoptr(BmFont) font = g_new0(BmFont, 1);
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func(g_free);
    font->glyphs = g_array_new(FALSE, FALSE, sizeof(BmGlyph));
    font->kernings = g_array_new(FALSE, FALSE, sizeof(Kerning));
    const char *end = bytes + size;
    int padding = 0, number = 1;
    for (FontLine line = {bytes, bytes}; line.start < end; line.start = line.end) {
        for (; line.start < end && !g_ascii_isalpha(*line.start); line.start++) // a BOM too
            number += *line.start == '\n';
        for (line.end = line.start; line.end < end && *line.end != '\n' && *line.end != '\r';)
            line.end++;
        if (is_word(line, "char")) {
            read_glyph(font, line);
        } else if (is_word(line, "kerning")) {
            Kerning kerning = {code(line, "first"), code(line, "second"), measure(line, "amount")};
            g_array_append_val(font->kernings, kerning);
        } else if (is_word(line, "info")) {
            padding = read_info(font, line);
        } else if (is_word(line, "common")) {
            font->line_height = measure(line, "lineHeight");
            font->base = measure(line, "base");
        } else if (is_word(line, "page") && !read_page(pages, line)) {
            diagnostics_error(diagnostics, (Place){.file = path, .line = number},
                              "expected a page's id from 0 to %d", MOST_PAGES - 1);
            return NULL;
        }
    }
    g_array_sort(font->glyphs, compare_glyphs);
    g_array_sort(font->kernings, compare_kernings);
    font->capital_height = capital_height(font) - padding;
    font->size = font->size > 0 ? font->size : font->line_height;
    font->page_count = (int)pages->len;
    g_ptr_array_add(pages, NULL);
    font->pages = (GStrv)g_ptr_array_free(g_steal_pointer(&pages), FALSE);
    if (problem_of(font)) {
        diagnostics_error(diagnostics, (Place){.file = path}, "%s", problem_of(font));
        return NULL;
    }
    for (guint i = 0; i < font->glyphs->len; i++) {
        BmGlyph *glyph = &g_array_index(font->glyphs, BmGlyph, i);
        if (glyph->page < 0 || glyph->page >= font->page_count) // it only takes up room
            glyph->page = glyph->w = glyph->h = 0;
    }
    return g_steal_pointer(&font);
}

BmFont *bmfont_load(const char *path, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TEXT_BYTES, &size, &error);
    if (bytes)
        return bmfont_parse(path, bytes, size, diagnostics);
    diagnostics_add_gerror(diagnostics, path, error);
    return NULL;
}

void bmfont_free(BmFont *font) {
    if (!font)
        return;
    g_strfreev(font->pages);
    g_array_unref(font->glyphs);
    g_array_unref(font->kernings);
    g_free(font);
}

const BmGlyph *bmfont_glyph(const BmFont *font, gunichar character) {
    if (font->glyphs->len == 0)
        return NULL;
    return bsearch(&(BmGlyph){.code = character}, font->glyphs->data, font->glyphs->len,
                   sizeof(BmGlyph), compare_glyphs);
}

int bmfont_kerning(const BmFont *font, gunichar left, gunichar right) {
    if (font->kernings->len == 0)
        return 0;
    const Kerning *found = bsearch(&(Kerning){left, right, 0}, font->kernings->data,
                                   font->kernings->len, sizeof(Kerning), compare_kernings);
    return found ? found->amount : 0;
}
