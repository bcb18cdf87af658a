// Format 1. Numbers are as in base/varint.h.
//
//   'B' 'R' 1
//   number   how many events follow
//   number   the first event's time: doubled if not negative, else its negative doubled, less one
//   number   for each event: microseconds since the one before, x 32, + its key
//
// Each key starts up and alternates, so down or up goes unsaid. An event that breaks that rule, or
// whose key is too large, has key ESCAPE and one more number: its key x 2, + 1 for down.
#include "rules/replay.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/varint.h"

#include <string.h>

static const uint8_t MAGIC[] = {'B', 'R'};
enum { FORMAT = 1, KEY_BITS = 5, ESCAPE = (1 << KEY_BITS) - 1 };

// Keeps a step, with its key, within 64 bits.
static const int64_t TIME_BOUND_US = INT64_C(1) << 56;

GBytes *replay_encode(const KeyEvent *events, size_t count) {
    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, MAGIC, sizeof MAGIC);
    varint_append(bytes, FORMAT);
    varint_append(bytes, count);
    int64_t time_us = count > 0 ? CLAMP(events[0].time_us, -TIME_BOUND_US, TIME_BOUND_US) : 0;
    varint_append(bytes, time_us >= 0 ? 2 * time_us : -2 * time_us - 1);

    bool down[KEY_COUNT] = {false};
    for (const KeyEvent *event = events; count-- > 0; event++) {
        int64_t step_us = CLAMP(event->time_us, time_us, TIME_BOUND_US) - time_us;
        bool escaped = (int)event->key >= ESCAPE || event->down == down[event->key];
        varint_append(bytes, (uint64_t)step_us << KEY_BITS | (escaped ? ESCAPE : event->key));
        if (escaped)
            varint_append(bytes, 2 * event->key + event->down);
        down[event->key] = event->down;
        time_us += step_us;
    }
    return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
    const uint8_t *next, *end;
    int64_t time_us;
    bool down[KEY_COUNT];
} Reader;

static bool read_number(Reader *reader, uint64_t *number) {
    size_t length = varint_read(reader->next, (size_t)(reader->end - reader->next), number);
    reader->next += length;
    return length > 0;
}

static bool read_start(Reader *reader) {
    uint64_t number = 0;
    if (!read_number(reader, &number) || number / 2 > (uint64_t)TIME_BOUND_US)
        return false;
    reader->time_us = number % 2 == 0 ? (int64_t)(number / 2) : -(int64_t)(number / 2) - 1;
    return reader->time_us >= -TIME_BOUND_US;
}

static bool read_event(Reader *reader, KeyEvent *event) {
    uint64_t number = 0;
    if (!read_number(reader, &number))
        return false;
    reader->time_us += (int64_t)(number >> KEY_BITS);
    uint64_t key = number & ESCAPE;
    bool escaped = key == ESCAPE;
    if (escaped && !read_number(reader, &number))
        return false;
    if (escaped)
        key = number / 2;
    if (key >= KEY_COUNT || reader->time_us > TIME_BOUND_US)
        return false;
    reader->down[key] = escaped ? number % 2 == 1 : !reader->down[key];
    *event = (KeyEvent){.time_us = reader->time_us, .key = (Key)key, .down = reader->down[key]};
    return true;
}

static bool read_events(Reader *reader, GArray *events) {
    uint64_t count = 0;
    if (!read_number(reader, &count) || count > LIMIT_KEY_EVENTS || !read_start(reader))
        return false;
    for (KeyEvent event; count > 0 && read_event(reader, &event); count--)
        g_array_append_val(events, event);
    return count == 0 && reader->next == reader->end;
}

GArray *replay_decode(const void *bytes, size_t size, GError **error) {
    const uint8_t *start = bytes;
    if (size <= sizeof MAGIC || memcmp(start, MAGIC, sizeof MAGIC) != 0) {
        error_set(error, ERROR_BAD_INPUT, "this is not a replay");
        return NULL;
    }
    if (start[sizeof MAGIC] != FORMAT) {
        error_set(error, ERROR_BAD_INPUT, "this replay needs a newer version of Beatfall");
        return NULL;
    }
    Reader reader = {.next = start + sizeof MAGIC + 1, .end = start + size};
    g_autoptr(GArray) events = g_array_new(false, false, sizeof(KeyEvent));
    if (!read_events(&reader, events)) {
        error_set(error, ERROR_BAD_INPUT, "this replay is damaged");
        return NULL;
    }
    return g_steal_pointer(&events);
}
