// The result is spliced from short pieces of the original, each taken from about the right place,
// where its waveform best continues the piece before (WSOLA). That alone would repeat an attack or
// drop it, and move it by up to a piece's length. So each attack is pinned to its exact frame, and
// the span up to the next is filled from the sound between the two.
//
//   original   |A a a a a a|B b b b|
//   at 50%     |A a a a a a a a a a a a|B b b b b b b b|
#include "audio/stretch.h"

#include "audio/attacks.h"

#include <math.h>
#include <string.h>

enum {
    PIECE_MS = 20,
    SEEK_MS = 10, // either way, which covers a cycle of 50 Hz
    LEAST_PIECES = 4,
    COARSE_STEP_FRAMES = 4,
};
// What a piece's likeness, from -1 to 1, is docked for being SEEK_MS out of place.
#define STRAYING_COST 0.1

typedef struct {
    const Sample *in;
    Sample *out;
    double speed;
    const atomic_bool *cancelled;
    int64_t made; // frames of `out`
    int64_t next; // the frame of `in` that would carry on from there
} Splicer;

// A piece fades in over `fade` frames, and after `length` it fades out under the next.
typedef struct {
    int64_t length, fade;
    int64_t earliest, ideal, latest; // where in the original it may start
    int64_t follower;                // where the next piece starts, or -1 if that is still open
} Piece;

static const int16_t *frame_at(const Sample *sample, int64_t frame) {
    return sample->pcm + frame * sample->channels;
}

static int64_t frames_in_ms(const Sample *sample, int ms) {
    return (int64_t)sample->rate_hz * ms / 1000;
}

// 1 for the same waveform at the same level, 0 for unrelated ones, -1 for opposites.
static double likeness(const Sample *sample, int64_t one_frame, int64_t other_frame,
                       int64_t frames) {
    const int16_t *one = frame_at(sample, one_frame), *other = frame_at(sample, other_frame);
    int64_t product = 0, power = 0;
    for (int64_t i = 0; i < frames * sample->channels; i++) {
        product += (int32_t)(one[i] * other[i]);
        power += (uint32_t)(one[i] * one[i]) + (uint32_t)(other[i] * other[i]);
    }
    return power > 0 ? 2 * (double)product / (double)power : 1;
}

static double fitness(const Splicer *splicer, const Piece *piece, int64_t start) {
    const Sample *in = splicer->in;
    double straying = (double)(start - piece->ideal) / (double)frames_in_ms(in, SEEK_MS);
    double fit = likeness(in, splicer->next, start, piece->fade);
    // An attack cannot move to suit the piece before it, so that piece suits both neighbours.
    if (piece->follower >= 0)
        fit += likeness(in, start + piece->length, piece->follower, piece->fade);
    return fit - STRAYING_COST * straying * straying;
}

static int64_t fittest_of(const Splicer *splicer, const Piece *piece, int64_t from, int64_t to,
                          int step) {
    int64_t best = from;
    double best_fit = -INFINITY;
    for (int64_t start = MAX(from, piece->earliest); start <= MIN(to, piece->latest);
         start += step) {
        double fit = fitness(splicer, piece, start);
        if (fit > best_fit) {
            best_fit = fit;
            best = start;
        }
    }
    return best;
}

static int64_t choose_start(const Splicer *splicer, Piece piece) {
    int64_t seek = frames_in_ms(splicer->in, SEEK_MS);
    piece.ideal = CLAMP(piece.ideal, piece.earliest, piece.latest);
    int64_t from = MAX(MIN(piece.ideal - seek, piece.latest - 2 * seek), piece.earliest);
    int64_t near = fittest_of(splicer, &piece, from, from + 2 * seek, COARSE_STEP_FRAMES);
    return fittest_of(splicer, &piece, near - COARSE_STEP_FRAMES + 1, near + COARSE_STEP_FRAMES - 1,
                      1);
}

static void carry_on(Splicer *splicer, int64_t until) {
    int64_t frames = until - splicer->made;
    int channels = splicer->in->channels;
    if (frames > 0)
        memcpy(splicer->out->pcm + splicer->made * channels, frame_at(splicer->in, splicer->next),
               (size_t)(frames * channels) * sizeof(int16_t));
    splicer->made = until;
    splicer->next += frames;
}

// The less alike the two are, the more they cancel half-way, which the gain makes up for.
static void fade_to(Splicer *splicer, int64_t start, int64_t frames) {
    const Sample *in = splicer->in;
    float unlike = 1 - (float)fmax(likeness(in, splicer->next, start, frames), 0);
    for (int64_t i = 0; i < frames; i++) {
        float share = ((float)i + 0.5F) / (float)frames;
        float gain = 1 / sqrtf(1 - 2 * unlike * share * (1 - share)) / 32768;
        const int16_t *old = frame_at(in, splicer->next + i), *fresh = frame_at(in, start + i);
        float mixed[2] = {0};
        for (int channel = 0; channel < in->channels; channel++)
            mixed[channel] =
                gain * ((1 - share) * (float)old[channel] + share * (float)fresh[channel]);
        sample_quantise(mixed, splicer->out->pcm + (splicer->made + i) * in->channels,
                        (size_t)in->channels);
    }
    splicer->made += frames;
    splicer->next = start + frames;
}

// From the attack that the splicer stands at, up to the one at `end`.
static bool fill_span(Splicer *splicer, int64_t end) {
    int64_t begin = splicer->next, out_begin = splicer->made;
    int64_t out_end = llround((double)end / splicer->speed);
    int64_t longest = MIN(frames_in_ms(splicer->in, PIECE_MS), (end - begin) / LEAST_PIECES);
    int64_t fade = longest / 2;
    if (fade == 0) { // too few frames to have a pitch
        carry_on(splicer, MIN(out_end, out_begin + end - begin));
        splicer->made = out_end;
        splicer->next = end;
        return true;
    }
    // An attack may begin a little before where it was found.
    int64_t clearance = fade / 2, lead = fade + fade / 4;
    int64_t room = out_end - lead - out_begin, pieces = (room + longest - 1) / longest;
    for (int64_t i = 1; i < pieces; i++) {
        if (splicer->cancelled != NULL && atomic_load(splicer->cancelled))
            return false;
        carry_on(splicer, out_begin + room * i / pieces);
        int64_t length = out_begin + room * (i + 1) / pieces - splicer->made;
        double half = (double)(length + fade) / 2;
        Piece piece = {
            .length = length,
            .fade = fade,
            .earliest = begin + longest,
            .ideal = llround(((double)splicer->made + half) * splicer->speed - half),
            .latest = end - clearance - fade - length,
            .follower = i + 1 == pieces ? end - lead : -1,
        };
        fade_to(splicer, choose_start(splicer, piece), MIN(fade, length));
    }
    carry_on(splicer, out_end - lead);
    fade_to(splicer, end - lead, fade);
    carry_on(splicer, out_end);
    return true;
}

Sample *sample_stretch(const Sample *sample, double speed, const atomic_bool *cancelled) {
    g_autoptr(GArray) ends = attacks_find(sample, cancelled);
    g_array_append_val(ends, sample->frames);
    g_autoptr(Sample) result =
        sample_new(llround((double)sample->frames / speed), sample->channels, sample->rate_hz);
    Splicer splicer = {.in = sample, .out = result, .speed = speed, .cancelled = cancelled};
    for (guint i = 0; i < ends->len; i++)
        if (!fill_span(&splicer, g_array_index(ends, int64_t, i)))
            return NULL;
    return g_steal_pointer(&result);
}
