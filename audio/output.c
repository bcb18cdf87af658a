#include "audio/output.h"

#include "audio/device_opener.h"
#include "base/job_queue.h"
#include "platform/platform.h"

// With no callback for this long, and for three queues, the stream is replaced.
#define STALLED_US 250000
// How long the song may stand still for a new stream, before the device counts as lost. A device
// that has ended is more likely gone, and then a pause is kinder than a wait.
#define REOPENING_US 3000000
#define REOPENING_ENDED_US 500000
#define RETRY_US 500000
#define DEFAULT_CHECK_US 250000
#define FIRST_OPENING_US 5000000
#define CLOSING_US 2000000

typedef struct {
    Output *output;
    bool grows; // the same device; otherwise the request
    DeviceRequest request;
    char *host_api, *device; // the request's
    OpenedDevice result;
} Opening;

struct Output {
    JobQueue *thread;
    DeviceOpener *opener;     // that thread's
    bool default_has_changed; // written by a check, and read when it is over

    char *host_api, *device; // the choice's
    DeviceChoice choice;
    int rate_hz; // of what is connected

    OpenedDevice opened;     // its device is NULL while another is being opened
    DeviceStatus last;       // of that device; without `info`, there is none
    int earlier_underruns;   // of those before it
    const Opening *awaited;  // the results of any other are dropped
    bool has_opened;         // and the caller is yet to hear of it
    bool is_lost;            // and the caller has heard of it
    int64_t give_up_us;      // while `awaited` replaces a device
    int64_t next_attempt_us; // to reopen while lost, and otherwise to check the default
};

// ---- On the output's thread ----

static void silence_libraries(void *data) {
    platform_quiet_begin();
}

static void open_device(void *data) {
    Opening *opening = data;
    DeviceOpener *opener = opening->output->opener;
    opening->result =
        opening->grows ? device_opener_grow(opener) : device_opener_open(opener, &opening->request);
}

static void settle_device(void *data) {
    Output *output = data;
    device_opener_settle(output->opener);
}

static void check_default(void *data) {
    Output *output = data;
    output->default_has_changed = device_opener_default_has_changed(output->opener);
}

static void close_device(void *data) {
    Output *output = data;
    device_opener_close(output->opener);
}

// ---- Opening ----

static void clear_opened(OpenedDevice *opened) {
    g_clear_pointer(&opened->devices, g_ptr_array_unref);
    g_clear_pointer(&opened->problem, g_free);
}

static void take_result(void *data) {
    g_autofree Opening *opening = data;
    Output *output = opening->output;
    g_free(opening->host_api);
    g_free(opening->device);
    if (opening != output->awaited) {
        clear_opened(&opening->result);
        return;
    }
    output->awaited = NULL;
    output->next_attempt_us = g_get_monotonic_time() + RETRY_US;
    clear_opened(&output->opened);
    output->opened = opening->result;
    output->has_opened = output->opened.device != NULL;
    output->last = output->has_opened ? device_status(output->opened.device) : (DeviceStatus){0};
}

static void output_disconnect(Output *output) {
    if (output->opened.device != NULL)
        device_disconnect(output->opened.device);
}

static void begin_opening(Output *output, Opening how) {
    output_disconnect(output);
    output->opened.device = NULL;
    output->has_opened = false;
    output->earlier_underruns += output->last.underruns;
    output->last.underruns = 0;

    Opening *opening = g_memdup2(&how, sizeof how);
    opening->output = output;
    opening->request.choice = output->choice;
    opening->request.choice.host_api = opening->host_api = g_strdup(output->host_api);
    opening->request.choice.device = opening->device = g_strdup(output->device);
    output->awaited = opening;
    job_queue_add(output->thread, open_device, take_result, opening);
    job_queue_add(output->thread, settle_device, NULL, output);
}

static void reopen(Output *output, bool grows, int64_t patience_us) {
    begin_opening(output, (Opening){.grows = grows,
                                    .request.song_rate_hz = output->rate_hz,
                                    .request.is_mid_song = true});
    output->give_up_us = g_get_monotonic_time() + patience_us;
}

Output *output_new(void) {
    Output *output = g_new0(Output, 1);
    output->opener = device_opener_new();
    output->thread = job_queue_new("sound-device", JOBS_IN_ORDER);
    job_queue_add(output->thread, silence_libraries, NULL, NULL);
    return output;
}

