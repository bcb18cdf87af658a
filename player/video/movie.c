#include "video/movie.h"

#include "base/error.h"
#include "base/files.h"
#include "base/module.h"
#include "video/movie_decoder.h"

#include <math.h>

enum { MAX_SIDE = 1280, FRAMES_AHEAD = 4, BYTES_PER_PIXEL = 4 };

// A frame older than this, with the time asked for already past it, is not worth converting.
static const double LATE_S = 0.15;
// A decoder that cannot keep up still shows a frame this often.
static const double SLOWEST_FRAME_S = 0.5;
// The clock may stray back by this much without it being a step back.
static const double JITTER_S = 0.005;

typedef struct {
    double time_s;
    uint8_t *pixels;
} MovieFrame;

struct Movie {
    const MovieDecoder *decoder;
    MovieFile *file;
    bool loops;
    int width, height;
    Gallery *gallery;
    SkinPicture picture;
    GThread *thread; // from the first movie_show()

    GMutex lock; // for all below
    GCond changed;
    MovieFrame frames[FRAMES_AHEAD]; // a ring; the thread writes only to places outside it
    int first, count;
    double wanted_s, shown_s;
    bool is_exact; // drop no frame that could be the one wanted
    bool must_rewind, has_ended, must_stop;
};

bool movie_has_extension(const char *path) {
    static const char *const EXTENSIONS[] = {".mp4", ".m4v", ".wmv", ".webm", ".mpg", ".mpeg",
                                             ".m1v", ".m2v", ".avi", ".mkv",  ".mov", ".flv"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++)
        if (file_has_extension(path, EXTENSIONS[i]))
            return true;
    return false;
}

Movie *movie_open(const char *path, bool loops, GError **error) {
    const MovieDecoder *decoder = module_load("movie_decoder", error);
    if (!decoder)
        return NULL;
    g_autofree Movie *movie = g_new0(Movie, 1);
    const char *cause = NULL;
    movie->file = decoder->open(path, MAX_SIDE, &movie->width, &movie->height, &cause);
    if (!movie->file) {
        error_set(error, ERROR_BAD_INPUT, "%s", cause);
        return NULL;
    }
    movie->decoder = decoder;
    movie->loops = loops;
    g_mutex_init(&movie->lock);
    g_cond_init(&movie->changed);
    return g_steal_pointer(&movie);
}

void movie_free(Movie *movie) {
    if (!movie)
        return;
    g_mutex_lock(&movie->lock);
    movie->must_stop = true;
    g_cond_broadcast(&movie->changed);
    g_mutex_unlock(&movie->lock);
    if (movie->thread)
        g_thread_join(movie->thread);
    for (int i = 0; i < FRAMES_AHEAD; i++)
        g_free(movie->frames[i].pixels);
    movie->decoder->close(movie->file);
    g_cond_clear(&movie->changed);
    g_mutex_clear(&movie->lock);
    g_free(movie);
}

SkinPicture movie_attach(Movie *movie, Gallery *gallery) {
    movie->gallery = gallery;
    movie->picture = gallery_add_stream(gallery, movie->width, movie->height);
    return movie->picture;
}

// The decoding thread's own.
typedef struct {
    double time_s;  // of the latest frame decoded, counting earlier loops
    double frame_s; // how long the one before it lasted
    double loop_start_s;
    double converted_s;    // of the latest frame converted
    int64_t late_since_us; // when, on the wall's clock, it began to drop frames; or 0
} Progress;

static bool decode_next(Movie *movie, Progress *progress) {
    double time_s = 0;
    if (!movie->decoder->advance(movie->file, &time_s)) {
        if (!movie->loops || progress->time_s <= progress->loop_start_s ||
            !movie->decoder->rewind(movie->file) || !movie->decoder->advance(movie->file, &time_s))
            return false;
        progress->loop_start_s = progress->time_s + progress->frame_s;
    }
    progress->frame_s = progress->loop_start_s + time_s - progress->time_s;
    progress->time_s = progress->loop_start_s + time_s;
    return true;
}

