#include "video/movie_decoder.h"

#include "base/limits.h"

#include <gmodule.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

// Playlists and scripts are formats too, and would let a stranger's file open others.
#define PLAIN_CONTAINERS "mov,mp4,asf,matroska,webm,mpeg,mpegvideo,mpegts,avi,flv,ogg,m4v"

struct MovieFile {
    char *url;
    AVFormatContext *container;
    AVCodecContext *codec;
    AVStream *stream;
    struct SwsContext *scaler;
    AVPacket *packet;
    AVFrame *frame, *incoming;
    int width, height;
    int64_t first_stamp;
    double time_s;
};

static bool open_container(MovieFile *file) {
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", PLAIN_CONTAINERS, 0);
    int status = avformat_open_input(&file->container, file->url, NULL, &options);
    av_dict_free(&options);
    return status >= 0 && avformat_find_stream_info(file->container, NULL) >= 0;
}

static bool open_codec(MovieFile *file) {
    const AVCodec *decoder = NULL;
    int index = av_find_best_stream(file->container, AVMEDIA_TYPE_VIDEO, -1, -1, &decoder, 0);
    if (index < 0)
        return false;
    file->stream = file->container->streams[index];
    for (unsigned i = 0; i < file->container->nb_streams; i++)
        if (file->container->streams[i] != file->stream)
            file->container->streams[i]->discard = AVDISCARD_ALL;
    file->first_stamp = AV_NOPTS_VALUE;
    file->codec = avcodec_alloc_context3(decoder);
    if (!file->codec || avcodec_parameters_to_context(file->codec, file->stream->codecpar) < 0)
        return false;
    file->codec->max_pixels = (int64_t)LIMIT_PICTURE_PIXELS;
    file->codec->pkt_timebase = file->stream->time_base;
    return avcodec_open2(file->codec, decoder, NULL) >= 0 && file->codec->width > 0 &&
           file->codec->height > 0;
}

static void close_streams(MovieFile *file) {
    avcodec_free_context(&file->codec);
    avformat_close_input(&file->container);
}

static void close_file(MovieFile *file) {
    close_streams(file);
    sws_freeContext(file->scaler);
    av_packet_free(&file->packet);
    av_frame_free(&file->frame);
    av_frame_free(&file->incoming);
    g_free(file->url);
    g_free(file);
}

static void choose_size(MovieFile *file, int max_side) {
    // Scaled rows are a whole number of vectors, which swscale may write past otherwise.
    enum { WIDTH_STEP = 16 };
    double aspect = av_q2d(av_guess_sample_aspect_ratio(file->container, file->stream, NULL));
    double width = file->codec->width * (aspect > 0.25 && aspect < 4 ? aspect : 1);
    double scale = MIN(1, max_side / MAX(width, file->codec->height));
    file->width = MAX(1, (int)lround(width * scale / WIDTH_STEP)) * WIDTH_STEP;
    file->height = MAX(1, (int)lround(file->codec->height * scale));
}

static MovieFile *open_file(const char *path, int max_side, int *width, int *height,
                            const char **cause) {
    av_log_set_level(AV_LOG_QUIET);
    MovieFile *file = g_new0(MovieFile, 1);
    file->url = g_strconcat("file:", path, NULL);
    file->packet = av_packet_alloc();
    file->frame = av_frame_alloc();
    file->incoming = av_frame_alloc();
    if (!file->packet || !file->frame || !file->incoming || !open_container(file) ||
        !open_codec(file)) {
        *cause = file->container ? "it holds no video that can be decoded"
                                 : "it is not a video in a known format";
        close_file(file);
        return NULL;
    }
    choose_size(file, max_side);
    *width = file->width;
    *height = file->height;
    return file;
}

// False once the decoder has been told that the file has ended.
static bool feed_decoder(MovieFile *file) {
    while (av_read_frame(file->container, file->packet) >= 0) {
        bool is_taken = file->packet->stream_index == file->stream->index &&
                        avcodec_send_packet(file->codec, file->packet) >= 0;
        av_packet_unref(file->packet);
        if (is_taken)
            return true;
    }
    return avcodec_send_packet(file->codec, NULL) >= 0;
}

