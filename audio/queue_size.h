// How much sound waits between the callback and the device. The automatic queue has one of a
// few sizes, each a third or a half longer than the last, and is remembered for each device.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int buffer_frames;
    int buffer_count;
} QueueSize;

// Step 0 is three buffers of 128 frames, which is 8 ms. Higher rates get more frames.
#define QUEUE_LAST_STEP 11
// 128 ms. Only a server's quantum calls for more: a machine that cannot keep this one full is not
// helped by the next, and nobody could play through it.
#define QUEUE_LAST_GROWN_STEP 8
QueueSize queue_size_of_step(int step, int rate_hz);

static inline int queue_size_frames(QueueSize size) {
    return size.buffer_frames * size.buffer_count;
}

// The first step that is so long, to the nearest frame.
int queue_step_lasting(double seconds, int rate_hz);

// The first step that lasts from one callback to the next, with some to spare.
int queue_step_covering(double wait_s, int rate_hz);

// Where to go when `step` has underrun in such waits.
int queue_step_grown(int step, double wait_s, int rate_hz);

// The lowest that would have done, for a stream that has played so long with no underrun.
int queue_step_shrunk(int step, double played_s, double longest_wait_s, int rate_hz);

typedef struct {
    int grown_step; // that underruns have called for
    int told_step;  // that was last in use, and so is no news to the player
} QueueMemory;

// These use a file in the cache. It only saves a few gaps, so a failure is not an error.
QueueMemory queue_memory_read(const char *device);
void queue_memory_write(const char *device, QueueMemory memory);
