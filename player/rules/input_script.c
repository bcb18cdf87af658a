#include "rules/input_script.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    US_PER_SECOND = 1000000,
    MAX_SECONDS = 2 * LIMIT_CHART_SECONDS,
};

static const char *const ACTION_NAMES[] = {"up", "down"};
static const char BLANKS[] = " \t";
static const char LINE_ENDS[] = "\r\n";

// One line, being read word by word.
typedef struct {
    Diagnostics *diagnostics;
    Place place; // of the word last taken
    const char *start, *rest;
    GString *word;
} LineReader;

// Takes the next word; false at the line's end or at a comment.
static bool take_word(LineReader *line) {
    line->rest += strspn(line->rest, BLANKS);
    size_t length = *line->rest == '#' ? 0 : strcspn(line->rest, " \t\r\n");
    line->place.column = 1 + (int)g_utf8_pointer_to_offset(line->start, line->rest);
    g_string_append_len(g_string_truncate(line->word, 0), line->rest, (gssize)length);
    line->rest += length;
    return length > 0;
}

static bool fail(LineReader *line, const char *expected, const char *hint) {
    if (line->word->len == 0)
        diagnostics_error(line->diagnostics, line->place,
                          "expected %s; a line is SECONDS KEY down|up", expected);
    else
        diagnostics_error(line->diagnostics, line->place, "expected %s, not '%.40s'%s", expected,
                          line->word->str, hint);
    return false;
}

static bool read_time(LineReader *line, int64_t *time_us) {
    char *end = NULL;
    double seconds = g_ascii_strtod(line->word->str, &end);
    if (*end != '\0' || !isfinite(seconds))
        return fail(line, "a time in seconds",
                    *end == ',' ? "; write 1.5 with a point, and part the words with blanks" : "");
    if (fabs(seconds) > MAX_SECONDS) {
        diagnostics_error(line->diagnostics, line->place,
                          "this time is past the limit of %d seconds", MAX_SECONDS);
        return false;
    }
    *time_us = seconds_to_us(seconds);
    return true;
}

static bool read_key(LineReader *line, Key *key) {
    if (take_word(line) && key_from_name(line->word->str, key))
        return true;
    Nearest nearest = {.wanted = line->word->str};
    for (Key known = 0; known < KEY_COUNT; known++)
        nearest_offer(&nearest, key_name(known));
    g_autofree char *hint = nearest_hint(&nearest);
    return fail(line, "a key such as 1, S, P2-1 or fire", hint);
}

static bool read_action(LineReader *line, bool *down) {
    take_word(line);
    int action = text_index(line->word->str, ACTION_NAMES, G_N_ELEMENTS(ACTION_NAMES));
    *down = action > 0;
    return action >= 0 || fail(line, "down or up", "");
}

static bool read_line(LineReader *line, GArray *events) {
    if (!take_word(line))
        return true;
    KeyEvent event = {0};
    if (!read_time(line, &event.time_us) || !read_key(line, &event.key) ||
        !read_action(line, &event.down))
        return false;
    if (take_word(line))
        return fail(line, "the end of the line", "");
    g_array_append_val(events, event);
    return true;
}

static const char *next_line(const char *text) {
    text += strcspn(text, LINE_ENDS);
    return g_str_has_prefix(text, "\r\n") ? text + 2 : text + (*text != '\0');
}

GArray *input_script_parse(const char *path, const char *text, Diagnostics *diagnostics) {
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(KeyEvent));
    g_autoptr(GString) word = g_string_new("");
    int faults = 0;
    for (int number = 1; *text != '\0' && faults < LIMIT_DIAGNOSTICS; number++) {
        Place place = {.file = path, .line = number};
        LineReader line = {
            .diagnostics = diagnostics, .place = place, .start = text, .rest = text, .word = word};
        faults += !read_line(&line, events);
        if (events->len > LIMIT_KEY_EVENTS) {
            diagnostics_error(diagnostics, place, "more than the limit of %d key events",
                              LIMIT_KEY_EVENTS);
            return NULL;
        }
        text = next_line(text);
    }
    if (faults > 0)
        return NULL;
    key_events_sort(events);
    return g_steal_pointer(&events);
}

GArray *input_script_load(const char *path, Diagnostics *diagnostics) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, &error);
    if (text == NULL) {
        diagnostics_add_gerror(diagnostics, path, error);
        return NULL;
    }
    return input_script_parse(path, text, diagnostics);
}

char *input_script_format(const KeyEvent *events, size_t count) {
    GString *text = g_string_new("");
    for (const KeyEvent *event = events; count-- > 0; event++) {
        bool negative = event->time_us < 0;
        uint64_t size_us = negative ? -(uint64_t)event->time_us : (uint64_t)event->time_us;
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT ".%06d %s %s\n", negative ? "-" : "",
                               size_us / US_PER_SECOND, (int)(size_us % US_PER_SECOND),
                               key_name(event->key), ACTION_NAMES[event->down]);
    }
    return g_string_free(text, false);
}

void key_events_sort(GArray *events) {
    g_array_sort(events, key_event_order);
}
