#include "threads.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

// How often each other thread has stopped running, or NULL if one is running or using the disk.
static char *count_stops(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    g_assert_nonnull(threads);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (const char *id; (id = g_dir_read_name(threads));) {
        if (g_ascii_strtoll(id, NULL, 10) == getpid())
            continue;
        g_autofree char *path = g_build_filename("/proc/self/task", id, "status", NULL);
        g_autofree char *status = NULL;
        if (!g_file_get_contents(path, &status, NULL, NULL) || !strstr(status, "State:\tS"))
            return NULL;
        const char *stops = strstr(status, "voluntary_ctxt_switches");
        g_string_append(counts, stops ? stops : id);
    }
    return g_strdup(counts->str);
}

// One look is not enough: a thread may wake one that has been looked at, and then sleep itself.
void threads_wait_until_idle(void) {
    for (;; g_usleep(200)) {
        g_autofree char *before = count_stops();
        g_autofree char *after = before ? count_stops() : NULL;
        if (after && g_str_equal(before, after))
            return;
    }
}
