// Mixing against SDL2_mixer, and loading a real song against the libraries that do the work. Both
// are at 48 kHz, which a sound server makes the game's rate.
#include "audio/mixer.h"
#include "audio/sample_arena.h"
#include "base/paths.h"
#include "benchmarks/bench.h"
#include "benchmarks/real_charts.h"
#include "session/song_sounds.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <glib/gstdio.h>
#include <malloc.h>
#include <math.h>
#include <sndfile.h>
#include <soxr.h>
#include <unistd.h>

enum {
    RATE_HZ = 48000,
    VOICES = 256,
    SAMPLE_FRAMES = 2 * RATE_HZ,
    BUFFER_FRAMES = 128,
    BUFFERS = 600,
    RUNS = 7,
};

// Both mixers are timed a buffer at a time. The median run of buffers leaves out interruptions,
// and keeps work that is done only every few buffers.
static double ns_per_voice_frame(const double *buffer_seconds) {
    enum { RUN_BUFFERS = 8 };
    double run_seconds[BUFFERS / RUN_BUFFERS] = {0};
    for (int i = 0; i < BUFFERS; i++)
        run_seconds[i / RUN_BUFFERS] += buffer_seconds[i];
    double median = bench_percentile(run_seconds, G_N_ELEMENTS(run_seconds), 0.5);
    return median * 1e9 / RUN_BUFFERS / VOICES / BUFFER_FRAMES;
}

static double time_our_mixer(const Sample **samples) {
    g_autoptr(Mixer) mixer = mixer_new(RATE_HZ);
    Sound sounds[VOICES];
    mixer_send(mixer, (MixCommand){.action = MIX_RESUME});
    for (int i = 0; i < VOICES; i++) {
        sounds[i] = (Sound){.sample = samples[i], .end_frame = SAMPLE_FRAMES};
        mixer_send(mixer, (MixCommand){.action = MIX_PLAY,
                                       .sound = &sounds[i],
                                       .playback = {.bus = BUS_KEYS, .gain = 0.5F}});
    }
    double seconds[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        float buffer[2 * BUFFER_FRAMES];
        double start = bench_wall_seconds();
        MixerState state = mixer_render(mixer, buffer, BUFFER_FRAMES);
        seconds[i] = bench_wall_seconds() - start;
        g_assert(state.voices == VOICES);
    }
    g_clear_pointer(&mixer, mixer_free);
    return ns_per_voice_frame(seconds);
}

// SDL2_mixer calls its music hook just before it mixes the channels, and its post-mix just after.
typedef struct {
    double start;
    double seconds[BUFFERS];
    atomic_int count;
} SdlTimes;

static void before_channels(void *data, Uint8 *stream, int length) {
    ((SdlTimes *)data)->start = bench_wall_seconds();
}

static void after_channels(void *data, Uint8 *stream, int length) {
    SdlTimes *times = data;
    double seconds = bench_wall_seconds() - times->start;
    if (times->count < BUFFERS && Mix_Playing(-1) == VOICES) {
        times->seconds[times->count] = seconds;
        times->count++;
    }
}

// Its "disk" driver with no delay mixes one buffer after another, as ours does above.
static double time_sdl_mixer(const Sample **samples) {
    SDL_setenv("SDL_AUDIODRIVER", "disk", true);
    SDL_setenv("SDL_DISKAUDIOFILE", "/dev/null", true);
    SDL_setenv("SDL_DISKAUDIODELAY", "0", true);
    SDL_LogSetOutputFunction(NULL, NULL);
    if (Mix_OpenAudioDevice(RATE_HZ, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0)
        g_error("SDL2_mixer: %s", Mix_GetError());
    SdlTimes times = {0};
    Mix_HookMusic(before_channels, &times);
    Mix_SetPostMix(after_channels, &times);
    Mix_AllocateChannels(VOICES);
    Mix_Chunk chunks[VOICES];
    for (int i = 0; i < VOICES; i++) {
        chunks[i] = (Mix_Chunk){.abuf = (Uint8 *)samples[i]->pcm,
                                .alen = (Uint32)sample_bytes(samples[i]),
                                .volume = MIX_MAX_VOLUME / 2};
        Mix_PlayChannel(i, &chunks[i], -1);
    }
    while (times.count < BUFFERS)
        g_usleep(10000);
    Mix_CloseAudio();
    return ns_per_voice_frame(times.seconds);
}

static void bench_mixing(void) {
    g_autoptr(GRand) noise = g_rand_new_with_seed(1);
    g_autoptr(SampleArena) arena = sample_arena_new();
    const Sample *samples[VOICES];
    for (int i = 0; i < VOICES; i++) {
        g_autoptr(Sample) sample = sample_new(SAMPLE_FRAMES, 2, RATE_HZ);
        for (int value = 0; value < 2 * SAMPLE_FRAMES; value++)
            sample->pcm[value] = (int16_t)g_rand_int_range(noise, -2000, 2000);
        samples[i] = sample_arena_copy(arena, sample);
    }
    BenchRow row = {.what = "Mixing 256 voices",
                    .unit = "ns per voice-frame",
                    .measured = INFINITY,
                    .baseline_name = "SDL2_mixer",
                    .baseline = INFINITY,
                    .goal = BENCH_SPEEDUP_AT_LEAST,
                    .target = 10};
    for (int run = 0; run < RUNS; run++) {
        row.measured = fmin(row.measured, time_our_mixer(samples));
        row.baseline = fmin(row.baseline, time_sdl_mixer(samples));
    }
    bench_report(row);
}

// Freed memory that the allocator is only keeping for later does not count.
static double resident_bytes(void) {
    malloc_trim(0);
    g_autofree char *pages = NULL;
    if (!g_file_get_contents("/proc/self/statm", &pages, NULL, NULL))
        return NAN;
    return g_ascii_strtod(strchr(pages, ' '), NULL) * (double)sysconf(_SC_PAGESIZE);
}

// Adds the file's 16-bit size at RATE_HZ to `bytes`.
static void decode_and_resample(void *path, void *bytes) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    g_autofree float *decoded = g_new(float, (size_t)(info.frames * info.channels));
    size_t frames = (size_t)sf_readf_float(file, decoded, info.frames);
    sf_close(file);
    if (info.samplerate != RATE_HZ) {
        size_t room = frames * RATE_HZ / (size_t)info.samplerate + 1;
        g_autofree float *resampled = g_new(float, room *(size_t)info.channels);
        soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
        soxr_oneshot(info.samplerate, RATE_HZ, (unsigned)info.channels, decoded, frames, NULL,
                     resampled, room, &frames, NULL, &quality, NULL);
    }
    atomic_fetch_add((atomic_size_t *)bytes, frames * (size_t)info.channels * sizeof(int16_t));
}