// MPEG files start their clock above 0, and raw streams have none.
static void stamp_frame(MovieFile *file, bool is_first) {
    const double usual_frame_s = 1.0 / 30;
    int64_t stamp = file->frame->best_effort_timestamp;
    double rate = av_q2d(av_guess_frame_rate(file->container, file->stream, NULL));
    if (is_first) {
        file->first_stamp = stamp == AV_NOPTS_VALUE ? 0 : stamp;
        file->time_s = 0;
    } else if (stamp == AV_NOPTS_VALUE) {
        file->time_s += rate > 0 ? 1 / rate : usual_frame_s;
    } else {
        double ticks = (double)stamp - (double)file->first_stamp;
        file->time_s = MAX(file->time_s, ticks * av_q2d(file->stream->time_base));
    }
}

static bool advance(MovieFile *file, double *time_s) {
    if (!file->codec)
        return false;
    // A damaged packet is skipped, as any player would.
    for (int status = 0; (status = avcodec_receive_frame(file->codec, file->incoming)) < 0;)
        if (status == AVERROR_EOF || !feed_decoder(file))
            return false;
    av_frame_unref(file->frame);
    av_frame_move_ref(file->frame, file->incoming);
    stamp_frame(file, file->first_stamp == AV_NOPTS_VALUE);
    *time_s = file->time_s;
    return true;
}

// Only by a container's own index: the others land between key frames, or have no clock.
static void skip_towards(MovieFile *file, double time_s) {
    // An index is in decoding order, so a frame shows a little after its entry.
    const double margin_s = 1;
    if (!file->codec || file->first_stamp == AV_NOPTS_VALUE ||
        file->container->iformat->flags & (AVFMT_TS_DISCONT | AVFMT_GENERIC_INDEX))
        return;
    double tick_s = av_q2d(file->stream->time_base);
    double wanted = (double)file->first_stamp + (time_s - margin_s) / tick_s;
    double reached = (double)file->first_stamp + (file->time_s + margin_s) / tick_s;
    if (!(wanted > reached && fabs(wanted) < 0x1p62))
        return;
    const AVIndexEntry *key = avformat_index_get_entry_from_timestamp(file->stream, (int64_t)wanted,
                                                                      AVSEEK_FLAG_BACKWARD);
    if (!key || (double)key->timestamp <= reached)
        return;
    int64_t key_stamp = key->timestamp;
    if (av_seek_frame(file->container, file->stream->index, (int64_t)wanted, AVSEEK_FLAG_BACKWARD) <
        0)
        return;
    avcodec_flush_buffers(file->codec);
    // Wherever it has really landed, it never goes for this key frame again.
    file->time_s = ((double)key_stamp - (double)file->first_stamp) * tick_s;
}

static void read_pixels(MovieFile *file, void *rgba) {
    const AVFrame *frame = file->frame;
    file->scaler =
        sws_getCachedContext(file->scaler, frame->width, frame->height, frame->format, file->width,
                             file->height, AV_PIX_FMT_RGBA, SWS_BILINEAR, NULL, NULL, NULL);
    if (!file->scaler)
        return;
    // Left alone, swscale takes every video for BT.601 at limited range.
    const int unchanged = 1 << 16;
    const int *matrix = sws_getCoefficients(frame->colorspace);
    sws_setColorspaceDetails(file->scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix,
                             true, 0, unchanged, unchanged);
    uint8_t *const planes[4] = {rgba};
    const int strides[4] = {file->width * 4};
    sws_scale(file->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0, frame->height,
              planes, strides);
}

// Opening it again works for every container, which seeking does not.
static bool rewind_file(MovieFile *file) {
    close_streams(file);
    if (open_container(file) && open_codec(file))
        return true;
    close_streams(file);
    return false;
}

G_MODULE_EXPORT const MovieDecoder movie_decoder = {
    .open = open_file,
    .close = close_file,
    .advance = advance,
    .skip_towards = skip_towards,
    .read_pixels = read_pixels,
    .rewind = rewind_file,
};
