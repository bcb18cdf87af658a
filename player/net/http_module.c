#include "http_module.h"

#include <curl/curl.h>
#include <errno.h>
#include <gmodule.h>
#include <string.h>

#define MOST_REDIRECTS 8
#define CONNECT_SECONDS 15L
#define PROTOCOLS "http,https"

typedef struct {
    CURL *curl;
    HttpRequest *request;
    HttpGuard *guard;
    size_t received;
    int port; // of the address that is being asked for
    int write_errno;
    bool is_refused;
} Transfer;

// The limit counts what comes out of the decompressor.
static size_t on_bytes(char *bytes, size_t unit, size_t count, void *data) {
    Transfer *transfer = data;
    HttpRequest *request = transfer->request;
    if (count > request->most_bytes - transfer->received)
        return 0;
    transfer->received += count;
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    if (status / 100 == 3) // a redirect's own text
        return count;
    if (request->file == NULL) {
        g_byte_array_append(request->body, (const guint8 *)bytes, (guint)count);
    } else if (fwrite(bytes, 1, count, request->file) != count) {
        transfer->write_errno = errno;
        return 0;
    }
    return count;
}

static int on_progress(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_put,
                       curl_off_t put) {
    const HttpRequest *request = data;
    if (request->progress != NULL) {
        request->progress->expected = (size_t)to_get;
        request->progress->received = (size_t)got;
    }
    return request->cancelled != NULL && *request->cancelled;
}

// A name may resolve otherwise the second time, so the peer is checked too before anything is asked
// of it. One on another port than the address gives is the player's proxy.
static int on_connected(void *data, char *peer, char *own, int peer_port, int own_port) {
    Transfer *transfer = data;
    transfer->is_refused =
        peer_port == transfer->port && !transfer->guard(transfer->request, peer, own);
    return transfer->is_refused ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

// With libcurl's own reading of the address, in which 0x7f.1 is 127.0.0.1.
static CURLcode ask(Transfer *transfer, const char *address) {
    CURLU *url = curl_url();
    char *host = NULL, *port = NULL;
    CURLcode code = CURLE_URL_MALFORMAT;
    const char *scheme = g_uri_peek_scheme(address);
    if (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0) {
        code = CURLE_UNSUPPORTED_PROTOCOL;
    } else if (curl_url_set(url, CURLUPART_URL, address, 0) == CURLUE_OK &&
               curl_url_get(url, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
               curl_url_get(url, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT) == CURLUE_OK) {
        transfer->port = (int)g_ascii_strtoll(port, NULL, 10);
        g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(host), "[]", ' '));
        transfer->is_refused = !transfer->guard(transfer->request, bare, NULL);
        curl_easy_setopt(transfer->curl, CURLOPT_URL, address);
        code = transfer->is_refused ? CURLE_ABORTED_BY_CALLBACK : curl_easy_perform(transfer->curl);
    }
    curl_free(host);
    curl_free(port);
    curl_url_cleanup(url);
    return code;
}

// Redirects are followed here, so that each is checked before it is connected to.
static CURLcode follow(Transfer *transfer) {
    HttpRequest *request = transfer->request;
    request->final_address = g_strdup(request->address);
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        CURLcode code = ask(transfer, request->final_address);
        char *next = NULL;
        if (code == CURLE_OK)
            curl_easy_getinfo(transfer->curl, CURLINFO_REDIRECT_URL, &next);
        if (next == NULL)
            return code;
        g_free(request->final_address);
        request->final_address = g_strdup(next);
    }
    return CURLE_TOO_MANY_REDIRECTS;
}

static char *describe_failure(CURL *curl, CURLcode code, const char *detail, size_t most_bytes,
                              int most_seconds) {
    long status = 0;
    curl_off_t connected_us = 0;
    switch (code) {
    case CURLE_WRITE_ERROR:
    case CURLE_FILESIZE_EXCEEDED:
        return g_strdup_printf("the download is larger than the limit of %zu MB", most_bytes >> 20);
    case CURLE_OPERATION_TIMEDOUT:
        curl_easy_getinfo(curl, CURLINFO_PRETRANSFER_TIME_T, &connected_us);
        return g_strdup_printf("the server did not answer within the limit of %ld seconds",
                               connected_us > 0 ? most_seconds
                                                : MIN(most_seconds, CONNECT_SECONDS));
    case CURLE_UNSUPPORTED_PROTOCOL:
        return g_strdup("only http and https addresses are followed");
    case CURLE_HTTP_RETURNED_ERROR:
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        return g_strdup_printf("the server answered with status %ld", status);
    default:
        return g_utf8_make_valid(*detail != '\0' ? detail : curl_easy_strerror(code), -1);
    }
}

