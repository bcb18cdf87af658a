// The sound devices to choose from, and what differs between the host APIs that reach them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// All zeros is the system's default device, with an automatic rate and queue.
typedef struct {
    const char *host_api; // as listed, such as "ALSA"; NULL or "" for any
    const char *device;   // as listed; NULL or "" for the host API's default
    int rate_hz;          // 0 is the sound server's, or the song's where there is no server
    int buffer_frames;    // per callback, with two queued; 0 is automatic
} DeviceChoice;

// How a host API holds sound between the callback and the speaker.
typedef enum {
    HOST_QUEUE_PERIODS, // a few buffers; it tells their live delay, and flags most underruns
    HOST_QUEUE_POLLED,  // one buffer, topped up as it drains; it tells only the fill
    HOST_QUEUE_DOUBLE,  // one buffer plays while the other is filled; it tells nothing of use
    HOST_QUEUE_FIXED,   // the server decides
} HostQueue;

typedef struct {
    const char *name;
    int type; // a PaHostApiTypeId
    HostQueue queue;
    bool is_exclusive; // shuts other programs out, so it plays only when it is chosen
    bool raises_its_thread;
} HostApi;

typedef struct {
    const HostApi *host_api;
    const char *name;
    int index;       // PortAudio's
    bool is_default; // of its host API
    bool is_direct;  // no server or mixer lies between: it plays at whatever rate it accepts
    int rate_hz;     // its own preference
    double period_s; // by which a HOST_QUEUE_POLLED drains
} DeviceInfo;

// The devices that can play stereo, as DeviceInfo pointers, from the initialised PortAudio.
GPtrArray *device_list_new(void);

// NULL if it is not there. A card is found again when only its number has changed.
const DeviceInfo *device_list_find(const GPtrArray *list, const char *host_api, const char *name);

// The same device as the list has it again, for a host API that can drive it in another way.
// Otherwise NULL.
const DeviceInfo *device_list_other_way(const GPtrArray *list, const DeviceInfo *info);

// A name without the number that the system gave its card this time.
char *device_lasting_name(const char *name);
