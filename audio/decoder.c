#include "audio/decoder.h"
#include "audio/wav_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"

#include <mpg123.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>

#define MIN_RATE_HZ 1000
#define MAX_RATE_HZ 768000
#define MAX_CHANNELS 8

static int64_t byte_stream_read(ByteStream *stream, void *out, int64_t count) {
    count = MIN(count, stream->size - stream->position);
    if (count <= 0)
        return 0;
    memcpy(out, stream->data + stream->position, (size_t)count);
    stream->position += count;
    return count;
}

static int64_t byte_stream_seek(ByteStream *stream, int64_t offset, int whence) {
    int64_t from = whence == SEEK_END ? stream->size : whence == SEEK_CUR ? stream->position : 0;
    if (offset < -from || offset > INT64_MAX - from)
        return -1;
    stream->position = from + offset;
    return stream->position;
}

ByteStream byte_stream_part(ByteStream whole, int64_t offset, int64_t size) {
    offset = MIN(offset, whole.size);
    return (ByteStream){.data = whole.data + offset, .size = MIN(size, whole.size - offset)};
}

// ---- Every format but MPEG ----

static sf_count_t sndfile_length(void *stream) {
    return ((ByteStream *)stream)->size;
}

static sf_count_t sndfile_position(void *stream) {
    return ((ByteStream *)stream)->position;
}

static sf_count_t sndfile_seek_bytes(sf_count_t offset, int whence, void *stream) {
    return byte_stream_seek(stream, offset, whence);
}

static sf_count_t sndfile_read_bytes(void *out, sf_count_t count, void *stream) {
    return byte_stream_read(stream, out, count);
}

static int64_t sndfile_read_frames(Decoder *decoder, float *out, int64_t frames) {
    return sf_readf_float(decoder->library, out, frames);
}

static void sndfile_close(Decoder *decoder) {
    sf_close(decoder->library);
}

// libsndfile keeps the reason for a failed open in a global, where another thread may
// replace it, so it is never asked for.
static bool start_sndfile(Decoder *decoder) {
    SF_VIRTUAL_IO io = {.get_filelen = sndfile_length,
                        .seek = sndfile_seek_bytes,
                        .read = sndfile_read_bytes,
                        .tell = sndfile_position};
    SF_INFO info = {0};
    decoder->library = sf_open_virtual(&io, SFM_READ, &info, &decoder->stream);
    decoder->read = sndfile_read_frames;
    decoder->close = sndfile_close;
    decoder->rate_hz = info.samplerate;
    decoder->channels = info.channels;
    decoder->stated_frames = info.frames == SF_COUNT_MAX ? 0 : MAX(info.frames, 0);
    return decoder->library != NULL;
}

// ---- MPEG ----

// MP3, straight through the library that libsndfile would use. Through libsndfile, a
// variable-rate file with no Xing header stops at a guessed length, and a damaged one
// prints to stderr.

// The usual encoder's 576 frames and the decoder's 529. mpg123 drops them by itself
// only when a LAME header states them; left in, every note would be 25 ms late.
#define LAYER_3_DELAY_FRAMES 1105

static mpg123_ssize_t mpeg_read_bytes(void *stream, void *out, size_t count) {
    return (mpg123_ssize_t)byte_stream_read(stream, out, (int64_t)count);
}

static off_t mpeg_seek_bytes(void *stream, off_t offset, int whence) {
    return (off_t)byte_stream_seek(stream, offset, whence);
}

static int64_t mpeg_read_frames(Decoder *decoder, float *out, int64_t frames) {
    size_t frame_bytes = (size_t)decoder->channels * sizeof(float);
    size_t bytes = 0;
    mpg123_read(decoder->library, out, (size_t)frames * frame_bytes, &bytes);
    return (int64_t)(bytes / frame_bytes);
}

static void mpeg_close(Decoder *decoder) {
    mpg123_delete(decoder->library);
}

static bool has_unstated_delay(mpg123_handle *mpeg) {
    struct mpg123_frameinfo frame = {0};
    long stated_delay = -1;
    mpg123_info(mpeg, &frame);
    mpg123_getstate(mpeg, MPG123_ENC_DELAY, &stated_delay, NULL);
    return frame.layer == 3 && stated_delay < 0;
}

static bool start_mpeg(Decoder *decoder) {
    mpg123_handle *mpeg = mpg123_new(NULL, NULL);
    if (mpeg == NULL)
        return false;
    decoder->library = mpeg;
    decoder->read = mpeg_read_frames;
    decoder->close = mpeg_close;

    long rate_hz = 0;
    int encoding = 0;
    mpg123_param(mpeg, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT, 0);
    if (mpg123_replace_reader_handle(mpeg, mpeg_read_bytes, mpeg_seek_bytes, NULL) != MPG123_OK ||
        mpg123_open_handle(mpeg, &decoder->stream) != MPG123_OK ||
        mpg123_getformat(mpeg, &rate_hz, &decoder->channels, &encoding) != MPG123_OK ||
        encoding != MPG123_ENC_FLOAT_32)
        return false;

    // A stream may change format part-way; the output must not.
    mpg123_format_none(mpeg);
    mpg123_format(mpeg, rate_hz, decoder->channels, encoding);
    decoder->rate_hz = (int)rate_hz;
    decoder->frames_to_skip = has_unstated_delay(mpeg) ? LAYER_3_DELAY_FRAMES : 0;
    return true;
}

// ---- Telling the format ----

static bool starts_with(ByteStream bytes, const char *magic) {
    return bytes.size >= (int64_t)strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

// Taggers put these before MP3 and, wrongly, before anything else.
static ByteStream after_id3_tags(ByteStream file) {
    enum { HEADER_BYTES = 10, SIZE_AT = 6 };
    while (starts_with(file, "ID3") && file.size >= HEADER_BYTES) {
        int64_t size = 0;
        for (int i = SIZE_AT; i < HEADER_BYTES; i++)
            size = size << 7 | (file.data[i] & 0x7F);
        file = byte_stream_part(file, HEADER_BYTES + size, file.size);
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
static void trim_last_block(Decoder *decoder, int64_t true_frames) {
    enum { MAX_BLOCK_FRAMES = 8192 };
    if (true_frames > decoder->stated_frames / 2 &&
        true_frames > decoder->stated_frames - MAX_BLOCK_FRAMES)
        decoder->frames_left = true_frames;
}

static bool start_wav(Decoder *decoder, const WavFile *wav) {
    decoder->stream = wav->payload;
    if (wav_file_holds_ogg(wav))
        return start_sndfile(decoder);
    if (wav_file_holds_mpeg(wav))
        return start_mpeg(decoder);

    size_t size = 0;
    char *clean = wav_file_rewrite(wav, &size);
    g_free(decoder->file_bytes);
    decoder->file_bytes = clean;
    decoder->stream = (ByteStream){.data = (const uint8_t *)clean, .size = (int64_t)size};
    if (!start_sndfile(decoder))
        return false;
    trim_last_block(decoder, wav->true_frames);
    return true;
}

static bool start(Decoder *decoder, ByteStream file) {
    WavFile wav;
    if (wav_file_read(file, &wav))
        return start_wav(decoder, &wav);
    decoder->stream = file;
    return is_mpeg(file) ? start_mpeg(decoder) : start_sndfile(decoder);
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
