// #IMAGE, #LR2FONT and #FONT. Each takes the next number of its kind, whether or not it names a
// file, so which number that is can depend on every #IF before it.
#include "base/limits.h"
#include "base/text.h"
#include "skin/lr2/importer.h"
#include "skin/lr2/naming.h"

#include <stdint.h>
#include <string.h>

// Rewrites an .lr2font as one of our bitmap fonts, whose codes are Unicode's.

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

// Nothing else is copied, so a skin cannot make off with other files.
static const char *const EXTENSIONS[] = {".png", ".bmp", ".jpg",  ".jpeg", ".tga", ".gif",
                                         ".avi", ".mpg", ".mpeg", ".mp4",  ".wmv"};

// NULL if a file of this name can be a picture here; else why not.
static const char *lr2_picture_problem(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++) {
        if (file_has_extension(name, EXTENSIONS[i]))
            return NULL;
    }
    return file_has_extension(name, ".dds") ? "DDS is not read; save it as PNG"
                                            : "that is not the name of a picture";
}

// NULL if a file of this name can be a picture here; else why not.
static void lr2_picture_copy(Importer *importer, Spot spot, Place named_at) {
    if (bundle_has(importer->bundle, spot.name))
        return;
    g_autoptr(GError) error = NULL;
    const char *path = lr2_theme_path(importer->theme, spot);
    if (!path) {
        importer_note(importer, named_at, "cannot find the image '%s'", spot.name);
    } else if (!lr2_theme_is_packed(importer->theme, spot)) {
        bundle_add_copy(importer->bundle, spot.name, path, &error);
    } else {
        GBytes *bytes = lr2_theme_read(importer->theme, spot, LIMIT_PICTURE_FILE_BYTES, &error);
        if (bytes)
            bundle_add_bytes(importer->bundle, spot.name, bytes);
    }
    if (error)
        importer_note(importer, named_at, "cannot copy the image '%s': %s", spot.name,
                      error->message);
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

static const char *lr2_font_name(Importer *importer, const char *lr2_name) {
    return importer_text(importer, "%.*s.font", (int)(strlen(lr2_name) - strlen(".lr2font")),
                         lr2_name);
}

// Adds the font and its pages to the bundle.
static void lr2_font_convert(Importer *importer, Spot spot, Place named_at) {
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

#define WHITE_NAME "solid-white.tga"

const char *lr2_picture_white(Importer *importer) {
    // Two by two, so that it has a middle to turn about.
    enum {
        TYPE = 2,
        TRUE_COLOR = 2,
        WIDTH = 12,
        HEIGHT = 14,
        DEPTH = 16,
        HEADER = 18,
        PIXELS = 12
    };
    uint8_t tga[HEADER + PIXELS] = {[TYPE] = TRUE_COLOR, [WIDTH] = 2, [HEIGHT] = 2, [DEPTH] = 24};
    memset(tga + HEADER, UINT8_MAX, PIXELS);
    if (!bundle_has(importer->bundle, WHITE_NAME))
        bundle_add_bytes(importer->bundle, WHITE_NAME, g_bytes_new(tga, sizeof tga));
    return WHITE_NAME;
}

enum { STEPS_PER_FILE = 100 };

static void fetch(Importer *importer, const Source *source, Spot spot) {
    if (importer_spend(importer, STEPS_PER_FILE))
        (source->kind == SOURCE_IMAGE ? lr2_picture_copy : lr2_font_convert)(importer, spot,
                                                                             source->row->place);
}

// Brings the source's files into the bundle. Returns why its slot stays empty, or NULL.
static const char *gather(Importer *importer, Source *source) {
    const Row *row = source->row;
    bool is_image = source->kind == SOURCE_IMAGE;
    Spot spot = lr2_theme_locate(importer->theme, lr2_row_text(row, 1));
    importer_spend(importer, STEPS_PER_FILE);
    const char *problem = is_image ? lr2_picture_problem(spot.name)
                          : file_has_extension(spot.name, ".lr2font") ? NULL
                                                                      : "it is not a .lr2font file";
    // `CONTINUE`, `.dummy` and their like only hold a number's place.
    if (problem && lr2_theme_path(importer->theme, spot))
        importer_note(importer, row->place, "'%s' is left out: %s", lr2_row_text(row, 1), problem);
    if (problem)
        return importer_text(importer, "its picture is '%s', and %s", lr2_row_text(row, 1),
                             problem);

    source->path = is_image ? spot.name : lr2_font_name(importer, spot.name);
    if (!strchr(spot.name, '*')) {
        fetch(importer, source, spot);
        // A missing picture can be put in later, but a missing font has a system font to stand in.
        return is_image || bundle_has(importer->bundle, source->path) ? NULL : "it is missing";
    }
    source->choice = lr2_choice_for(importer, row, spot, is_image);
    const GPtrArray *stems = source->choice->stems;
    for (guint i = 0; i < stems->len; i++)
        fetch(importer, source, lr2_theme_with_stem(importer->theme, spot, stems->pdata[i]));
    return NULL;
}

static const char *hint_for(Importer *importer, const Source *source) {
    if (!source->path)
        return "";
    const char *stem = lr2_name_stem(importer, source->path);
    return lr2_name_words(
        importer,
        source->choice ? importer_text(importer, "%s %s", source->choice->title, stem) : stem);
}

// tag_groove and tag_survival share a slot called tag.
static const char *shared_hint(Importer *importer, const char *first, const char *second) {
    if (!first || !*first)
        return second;
    size_t shared = 0;
    for (size_t i = 0; first[i] && first[i] == second[i]; i++)
        shared = first[i] == '_' ? i : shared;
    return shared > 0 && strcmp(first, second) != 0
               ? importer_take(importer, g_strndup(first, shared))
               : first;
}

static void fill_slot(Importer *importer, Source source, const When *when, ScriptFile *script) {
    Lr2Slot *slot = source.slot;
    slot->filled = when_or(importer->logic, slot->filled, when);
    if (source.kind == SOURCE_BITMAP_FONT)
        slot->has_bitmap = when_or(importer->logic, slot->has_bitmap, when);
    slot->hint = shared_hint(importer, slot->hint, hint_for(importer, &source));

    const GArray *keys = importer->settings[SETTING_COLOR_KEY];
    for (guint i = 0; i < keys->len && importer_spend(importer, 1); i++) {
        Case key = g_array_index(keys, Case, i);
        const When *keyed = when_and(importer->logic, when, key.when);
        if (keyed == NEVER)
            continue;
        Source *kept = IMPORTER_NEW(importer, Source);
        *kept = source;
        kept->color_key = key.value;
        lr2_item_add(importer, script, (Item){keyed, .source = kept});
    }
}

void lr2_sources_read(Importer *importer, const Row *row, const When *when, ScriptFile *script) {
    Source source = {lr2_row_is(row, "#IMAGE")     ? SOURCE_IMAGE
                     : lr2_row_is(row, "#LR2FONT") ? SOURCE_BITMAP_FONT
                                                   : SOURCE_SYSTEM_FONT,
                     .row = row};
    const char *problem = source.kind == SOURCE_SYSTEM_FONT ? NULL : gather(importer, &source);
    Lr2Slot *slots = source.kind == SOURCE_IMAGE ? importer->images : importer->fonts;
    int slot_count = source.kind == SOURCE_IMAGE ? IMAGE_SLOTS : FONT_SLOTS;

    GArray *next = importer->settings[SETTING_NEXT_IMAGE + source.kind];
    g_autoptr(GArray) before = g_array_copy(next);
    for (guint i = 0; i < before->len; i++) {
        Case number = g_array_index(before, Case, i);
        const When *taken = when_and(importer->logic, number.when, when);
        if (taken == NEVER)
            continue;
        if (number.value == slot_count) {
            importer_note(importer, row->place, "%s is left out: LR2 has room for %d",
                          row->cells[0], slot_count);
            continue;
        }
        lr2_cases_set(importer->logic, next, taken, number.value + 1);
        source.slot = &slots[number.value];
        if (problem)
            source.slot->problem = problem;
        else
            fill_slot(importer, source, taken, script);
    }
}
