#include "base/file_watch.h"

#include <gio/gio.h>
#include <stdint.h>

enum { SETTLE_US = 60000 };

struct FileWatch {
    GMainContext *context;
    GPtrArray *monitors;
    int64_t changed_us; // 0 when there is nothing to tell
};

static void on_change(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event,
                      FileWatch *watch) {
    // This hint comes seconds after the change that it is about.
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        watch->changed_us = g_get_monotonic_time();
}

FileWatch *file_watch_new(const char *const *paths) {
    FileWatch *watch = g_new0(FileWatch, 1);
    watch->context = g_main_context_new();
    watch->monitors = g_ptr_array_new_with_free_func(g_object_unref);
    g_main_context_push_thread_default(watch->context);
    for (; *paths; paths++) {
        g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), *paths);
        GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_NONE, NULL, NULL);
        if (!monitor)
            continue;
        g_file_monitor_set_rate_limit(monitor, 0);
        g_signal_connect(monitor, "changed", G_CALLBACK(on_change), watch);
        g_ptr_array_add(watch->monitors, monitor);
    }
    g_main_context_pop_thread_default(watch->context);
    return watch;
}

void file_watch_free(FileWatch *watch) {
    if (!watch)
        return;
    g_ptr_array_unref(watch->monitors);
    g_main_context_unref(watch->context);
    g_free(watch);
}

bool file_watch_has_seen_change(FileWatch *watch) {
    while (g_main_context_iteration(watch->context, FALSE))
        continue;
    return watch->changed_us != 0;
}

bool file_watch_poll(FileWatch *watch) {
    if (!file_watch_has_seen_change(watch) ||
        g_get_monotonic_time() - watch->changed_us < SETTLE_US)
        return false;
    watch->changed_us = 0;
    return true;
}
