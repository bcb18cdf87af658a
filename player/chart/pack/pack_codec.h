// The values that a packed chart is made of. One codec either writes or reads,
// and each call does whichever applies to the value it points at. So the layout
// is spelt out once, in pack_layout.c, and the two directions cannot disagree.
//
//   integer  as in base/numbers/varint.h
//   real     an index into the reals so far; the next free index is followed by
//            a new one, as the 8 little-endian bytes of an IEEE 754 double
//   beat     see pack_beat()
//   text     its length and its UTF-8
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool writing;
    bool omits_names; // in writing: titles, file names and the like are left out
    bool damaged;     // once set, everything reads as 0

    GByteArray *output;
    GHashTable *real_indexes;

    const uint8_t *input;
    size_t input_left;
    GArray *reals;
    GStringChunk *strings;
} PackCodec;

void pack_codec_init_writing(PackCodec *codec);
// Texts are put in `strings`.
void pack_codec_init_reading(PackCodec *codec, const void *bytes, size_t size,
                             GStringChunk *strings);
void pack_codec_clear(PackCodec *codec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PackCodec, pack_codec_clear)

// Marks the input as damaged unless `holds`.
void pack_require(PackCodec *codec, bool holds);

// These take the value to write, and return the value written or read. One that
// is read outside `low` to `high` is damage, and comes back as `low`.
int64_t pack_integer(PackCodec *codec, int64_t value, int64_t low, int64_t high);
double pack_real(PackCodec *codec, double value, double low, double high);
const char *pack_text(PackCodec *codec, const char *text);

// A beat at or after `previous`. Stored as the step from there in 960ths of a
// beat, and the few units in the last place by which that misses, if any.
double pack_beat(PackCodec *codec, double beat, double previous);
