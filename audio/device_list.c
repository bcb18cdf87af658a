#include "audio/device_list.h"

#include <portaudio.h>
#include <string.h>

// The first that has a device is the default. MME and DirectSound are too slow to be offered.
// Rows of one name are tried in turn.
static const HostApi HOST_APIS[] = {
    {.name = "ALSA", .type = paALSA, .queue = HOST_QUEUE_PERIODS},
    {.name = "OSS", .type = paOSS, .queue = HOST_QUEUE_PERIODS},
    {.name = "JACK Audio Connection Kit",
     .type = paJACK,
     .queue = HOST_QUEUE_FIXED,
     .raises_its_thread = true},
    {.name = "WASAPI", .type = paWASAPI, .queue = HOST_QUEUE_POLLED, .raises_its_thread = true},
    {.name = "WASAPI exclusive",
     .type = paWASAPI,
     .queue = HOST_QUEUE_DOUBLE,
     .is_exclusive = true,
     .raises_its_thread = true},
    {.name = "WASAPI exclusive",
     .type = paWASAPI,
     .queue = HOST_QUEUE_POLLED, // for a driver that cannot wake us
     .is_exclusive = true,
     .raises_its_thread = true},
    {.name = "WDM-KS",
     .type = paWDMKS,
     .queue = HOST_QUEUE_DOUBLE,
     .is_exclusive = true,
     .raises_its_thread = true},
};

static void free_info(void *data) {
    DeviceInfo *info = data;
    g_free((char *)info->name);
    g_free(info);
}

static void add_devices(GPtrArray *list, const HostApi *host_api) {
    for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); index++) {
        const PaDeviceInfo *device = Pa_GetDeviceInfo(index);
        const PaHostApiInfo *host = Pa_GetHostApiInfo(device->hostApi);
        if ((int)host->type != host_api->type || device->maxOutputChannels < 2)
            continue;
        DeviceInfo info = {
            .host_api = host_api,
            .name = g_utf8_make_valid(device->name, -1),
            .index = index,
            .is_default = index == host->defaultOutputDevice,
            .is_direct = host_api->is_exclusive || strstr(device->name, "(hw:") != NULL,
            .rate_hz = (int)device->defaultSampleRate,
            .period_s = device->defaultHighOutputLatency,
        };
        g_ptr_array_add(list, g_memdup2(&info, sizeof info));
    }
}

GPtrArray *device_list_new(void) {
    GPtrArray *list = g_ptr_array_new_with_free_func(free_info);
    for (size_t i = 0; i < G_N_ELEMENTS(HOST_APIS); i++)
        add_devices(list, &HOST_APIS[i]);
    return list;
}

// ALSA writes "DAC: USB Audio (hw:2,0)", where 2 is the order in which the cards appeared.
// Windows writes "Speakers (2- DAC)" once it has seen the card in another socket.
char *device_lasting_name(const char *name) {
    g_autoptr(GRegex) number = g_regex_new("(?<=hw:)\\d+(?=,\\d+\\)$)|(?<=\\()\\d+- ", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_regex_replace_literal(number, valid, -1, 0, "", 0, NULL);
}

static bool is_given(const char *name) {
    return name != NULL && name[0] != '\0';
}

static bool is_same_card(const char *one, const char *other) {
    g_autofree char *one_lasting = device_lasting_name(one);
    g_autofree char *other_lasting = device_lasting_name(other);
    return g_ascii_strcasecmp(one_lasting, other_lasting) == 0;
}

// Higher is better, and 0 is no match. Of two cards of one make, the number tells which.
static int rank(const DeviceInfo *info, const char *host_api, const char *name) {
    if (is_given(host_api) && g_ascii_strcasecmp(host_api, info->host_api->name) != 0)
        return 0;
    if (!is_given(name))
        return info->is_default && (is_given(host_api) || !info->host_api->is_exclusive);
    return g_ascii_strcasecmp(name, info->name) == 0 ? 2 : is_same_card(name, info->name);
}

const DeviceInfo *device_list_other_way(const GPtrArray *list, const DeviceInfo *info) {
    for (guint i = 0; info != NULL && i < list->len; i++) {
        const DeviceInfo *other = list->pdata[i];
        if (other->index == info->index && other->host_api == info->host_api + 1 &&
            g_str_equal(other->host_api->name, info->host_api->name))
            return other;
    }
    return NULL;
}

const DeviceInfo *device_list_find(const GPtrArray *list, const char *host_api, const char *name) {
    const DeviceInfo *best = NULL;
    int best_rank = 0;
    for (guint i = 0; i < list->len; i++) {
        int this_rank = rank(list->pdata[i], host_api, name);
        if (this_rank > best_rank) {
            best = list->pdata[i];
            best_rank = this_rank;
        }
    }
    return best;
}
