// Serves the scratch folder "site" on the loopback interface. A file that begins with "HTTP/" is
// the whole response, and one that says "hang" gets none.
#pragma once

#include <gio/gio.h>
#include <stdatomic.h>

typedef struct {
    GSocketListener *listener;
    GCancellable *stop;
    GThread *thread;
    char *folder;
    guint16 port;
    atomic_int connections;
} Server;

// These two suit g_test_add(). The address is 127.0.0.1.
void server_start(Server *server, gconstpointer unused);
void server_stop(Server *server, gconstpointer unused);
void server_start_on(Server *server, const char *address);

// Of a file on it. It lasts as long as the program.
const char *server_address(const Server *server, const char *scheme, const char *name);
