#include "base/text.h"

#include "base/error.h"
#include "base/files.h"

#include <gmime/gmime.h>

static const char UTF8_BOM[] = "\xEF\xBB\xBF";

// CP932 rather than SHIFT_JIS, which turns a backslash into a yen sign. GBK and CP1252 fit nearly
// any bytes, so they would take Japanese text that has one damaged character.
#define USUAL_CHARSETS "UTF-8", "CP932", "CP949", "BIG5"

static void *start_gmime(void *unused) {
    g_mime_init();
    return NULL;
}

static bool starts_with(const char *bytes, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

// The bytes as a C string: without a BOM, and with blanks for NULs.
static char *as_c_string(const char *bytes, size_t size) {
    size_t skipped = starts_with(bytes, size, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    size -= skipped;
    char *copy = g_string_free(g_string_new_len(bytes + skipped, (gssize)size), FALSE);
    for (char *nul = copy; (nul = memchr(nul, '\0', size - (size_t)(nul - copy)));)
        *nul = ' ';
    return copy;
}

// People say Shift_JIS and EUC-KR for what Windows wrote. Taken at their word, iconv would turn a
// backslash into a yen sign and refuse Windows' further characters.
static const char *as_windows_means(const char *encoding) {
    static const char *const JAPANESE[] = {"shift_jis", "shift-jis", "sjis"};
    static const char *const KOREAN[] = {"euc-kr", "euckr"};
    if (text_index(encoding, JAPANESE, G_N_ELEMENTS(JAPANESE)) >= 0)
        return "CP932";
    return text_index(encoding, KOREAN, G_N_ELEMENTS(KOREAN)) >= 0 ? "CP949" : encoding;
}

static char *decode_named(const char *bytes, size_t size, const char *encoding, GError **error) {
    gsize read = 0, written = 0;
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", as_windows_means(encoding),
                                      &read, &written, &cause);
    if (text)
        return as_c_string(text, written);
    if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        error_set(error, ERROR_BAD_INPUT, "unknown encoding '%s'", encoding);
    else
        error_set(error, ERROR_BAD_INPUT, "byte %zu is not valid %s", read + 1, encoding);
    return NULL;
}

bool text_is_utf16(const char *bytes, size_t size) {
    if (starts_with(bytes, size, "\xFF\xFE") || starts_with(bytes, size, "\xFE\xFF"))
        return true;
    return size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
}

// As the first of `charsets` that fits, or else the one that fits best, with `?` for the rest.
static char *decode_as_first(const char *bytes, size_t size, const char **charsets) {
    if (size == 0)
        return g_strdup("");
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_gmime, NULL);
    GMimeParserOptions *options = g_mime_parser_options_new();
    g_mime_parser_options_set_fallback_charsets(options, charsets);
    g_autofree char *clean = as_c_string(bytes, size);
    g_autofree char *text = g_mime_utils_decode_8bit(options, clean, strlen(clean));
    g_mime_parser_options_free(options);
    return g_utf8_make_valid(text, -1); // iconv lets code points past U+10FFFF through
}

char *text_decode_8bit(const char *bytes, size_t size) {
    return decode_as_first(bytes, size, (const char *[]){USUAL_CHARSETS, NULL});
}

char *text_decode_8bit_as(const char *bytes, size_t size, const char *encoding) {
    if (!encoding)
        return text_decode_8bit(bytes, size);
    return decode_as_first(bytes, size,
                           (const char *[]){"UTF-8", as_windows_means(encoding), NULL});
}

char *text_decode_names(const char *bytes, size_t size) {
    return decode_as_first(bytes, size,
                           (const char *[]){USUAL_CHARSETS, "GBK", "CP1252", "ISO-8859-1", NULL});
}

char *text_decode(const char *bytes, size_t size, const char *encoding, GError **error) {
    if (encoding && size > 0)
        return decode_named(bytes, size, encoding, error);
    if (text_is_utf16(bytes, size)) {
        error_set(error, ERROR_BAD_INPUT, "the file is UTF-16; save it as UTF-8");
        return NULL;
    }
    return text_decode_8bit(bytes, size);
}

static void unify_line_ends(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
}

char *text_read_file(const char *path, size_t limit, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, limit, &size, error);
    char *text = bytes ? text_decode(bytes, size, NULL, error) : NULL;
    if (text)
        unify_line_ends(text);
    return text;
}

static bool is_direction_override(gunichar character) {
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

char *text_for_terminal(const char *text) {
    GString *safe = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (!g_unichar_validate(character)) {
            g_string_append_printf(safe, "\\x%02x", (guchar)*text++);
            continue;
        }
        if (g_unichar_iscntrl(character))
            g_string_append_printf(safe, "\\x%02x", character);
        else if (is_direction_override(character))
            g_string_append_printf(safe, "\\u%04x", character);
        else
            g_string_append_unichar(safe, character);
        text = g_utf8_next_char(text);
    }
    return g_string_free(safe, FALSE);
}

size_t text_length_within(const char *text, size_t most) {
    const char *end = memchr(text, '\0', most);
    return end ? (size_t)(end - text) : most;
}

int text_width(const char *text) {
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

int text_index(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && g_ascii_strcasecmp(name, names[i]) == 0)
            return (int)i;
    return -1;
}

enum { LONGEST_SUGGESTED_NAME = 63 };

// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int cost[LONGEST_SUGGESTED_NAME + 1][LONGEST_SUGGESTED_NAME + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static int capped_length(const char *name) {
    int length = 0;
    while (length <= LONGEST_SUGGESTED_NAME && name[length] != '\0')
        length++;
    return length;
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    int wanted_length = capped_length(nearest->wanted);
    int length = capped_length(candidate);
    int allowed = 1 + MAX(wanted_length, length) / 4;
    if (MAX(wanted_length, length) > LONGEST_SUGGESTED_NAME ||
        ABS(wanted_length - length) > allowed)
        return;
    int distance = edit_distance(nearest->wanted, wanted_length, candidate, length);
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

char *nearest_hint(const Nearest *nearest) {
    return nearest->best ? g_strdup_printf("; did you mean '%s'?", nearest->best) : g_strdup("");
}
