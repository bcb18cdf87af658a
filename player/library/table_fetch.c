#include "library/table_fetch.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/unix_time.h"
#include "library/library_config.h"
#include "net/address.h"
#include "net/http.h"

#include <string.h>

#define URI_FLAGS (G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_ENCODED)

enum { MOST_DATA_FILES = 32 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    char *address; // after redirects: what its links are relative to
    GByteArray *body;
} Resource;

static void resource_clear(Resource *resource) {
    g_clear_pointer(&resource->address, g_free);
    g_clear_pointer(&resource->body, g_byte_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Resource, resource_clear)

// The size limit is on the table as a whole.
typedef struct {
    const atomic_bool *cancelled;
    size_t bytes_left;
    bool is_from_internet; // any part of it so far
} Fetch;

static bool download(Fetch *fetch, const char *address, Resource *resource, GError **error) {
    resource->body = g_byte_array_new();
    HttpRequest request = {
        .address = address,
        .most_bytes = LIMIT_TABLE_BYTES,
        .most_seconds = LIMIT_DOWNLOAD_SECONDS,
        .cancelled = fetch->cancelled,
        .is_from_internet = fetch->is_from_internet,
        .body = resource->body,
    };
    bool succeeded = http_get(&request, error);
    resource->address = request.final_address;
    fetch->is_from_internet = request.is_from_internet;
    return succeeded;
}

static bool read_file(const char *address, Resource *resource, GError **error) {
    g_autofree char *without_query = g_strndup(address, strcspn(address, "?#"));
    g_autofree char *path = g_filename_from_uri(without_query, NULL, NULL);
    if (path == NULL)
        return error_set(error, ERROR_BAD_INPUT, "only http and https addresses are followed");
    size_t size = 0;
    char *bytes = file_read(path, LIMIT_TABLE_BYTES, &size, error);
    if (bytes == NULL)
        return false;
    *resource = (Resource){g_strdup(address), g_byte_array_new_take((guint8 *)bytes, size)};
    return true;
}

static bool get(Fetch *fetch, const char *address, Resource *resource, GError **error) {
    if (!(table_is_web_address(address) ? download(fetch, address, resource, error)
                                        : read_file(address, resource, error)))
        return false;
    g_assert(resource->body != NULL);
    if (resource->body->len > fetch->bytes_left)
        return error_set(error, ERROR_LIMIT, "the table is larger than the limit of %zu MB",
                         LIMIT_TABLE_BYTES / MEGABYTES(1));
    fetch->bytes_left -= resource->body->len;
    return true;
}

// Fetches the JSON that `from` links to. `resource` takes its address.
static json_t *follow(Fetch *fetch, const Resource *from, const char *link, Resource *resource,
                      GError **error) {
    g_autofree char *escaped = http_escape_address(link);
    g_autofree char *address = g_uri_resolve_relative(from->address, escaped, URI_FLAGS, NULL);
    json_t *value = NULL;
    if (address == NULL || (table_is_web_address(from->address) && !table_is_web_address(address)))
        error_set(error, ERROR_BAD_INPUT, "only http and https addresses are followed");
    else if (get(fetch, address, resource, error))
        value = table_parse_json(resource->body->data, resource->body->len, error);
    if (value == NULL)
        g_prefix_error(error, "%s: ", link);
    return value;
}

// Addresses often have no extension, so the first thing in the text tells JSON from a page.
static bool is_json(const GByteArray *body) {
    for (guint i = 0; i < body->len && body->data[i] != '<'; i++)
        if (body->data[i] == '{' || body->data[i] == '[')
            return true;
    return false;
}

static json_t *fetch_header(Fetch *fetch, const char *source, Resource *header, GError **error) {
    g_auto(Resource) first = {0};
    if (!get(fetch, source, &first, error))
        return NULL;
    if (is_json(first.body)) {
        header->address = g_strdup(first.address);
        return table_parse_json(first.body->data, first.body->len, error);
    }
    g_autofree char *link = table_parse_page(first.body->data, first.body->len);
    if (link != NULL)
        return follow(fetch, &first, link, header, error);
    error_set(error, ERROR_BAD_INPUT,
              "neither a table's header nor a page with <meta name=\"bmstable\">");
    return NULL;
}

static json_t *fetch_data(Fetch *fetch, const Resource *from, const json_t *header,
                          GError **error) {
    const json_t *links = json_object_get(header, "data_url");
    size_t count = json_is_string(links) ? 1 : json_array_size(links);
    if (!json_is_object(header) || count > MOST_DATA_FILES) {
        error_set(
            error, ERROR_BAD_INPUT,
            "not a table's header, which is an object with a \"name\" and up to %d \"data_url\"s",
            MOST_DATA_FILES);
        return NULL;
    }
    g_autoptr(json_t) data = json_array();
    for (size_t i = 0; i < count; i++) {
        const char *link =
            json_string_value(json_is_array(links) ? json_array_get(links, i) : links);
        g_auto(Resource) resource = {0};
        json_t *rows = link != NULL && *link != '\0' ? follow(fetch, from, link, &resource, error)
                                                     : json_array();
        if (rows == NULL)
            return NULL;
        json_array_append_new(data, rows);
        if (!json_is_array(rows)) {
            error_set(error, ERROR_BAD_INPUT, "%s: not a list of charts", link);
            return NULL;
        }
    }
    return g_steal_pointer(&data);
}

char *table_fetch_address(const char *source) {
    g_autofree char *trimmed = g_strstrip(g_strdup(source));
    if (g_uri_peek_scheme(trimmed) != NULL && strstr(trimmed, "://") != NULL)
        return http_escape_address(trimmed);
    g_autofree char *path = library_real_path(source);
    return g_filename_to_uri(path, NULL, NULL);
}

json_t *table_fetch(const char *source, const atomic_bool *cancelled, GError **error) {
    Fetch fetch = {.cancelled = cancelled, .bytes_left = LIMIT_TABLE_BYTES};
    g_autofree char *address = table_fetch_address(source);
    fetch.is_from_internet = table_is_web_address(address) && !address_names_home(address);
    g_auto(Resource) from = {0};
    g_autoptr(json_t) header = fetch_header(&fetch, address, &from, error);
    g_autoptr(json_t) data = header != NULL ? fetch_data(&fetch, &from, header, error) : NULL;
    if (data == NULL)
        return NULL;
    return json_pack("{s:i, s:s, s:I, s:b, s:O, s:O}", "version", TABLE_DOCUMENT_VERSION, "source",
                     address, "fetched_at", (json_int_t)(unix_now()), "from_internet",
                     fetch.is_from_internet, "header", header, "data", data);
}
