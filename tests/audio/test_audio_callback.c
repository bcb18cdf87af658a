// The audio callback neither allocates nor locks, whatever it is asked to do.
#include "audio/stream.h"
#include "signals.h"
#include "support/heap_count.h"

static _Thread_local volatile int lock_calls;

// NOLINTBEGIN: these are the linker's names.
#define COUNT_CALLS(lock)                            \
    void *__real_##lock(void *, void *);             \
    void *__wrap_##lock(void *, void *);             \
    void *__wrap_##lock(void *first, void *second) { \
        lock_calls++;                                \
        return __real_##lock(first, second);         \
    }
COUNT_CALLS(g_mutex_lock)
COUNT_CALLS(g_rec_mutex_lock)
COUNT_CALLS(g_rw_lock_reader_lock)
COUNT_CALLS(g_rw_lock_writer_lock)
COUNT_CALLS(g_async_queue_push)
COUNT_CALLS(g_async_queue_try_pop)
COUNT_CALLS(pthread_mutex_lock)
// NOLINTEND

static void test_the_traps_work(void) {
    static GMutex mutex;
    heap_calls = 0;
    g_free(g_strdup_printf("%d", 1));
    g_assert_cmpint(heap_calls, >=, 2);
    lock_calls = 0;
    g_mutex_lock(&mutex);
    g_mutex_unlock(&mutex);
    g_assert_cmpint(lock_calls, ==, 1);
}

static MixCommand any_command(GRand *dice, const Sound *sound, int64_t song_frame) {
    int roll = g_rand_int_range(dice, 0, 200);
    MixAction action = roll <= MIX_RESUME ? (MixAction)roll : roll < 20 ? MIX_RESUME : MIX_PLAY;
    bool takes_sound = action == MIX_PLAY || action == MIX_STOP;
    return (MixCommand){
        .action = action,
        .is_timed = takes_sound && g_rand_boolean(dice),
        .song_frame = song_frame + g_rand_int_range(dice, -500, 2000),
        .sound = takes_sound ? sound : NULL,
        .playback = {.bus = (Bus)g_rand_int_range(dice, 0, BUS_COUNT),
                     .gain = (float)g_rand_double_range(dice, 0, 2),
                     .loops = roll == 100},
        .fade_frames = g_rand_int_range(dice, 0, 3) * 200L,
    };
}

static void test_callback_neither_allocates_nor_locks(void) {
    enum { SOUNDS = 64, MAX_FRAMES = 600 };
    g_autoptr(SoundBank) stereo =
        tone_bank((Tone){.hz = 440, .level = 0.5, .seconds = 0.1, .channels = 2});
    g_autoptr(SoundBank) mono =
        tone_bank((Tone){.hz = 440, .level = 0.5, .seconds = 0.1, .rate_hz = 48000});
    Sound sounds[SOUNDS];
    for (int i = 0; i < SOUNDS; i++) {
        sounds[i] = *sound_bank_sound(i % 4 ? stereo : mono, 0);
        sounds[i].first_frame += i % 3 * 1000L;
        sounds[i].end_frame -= i % 5 * 10L;
    }

    g_autoptr(Stream) stream = stream_new(44100, 0);
    g_autoptr(GRand) dice = g_rand_new_with_seed(5);
    float loudest = 0;
    for (int callback = 0; callback < 2000; callback++) {
        for (int i = 0; i < 5; i++) {
            const Sound *sound = &sounds[g_rand_int_range(dice, 0, SOUNDS)];
            mixer_send(stream->mixer, any_command(dice, sound, stream->state.song_frame));
        }
        float buffer[2 * MAX_FRAMES];
        size_t frames = (size_t)g_rand_int_range(dice, 1, MAX_FRAMES);
        heap_calls = 0;
        lock_calls = 0;
        stream_fill(stream, buffer, frames, (DeviceTiming){0});
        g_assert_cmpint(heap_calls, ==, 0);
        g_assert_cmpint(lock_calls, ==, 0);
        for (size_t i = 0; i < 2 * frames; i++)
            loudest = MAX(loudest, ABS(buffer[i]));
        stream_read_reports(stream);
    }
    g_assert_cmpfloat(loudest, ==, 1);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/callback/traps", test_the_traps_work);
    g_test_add_func("/callback/real-time", test_callback_neither_allocates_nor_locks);
    return g_test_run();
}
