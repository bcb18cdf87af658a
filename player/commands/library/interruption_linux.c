#include "commands/library/interruption.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

struct Interruption {
    atomic_bool has_arrived;
    sigset_t mask_before;
    int signals, stop;
    GThread *watcher;
};

// The signal is never read, so it stays pending until it is unblocked.
static void *watch(void *data) {
    Interruption *interruption = data;
    struct pollfd watched[] = {{.fd = interruption->signals, .events = POLLIN},
                               {.fd = interruption->stop, .events = POLLIN}};
    while (poll(watched, G_N_ELEMENTS(watched), -1) < 0 && errno == EINTR)
        continue;
    interruption->has_arrived = (watched[0].revents & POLLIN) != 0;
    return NULL;
}

Interruption *interruption_hold(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING); i++) {
        struct sigaction action;
        if (sigaction(ENDING[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) // else nohup
            sigaddset(&held, ENDING[i]);
    }
    Interruption *interruption = g_new0(Interruption, 1);
    pthread_sigmask(SIG_BLOCK, &held, &interruption->mask_before);
    interruption->signals = signalfd(-1, &held, SFD_CLOEXEC);
    interruption->stop = eventfd(0, EFD_CLOEXEC);
    if (interruption->stop >= 0)
        interruption->watcher = g_thread_new("interruption", watch, interruption);
    return interruption;
}

const atomic_bool *interruption_flag(const Interruption *interruption) {
    return &interruption->has_arrived;
}

void interruption_release(Interruption *interruption) {
    if (interruption->watcher != NULL) {
        eventfd_write(interruption->stop, 1);
        g_thread_join(interruption->watcher);
        close(interruption->stop);
    }
    if (interruption->signals >= 0)
        close(interruption->signals);
    sigset_t mask = interruption->mask_before;
    g_free(interruption);
    (void)fflush(stdout);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}