void output_free(Output *output) {
    if (output == NULL)
        return;
    output_disconnect(output);
    output->opened.device = NULL;
    output->awaited = NULL;
    job_queue_add(output->thread, close_device, NULL, output);
    if (!job_queue_wait(output->thread, CLOSING_US))
        return;
    job_queue_free(output->thread);
    device_opener_free(output->opener);
    clear_opened(&output->opened);
    g_free(output->host_api);
    g_free(output->device);
    g_free(output);
}

static void set_text(char **text, const char *value) {
    char *copy = g_strdup(value);
    g_free(*text);
    *text = copy;
}

bool output_open(Output *output, const DeviceChoice *choice, int song_rate_hz, bool forgets_queue) {
    enum { POLL_US = 1000 };
    // An opening that is already overdue hangs on a server, and this one would wait behind it.
    bool is_stuck = output->awaited != NULL && output->last.info == NULL &&
                    g_get_monotonic_time() > output->give_up_us;
    set_text(&output->host_api, choice->host_api);
    set_text(&output->device, choice->device);
    output->choice =
        (DeviceChoice){.rate_hz = choice->rate_hz, .buffer_frames = choice->buffer_frames};
    begin_opening(output, (Opening){.request.song_rate_hz = song_rate_hz,
                                    .request.forgets_queue = forgets_queue});
    output->earlier_underruns = 0;
    output->last = (DeviceStatus){0};
    set_text(&output->opened.problem,
             "no audio device (it does not answer): playing without sound");

    if (!is_stuck)
        output->give_up_us = g_get_monotonic_time() + FIRST_OPENING_US;
    while (output->awaited != NULL && g_get_monotonic_time() < output->give_up_us) {
        job_queue_wait(output->thread, POLL_US);
        job_queue_poll(output->thread, false);
    }
    output->has_opened = false;
    output->is_lost &= output->opened.device == NULL;
    return output->opened.device != NULL;
}

void output_connect(Output *output, DeviceFill fill, void *data, int rate_hz) {
    output->rate_hz = rate_hz;
    if (output->opened.device != NULL)
        device_connect(output->opened.device, fill, data, rate_hz);
}

// ---- Keeping watch ----

static void follow_default(void *data) {
    Output *output = data;
    output->next_attempt_us = g_get_monotonic_time() + DEFAULT_CHECK_US;
    if (output->default_has_changed && output->opened.device != NULL)
        reopen(output, false, REOPENING_US);
}

// The default device is followed to its successor, as a server would move the stream. When the
// player's own choice ends, the song is not to go on through another unasked.
static void watch_device(Output *output, int64_t now_us) {
    DeviceStatus status = output->last = device_status(output->opened.device);
    int64_t stalled_us = MAX(STALLED_US, (int64_t)(3 * status.queue_s * G_USEC_PER_SEC));
    bool is_named = output->device != NULL && output->device[0] != '\0';
    if (status.has_ended) {
        reopen(output, false, is_named ? -1 : REOPENING_ENDED_US);
    } else if (now_us - status.last_callback_us > stalled_us) {
        reopen(output, false, REOPENING_US);
    } else if (output->opened.can_grow && status.repeated_wait_us > 0) {
        reopen(output, true, REOPENING_US);
    } else if (output->opened.watches_default && now_us >= output->next_attempt_us) {
        output->next_attempt_us = INT64_MAX;
        job_queue_add(output->thread, check_default, follow_default, output);
    }
}

OutputChange output_update(Output *output) {
    bool had_device = output->last.info != NULL;
    job_queue_poll(output->thread, false);
    if (output->has_opened) {
        output->has_opened = output->is_lost = false;
        return OUTPUT_OPENED;
    }
    if (output->opened.device != NULL)
        watch_device(output, g_get_monotonic_time());
    int64_t now_us = g_get_monotonic_time();
    if (had_device && output->opened.device == NULL &&
        (output->awaited == NULL || now_us > output->give_up_us)) {
        output->last = (DeviceStatus){0};
        output->is_lost = true;
        return OUTPUT_LOST;
    }
    if (output->is_lost && output->awaited == NULL && now_us >= output->next_attempt_us)
        reopen(output, false, REOPENING_US);
    return OUTPUT_NO_CHANGE;
}

OutputStatus output_status(const Output *output) {
    return (OutputStatus){
        .device = output->last.info,
        .devices = output->opened.devices,
        .problem = output->is_lost ? "the audio device was lost: waiting for it to come back"
                                   : output->opened.problem,
        .is_chosen = output->last.info != NULL && output->opened.is_chosen,
        .rate_hz = output->last.rate_hz,
        .best_rate_hz = output->opened.best_rate_hz,
        .queue_s = output->last.queue_s,
        .has_grown = output->opened.has_grown,
        .underruns = output->earlier_underruns + output->last.underruns,
    };
}
