#include "audio/wav_file.h"

#include <string.h>

enum {
    TAG_UNKNOWN = 0x00,
    TAG_PCM = 0x01,
    TAG_MS_ADPCM = 0x02,
    TAG_FLOAT = 0x03,
    TAG_A_LAW = 0x06,
    TAG_MU_LAW = 0x07,
    TAG_IMA_ADPCM = 0x11,
    TAG_MPEG = 0x50,
    TAG_MP3 = 0x55,
    TAG_EXTENSIBLE = 0xFFFE,
};

enum { NAME_BYTES = 4, CHUNK_HEADER_BYTES = 8, RIFF_HEADER_BYTES = 12, NOWHERE = -1 };

// Where the fields of "fmt " are.
enum {
    AT_TAG = 0,
    AT_CHANNELS = 2,
    AT_RATE = 4,
    AT_BYTE_RATE = 8,
    AT_BLOCK_BYTES = 12,
    AT_BITS = 14,
    AT_BLOCK_FRAMES = 18,
    AT_INNER_TAG = 24,
    FORMAT_MOST_BYTES = 64,
};

// Bytes past the end count as zeros.
static int64_t number_at(ByteStream bytes, int64_t at, int size) {
    int64_t value = 0;
    for (int64_t i = MIN(at + size, bytes.size) - 1; i >= at; i--)
        value = value << 8 | bytes.data[i];
    return value;
}

static bool has_name(ByteStream file, int64_t at, const char *name) {
    return at + NAME_BYTES <= file.size && memcmp(file.data + at, name, NAME_BYTES) == 0;
}

// ---- Chunks, each known by where its name is ----

static int64_t stated_size(ByteStream file, int64_t chunk) {
    return number_at(file, chunk + NAME_BYTES, 4);
}

static bool fits(ByteStream file, int64_t chunk) {
    return chunk + CHUNK_HEADER_BYTES + stated_size(file, chunk) <= file.size;
}

static int64_t chunk_after(ByteStream file, int64_t chunk) {
    int64_t size = stated_size(file, chunk), end = chunk + CHUNK_HEADER_BYTES + size;
    bool is_padded = size % 2 == 1 && end < file.size && file.data[end] == 0;
    return end + is_padded;
}

