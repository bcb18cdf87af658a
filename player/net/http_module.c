#include "http_module.h"

#include <curl/curl.h>
#include <gmodule.h>

#define MOST_REDIRECTS 8L
#define CONNECT_SECONDS 15L
#define PROTOCOLS "http,https"

// The limit counts what comes out of the decompressor.
static size_t on_bytes(char *bytes, size_t unit, size_t count, void *data) {
    HttpRequest *request = data;
    if (count > request->most_bytes - request->body->len)
        return 0;
    g_byte_array_append(request->body, (const guint8 *)bytes, (guint)count);
    return count;
}

static int on_progress(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_put,
                       curl_off_t put) {
    const HttpRequest *request = data;
    return request->cancelled != NULL && *request->cancelled;
}

static char *describe_failure(CURL *curl, CURLcode code, const char *detail,
                              const HttpRequest *request) {
    long status = 0;
    curl_off_t connected_us = 0;
    switch (code) {
    case CURLE_WRITE_ERROR:
    case CURLE_FILESIZE_EXCEEDED:
        return g_strdup_printf("the download is larger than the limit of %zu MB",
                               request->most_bytes >> 20);
    case CURLE_OPERATION_TIMEDOUT:
        curl_easy_getinfo(curl, CURLINFO_PRETRANSFER_TIME_T, &connected_us);
        return g_strdup_printf("the server did not answer within the limit of %ld seconds",
                               connected_us > 0 ? request->most_seconds
                                                : MIN(request->most_seconds, CONNECT_SECONDS));
    case CURLE_UNSUPPORTED_PROTOCOL:
        return g_strdup("only http and https addresses are followed");
    case CURLE_HTTP_RETURNED_ERROR:
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        return g_strdup_printf("the server answered with status %ld", status);
    default:
        return g_utf8_make_valid(*detail != '\0' ? detail : curl_easy_strerror(code), -1);
    }
}

static char *get(HttpRequest *request) {
    CURL *curl = curl_easy_init();
    // Without these two libcurl would speak two dozen protocols, so they must take.
    if (curl == NULL || curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, PROTOCOLS) != CURLE_OK ||
        curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, PROTOCOLS) != CURLE_OK) {
        curl_easy_cleanup(curl);
        return g_strdup("libcurl cannot be started");
    }
    char detail[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(curl, CURLOPT_URL, request->address);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Beatfall");
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)request->most_seconds);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)request->most_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, request);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request);

    CURLcode code = curl_easy_perform(curl);
    char *cause = code != CURLE_OK ? describe_failure(curl, code, detail, request) : NULL;
    char *final_address = NULL;
    curl_easy_getinfo(curl, CURLINFO_EFFECTIVE_URL, &final_address);
    request->final_address = g_strdup(final_address != NULL ? final_address : request->address);
    curl_easy_cleanup(curl);
    return cause;
}

G_MODULE_EXPORT const HttpModule http_module = {.get = get};