static size_t load_plainly(const GArray *sources, int threads) {
    atomic_size_t bytes = 0;
    GThreadPool *pool = g_thread_pool_new(decode_and_resample, &bytes, threads, true, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < sources->len; i++) {
        char *path = (char *)g_array_index(sources, SoundSource, i).path;
        if (path != NULL && g_hash_table_add(seen, path))
            g_thread_pool_push(pool, path, NULL);
    }
    g_thread_pool_free(pool, false, true);
    return bytes;
}

static double time_loading_ms(const Chart *chart, double *megabytes) {
    double bytes_before = resident_bytes();
    double start = bench_wall_seconds();
    g_autoptr(SongSounds) sounds = song_sounds_find(chart, NULL);
    song_sounds_load(sounds, (SampleFormat){.rate_hz = RATE_HZ}, true);
    song_sounds_wait(sounds);
    double elapsed_ms = 1000 * (bench_wall_seconds() - start);
    *megabytes = (resident_bytes() - bytes_before) / 1e6;
    return elapsed_ms;
}

static void forget_loudness(void) {
    g_autofree char *folder = paths_cache("loudness");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        (void)g_remove(path);
    }
    (void)g_rmdir(folder);
}

static void bench_loading(const Chart *chart) {
    enum { LOADS = 4 };
    g_autoptr(GArray) sources = song_files_find(chart);
    BenchRow again = {.what = "Loading `heisan_energizer` at 48 kHz, loudness cached",
                      .unit = "ms",
                      .measured = INFINITY,
                      .baseline_name = "libsndfile and soxr on as many cores",
                      .baseline = INFINITY,
                      .goal = BENCH_RATIO_AT_MOST,
                      .target = 1.2};
    BenchRow first = {.what = "The first time, with its loudness measured",
                      .unit = "ms",
                      .measured = INFINITY,
                      .baseline_name = "the same",
                      .goal = BENCH_NO_TARGET};
    BenchRow memory = {.what = "Its sample memory",
                       .unit = "MB",
                       .baseline_name = "its 16-bit size",
                       .goal = BENCH_RATIO_AT_MOST,
                       .target = 1.1};
    // One thread at first, since soxr sets up a shared table unguarded.
    memory.baseline = (double)load_plainly(sources, 1) / 1e6;
    for (int run = 0; run < LOADS; run++) {
        double start = bench_wall_seconds();
        load_plainly(sources, (int)g_get_num_processors());
        again.baseline = fmin(again.baseline, 1000 * (bench_wall_seconds() - start));
        first.measured = fmin(first.measured, time_loading_ms(chart, &memory.measured));
        again.measured = fmin(again.measured, time_loading_ms(chart, &memory.measured));
        forget_loudness();
    }
    first.baseline = again.baseline;
    bench_report(again);
    bench_report(first);
    bench_report(memory);
}

int main(void) {
    // A cache of its own, which it empties.
    g_autofree char *cache = g_dir_make_tmp(NULL, NULL);
    g_setenv("XDG_CACHE_HOME", cache, true);
    bench_mixing();
    g_autoptr(Chart) chart = real_song_load();
    if (chart != NULL)
        bench_loading(chart);
    else
        bench_skip("Loading `heisan_energizer`, and its memory", "the song is absent");
    g_autofree char *own = paths_cache("");
    (void)g_rmdir(own);
    (void)g_rmdir(cache);
    return 0;
}
