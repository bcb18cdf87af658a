#include "support/server.h"

#include "support/support.h"

static void respond(Server *server, GIOStream *connection) {
    server->connections++;
    g_autoptr(GDataInputStream) input =
        g_data_input_stream_new(g_io_stream_get_input_stream(connection));
    g_autofree char *request = g_data_input_stream_read_line(input, NULL, server->stop, NULL);
    for (bool has_more = request != NULL; has_more;) {
        g_autofree char *line = g_data_input_stream_read_line(input, NULL, server->stop, NULL);
        has_more = line != NULL && strlen(line) > 1;
    }
    g_auto(GStrv) words = g_strsplit_set(request != NULL ? request : "GET /", " ?", -1);
    g_autofree char *name = g_uri_unescape_string(words[1], NULL);
    g_autofree char *path = g_build_filename(server->folder, name, NULL);
    g_autofree char *body = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &body, &size, NULL)) {
        body = g_strdup("HTTP/1.0 404 Not Found\r\n\r\n");
        size = strlen(body);
    }
    if (strcmp(body, "hang") == 0) {
        g_free(g_data_input_stream_read_line(input, NULL, server->stop, NULL));
        return;
    }
    GOutputStream *output = g_io_stream_get_output_stream(connection);
    if (!g_str_has_prefix(body, "HTTP/"))
        g_output_stream_printf(output, NULL, server->stop, NULL, "HTTP/1.0 200 OK\r\n\r\n");
    g_output_stream_write_all(output, body, size, NULL, server->stop, NULL);
}

static void *serve(void *data) {
    Server *server = data;
    for (GSocketConnection *connection;
         (connection = g_socket_listener_accept(server->listener, NULL, server->stop, NULL)) !=
         NULL;
         g_object_unref(connection))
        respond(server, G_IO_STREAM(connection));
    return NULL;
}

void server_start_on(Server *server, const char *address) {
    *server = (Server){.listener = g_socket_listener_new(),
                       .stop = g_cancellable_new(),
                       .folder = support_scratch_path("site")};
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string(address, 0);
    g_autoptr(GSocketAddress) bound = NULL;
    g_assert_true(g_socket_listener_add_address(server->listener, any_port, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));
    server->port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
    server->thread = g_thread_new("server", serve, server);
}

void server_start(Server *server, gconstpointer unused) {
    server_start_on(server, "127.0.0.1");
}

void server_stop(Server *server, gconstpointer unused) {
    g_cancellable_cancel(server->stop);
    g_thread_join(server->thread);
    g_socket_listener_close(server->listener);
    g_object_unref(server->listener);
    g_object_unref(server->stop);
    g_free(server->folder);
}

const char *server_address(const Server *server, const char *scheme, const char *name) {
    g_autofree char *address = g_strdup_printf("%s://127.0.0.1:%u/%s", scheme, server->port, name);
    return g_intern_string(address);
}
