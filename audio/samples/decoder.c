#include "audio/samples/decoder.h"

#include "base/error.h"
#include "base/io/files.h"
#include "base/limits.h"

#include <stdio.h>
#include <string.h>

#define MIN_RATE_HZ 1000
#define MAX_RATE_HZ 768000
#define MAX_CHANNELS 8

enum {
    WAV_MS_ADPCM = 0x02,
    WAV_IMA_ADPCM = 0x11,
    WAV_MPEG = 0x50,
    WAV_MP3 = 0x55,
};

int64_t byte_stream_read(ByteStream *stream, void *out, int64_t count) {
    count = MIN(count, stream->size - stream->position);
    if (count <= 0)
        return 0;
    memcpy(out, stream->data + stream->position, (size_t)count);
    stream->position += count;
    return count;
}

int64_t byte_stream_seek(ByteStream *stream, int64_t offset, int whence) {
    int64_t from = whence == SEEK_END ? stream->size : whence == SEEK_CUR ? stream->position : 0;
    if (offset < -from || offset > INT64_MAX - from)
        return -1;
    stream->position = from + offset;
    return stream->position;
}

static ByteStream part_of(ByteStream whole, int64_t offset, int64_t size) {
    offset = MIN(offset, whole.size);
    return (ByteStream){.data = whole.data + offset, .size = MIN(size, whole.size - offset)};
}

static bool starts_with(ByteStream bytes, const char *magic) {
    return bytes.size >= (int64_t)strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

static int64_t little_endian(ByteStream bytes, int size) {
    int64_t value = 0;
    for (int64_t i = MIN(size, bytes.size) - 1; i >= 0; i--)
        value = value << 8 | bytes.data[i];
    return value;
}

// What libsndfile does not tell about a WAV file.
typedef struct {
    int64_t format_tag;
    int64_t true_frames; // from the "fact" chunk; 0 if there is none
    ByteStream payload;
} WavFacts;

static WavFacts read_wav_facts(ByteStream file) {
    enum { RIFF_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };
    WavFacts facts = {0};
    if (!starts_with(file, "RIFF"))
        return facts;
    for (int64_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.size;) {
        ByteStream name = part_of(file, at, 4);
        int64_t size = little_endian(part_of(file, at + 4, 4), 4);
        ByteStream body = part_of(file, at + CHUNK_HEADER_BYTES, size);
        if (starts_with(name, "fmt "))
            facts.format_tag = little_endian(body, 2);
        else if (starts_with(name, "fact"))
            facts.true_frames = little_endian(body, 4);
        else if (starts_with(name, "data"))
            facts.payload = body;
        at += CHUNK_HEADER_BYTES + size + size % 2;
    }
    return facts;
}

// Taggers put these before MP3 and, wrongly, before anything else.
static ByteStream after_id3_tags(ByteStream file) {
    enum { HEADER_BYTES = 10, SIZE_AT = 6 };
    while (starts_with(file, "ID3") && file.size >= HEADER_BYTES) {
        int64_t size = 0;
        for (int i = SIZE_AT; i < HEADER_BYTES; i++)
            size = size << 7 | (file.data[i] & 0x7F);
        file = part_of(file, HEADER_BYTES + size, file.size);
    }
    return file;
}

// An MPEG frame begins with eleven set bits, sometimes after padding.
static bool is_mpeg(ByteStream file) {
    int64_t at = 0;
    while (at < file.size && file.data[at] == 0)
        at++;
    return at + 1 < file.size && file.data[at] == 0xFF && (file.data[at + 1] & 0xE0) == 0xE0;
}

// ADPCM is padded to whole blocks, which would lengthen the sound.
static void trim_last_block(Decoder *decoder, WavFacts wav) {
    enum { MAX_BLOCK_FRAMES = 8192 };
    bool is_adpcm = wav.format_tag == WAV_MS_ADPCM || wav.format_tag == WAV_IMA_ADPCM;
    bool is_believable = wav.true_frames > decoder->stated_frames / 2 &&
                         wav.true_frames > decoder->stated_frames - MAX_BLOCK_FRAMES;
    if (is_adpcm && is_believable)
        decoder->frames_left = wav.true_frames;
}

static bool start(Decoder *decoder, ByteStream file) {
    WavFacts wav = read_wav_facts(file);
    bool wraps_mpeg = wav.format_tag == WAV_MP3 || wav.format_tag == WAV_MPEG;
    bool wraps_ogg = starts_with(wav.payload, "OggS");
    decoder->stream = wraps_mpeg || wraps_ogg ? wav.payload : file;
    if (wraps_mpeg || is_mpeg(file))
        return decoder_start_mpeg(decoder);
    if (!decoder_start_sndfile(decoder))
        return false;
    trim_last_block(decoder, wav);
    return true;
}

Decoder *decoder_open(const char *path, GError **error) {
    g_autoptr(Decoder) decoder = g_new0(Decoder, 1);
    size_t size = 0;
    decoder->frames_left = INT64_MAX;
    decoder->file_bytes = file_read(path, LIMIT_SOUND_BYTES, &size, error);
    if (decoder->file_bytes == NULL)
        return NULL;

    ByteStream file = {.data = (const uint8_t *)decoder->file_bytes, .size = (int64_t)size};
    if (size == 0)
        error_set(error, ERROR_BAD_INPUT, "the file is empty");
    else if (!start(decoder, after_id3_tags(file)))
        error_set(error, ERROR_BAD_INPUT, "damaged, or not WAV, Ogg, FLAC or MP3");
    else if (decoder->rate_hz < MIN_RATE_HZ || decoder->rate_hz > MAX_RATE_HZ)
        error_set(error, ERROR_LIMIT, "its rate of %d Hz is outside %d to %d", decoder->rate_hz,
                  MIN_RATE_HZ, MAX_RATE_HZ);
    else if (decoder->channels < 1 || decoder->channels > MAX_CHANNELS)
        error_set(error, ERROR_LIMIT, "it has %d channels; the limit is %d", decoder->channels,
                  MAX_CHANNELS);
    else
        return g_steal_pointer(&decoder);
    return NULL;
}

void decoder_free(Decoder *decoder) {
    if (decoder == NULL)
        return;
    if (decoder->library != NULL)
        decoder->close(decoder);
    g_free(decoder->file_bytes);
    g_free(decoder);
}

int64_t decoder_read(Decoder *decoder, float *out, int64_t frames) {
    while (decoder->frames_to_skip > 0) {
        int64_t skipped = decoder->read(decoder, out, MIN(frames, decoder->frames_to_skip));
        if (skipped <= 0)
            return 0;
        decoder->frames_to_skip -= skipped;
    }
    int64_t count = decoder->read(decoder, out, MIN(frames, decoder->frames_left));
    count = MAX(count, 0);
    decoder->frames_left -= count;
    return count;
}