// Sound is most unlikely to spell one of these with a size that fits.
static bool is_known_chunk(ByteStream file, int64_t at) {
    static const char NAMES[][NAME_BYTES + 1] = {
        "LIST", "data", "fmt ", "fact", "PEAK", "cue ", "smpl", "inst", "acid",
        "DISP", "JUNK", "PAD ", "bext", "id3 ", "ID3 ", "iXML", "_PMX",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (has_name(file, at, NAMES[i]))
            return fits(file, at);
    return false;
}

// How likely the bytes at `chunk` are to be the chunk that is wanted; 0 if they cannot be.
typedef int64_t (*ChunkRating)(ByteStream file, int64_t chunk);

// The first that is any good, going from chunk to chunk by their sizes.
static int64_t walk_to(ByteStream file, const char *name, ChunkRating rate) {
    for (int64_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.size;
         at = chunk_after(file, at))
        if (has_name(file, at, name) && rate(file, at) > 0)
            return at;
    return NOWHERE;
}

// Where a wrong size or junk breaks the chain of chunks, the likeliest one anywhere will do.
static int64_t find_chunk(ByteStream file, const char *name, ChunkRating rate) {
    int64_t best = walk_to(file, name, rate), best_rating = 0;
    if (best != NOWHERE)
        return best;
    for (int64_t at = RIFF_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.size; at++) {
        if (has_name(file, at, name) && rate(file, at) > best_rating) {
            best = at;
            best_rating = rate(file, at);
        }
    }
    return best;
}

// ---- The sound ----

// A recorder that was cut short leaves 0 or a huge size; some editors count the header in.
static ByteStream payload_of(ByteStream file, int64_t chunk) {
    enum { OVERCOUNT_BYTES = 128 };
    int64_t begin = chunk + CHUNK_HEADER_BYTES, size = stated_size(file, chunk);
    int64_t after = chunk_after(file, chunk);
    bool ends_well = size > 0 && (after == file.size || is_known_chunk(file, after));
    int64_t limit = size > 0 ? MIN(begin + size, file.size) : file.size;
    int64_t end = ends_well ? MAX(begin, limit - OVERCOUNT_BYTES) : begin;
    while (end < limit && !is_known_chunk(file, end))
        end++;
    return byte_stream_part(file, begin, end - begin);
}

// The word may also stand in a comment, where the text after it reads as a huge size.
static int64_t rate_data(ByteStream file, int64_t chunk) {
    int64_t size = stated_size(file, chunk);
    if (size == 0 && is_known_chunk(file, chunk + CHUNK_HEADER_BYTES))
        return 0;
    if (fits(file, chunk))
        return 2 + size;
    return g_ascii_isprint(size >> 24) && g_ascii_isprint(size >> 16 & 0xFF) ? 1 : 2;
}

// ---- Its format ----

static bool is_adpcm(int tag) {
    return tag == TAG_MS_ADPCM || tag == TAG_IMA_ADPCM;
}

static bool is_uncompressed(int tag) {
    return tag == TAG_PCM || tag == TAG_FLOAT || tag == TAG_A_LAW || tag == TAG_MU_LAW;
}

// Channels, bits and rate are believed. The block size and the byte rate only follow from those,
// so they are the fields that editors get wrong, and they serve only to fill a gap.
static void mend_uncompressed(WavFile *wav, int64_t byte_rate) {
    if (wav->tag == TAG_A_LAW || wav->tag == TAG_MU_LAW)
        wav->bits = 8;
    int value_bytes = (wav->bits + 7) / 8;
    if (value_bytes == 0 && wav->channels > 0)
        value_bytes = wav->block_bytes / wav->channels;
    if (wav->channels == 0 && value_bytes > 0)
        wav->channels = wav->block_bytes / value_bytes;
    if (wav->rate_hz == 0 && wav->block_bytes > 0)
        wav->rate_hz = byte_rate / wav->block_bytes;
    if (wav->tag == TAG_FLOAT && value_bytes < 4)
        wav->tag = TAG_PCM;

    // 24 bits in four bytes is a real layout, which libsndfile knows by these very fields.
    bool is_roomy = value_bytes == 3 && wav->block_bytes == 4 * wav->channels &&
                    byte_rate == wav->rate_hz * wav->block_bytes;
    wav->bits = 8 * value_bytes;
    if (!is_roomy)
        wav->block_bytes = value_bytes * wav->channels;
}

// A block opens with some frames in full, for each channel; the rest take half a byte each.
typedef struct {
    int bytes, frames;
} BlockOpening;

static BlockOpening block_opening(int tag) {
    return tag == TAG_MS_ADPCM ? (BlockOpening){7, 2} : (BlockOpening){4, 1};
}

// The header gives a block's length twice, in bytes and in frames. The round one is right.
static void mend_adpcm(WavFile *wav) {
    enum { ROUND_BYTES = 128 };
    BlockOpening opening = block_opening(wav->tag);
    int64_t packed_frames = number_at(wav->format, AT_BLOCK_FRAMES, 2) - opening.frames;
    int64_t implied = (2L * opening.bytes + packed_frames) * wav->channels / 2;
    bool is_round = wav->block_bytes > 0 && wav->block_bytes % ROUND_BYTES == 0;
    if (!is_round && implied % ROUND_BYTES == 0 && implied <= UINT16_MAX)
        wav->block_bytes = (int)implied;
    wav->bits = 4;
}

// The fields are read even where the chunk's size says that they are not there.
static WavFile format_at(ByteStream file, int64_t chunk) {
    ByteStream format = byte_stream_part(file, chunk + CHUNK_HEADER_BYTES, FORMAT_MOST_BYTES);
    WavFile wav = {
        .tag = (int)number_at(format, AT_TAG, 2),
        .channels = (int)number_at(format, AT_CHANNELS, 2),
        .bits = (int)number_at(format, AT_BITS, 2),
        .block_bytes = (int)number_at(format, AT_BLOCK_BYTES, 2),
        .rate_hz = number_at(format, AT_RATE, 4),
        .format = format,
    };
    if (wav.tag == TAG_EXTENSIBLE) {
        ByteStream stated = byte_stream_part(format, 0, stated_size(file, chunk));
        wav.tag = (int)number_at(stated, AT_INNER_TAG, 2);
    }
    if (wav.tag == TAG_UNKNOWN)
        wav.tag = TAG_PCM;
    if (is_uncompressed(wav.tag))
        mend_uncompressed(&wav, number_at(format, AT_BYTE_RATE, 4));
    else if (is_adpcm(wav.tag))
        mend_adpcm(&wav);
    return wav;
}

// MP3 and Vorbis streams describe themselves, so only the plain kinds need their fields.
static int64_t rate_format(ByteStream file, int64_t chunk) {
    WavFile wav = format_at(file, chunk);
    if (stated_size(file, chunk) == 0 && is_known_chunk(file, chunk + CHUNK_HEADER_BYTES))
        return 0;
    if (!is_uncompressed(wav.tag) && !is_adpcm(wav.tag))
        return 1;
    return wav.channels > 0 && wav.bits > 0 && wav.rate_hz > 0 ? 2 : 0;
}

static int64_t rate_fact(ByteStream file, int64_t chunk) {
    return stated_size(file, chunk) >= 4;
}

bool wav_file_read(ByteStream file, WavFile *wav) {
    // The big-endian and 64-bit kinds come from tools that write them well.
    bool is_other_kind = has_name(file, 0, "RIFX") || has_name(file, 0, "RF64");
    if (is_other_kind || (!has_name(file, 0, "RIFF") && !has_name(file, 8, "WAVE")))
        return false;
    int64_t format = find_chunk(file, "fmt ", rate_format);
    int64_t data = find_chunk(file, "data", rate_data);
    if (format == NOWHERE || data == NOWHERE)
        return false;
    *wav = format_at(file, format);
    wav->payload = payload_of(file, data);
    int64_t fact = is_adpcm(wav->tag) ? find_chunk(file, "fact", rate_fact) : NOWHERE;
    if (fact != NOWHERE)
        wav->true_frames = number_at(file, fact + CHUNK_HEADER_BYTES, 4);
    return true;
}

bool wav_file_holds_mpeg(const WavFile *wav) {
    return wav->tag == TAG_MP3 || wav->tag == TAG_MPEG;
}

bool wav_file_holds_ogg(const WavFile *wav) {
    return has_name(wav->payload, 0, "OggS");
}

// ---- Writing it again ----

static void put_number(uint8_t *at, int64_t value, int size) {
    for (int i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

// Returns where the chunk's body goes.
static uint8_t *put_chunk_header(uint8_t *at, const char *name, int64_t size) {
    memcpy(at, name, NAME_BYTES);
    put_number(at + NAME_BYTES, size, 4);
    return at + CHUNK_HEADER_BYTES;
}

// What is not mended, such as a codec's own fields, stays as it was.
static void put_format(uint8_t *format, const WavFile *wav) {
    memcpy(format, wav->format.data, (size_t)wav->format.size);
    put_number(format + AT_TAG, wav->tag, 2);
    put_number(format + AT_CHANNELS, wav->channels, 2);
    put_number(format + AT_RATE, wav->rate_hz, 4);
    put_number(format + AT_BLOCK_BYTES, wav->block_bytes, 2);
    put_number(format + AT_BITS, wav->bits, 2);
    if (is_adpcm(wav->tag)) {
        BlockOpening opening = block_opening(wav->tag);
        int frames = opening.frames + 2 * wav->block_bytes / wav->channels - 2 * opening.bytes;
        put_number(format + AT_BLOCK_FRAMES, MAX(frames, 0), 2);
    }
}

char *wav_file_rewrite(const WavFile *wav, size_t *size) {
    *size =
        RIFF_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + FORMAT_MOST_BYTES + (size_t)wav->payload.size;
    uint8_t *file = g_malloc0(*size);
    uint8_t *at = put_chunk_header(file, "RIFF", (int64_t)*size - CHUNK_HEADER_BYTES);
    memcpy(at, (const uint8_t[]){'W', 'A', 'V', 'E'}, NAME_BYTES);
    at = put_chunk_header(at + NAME_BYTES, "fmt ", FORMAT_MOST_BYTES);
    put_format(at, wav);
    at = put_chunk_header(at + FORMAT_MOST_BYTES, "data", wav->payload.size);
    memcpy(at, wav->payload.data, (size_t)wav->payload.size);
    return (char *)file;
}
