// Users' text: from bytes to UTF-8, and safely on to a terminal. All of it is thread-safe.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// Decodes bytes as `encoding` or, when that is NULL, as the first of UTF-8, CP932, CP949 and Big5
// that fits. Drops a BOM and turns NUL bytes into blanks. UTF-16 must be asked for by name.
char *text_decode(const char *bytes, size_t size, const char *encoding, GError **error);

// Whether the bytes start with a UTF-16 BOM, or with two ASCII characters in that encoding.
bool text_is_utf16(const char *bytes, size_t size);

// What text_decode() does with no encoding named, once UTF-16 is ruled out. Never fails.
char *text_decode_8bit(const char *bytes, size_t size);

// The same, choosing between UTF-8 and `encoding` alone, unless that is NULL.
char *text_decode_8bit_as(const char *bytes, size_t size, const char *encoding);

// The same for file names, which must stay apart: no byte is ever given up on.
char *text_decode_names(const char *bytes, size_t size);

// Reads a file of at most `limit` bytes, decodes it as above, and makes every line end "\n".
char *text_read_file(const char *path, size_t limit, GError **error);

// A copy with control characters and invalid bytes spelt out ("\x1b"), so that a stranger's
// title cannot move the cursor.
char *text_for_terminal(const char *text);

// The length of `text`, or `most` if it is longer. It reads no further.
size_t text_length_within(const char *text, size_t most);

// Terminal cells that valid UTF-8 takes: two for a wide character, none for a combining one.
int text_width(const char *text);

// The index of `name` among `count` names, ignoring ASCII case; -1 if absent.
int text_index(const char *name, const char *const *names, size_t count);

// Finds the candidate that a misspelt name most likely meant:
//     Nearest nearest = {.wanted = typed};
//     nearest_offer(&nearest, each_known_name);
typedef struct {
    const char *wanted;
    const char *best; // borrowed; NULL while no candidate is close enough to suggest
    int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

// "; did you mean 'best'?" for the end of a message, or "" when nothing was close.
char *nearest_hint(const Nearest *nearest);

// For g_ptr_array_sort() on an array of strings: one order on every machine, whatever its locale.
static inline int string_order(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
