// Turns the player's choice into a running Device: it finds the device or the next best, and
// chooses the rate and the queue. Every call may wait for a sound server. They all belong on one
// thread, which is not the one that draws.
#pragma once

#include "audio/device.h"

typedef struct DeviceOpener DeviceOpener;

typedef struct {
    DeviceChoice choice;
    int song_rate_hz;   // for a device that can follow it
    bool is_mid_song;   // that rate is then best for any device
    bool forgets_queue; // what underruns have taught
} DeviceRequest;

typedef struct {
    Device *device;     // the opener's, until its next opening or closing; NULL for none
    GPtrArray *devices; // a reference to the DeviceInfo list; NULL if there is none
    char *problem;      // why there is no device, or why it is not as chosen; the caller's
    int best_rate_hz;   // that nothing would resample; 0 for a device that follows the song
    bool can_grow;      // the queue is automatic, and not yet the longest
    bool has_grown;     // past what the player was last told
    bool is_chosen;     // the very device, through the very host API
    bool watches_default;
} OpenedDevice;

DeviceOpener *device_opener_new(void);
// Any thread, once it is closed.
void device_opener_free(DeviceOpener *opener);

// Closes the last device, looks at what is there now, and returns once the new one runs.
OpenedDevice device_opener_open(DeviceOpener *opener, const DeviceRequest *request);

// The same device again, as quickly as can be, with a queue that covers its underruns.
OpenedDevice device_opener_grow(DeviceOpener *opener);

// After either: gets the audio thread its priority, and stores the queue. The sound need not wait
// for that.
void device_opener_settle(DeviceOpener *opener);

// With `watches_default`: whether the system has since chosen another default device.
bool device_opener_default_has_changed(const DeviceOpener *opener);

void device_opener_close(DeviceOpener *opener);
