#define COBJMACROS
#include "platform/platform.h"

#include <windows.h>

#include <initguid.h> // defines the identifiers that the next header names

#include <mmdeviceapi.h>
#include <pa_win_wasapi.h>

// The libraries print nothing here.
PlatformQuiet *platform_quiet_begin(void) {
    return NULL;
}

void platform_quiet_end(PlatformQuiet *quiet) {}

// PortAudio polls shared WASAPI each millisecond. Windows 11 would stretch that to 16 while the
// window is hidden and silent, and the queue would grow for nothing.
bool platform_prepare_sound(void) {
    enum { POWER_THROTTLING = 4, STATE_VERSION = 1, IGNORE_TIMER_RESOLUTION = 4 };
    typedef BOOL(WINAPI * SetInformation)(HANDLE, int, void *, DWORD);
    SetInformation set_information = (SetInformation)(void (*)(void))GetProcAddress(
        GetModuleHandleW(L"kernel32"), "SetProcessInformation");
    struct {
        ULONG version, controlled, enabled;
    } state = {STATE_VERSION, IGNORE_TIMER_RESOLUTION, 0};
    if (set_information != NULL)
        set_information(GetCurrentProcess(), POWER_THROTTLING, &state, sizeof state);
    return true;
}

// The stream's thread joins MMCSS as "Pro Audio", as it does under WDM-KS unasked.
void *platform_sound_stream_options(int host_api, bool is_exclusive, int buffer_count) {
    if (host_api != paWASAPI)
        return NULL;
    PaWasapiStreamInfo options = {
        .size = sizeof options,
        .hostApiType = paWASAPI,
        .version = 1,
        .flags = paWinWasapiThreadPriority | (is_exclusive ? paWinWasapiExclusive : 0),
        .threadPriority = eThreadPriorityProAudio,
    };
    return g_memdup2(&options, sizeof options);
}

void platform_raise_sound_priority(int64_t thread_id) {
    platform_raise_thread_priority(thread_id);
}

// PortAudio already gives each device's true name and rate.
char *platform_sound_server_sink(int *rate_hz) {
    *rate_hz = 0;
    return NULL;
}

// The role is the one that PortAudio takes its default from.
static char *default_device_id(IMMDeviceEnumerator *devices) {
    IMMDevice *device = NULL;
    if (FAILED(IMMDeviceEnumerator_GetDefaultAudioEndpoint(devices, eRender, eMultimedia, &device)))
        return NULL;
    wchar_t *wide = NULL;
    char *id = SUCCEEDED(IMMDevice_GetId(device, &wide))
                   ? g_utf16_to_utf8(wide, -1, NULL, NULL, NULL)
                   : NULL;
    CoTaskMemFree(wide);
    IMMDevice_Release(device);
    return id;
}

char *platform_default_sound_device(void) {
    HRESULT joined = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED); // as PortAudio does
    IMMDeviceEnumerator *devices = NULL;
    char *id = NULL;
    if (SUCCEEDED(CoCreateInstance(&CLSID_MMDeviceEnumerator, NULL, CLSCTX_INPROC_SERVER,
                                   &IID_IMMDeviceEnumerator, (void **)&devices))) {
        id = default_device_id(devices);
        IMMDeviceEnumerator_Release(devices);
    }
    if (SUCCEEDED(joined))
        CoUninitialize();
    return id;
}
