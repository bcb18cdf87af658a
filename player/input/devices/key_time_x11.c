#include "input/devices/key_time.h"

#include <SDL_syswm.h>
#include <glib.h>

// Older than this, the stamp is from another clock: the X server is on another machine.
#define MAX_AGE_MS 2000

void key_time_enable(void) {
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

bool key_time_read(const SDL_Event *event, int64_t now_us, int64_t *system_us) {
    if (event->type != SDL_SYSWMEVENT || event->syswm.msg->subsystem != SDL_SYSWM_X11)
        return false;
    const XEvent *native = &event->syswm.msg->msg.x11.event;
    if (native->type != KeyPress && native->type != KeyRelease)
        return false;

    // X counts CLOCK_MONOTONIC in 32 bits of whole milliseconds, rounded down.
    int64_t now_ms = now_us / 1000;
    uint32_t age_ms = (uint32_t)now_ms - (uint32_t)native->xkey.time;
    if (age_ms > MAX_AGE_MS)
        return false;
    *system_us = MIN((now_ms - age_ms) * 1000 + 500, now_us);
    return true;
}
