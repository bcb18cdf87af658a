#include "platform/platform.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

PlatformProcess *platform_start(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    (void)signal(SIGXFSZ, SIG_IGN);
    return NULL;
}

void platform_finish(PlatformProcess *process, bool has_failed) {}

bool platform_show_typing(bool is_shown) {
    struct termios terminal;
    if (tcgetattr(STDIN_FILENO, &terminal) != 0)
        return false;
    terminal.c_lflag = is_shown ? terminal.c_lflag | ECHO : terminal.c_lflag & ~(tcflag_t)ECHO;
    return tcsetattr(STDIN_FILENO, TCSANOW, &terminal) == 0;
}

// gettext obeys $LANGUAGE in any locale but "C", and in newer C libraries not in "C.UTF-8" either.
// So any generated locale will do, and that one is the last resort.
void platform_allow_translation(void) {
    const char *own = setlocale(LC_MESSAGES, "");
    bool is_c = !own || g_str_equal(own, "C") || g_str_has_prefix(own, "C.");
    if (is_c && !setlocale(LC_MESSAGES, "en_US.UTF-8"))
        setlocale(LC_MESSAGES, "C.UTF-8");
}

char *platform_program_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return program ? g_path_get_dirname(program) : g_get_current_dir();
}

char *platform_user_folder(PlatformUserFolder kind) {
    const char *shared = kind == PLATFORM_USER_DATA     ? g_get_user_data_dir()
                         : kind == PLATFORM_USER_CONFIG ? g_get_user_config_dir()
                                                        : g_get_user_cache_dir();
    return g_build_filename(shared, "beatfall", NULL);
}

char *platform_lasting_temporary_folder(void) {
    const char *chosen = g_getenv("TMPDIR");
    return g_strdup(chosen && *chosen ? chosen : "/var/tmp");
}

void platform_lower_thread_priority(void) {
    enum { NICENESS = 10 };
    setpriority(PRIO_PROCESS, 0, NICENESS); // on Linux, of this thread alone
}

// ---- Signals ----

void platform_survive_lost_readers(void) {
    (void)signal(SIGPIPE, SIG_IGN);
}

// SDL turns SIGTERM into SDL_QUIT.
static void pass_on(int number) {
    (void)raise(SIGTERM);
}

void platform_quit_with_terminal(void) {
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler == SIG_DFL)
        sigaction(SIGHUP, &(struct sigaction){.sa_handler = pass_on, .sa_flags = SA_RESTART}, NULL);
}

struct PlatformInterruption {
    atomic_bool *has_arrived;
    sigset_t mask_before;
    int signals, stop;
    GThread *watcher;
};

// The signal is never read, so it stays pending until it is unblocked.
static void *watch(void *data) {
    PlatformInterruption *interruption = data;
    struct pollfd watched[] = {{.fd = interruption->signals, .events = POLLIN},
                               {.fd = interruption->stop, .events = POLLIN}};
    while (poll(watched, G_N_ELEMENTS(watched), -1) < 0 && errno == EINTR)
        continue;
    *interruption->has_arrived = (watched[0].revents & POLLIN) != 0;
    return NULL;
}

PlatformInterruption *platform_hold_interruption(atomic_bool *has_arrived) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t held;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING); i++) {
        struct sigaction action;
        if (sigaction(ENDING[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) // else nohup
            sigaddset(&held, ENDING[i]);
    }
    PlatformInterruption *interruption = g_new0(PlatformInterruption, 1);
    interruption->has_arrived = has_arrived;
    pthread_sigmask(SIG_BLOCK, &held, &interruption->mask_before);
    interruption->signals = signalfd(-1, &held, SFD_CLOEXEC);
    interruption->stop = eventfd(0, EFD_CLOEXEC);
    if (interruption->stop >= 0)
        interruption->watcher = g_thread_new("interruption", watch, interruption);
    return interruption;
}

void platform_release_interruption(PlatformInterruption *interruption) {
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
