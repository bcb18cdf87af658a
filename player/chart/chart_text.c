#include "chart/chart_text.h"

#include "base/encodings.h"
#include "base/error.h"
#include "base/text.h"
#include "chart/bms_syntax.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 64, LONGEST_QUOTE = 40, MOST_JUDGED_BYTES = 1 << 20 };

// Bytes of the file whose place is taken by a line of the decoder's.
typedef struct {
    size_t start;
    size_t end;
    bool has_wide_hash;
} Range;

// These go by their bytes, so that a chart's notes are the same however its text is read.
// clang-format off
static const char *const WIDE_BLANKS[] = {
    "\x81\x40", "\xA1\xA1", "\xA1\x40", "\xA0", // CP932; CP949, GBK and EUC-JP; Big5; CP1252
    "\u3000", "\u00A0", "\uFEFF", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004",
    "\u2005", "\u2006", "\u2007", "\u2008", "\u2009", "\u200A", "\u200B", "\u202F", "\u205F",
    "\u2060", "\u3164", "\xA4\xD4", NULL, // the last two are Korean's filler
};
static const char *const WIDE_HASHES[] = {BMS_FULL_WIDTH_HASH, "\x81\x94", "\xA3\xA3", "\xA1\xAD", NULL};
// clang-format on

static bool is_plain(char byte) {
    return (int8_t)byte > 0; // neither NUL nor above ASCII
}

