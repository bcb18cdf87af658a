// Runs a command as a desktop runs a player's programs: with no right to a higher priority, but
// with an RTKit to ask. That is a stand-in on a private bus, which tests/virtual-desktop joins.
//
//     mock_rtkit LOG COMMAND [ARG...]
//
// Each valid request for real time adds "THREAD granted" to LOG, or "THREAD refused" if this
// program has no such right either. It exits with the command's status.
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "org.freedesktop.RealtimeKit1"

// RTKit's own defaults.
enum { MAX_PRIORITY = 20, MIN_NICENESS = -15, MAX_RUN_US = 200000, CANNOT_START = 125 };

static const char INTERFACE[] =
    "<node><interface name='" NAME "'>"
    "<method name='MakeThreadRealtime'><arg type='t'/><arg type='u'/></method>"
    "<method name='MakeThreadRealtimeWithPID'><arg type='t'/><arg type='t'/><arg "
    "type='u'/></method>"
    "<method name='MakeThreadHighPriority'><arg type='t'/><arg type='i'/></method>"
    "<method name='MakeThreadHighPriorityWithPID'><arg type='t'/><arg type='t'/><arg type='i'/>"
    "</method>"
    "<property name='MaxRealtimePriority' type='i' access='read'/>"
    "<property name='MinNiceLevel' type='i' access='read'/>"
    "<property name='RTTimeUSecMax' type='x' access='read'/>"
    "</interface></node>";

// From /proc, since prlimit() on another user's process needs more rights than this does.
static bool has_run_limit(pid_t thread) {
    g_autofree char *path = g_strdup_printf("/proc/%d/limits", thread);
    g_autofree char *limits = NULL;
    g_autoptr(GRegex) hard = g_regex_new("Max realtime timeout +\\S+ +(\\d+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(path, &limits, NULL, NULL) || !g_regex_match(hard, limits, 0, &match))
        return false;
    g_autofree char *limit_us = g_match_info_fetch(match, 1);
    return g_ascii_strtoll(limit_us, NULL, 10) <= MAX_RUN_US;
}

static bool make_real_time(pid_t thread, guint32 priority, FILE *log) {
    if (priority > MAX_PRIORITY || !has_run_limit(thread))
        return false;
    struct sched_param parameters = {.sched_priority = (int)priority};
    bool is_granted = sched_setscheduler(thread, SCHED_RR | SCHED_RESET_ON_FORK, &parameters) == 0;
    (void)fprintf(log, "%d %s\n", thread, is_granted ? "granted" : "refused");
    (void)fflush(log);
    return is_granted;
}

static bool make_less_nice(pid_t thread, int niceness) {
    return niceness >= MIN_NICENESS &&
           sched_setscheduler(thread, SCHED_OTHER | SCHED_RESET_ON_FORK,
                              &(struct sched_param){0}) == 0 &&
           setpriority(PRIO_PROCESS, (id_t)thread, niceness) == 0;
}

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *arguments,
                    GDBusMethodInvocation *call, void *log) {
    size_t count = g_variant_n_children(arguments);
    guint64 thread = 0;
    g_variant_get_child(arguments, count - 2, "t", &thread);
    g_autoptr(GVariant) level = g_variant_get_child_value(arguments, count - 1);
    bool is_granted = g_str_has_prefix(method, "MakeThreadRealtime")
                          ? make_real_time((pid_t)thread, g_variant_get_uint32(level), log)
                          : make_less_nice((pid_t)thread, g_variant_get_int32(level));
    if (is_granted)
        g_dbus_method_invocation_return_value(call, NULL);
    else
        g_dbus_method_invocation_return_error(call, G_DBUS_ERROR, G_DBUS_ERROR_ACCESS_DENIED, "no");
}

