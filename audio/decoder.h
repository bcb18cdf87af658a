// Reads a sound file's frames as floats, a block at a time. Content decides the format.
//
// Floats, because libsndfile's own 16-bit reading wraps loud Vorbis round and reads
// float WAV as silence. Blocks, because a header's frame count cannot be trusted.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A file's bytes, read like a stream.
typedef struct {
    const uint8_t *data;
    int64_t size;
    int64_t position;
} ByteStream;

// As much of that range as there is.
ByteStream byte_stream_part(ByteStream whole, int64_t offset, int64_t size);

typedef struct Decoder Decoder;
struct Decoder {
    int rate_hz;
    int channels;
    int64_t stated_frames; // only a hint; 0 if unknown

    // The rest is decoder.c's own.
    char *file_bytes;
    ByteStream stream;
    int64_t frames_to_skip;
    int64_t frames_left;
    void *library;
    int64_t (*read)(Decoder *decoder, float *out, int64_t frames);
    void (*close)(Decoder *decoder);
};

Decoder *decoder_open(const char *path, GError **error);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

// Reads up to `frames` interleaved frames. 0 at the end, or where the file is damaged.
int64_t decoder_read(Decoder *decoder, float *out, int64_t frames);
