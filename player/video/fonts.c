#include "video/fonts.h"

#include "base/paths.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

#define ITALIC_SUFFIX ":italic"

enum { ASCII_COUNT = 128, REPLACEMENT = 0xfffd };
enum { WEIGHT_STEP = 100, WEIGHT_COUNT = 9, REGULAR_WEIGHT = 400, BOLD_WEIGHT = 600 };

struct FontBook {
    FcConfig *installed; // these two start with the first letter
    FT_Library library;
    GHashTable *faces; // "index:path" -> Face
    GPtrArray *typefaces;
};

typedef struct {
    char *family, *path;
    Font *weights[WEIGHT_COUNT]; // each made when first used
} Typeface;

struct Font {
    FontBook *book;
    const char *family, *path;
    int weight;
    bool italic;
    FcFontSet *candidates; // best first
    GHashTable *letters;   // character -> Letter
    const Letter *ascii[ASCII_COUNT];
    float (*kerning)[ASCII_COUNT]; // NaN until looked up
};

static void font_free(Font *font) {
    g_clear_pointer(&font->candidates, FcFontSetDestroy);
    g_hash_table_unref(font->letters);
    g_free(font->kerning);
    g_free(font);
}

static void typeface_free(void *data) {
    Typeface *typeface = data;
    for (int i = 0; i < WEIGHT_COUNT; i++)
        g_clear_pointer(&typeface->weights[i], font_free);
    g_free(typeface->family);
    g_free(typeface->path);
    g_free(typeface);
}

FontBook *font_book_new(void) {
    FontBook *book = g_new0(FontBook, 1);
    book->faces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)face_free);
    book->typefaces = g_ptr_array_new_with_free_func(typeface_free);
    return book;
}

void font_book_free(FontBook *book) {
    if (!book)
        return;
    g_ptr_array_unref(book->typefaces);
    g_hash_table_unref(book->faces);
    g_clear_pointer(&book->library, FT_Done_FreeType);
    g_clear_pointer(&book->installed, FcConfigDestroy);
    g_free(book);
}

unsigned font_book_add(FontBook *book, const char *family, const char *path) {
    for (guint i = 0; i < book->typefaces->len; i++) {
        const Typeface *known = book->typefaces->pdata[i];
        if (g_strcmp0(known->family, family) == 0 && g_strcmp0(known->path, path) == 0)
            return i;
    }
    Typeface typeface = {.family = g_strdup(family), .path = g_strdup(path)};
    g_ptr_array_add(book->typefaces, g_memdup2(&typeface, sizeof typeface));
    return book->typefaces->len - 1;
}

Font *font_book_get(FontBook *book, unsigned number, int weight) {
    Typeface *typeface = book->typefaces->pdata[number < book->typefaces->len ? number : 0];
    int step = CLAMP((weight > 0 ? weight : REGULAR_WEIGHT) / WEIGHT_STEP, 1, WEIGHT_COUNT);
    if (!typeface->weights[step - 1]) {
        Font *font = typeface->weights[step - 1] = g_new0(Font, 1);
        font->book = book;
        font->family = typeface->family ? typeface->family : "";
        font->path = typeface->path;
        font->weight = step * WEIGHT_STEP;
        font->italic = g_str_has_suffix(font->family, ITALIC_SUFFIX);
        font->letters = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    return typeface->weights[step - 1];
}

static Face *open_face(FontBook *book, const char *path, int index) {
    g_autofree char *key = g_strdup_printf("%d:%s", index, path);
    void *face = NULL;
    if (!g_hash_table_lookup_extended(book->faces, key, NULL, &face)) {
        if (!book->library)
            FT_Init_FreeType(&book->library);
        face = face_open(book->library, path, index);
        g_hash_table_insert(book->faces, g_steal_pointer(&key), face);
    }
    return face;
}

bool font_book_can_read(FontBook *book, const char *path) {
    return open_face(book, path, 0) != NULL;
}

// Where the system has no Fontconfig of its own, the game comes with fonts and their settings.
static FcConfig *load_installed(void) {
    g_autofree char *bundled = paths_bundled("fonts/fonts.conf");
    if (!g_file_test(bundled, G_FILE_TEST_IS_REGULAR))
        return FcInitLoadConfigAndFonts();
    g_autofree char *folder = paths_cache("fonts");
    g_autofree char *cache =
        g_markup_printf_escaped("<fontconfig><cachedir>%s</cachedir></fontconfig>", folder);
    g_mkdir_with_parents(folder, 0777);
    FcConfig *config = FcConfigCreate();
    FcConfigParseAndLoad(config, (const FcChar8 *)bundled, FcTrue);
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)cache, FcTrue);
    FcConfigBuildFonts(config);
    return config;
}

