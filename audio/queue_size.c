#include "audio/queue_size.h"

#include "base/files.h"
#include "base/paths.h"

#include <glib.h>

#define LEAST_BUFFER_FRAMES 128
#define USUAL_RATE_HZ 48000
// So that a server's quantum gets a queue of one and a half, through any rounding.
#define SPARE 1.45
// Four times as long: two bad waits say little about those to come.
#define MOST_STEPS_AT_ONCE 4
#define PROVEN_AFTER_S 120
#define MEMORY_FILE "sound-queues.ini"
#define MAX_MEMORY_BYTES (1 << 20)

QueueSize queue_size_of_step(int step, int rate_hz) {
    int scale = MAX((rate_hz + USUAL_RATE_HZ / 2) / USUAL_RATE_HZ, 1);
    return (QueueSize){.buffer_frames = scale * (LEAST_BUFFER_FRAMES << (step / 2)),
                       .buffer_count = 3 + step % 2};
}

int queue_step_lasting(double seconds, int rate_hz) {
    int step = 0;
    while (step < QUEUE_LAST_STEP &&
           queue_size_frames(queue_size_of_step(step, rate_hz)) + 0.5 < seconds * rate_hz)
        step++;
    return step;
}

int queue_step_covering(double wait_s, int rate_hz) {
    return queue_step_lasting(SPARE * wait_s, rate_hz);
}

int queue_step_grown(int step, double wait_s, int rate_hz) {
    int covering = queue_step_covering(wait_s, rate_hz);
    return MIN(CLAMP(covering, step + 1, step + MOST_STEPS_AT_ONCE), QUEUE_LAST_GROWN_STEP);
}

// A callback is due once a buffer, and may be as late as the other buffers last.
int queue_step_shrunk(int step, double played_s, double longest_wait_s, int rate_hz) {
    double late_frames = longest_wait_s * rate_hz - queue_size_of_step(step, rate_hz).buffer_frames;
    for (; step > 0 && played_s >= PROVEN_AFTER_S; step--) {
        QueueSize lower = queue_size_of_step(step - 1, rate_hz);
        if (late_frames >= 0.75 * (queue_size_frames(lower) - lower.buffer_frames))
            break;
    }
    return step;
}

// ---- The memory ----

static GKeyFile *read_memories(const char *path) {
    GKeyFile *file = g_key_file_new();
    size_t size = 0;
    g_autofree char *text = file_read(path, MAX_MEMORY_BYTES, &size, NULL);
    if (text != NULL)
        g_key_file_load_from_data(file, text, size, G_KEY_FILE_NONE, NULL);
    return file;
}

static char *group_name(const char *device) {
    return g_uri_escape_string(device, " :,()", true);
}

static int read_step(GKeyFile *file, const char *group, const char *key) {
    int step = g_key_file_get_integer(file, group, key, NULL);
    return step > 0 && step <= QUEUE_LAST_STEP ? step : 0;
}

QueueMemory queue_memory_read(const char *device) {
    g_autofree char *path = paths_cache(MEMORY_FILE);
    g_autoptr(GKeyFile) file = read_memories(path);
    g_autofree char *group = group_name(device);
    return (QueueMemory){.grown_step = read_step(file, group, "grown"),
                         .told_step = read_step(file, group, "told")};
}

void queue_memory_write(const char *device, QueueMemory memory) {
    g_autofree char *path = paths_cache(MEMORY_FILE);
    g_autoptr(GKeyFile) file = read_memories(path);
    g_autofree char *group = group_name(device);
    g_key_file_set_integer(file, group, "grown", memory.grown_step);
    g_key_file_set_integer(file, group, "told", memory.told_step);
    size_t size = 0;
    g_autofree char *text = g_key_file_to_data(file, &size, NULL);
    file_write(path, text, size, NULL);
}