static GVariant *on_get(GDBusConnection *bus, const char *sender, const char *path,
                        const char *interface, const char *property, GError **error, void *data) {
    if (g_str_equal(property, "RTTimeUSecMax"))
        return g_variant_new_int64(MAX_RUN_US);
    return g_variant_new_int32(g_str_equal(property, "MinNiceLevel") ? MIN_NICENESS : MAX_PRIORITY);
}

static GDBusConnection *serve(const char *address, FILE *log) {
    static const GDBusInterfaceVTable CALLS = {.method_call = on_call, .get_property = on_get};
    g_autoptr(GError) error = NULL;
    GDBusConnection *bus =
        g_dbus_connection_new_for_address_sync(address,
                                               G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                                   G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION,
                                               NULL, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(INTERFACE, NULL);
    g_dbus_connection_register_object(bus, "/org/freedesktop/RealtimeKit1", node->interfaces[0],
                                      &CALLS, log, NULL, &error);
    g_assert_no_error(error);
    GVariant *reply = g_dbus_connection_call_sync(
        bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus", "RequestName",
        g_variant_new("(su)", NAME, 0), NULL, 0, -1, NULL, &error);
    g_assert_no_error(error);
    g_variant_unref(reply);
    return bus;
}

static void end_with_parent(void *data) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

// A bus that starts no services, and ends when this program does. Returns its address, or NULL.
static char *start_bus(void) {
    static const char CONFIG[] =
        "<busconfig><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
        "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/>"
        "</policy></busconfig>";
    g_autofree char *config = NULL;
    close(g_file_open_tmp(NULL, &config, NULL));
    (void)g_file_set_contents(config, CONFIG, -1, NULL);
    const char *argv[] = {"dbus-daemon", "--print-address", "--config-file", config, NULL};
    int printed = -1;
    char address[256] = "";
    if (g_spawn_async_with_pipes(NULL, (char **)argv, NULL,
                                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                     G_SPAWN_STDERR_TO_DEV_NULL,
                                 end_with_parent, NULL, NULL, NULL, &printed, NULL, NULL)) {
        for (size_t length = 0; length + 1 < sizeof address && strchr(address, '\n') == NULL;) {
            if (read(printed, address + length++, 1) != 1)
                break;
        }
        close(printed);
    }
    (void)g_remove(config);
    return address[0] != '\0' ? g_strdup(g_strchomp(address)) : NULL;
}

static void drop_rights(void *data) {
    setrlimit(RLIMIT_RTPRIO, &(struct rlimit){0});
    setrlimit(RLIMIT_NICE, &(struct rlimit){0});
    prctl(PR_CAPBSET_DROP, CAP_SYS_NICE);
    prctl(PR_CAPBSET_DROP, CAP_SYS_RESOURCE);
}

static void on_child_ended(GPid child, int wait_status, void *status) {
    *(int *)status =
        WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

int main(int argc, char **argv) {
    g_autofree char *address = argc > 2 ? start_bus() : NULL;
    FILE *log = address != NULL ? fopen(argv[1], "we") : NULL;
    if (log == NULL) {
        g_printerr("usage: mock_rtkit LOG COMMAND [ARG...], with dbus-daemon installed\n");
        return CANNOT_START;
    }
    g_setenv("DBUS_SESSION_BUS_ADDRESS", address, true);
    g_setenv("DBUS_SYSTEM_BUS_ADDRESS", address, true);
    g_setenv("VIRTUAL_DESKTOP_BUS", address, true);
    g_autoptr(GDBusConnection) bus = serve(address, log);

    GPid child = 0;
    int status = CANNOT_START;
    if (g_spawn_async(NULL, argv + 2, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                      drop_rights, NULL, &child, NULL)) {
        g_child_watch_add(child, on_child_ended, &status);
        status = -1;
        while (g_atomic_int_get(&status) < 0)
            g_main_context_iteration(NULL, true);
    }
    g_dbus_connection_close_sync(bus, NULL, NULL);
    (void)fclose(log);
    return status;
}
