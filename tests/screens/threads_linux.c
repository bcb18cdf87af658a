#include "threads.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// This runs for every thread before every frame, and is much of a screen test's cost. So it reads
// as little as it can.
static bool is_asleep(DIR *threads, const char *id) {
    char path[32], line[64] = {0}; // "123 (name) S ..."
    g_snprintf(path, sizeof path, "%s/stat", id);
    int file = openat(dirfd(threads), path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_read = read(file, line, sizeof line - 1) > 0;
    close(file);
    return is_read && strstr(line, ") S ");
}

static bool are_others_asleep(DIR *threads) {
    pid_t own = getpid();
    rewinddir(threads);
    for (const struct dirent *entry; (entry = readdir(threads));) {
        gint64 id = g_ascii_strtoll(entry->d_name, NULL, 10);
        if (id != 0 && id != own && !is_asleep(threads, entry->d_name))
            return false;
    }
    return true;
}

// How often the other threads have gone to sleep.
static long count_sleeps(void) {
    struct rusage all, own;
    getrusage(RUSAGE_SELF, &all);
    getrusage(RUSAGE_THREAD, &own);
    return all.ru_nvcsw - own.ru_nvcsw;
}

// One look is not enough: a thread may wake one that has been looked at, and then sleep itself.
void threads_wait_until_idle(void) {
    enum { LOOKS = 2, SHORTEST_WAIT_US = 200, LONGEST_WAIT_US = 5000 };
    DIR *threads = opendir("/proc/self/task");
    g_assert_nonnull(threads);
    for (gulong wait_us = SHORTEST_WAIT_US;; wait_us = MIN(wait_us * 5 / 4, LONGEST_WAIT_US)) {
        long sleeps = count_sleeps();
        int looks = 0;
        while (looks < LOOKS && are_others_asleep(threads))
            looks++;
        if (looks == LOOKS && count_sleeps() == sleeps)
            break;
        g_usleep(wait_us);
    }
    closedir(threads);
}
