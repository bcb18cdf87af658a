// Reads a bitmap font: `height: 24`, `margin: 1`, pages as `[a]: "a.png"`, and glyphs as
// `3042: [a](x, y, w)` with a hexadecimal code and, optionally, a height after the width.
#include "skin/compile/compiler.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER "\\s*(-?\\d{1,6})\\s*"
#define LINE_PATTERN                                                                      \
    "^\\s*(?:(height|margin)\\s*:" NUMBER "|\\[\\s*(\\w+)\\s*\\]\\s*[:=]\\s*\"([^\"]*)\"" \
    "|([0-9a-f]{1,6})\\s*:\\s*\\[\\s*(\\w+)\\s*\\]\\s*\\(" NUMBER "," NUMBER "," NUMBER   \
    "(?:," NUMBER ")?\\))?\\s*(?://.*)?$"

enum {
    GROUP_SETTING = 1,
    GROUP_VALUE,
    GROUP_NEW_PAGE,
    GROUP_PATH,
    GROUP_CODE,
    GROUP_PAGE,
    GROUP_X,
    GROUP_Y,
    GROUP_W,
    GROUP_H,
};

enum { STEPS_PER_LINE = 10 };

typedef struct {
    Compiler *compiler;
    const Element *source;
    BitmapFont *font;
    GHashTable *pages;
    GArray *glyphs;
} FontReader;

static float number_in(char *const *groups, int group) {
    return group < (int)g_strv_length((char **)groups) ? (float)g_ascii_strtod(groups[group], NULL)
                                                       : 0;
}

static void read_glyph(FontReader *reader, char *const *groups, Where where) {
    const SkinPicture *page = g_hash_table_lookup(reader->pages, groups[GROUP_PAGE]);
    if (!page) {
        loader_warn(reader->compiler->loader, where, "unknown page '%s'", groups[GROUP_PAGE]);
        return;
    }
    Glyph glyph = {
        .code = (gunichar)g_ascii_strtoull(groups[GROUP_CODE], NULL, 16),
        .page = *page,
        .cell = {number_in(groups, GROUP_X), number_in(groups, GROUP_Y),
                 MAX(number_in(groups, GROUP_W), 0), MAX(number_in(groups, GROUP_H), 0)},
    };
    g_array_append_val(reader->glyphs, glyph);
}

static void read_line(FontReader *reader, char *const *groups, Where where) {
    guint count = g_strv_length((char **)groups);
    if (count > GROUP_W) {
        read_glyph(reader, groups, where);
    } else if (count > GROUP_PATH) {
        SkinPicture *page = g_new0(SkinPicture, 1);
        load_picture(reader->compiler, groups[GROUP_PATH], reader->source, where, page);
        g_hash_table_insert(reader->pages, g_strdup(groups[GROUP_NEW_PAGE]), page);
    } else if (count > GROUP_VALUE) {
        bool is_height = g_ascii_strcasecmp(groups[GROUP_SETTING], "height") == 0;
        *(is_height ? &reader->font->height : &reader->font->margin) =
            number_in(groups, GROUP_VALUE);
    }
}

static void read_lines(FontReader *reader, const char *text, const SourceFile *file) {
    Loader *loader = reader->compiler->loader;
    g_autoptr(GRegex) pattern = g_regex_new(LINE_PATTERN, G_REGEX_CASELESS, 0, NULL);
    Where where = {.file = file};
    size_t length = 0;
    while (next_line(&text, &where, &length) && loader_spend(loader, where, STEPS_PER_LINE)) {
        g_autoptr(GMatchInfo) match = NULL;
        if (length > LIMIT_SKIN_TEXT_LENGTH ||
            !g_regex_match_full(pattern, where.line_text, (gssize)length, 0, 0, &match, NULL)) {
            loader_warn(loader, where,
                        "expected 'height: 24', '[page]: \"a.png\"' or '41: [page](x, y, w)'");
            continue;
        }
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        read_line(reader, groups, where);
    }
}

static int compare_codes(const void *a, const void *b) {
    return (int)((const Glyph *)a)->code - (int)((const Glyph *)b)->code;
}

const BitmapFont *bitmap_font_read(Compiler *compiler, const char *path, const Element *source,
                                   Where where) {
    Loader *loader = compiler->loader;
    const char *text = read_text(compiler, path, where);
    if (!text)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    BitmapFont *font = loader_keep(loader, sizeof *font);
    FontReader reader = {compiler, source, font, pages, glyphs};
    read_lines(&reader, text, &(SourceFile){.path = path, .folder = folder});
    if (font->height <= 0 || glyphs->len == 0) {
        loader_warn(loader, where, "the bitmap font needs a height and at least one glyph");
        return NULL;
    }

    g_array_sort(glyphs, compare_codes);
    Glyph *kept = loader_keep(loader, glyphs->len * sizeof *kept);
    for (guint i = 0; i < glyphs->len; i++) {
        kept[i] = g_array_index(glyphs, Glyph, i);
        if (kept[i].cell.h == 0)
            kept[i].cell.h = font->height;
    }
    font->glyphs = kept;
    font->glyph_count = glyphs->len;
    return font;
}

const Glyph *bitmap_font_glyph(const BitmapFont *font, gunichar code) {
    Glyph wanted = {.code = code};
    return bsearch(&wanted, font->glyphs, font->glyph_count, sizeof wanted, compare_codes);
}
