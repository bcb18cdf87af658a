#include "app/hangup.h"

#include <signal.h>
#include <stddef.h>

static void pass_on(int number) {
    (void)raise(SIGTERM);
}

void hangup_ends_gently(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = pass_on, .sa_flags = SA_RESTART}, NULL);
}
