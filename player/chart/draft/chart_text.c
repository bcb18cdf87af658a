#include "chart/draft/chart_text.h"

#include "base/error.h"
#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 64 };

typedef struct {
    size_t start;
    size_t end;
} Range;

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

// Gathers, one to a line, what follows the plain start of each line. No byte of
// a line end is part of a character in any of the encodings tried.
static void gather_foreign_text(const char *bytes, size_t size, GArray *ranges, GString *foreign) {
    for (size_t offset = 0; (offset = skip_plain_bytes(bytes, offset, size)) < size;) {
        Range range = {.start = offset};
        while (offset < size && bytes[offset] != '\n' && bytes[offset] != '\r')
            offset++;
        range.end = offset;
        g_array_append_val(ranges, range);
        // Only the file's own first bytes may be taken for a byte order mark.
        if (foreign->len == 0 && range.start > 0)
            g_string_append_c(foreign, ' ');
        g_string_append_len(foreign, bytes + range.start, (gssize)(range.end - range.start));
        g_string_append_c(foreign, '\n');
    }
}

char *chart_text_decode(const char *bytes, size_t size, const char *encoding, GError **error) {
    if (encoding != NULL)
        return text_decode(bytes, size, encoding, error);
    if (text_is_utf16(bytes, size)) {
        error_set(error, ERROR_BAD_INPUT,
                  "the file is UTF-16; save it as UTF-8, or give --encoding UTF-16");
        return NULL;
    }
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(Range));
    g_autoptr(GString) foreign = g_string_new(NULL);
    gather_foreign_text(bytes, size, ranges, foreign);
    g_autofree char *decoded = text_decode_8bit(foreign->str, foreign->len);

    GString *text = g_string_sized_new(size + strlen(decoded));
    const char *piece = decoded;
    size_t copied = 0;
    for (size_t i = 0; i < ranges->len; i++) {
        Range range = g_array_index(ranges, Range, i);
        piece += i == 0 && range.start > 0 && *piece == ' ';
        size_t length = strcspn(piece, "\n");
        g_string_append_len(text, bytes + copied, (gssize)(range.start - copied));
        g_string_append_len(text, piece, (gssize)length);
        piece += length + (piece[length] == '\n');
        copied = range.end;
    }
    g_string_append_len(text, bytes + copied, (gssize)(size - copied));
    return g_string_free(text, false);
}
