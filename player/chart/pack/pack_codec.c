#include "chart/pack/pack_codec.h"
#include "base/varint.h"

#include <string.h>

#define TICKS_PER_BEAT 960.0
#define MOST_TICKS 0x1p52
// Above any beat that the readers' limits allow.
#define LAST_BEAT 1e30

void pack_codec_init_writing(PackCodec *codec) {
    *codec = (PackCodec){
        .writing = true,
        .output = g_byte_array_new(),
        .real_indexes =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
}

void pack_codec_init_reading(PackCodec *codec, const void *bytes, size_t size,
                             GStringChunk *strings) {
    *codec = (PackCodec){
        .input = bytes,
        .input_left = size,
        .reals = g_array_new(false, false, sizeof(double)),
        .strings = strings,
    };
}

void pack_codec_clear(PackCodec *codec) {
    g_clear_pointer(&codec->output, g_byte_array_unref);
    g_clear_pointer(&codec->real_indexes, g_hash_table_unref);
    g_clear_pointer(&codec->reals, g_array_unref);
}

void pack_require(PackCodec *codec, bool holds) {
    if (!holds && !codec->writing) {
        codec->damaged = true;
        codec->input_left = 0;
    }
}

// The next `size` bytes of input, or NULL.
static const uint8_t *take(PackCodec *codec, size_t size) {
    pack_require(codec, size <= codec->input_left);
    if (codec->damaged)
        return NULL;
    codec->input += size;
    codec->input_left -= size;
    return codec->input - size;
}

static uint64_t pack_unsigned(PackCodec *codec, uint64_t value) {
    if (codec->writing) {
        varint_append(codec->output, value);
        return value;
    }
    size_t length = varint_read(codec->input, codec->input_left, &value);
    pack_require(codec, length > 0);
    return take(codec, length) != NULL ? value : 0;
}

int64_t pack_integer(PackCodec *codec, int64_t value, int64_t low, int64_t high) {
    uint64_t offset = pack_unsigned(codec, (uint64_t)value - (uint64_t)low);
    pack_require(codec, low <= high && offset <= (uint64_t)high - (uint64_t)low);
    return codec->damaged ? low : (int64_t)((uint64_t)low + offset);
}

static uint64_t bits_of(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double real_of(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void write_real(PackCodec *codec, double value) {
    uint64_t bits = GUINT64_TO_LE(bits_of(value));
    g_autoptr(GBytes) key = g_bytes_new(&bits, sizeof bits);
    gpointer index = NULL;
    bool is_known = g_hash_table_lookup_extended(codec->real_indexes, key, NULL, &index);
    if (!is_known)
        index = GUINT_TO_POINTER(g_hash_table_size(codec->real_indexes));
    pack_unsigned(codec, GPOINTER_TO_UINT(index));
    if (!is_known) {
        g_hash_table_insert(codec->real_indexes, g_steal_pointer(&key), index);
        g_byte_array_append(codec->output, (const uint8_t *)&bits, sizeof bits);
    }
}

double pack_real(PackCodec *codec, double value, double low, double high) {
    if (codec->writing) {
        write_real(codec, value);
        return value;
    }
    size_t index = (size_t)pack_integer(codec, 0, 0, codec->reals->len);
    uint64_t bits = 0;
    const uint8_t *bytes = index == codec->reals->len ? take(codec, sizeof bits) : NULL;
    if (bytes != NULL) {
        memcpy(&bits, bytes, sizeof bits);
        value = real_of(GUINT64_FROM_LE(bits));
        g_array_append_val(codec->reals, value);
    }
    if (codec->damaged)
        return low;
    value = g_array_index(codec->reals, double, index);
    pack_require(codec, value >= low && value <= high);
    return codec->damaged ? low : value;
}

const char *pack_text(PackCodec *codec, const char *text) {
    if (codec->writing) {
        guint length = (guint)pack_unsigned(codec, strlen(text));
        g_byte_array_append(codec->output, (const uint8_t *)text, length);
        return text;
    }
    size_t length = (size_t)pack_integer(codec, 0, 0, INT32_MAX);
    const char *bytes = (const char *)take(codec, length);
    pack_require(codec, bytes != NULL && g_utf8_validate_len(bytes, length, NULL));
    return codec->damaged ? "" : g_string_chunk_insert_len(codec->strings, bytes, (gssize)length);
}

static uint64_t nearest_tick(double beat) {
    return (uint64_t)MIN(beat * TICKS_PER_BEAT + 0.5, MOST_TICKS);
}

double pack_beat(PackCodec *codec, double beat, double previous) {
    uint64_t first_tick = nearest_tick(previous);
    uint64_t tick = codec->writing ? nearest_tick(beat) : first_tick;
    uint64_t miss = bits_of(beat) - bits_of((double)tick / TICKS_PER_BEAT);

    uint64_t head = pack_unsigned(codec, (tick - first_tick) << 1 | (miss != 0));
    tick = first_tick + (head >> 1);
    // Zigzag: 0, -1, 1, -2 are stored as 0, 1, 2, 3.
    uint64_t zigzag = head & 1 ? pack_unsigned(codec, (miss << 1) ^ -(miss >> 63)) : 0;
    miss = (zigzag >> 1) ^ -(zigzag & 1);

    beat = real_of(bits_of((double)tick / TICKS_PER_BEAT) + miss);
    pack_require(codec, beat >= previous && beat <= LAST_BEAT);
    return codec->damaged ? previous : beat;
}
