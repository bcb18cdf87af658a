// Every format but MPEG.
#include "audio/samples/decoder.h"

#include <sndfile.h>

static sf_count_t get_length(void *stream) {
    return ((ByteStream *)stream)->size;
}

static sf_count_t get_position(void *stream) {
    return ((ByteStream *)stream)->position;
}

static sf_count_t seek_bytes(sf_count_t offset, int whence, void *stream) {
    return byte_stream_seek(stream, offset, whence);
}

static sf_count_t read_bytes(void *out, sf_count_t count, void *stream) {
    return byte_stream_read(stream, out, count);
}

static int64_t read_frames(Decoder *decoder, float *out, int64_t frames) {
    return sf_readf_float(decoder->library, out, frames);
}

static void close_file(Decoder *decoder) {
    sf_close(decoder->library);
}

// libsndfile keeps the reason for a failed open in a global, where another thread may
// replace it, so it is never asked for.
bool decoder_start_sndfile(Decoder *decoder) {
    SF_VIRTUAL_IO io = {
        .get_filelen = get_length, .seek = seek_bytes, .read = read_bytes, .tell = get_position};
    SF_INFO info = {0};
    decoder->library = sf_open_virtual(&io, SFM_READ, &info, &decoder->stream);
    decoder->read = read_frames;
    decoder->close = close_file;
    decoder->rate_hz = info.samplerate;
    decoder->channels = info.channels;
    decoder->stated_frames = info.frames == SF_COUNT_MAX ? 0 : MAX(info.frames, 0);
    return decoder->library != NULL;
}
