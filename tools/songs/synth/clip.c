#include "songs/synth/clip.h"

#include "songs/synth/dsp.h"

#include <ebur128.h>
#include <math.h>
#include <sndfile.h>

#define INAUDIBLE_DB (-55.0)
#define LOUD_END_DB (-34.0)
#define VORBIS_QUALITY 0.25

Clip *clip_new(double seconds) {
    Clip *clip = g_new(Clip, 1);
    clip->length = seconds_to_frames(seconds);
    clip->frames = g_new0(StereoFrame, clip->length);
    return clip;
}

void clip_free(Clip *clip) {
    g_free(clip->frames);
    g_free(clip);
}

void clip_add(Clip *clip, size_t frame, double value, double pan) {
    clip->frames[frame].left += (float)(value * sqrt(1 - pan));
    clip->frames[frame].right += (float)(value * sqrt(1 + pan));
}

void clip_mix(Clip *clip, const Clip *source, double start_s) {
    size_t to = seconds_to_frames(MAX(start_s, 0));
    size_t from = seconds_to_frames(MAX(-start_s, 0));
    for (; from < source->length && to < clip->length; from++, to++) {
        clip->frames[to].left += source->frames[from].left;
        clip->frames[to].right += source->frames[from].right;
    }
}

static void scale_frame(StereoFrame *frame, double gain) {
    frame->left *= (float)gain;
    frame->right *= (float)gain;
}

static double frame_level(StereoFrame frame) {
    return fmaxf(fabsf(frame.left), fabsf(frame.right));
}

void clip_scale(Clip *clip, double gain) {
    for (size_t i = 0; i < clip->length; i++)
        scale_frame(&clip->frames[i], gain);
}

void clip_fade_start(Clip *clip, double seconds) {
    const size_t count = MIN(seconds_to_frames(seconds), clip->length);
    for (size_t i = 0; i < count; i++)
        scale_frame(&clip->frames[i], 1 - fade_out((double)i / (double)count));
}

void clip_fade_end(Clip *clip, double seconds) {
    const size_t count = MIN(seconds_to_frames(seconds), clip->length);
    StereoFrame *first = clip->frames + clip->length - count;
    for (size_t i = 0; i < count; i++)
        scale_frame(&first[i], fade_out((double)(i + 1) / (double)count));
}

void clip_trim(Clip *clip) {
    const double inaudible = decibels_to_gain(INAUDIBLE_DB);
    while (clip->length > 1 && frame_level(clip->frames[clip->length - 1]) < inaudible)
        clip->length--;
    clip_fade_end(clip, 0.01);
}

double clip_peak(const Clip *clip) {
    double peak = 0;
    for (size_t i = 0; i < clip->length; i++)
        peak = fmax(peak, frame_level(clip->frames[i]));
    return peak;
}

double clip_loudness(const Clip *clip) {
    ebur128_state *meter = ebur128_init(2, SAMPLE_RATE, EBUR128_MODE_I);
    double loudness = 0;
    ebur128_add_frames_float(meter, (const float *)clip->frames, clip->length);
    ebur128_loudness_global(meter, &loudness);
    ebur128_destroy(&meter);
    return loudness;
}

static bool is_mono(const Clip *clip) {
    for (size_t i = 0; i < clip->length; i++)
        if (clip->frames[i].left != clip->frames[i].right)
            return false;
    return true;
}

// Vorbis smears a sound over its block, so a file that is loud until its last block would end on a
// step. Silence after it gives the smear room to die away.
static size_t frames_to_save(const Clip *clip) {
    const size_t block = MIN(2048, clip->length);
    const Clip end = {.frames = clip->frames + clip->length - block, .length = block};
    return clip->length + (gain_to_decibels(clip_peak(&end)) > LOUD_END_DB ? block : 0);
}

bool clip_save(const Clip *clip, const char *path, GError **error) {
    SF_INFO info = {.samplerate = SAMPLE_RATE,
                    .channels = is_mono(clip) ? 1 : 2,
                    .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", path, sf_strerror(NULL));
        return false;
    }
    double quality = VORBIS_QUALITY;
    sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &quality, sizeof quality);
    // Frame by frame, which suits both layouts; libvorbis also copies a long write to its stack.
    bool written = true;
    const size_t length = frames_to_save(clip);
    for (size_t i = 0; written && i < length; i++) {
        const StereoFrame frame = i < clip->length ? clip->frames[i] : (StereoFrame){0};
        written = sf_writef_float(file, (const float *)&frame, 1) == 1;
    }
    if (sf_close(file) == 0 && written)
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_IO, "%s: cannot write the sound", path);
    return false;
}