// Called with the lock held, and lets go of it while it works.
static void produce_frame(Movie *movie, Progress *progress) {
    MovieFrame *frame = &movie->frames[(movie->first + movie->count) % FRAMES_AHEAD];
    double too_late_s = movie->is_exact ? -INFINITY : movie->wanted_s - LATE_S;
    double wanted_s = movie->wanted_s;
    g_mutex_unlock(&movie->lock);
    if (!movie->loops) // practice starts minutes in, and on every pass
        movie->decoder->skip_towards(movie->file, wanted_s);
    bool has_frame = decode_next(movie, progress);
    int64_t now_us = g_get_monotonic_time();
    if (progress->late_since_us == 0)
        progress->late_since_us = now_us;
    bool is_overdue =
        (double)(now_us - progress->late_since_us) >= SLOWEST_FRAME_S * G_USEC_PER_SEC;
    bool is_kept = has_frame ? progress->time_s >= too_late_s || is_overdue
                             : progress->time_s > progress->converted_s; // the last one stays
    if (is_kept) {
        movie->decoder->read_pixels(movie->file, frame->pixels);
        frame->time_s = progress->converted_s = progress->time_s;
        progress->late_since_us = 0;
    }
    g_mutex_lock(&movie->lock);
    if (movie->must_rewind)
        return;
    movie->count += is_kept;
    movie->has_ended = !has_frame;
    g_cond_broadcast(&movie->changed);
}

static void *decode(void *data) {
    Movie *movie = data;
    Progress progress = {0};
    g_mutex_lock(&movie->lock);
    while (!movie->must_stop) {
        if (movie->must_rewind) {
            movie->must_rewind = false;
            progress = (Progress){0};
            g_mutex_unlock(&movie->lock);
            movie->decoder->rewind(movie->file);
            g_mutex_lock(&movie->lock);
        } else if (movie->has_ended || movie->count == FRAMES_AHEAD) {
            g_cond_wait(&movie->changed, &movie->lock);
        } else {
            produce_frame(movie, &progress);
        }
    }
    g_mutex_unlock(&movie->lock);
    return NULL;
}

static void start(Movie *movie) {
    for (int i = 0; i < FRAMES_AHEAD; i++)
        movie->frames[i].pixels = g_malloc0((size_t)movie->width * movie->height * BYTES_PER_PIXEL);
    movie->thread = g_thread_new("movie", decode, movie);
}

static bool is_due(const Movie *movie, int place) {
    return place < movie->count &&
           movie->frames[(movie->first + place) % FRAMES_AHEAD].time_s <= movie->wanted_s;
}

static void drop_first(Movie *movie) {
    movie->first = (movie->first + 1) % FRAMES_AHEAD;
    movie->count--;
    g_cond_broadcast(&movie->changed);
}

void movie_show(Movie *movie, double time_s, bool wait) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&movie->lock);
    if (!movie->thread)
        start(movie);
    if (MAX(time_s, 0) < MAX(movie->wanted_s - LATE_S, movie->shown_s - JITTER_S)) {
        movie->shown_s = 0;
        movie->must_rewind = true;
        movie->has_ended = false;
        movie->count = 0;
        g_cond_broadcast(&movie->changed);
    }
    movie->wanted_s = time_s;
    movie->is_exact = wait;
    for (;;) {
        while (is_due(movie, 1))
            drop_first(movie);
        if (!wait || movie->has_ended || (movie->count > 0 && !is_due(movie, movie->count - 1)))
            break;
        g_cond_wait(&movie->changed, &movie->lock);
    }
    if (is_due(movie, 0)) {
        gallery_update(movie->gallery, movie->picture.id, movie->frames[movie->first].pixels,
                       movie->width * BYTES_PER_PIXEL);
        movie->shown_s = movie->frames[movie->first].time_s;
        drop_first(movie);
    }
}
