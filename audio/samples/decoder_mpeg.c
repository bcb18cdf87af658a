// MP3, straight through the library that libsndfile would use. Through libsndfile, a
// variable-rate file with no Xing header stops at a guessed length, and a damaged one
// prints to stderr.
#include "audio/samples/decoder.h"

#include <mpg123.h>

// The usual encoder's 576 frames and the decoder's 529. mpg123 drops them by itself
// only when a LAME header states them; left in, every note would be 25 ms late.
#define LAYER_3_DELAY_FRAMES 1105

static mpg123_ssize_t read_bytes(void *stream, void *out, size_t count) {
    return (mpg123_ssize_t)byte_stream_read(stream, out, (int64_t)count);
}

static off_t seek_bytes(void *stream, off_t offset, int whence) {
    return (off_t)byte_stream_seek(stream, offset, whence);
}

static int64_t read_frames(Decoder *decoder, float *out, int64_t frames) {
    size_t frame_bytes = (size_t)decoder->channels * sizeof(float);
    size_t bytes = 0;
    mpg123_read(decoder->library, out, (size_t)frames * frame_bytes, &bytes);
    return (int64_t)(bytes / frame_bytes);
}

static void close_file(Decoder *decoder) {
    mpg123_delete(decoder->library);
}

static bool has_unstated_delay(mpg123_handle *mpeg) {
    struct mpg123_frameinfo frame = {0};
    long stated_delay = -1;
    mpg123_info(mpeg, &frame);
    mpg123_getstate(mpeg, MPG123_ENC_DELAY, &stated_delay, NULL);
    return frame.layer == 3 && stated_delay < 0;
}

bool decoder_start_mpeg(Decoder *decoder) {
    mpg123_handle *mpeg = mpg123_new(NULL, NULL);
    if (mpeg == NULL)
        return false;
    decoder->library = mpeg;
    decoder->read = read_frames;
    decoder->close = close_file;

    long rate_hz = 0;
    int encoding = 0;
    mpg123_param(mpeg, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT, 0);
    if (mpg123_replace_reader_handle(mpeg, read_bytes, seek_bytes, NULL) != MPG123_OK ||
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
