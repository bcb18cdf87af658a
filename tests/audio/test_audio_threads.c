// The ring and the mixer between two real threads, for ThreadSanitizer above all. The threads
// are POSIX ones, because it cannot see GLib's locks.
#include "audio/stream.h"

#include <pthread.h>
#include <sched.h>

#define ITEMS 100000

typedef struct {
    int64_t serial;
    int64_t check;
} Item;

static void *push_items(void *ring) {
    for (int64_t serial = 0; serial < ITEMS; serial++) {
        while (!ring_push(ring, &(Item){serial, ~serial}))
            sched_yield();
    }
    return NULL;
}

static void test_ring_delivers_everything_in_order(void) {
    g_autoptr(Ring) ring = ring_new(sizeof(Item), 1024);
    pthread_t writer;
    g_assert_cmpint(pthread_create(&writer, NULL, push_items, ring), ==, 0);
    Item item;
    for (int64_t serial = 0; serial < ITEMS; serial++) {
        while (!ring_pop(ring, &item))
            sched_yield();
        g_assert_cmpint(item.serial, ==, serial);
        g_assert_cmpint(item.check, ==, ~serial);
    }
    pthread_join(writer, NULL);
    g_assert_false(ring_pop(ring, &item));
}

typedef struct {
    Stream *stream;
    atomic_bool must_stop;
    double total; // of the left channel
} AudioThread;

static void *run_callbacks(void *data) {
    enum { FRAMES = 64 };
    AudioThread *audio = data;
    while (!atomic_load(&audio->must_stop)) {
        float buffer[2 * FRAMES];
        stream_fill(audio->stream, buffer, FRAMES, (DeviceTiming){0});
        for (size_t i = 0; i < FRAMES; i++)
            audio->total += buffer[2 * i];
        sched_yield();
    }
    return NULL;
}

// Each round's sample is made just before it is sent, and freed as soon as the mixer lets go.
static void test_samples_pass_to_the_mixer_and_back(void) {
    enum { ROUNDS = 100, SOUNDS = 8, FRAMES = 100 };
    g_autoptr(Stream) stream = stream_new(44100, 0);
    AudioThread audio = {.stream = stream};
    pthread_t thread;
    g_assert_cmpint(pthread_create(&thread, NULL, run_callbacks, &audio), ==, 0);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Sample) sample = sample_new(FRAMES, 1, 44100);
        sample->pcm[FRAMES / 2] = 1024;
        atomic_int users = 0;
        Sound sounds[SOUNDS];
        mixer_send(stream->mixer, (MixCommand){.action = MIX_SEEK});
        for (int i = 0; i < SOUNDS; i++) {
            sounds[i] = (Sound){.sample = sample, .end_frame = FRAMES, .users = &users};
            MixCommand play = {.action = MIX_PLAY,
                               .is_timed = i % 2,
                               .song_frame = 37L * i,
                               .sound = &sounds[i],
                               .playback = {.bus = i % 2 ? BUS_KEYS : BUS_EFFECTS, .gain = 1}};
            g_assert_true(mixer_send(stream->mixer, play));
        }
        mixer_send(stream->mixer, (MixCommand){.action = MIX_RESUME});
        while (atomic_load(&users) > 0) {
            stream_read_reports(stream);
            sched_yield();
        }
    }
    atomic_store(&audio.must_stop, true);
    pthread_join(thread, NULL);
    g_assert_cmpfloat(audio.total, ==, ROUNDS * SOUNDS / 32.0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/threads/ring", test_ring_delivers_everything_in_order);
    g_test_add_func("/threads/mixer", test_samples_pass_to_the_mixer_and_back);
    return g_test_run();
}