// `detail` has CURL_ERROR_SIZE bytes.
static CURL *new_handle(char *detail) {
    CURL *curl = curl_easy_init();
    // Without this libcurl would speak two dozen protocols, so it must take.
    if (curl == NULL || curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, PROTOCOLS) != CURLE_OK) {
        curl_easy_cleanup(curl);
        return NULL;
    }
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Beatfall");
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    return curl;
}

static char *get(HttpRequest *request, HttpGuard *guard) {
    char detail[CURL_ERROR_SIZE] = "";
    CURL *curl = new_handle(detail);
    if (curl == NULL)
        return g_strdup("libcurl cannot be started");
    Transfer transfer = {.curl = curl, .request = request, .guard = guard};
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, on_connected);
    curl_easy_setopt(curl, CURLOPT_PREREQDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, request->file ? 0L : (long)request->most_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)request->most_seconds);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)request->most_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request);

    CURLcode code = follow(&transfer);
    char *cause = transfer.is_refused         ? g_strdup(HTTP_REFUSAL)
                  : transfer.write_errno != 0 ? g_strdup(g_strerror(transfer.write_errno))
                  : code != CURLE_OK ? describe_failure(curl, code, detail, request->most_bytes,
                                                        request->most_seconds)
                                     : NULL;
    curl_easy_cleanup(curl);
    return cause;
}

// ---- Calls ----

static size_t on_answer(char *bytes, size_t unit, size_t count, void *data) {
    HttpCall *call = data;
    if (call->body->len + count > call->most_bytes)
        return 0;
    g_string_append_len(call->body, bytes, (gssize)count);
    return count;
}

// curl_easy_perform() would look at `cancelled` only once a second.
static CURLcode perform(CURL *curl, const atomic_bool *cancelled) {
    enum { LOOK_MS = 50 };
    CURLM *multi = curl_multi_init();
    curl_multi_add_handle(multi, curl);
    int running = 0, queued = 0;
    while (!(cancelled != NULL && *cancelled) && curl_multi_perform(multi, &running) == CURLM_OK &&
           running > 0)
        curl_multi_poll(multi, NULL, 0, LOOK_MS, NULL);
    const CURLMsg *done = curl_multi_info_read(multi, &queued);
    CURLcode code = done != NULL ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, curl);
    curl_multi_cleanup(multi);
    return code;
}

static char *make_call(HttpCall *call) {
    char detail[CURL_ERROR_SIZE] = "";
    CURL *curl = new_handle(detail);
    if (curl == NULL)
        return g_strdup("libcurl cannot be started");
    struct curl_slist *headers = curl_slist_append(NULL, "Expect:"); // saves a round trip
    for (const char *const *header = call->headers; *header != NULL; header++)
        headers = curl_slist_append(headers, *header);
    curl_easy_setopt(curl, CURLOPT_URL, call->address);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    if (call->posted != NULL)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call->posted);
    if (g_strcmp0(g_uri_peek_scheme(call->address), "https") != 0)
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L); // or giving up would wait for a name server
#endif
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)call->most_seconds);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)call->most_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_answer);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, call);

    CURLcode code = perform(curl, call->cancelled);
    long status = 0;
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after_s);
    call->status = (int)status;
    call->is_cancelled = code == CURLE_ABORTED_BY_CALLBACK;
    call->retry_after_s = retry_after_s;
    char *cause = code != CURLE_OK
                      ? describe_failure(curl, code, detail, call->most_bytes, call->most_seconds)
                      : NULL;
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return cause;
}

G_MODULE_EXPORT const HttpModule http_module = {.get = get, .call = make_call};
