// Downloads over http and https. It blocks, so in the window call it from a job.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    const char *address; // a redirect to anything but http or https fails
    size_t most_bytes;
    int most_seconds;
    const atomic_bool *cancelled; // may be NULL

    GByteArray *body;    // the caller's; it is appended to
    char *final_address; // after redirects; the caller frees it, also after a failure
} HttpRequest;

bool http_get(HttpRequest *request, GError **error);