static size_t skip_plain_bytes(const char *bytes, size_t offset, size_t size) {
    // With no early exit inside a block, the compiler tests it as vectors.
    for (; offset + BLOCK_BYTES <= size; offset += BLOCK_BYTES) {
        uint8_t found = 0;
        for (size_t i = 0; i < BLOCK_BYTES; i++)
            found |= !is_plain(bytes[offset + i]);
        if (found)
            break;
    }
    while (offset < size && is_plain(bytes[offset]))
        offset++;
    return offset;
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

// The length of the one of `marks` that the bytes start with, or 0.
static size_t mark_length(const char *at, const char *end, const char *const *marks) {
    for (; at < end && !is_plain(*at) && *marks; marks++) {
        size_t length = strlen(*marks);
        if (length <= (size_t)(end - at) && memcmp(at, *marks, length) == 0)
            return length;
    }
    return 0;
}

static const char *skip_blanks(const char *at, const char *end) {
    for (size_t length = 1; at < end && length > 0; at += length)
        length = (guchar)*at <= ' ' ? 1 : mark_length(at, end, WIDE_BLANKS);
    return at;
}

static void append_byte(GString *foreign, char byte) {
    g_string_append_c(foreign, byte == '\0' ? ' ' : byte);
}

// `at` is what follows the `#`. Blanks inside a title or a file name are part of it.
static void gather_command(GString *foreign, const char *at, const char *end) {
    bool is_channel = at < end && g_ascii_isdigit(*at);
    while (at < end && g_ascii_isalnum(*at))
        append_byte(foreign, *at++);
    const char *value = skip_blanks(at, end);
    if (value > at && (!is_plain(*at) || (value < end && g_ascii_isdigit(*value)))) {
        append_byte(foreign, ' ');
        at = value;
    }
    while (at < end) {
        size_t blank = is_channel ? mark_length(at, end, WIDE_BLANKS) : 0;
        append_byte(foreign, blank > 0 ? ' ' : *at);
        at += MAX(blank, 1);
    }
}

// A comment is left out: one that an editor added in its own encoding would garble the rest.
static void gather_bms_line(GString *foreign, const char *bytes, Range *range) {
    while (range->start > 0 && !is_line_end(bytes[range->start - 1]))
        range->start--;
    const char *end = bytes + range->end;
    const char *at = skip_blanks(bytes + range->start, end);
    size_t wide_hash = mark_length(at, end, WIDE_HASHES);
    range->has_wide_hash = wide_hash > 0;
    if (range->has_wide_hash) {
        gather_command(foreign, at + wide_hash, end);
    } else if (at < end && *at == '#') {
        append_byte(foreign, '#');
        gather_command(foreign, at + 1, end);
    }
}

// Gathers the lines that are not plain. No byte of a line end is part of a character in any of
// the encodings tried.
static GArray *gather_foreign_text(GString *foreign, const char *bytes, size_t size,
                                   ChartFormat format) {
    GArray *ranges = g_array_new(false, false, sizeof(Range));
    for (size_t offset = 0; (offset = skip_plain_bytes(bytes, offset, size)) < size;) {
        Range range = {.start = offset};
        while (offset < size && !is_line_end(bytes[offset]))
            offset++;
        range.end = offset;
        if (format == CHART_FORMAT_BMS) {
            gather_bms_line(foreign, bytes, &range);
        } else {
            // With the byte before it, a string's first character is not taken for a BOM.
            range.start -= range.start > 0 && !is_line_end(bytes[range.start - 1]);
            g_string_append_len(foreign, bytes + range.start, (gssize)(range.end - range.start));
        }
        g_string_append_c(foreign, '\n');
        g_array_append_val(ranges, range);
    }
    return ranges;
}

static char *splice(const char *bytes, size_t size, const GArray *ranges, const char *decoded) {
    GString *text = g_string_sized_new(size + strlen(decoded));
    size_t copied = 0;
    for (size_t i = 0; i < ranges->len; i++) {
        Range range = g_array_index(ranges, Range, i);
        size_t length = strcspn(decoded, "\n");
        g_string_append_len(text, bytes + copied, (gssize)(range.start - copied));
        if (range.has_wide_hash)
            g_string_append(text, BMS_FULL_WIDTH_HASH);
        g_string_append_len(text, decoded, (gssize)length);
        if (length == 0) // or the line ends around it, a CR and an LF, would become one
            g_string_append_c(text, ' ');
        decoded += length + (decoded[length] == '\n');
        copied = range.end;
    }
    g_string_append_len(text, bytes + copied, (gssize)(size - copied));
    return g_string_free(text, false);
}

// The value of the first gathered line that starts with `command` and is not ASCII, or NULL.
static char *foreign_value(const char *lines, const char *command) {
    for (const char *end = NULL; (end = strchr(lines, '\n')); lines = end + 1) {
        if (g_ascii_strncasecmp(lines, command, strlen(command)) != 0)
            continue;
        const char *value = lines + 1;
        while (g_ascii_isalnum(*value))
            value++;
        g_autofree char *copy = g_strstrip(g_strndup(value, (size_t)(end - value)));
        if (!g_str_is_ascii(copy))
            return g_steal_pointer(&copy);
    }
    return NULL;
}

static void note_garbling(Chart *chart, const char *foreign, const char *decoded) {
    g_autofree char *title = foreign_value(foreign, "#TITLE");
    unsigned suspects = encodings_suspect(foreign, title, decoded);
    if (suspects == 0)
        return;
    g_autofree char *sample = title ? g_strdup(title) : foreign_value(foreign, "#");
    g_autoptr(GString) message = g_string_new(title ? "the title" : "some text");
    g_string_append(message, " looks garbled: its encoding is probably ");
    for (TextEncoding encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        if (!(suspects & 1U << encoding))
            continue;
        const char *name = encoding_name(encoding);
        g_autofree char *reading = text_decode_8bit_as(sample, sample ? strlen(sample) : 0, name);
        g_autofree char *quote =
            g_utf8_substring(reading, 0, MIN(g_utf8_strlen(reading, -1), LONGEST_QUOTE));
        g_string_append_printf(message, "%s%s (%s, '%s')", chart->likely_encoding ? " or " : "",
                               name, encoding_language(encoding), quote);
        if (chart->likely_encoding == NULL)
            chart->likely_encoding = name;
    }
    g_string_append_printf(message,
                           "; choose Text encoding in song select's menu, or run `beatfall scan "
                           "--encoding %s` on this file or its folder",
                           chart->likely_encoding);
    chart->garbling = g_string_chunk_insert(chart->strings, message->str);
}

static char *decode_lines(Chart *chart, const char *bytes, size_t size, const char *encoding) {
    g_autoptr(GString) foreign = g_string_new(NULL);
    g_autoptr(GArray) ranges = gather_foreign_text(foreign, bytes, size, chart->format);
    g_autofree char *decoded = text_decode_8bit_as(foreign->str, foreign->len, encoding);
    if (encoding == NULL && chart->format == CHART_FORMAT_BMS && foreign->len <= MOST_JUDGED_BYTES)
        note_garbling(chart, foreign->str, decoded);
    return splice(bytes, size, ranges, decoded);
}

char *chart_text_decode(ChartDraft *draft, const char *bytes, size_t size, GError **error) {
    const ChartOptions *options = draft->options;
    if (options->encoding == NULL && !text_is_utf16(bytes, size)) {
        bool is_chosen = options->chosen_encoding != NULL &&
                         !g_str_equal(options->chosen_encoding, CHART_ENCODING_AUTO);
        return decode_lines(draft->chart, bytes, size, is_chosen ? options->chosen_encoding : NULL);
    }
    if (options->encoding == NULL && (guchar)bytes[0] + (guchar)bytes[1] != 0xFF + 0xFE) {
        error_set(error, ERROR_BAD_INPUT,
                  "the file is UTF-16 with no byte order mark; save it as UTF-8, or give "
                  "--encoding UTF-16LE or UTF-16BE");
        return NULL;
    }
    g_autofree char *text =
        text_decode(bytes, size, options->encoding ? options->encoding : "UTF-16", error);
    return text ? decode_lines(draft->chart, text, strlen(text), "UTF-8") : NULL;
}
