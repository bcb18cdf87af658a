// Keeps a device playing. When its queue proves too short, it stalls, or the system's default
// changes, another stream takes its place; when there is none to be had, the output is lost, and
// it goes on looking. All that happens on a thread of its own, and one other thread uses it.
#pragma once

#include "audio/device.h"

typedef struct Output Output;

typedef enum {
    OUTPUT_NO_CHANGE,
    OUTPUT_OPENED, // a new stream runs, and waits for output_connect()
    OUTPUT_LOST,
} OutputChange;

// Its pointers are valid until the next output_open() or output_update().
typedef struct {
    const DeviceInfo *device; // that plays or is being reopened; otherwise NULL
    const GPtrArray *devices; // of DeviceInfo, as last seen
    const char *problem;      // why there is none, or why it is not as chosen; otherwise NULL
    bool is_chosen;           // and not the next best, or none
    int rate_hz;
    int best_rate_hz; // that nothing would resample; 0 for a device that follows the song
    double queue_s;
    bool has_grown; // with the last opening, past what the player was last told
    int underruns;  // since output_open()
} OutputStatus;

// With no device yet.
Output *output_new(void);
// A sound server that hangs is left to the program's end.
void output_free(Output *output);

// Disconnects, opens the choice or the next best, and waits for it. One that takes more than a
// few seconds is reported by output_update().
bool output_open(Output *output, const DeviceChoice *choice, int song_rate_hz, bool forgets_queue);

// Has the device, if there is one, play what `fill` makes at `rate_hz`. Later devices are asked
// for that rate.
void output_connect(Output *output, DeviceFill fill, void *data, int rate_hz);

// Call once a frame. It never waits. With any change, the output is disconnected.
OutputChange output_update(Output *output);

OutputStatus output_status(const Output *output);