static FcFontSet *sort_installed(Font *font) {
    FontBook *book = font->book;
    if (!book->installed)
        book->installed = load_installed();
    if (!book->installed)
        return NULL;

    FcPattern *pattern = FcPatternCreate();
    g_autofree char *names = g_strndup(font->family, strcspn(font->family, ":"));
    g_auto(GStrv) families = g_strsplit(names, ",", -1);
    for (char **family = families; *family; family++)
        FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)g_strstrip(*family));
    FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)"sans-serif");
    FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)"ja"); // as most charts are
    FcPatternAddInteger(pattern, FC_WEIGHT, FcWeightFromOpenType(font->weight));
    FcPatternAddInteger(pattern, FC_SLANT, font->italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(book->installed, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *sorted = FcFontSort(book->installed, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    return sorted;
}

static Face *face_with(Font *font, gunichar character) {
    Face *own = font->path ? open_face(font->book, font->path, 0) : NULL;
    if (own && face_glyph(own, character))
        return own;
    if (!font->candidates)
        font->candidates = sort_installed(font);
    for (int i = 0; font->candidates && i < font->candidates->nfont; i++) {
        FcPattern *candidate = font->candidates->fonts[i];
        FcCharSet *characters = NULL;
        FcChar8 *path = NULL;
        int index = 0;
        if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
            !FcCharSetHasChar(characters, character) ||
            FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch)
            continue;
        FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
        Face *face = open_face(font->book, (const char *)path, index);
        if (face)
            return face;
    }
    return NULL;
}

bool font_has(Font *font, gunichar character) {
    return face_with(font, character) != NULL;
}

static bool is_digit(gunichar character) {
    return character >= '0' && character <= '9';
}

static Letter look_up(Font *font, gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    if (character == '\t' || character == '\n')
        character = ' ';
    else if (type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT)
        return (Letter){0};

    Face *face = face_with(font, character);
    if (!face)
        face = face_with(font, ' '); // for its "missing" box
    if (!face)
        return (Letter){0};

    Letter letter = {
        .face = face,
        .glyph = face_glyph(face, character),
        .embolden = font->weight >= BOLD_WEIGHT && !face_is_bold(face),
        .slant = font->italic && !face_is_italic(face),
    };
    float own_advance = letter.advance = face_advance(face, letter.glyph);
    for (gunichar digit = '0'; is_digit(character) && digit <= '9'; digit++)
        letter.advance = fmaxf(letter.advance, face_advance(face, face_glyph(face, digit)));
    letter.inset = (letter.advance - own_advance) / 2;
    return letter;
}

static const Letter *letter_for(Font *font, gunichar character) {
    if (character < ASCII_COUNT && font->ascii[character])
        return font->ascii[character];
    Letter *letter = g_hash_table_lookup(font->letters, GUINT_TO_POINTER(character));
    if (!letter) {
        letter = g_new(Letter, 1);
        *letter = look_up(font, character);
        g_hash_table_insert(font->letters, GUINT_TO_POINTER(character), letter);
    }
    if (character < ASCII_COUNT)
        font->ascii[character] = letter;
    return letter;
}

// Digits are never kerned, so that a changing number stands still.
static float kerning(Font *font, gunichar left, gunichar right) {
    if (left >= ASCII_COUNT || right >= ASCII_COUNT || is_digit(left) || is_digit(right))
        return 0;
    if (!font->kerning) {
        font->kerning = g_malloc_n(ASCII_COUNT, sizeof *font->kerning);
        for (int i = 0; i < ASCII_COUNT * ASCII_COUNT; i++)
            font->kerning[i / ASCII_COUNT][i % ASCII_COUNT] = NAN;
    }
    float *known = &font->kerning[left][right];
    if (isnan(*known)) {
        const Face *face = letter_for(font, left)->face;
        *known =
            face && face == letter_for(font, right)->face ? face_kerning(face, left, right) : 0;
    }
    return *known;
}

static gunichar take_character(TextCursor *cursor) {
    if ((unsigned char)*cursor->text < ASCII_COUNT)
        return (gunichar)*cursor->text++;
    gunichar character = g_utf8_get_char_validated(cursor->text, cursor->end - cursor->text);
    bool valid = g_unichar_validate(character);
    cursor->text = valid ? g_utf8_next_char(cursor->text) : cursor->text + 1;
    return valid ? character : REPLACEMENT;
}

bool text_cursor_next(TextCursor *cursor) {
    if (cursor->text >= cursor->end)
        return false;
    gunichar character = take_character(cursor);
    if (cursor->letter)
        cursor->x += cursor->letter->advance + cursor->spacing +
                     kerning(cursor->font, cursor->character, character);
    cursor->character = character;
    cursor->letter = letter_for(cursor->font, character);
    return true;
}

float text_cursor_width(TextCursor cursor) {
    float width = 0;
    while (text_cursor_next(&cursor))
        width = cursor.x + cursor.letter->advance;
    return width;
}
