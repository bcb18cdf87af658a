// Downloads, and calls to a service, over http and https. Both block, so in the window make them
// from a job.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    atomic_size_t received, expected; // bytes; the second is 0 while it is unknown
} HttpProgress;

typedef struct {
    const char *address; // a redirect to anything but http or https fails
    size_t most_bytes;
    int most_seconds;             // in all; but with a `file`, without any progress
    const atomic_bool *cancelled; // may be NULL
    HttpProgress *progress;       // may be NULL

    // What comes from the internet may not lead to the player's own machine or network. Set it if
    // `address` does. It is also set once a server on the internet has answered.
    bool is_from_internet;
    bool (*is_public)(const char *address, const char *own); // NULL for address_is_public()

    GByteArray *body;    // the caller's; it is appended to
    FILE *file;          // or else this is
    char *final_address; // after redirects; the caller frees it, also after a failure
} HttpRequest;

bool http_get(HttpRequest *request, GError **error);

// A call may carry a secret, so it follows no redirect, and plain http passes no proxy.
typedef struct {
    const char *address;
    const char *const *headers; // "Name: value", and then NULL
    const char *posted;         // NULL for a GET
    size_t most_bytes;
    int most_seconds;
    const atomic_bool *cancelled; // obeyed within a moment; may be NULL

    GString *body; // the caller's; it is appended to
    int status;
    int64_t retry_after_s; // 0 unless the server said
    bool is_cancelled;
} HttpCall;

// True if the server answered, with whatever status.
bool http_call(HttpCall *call, GError **error);

// Sites and people write blanks and Japanese in addresses as they are.
char *http_escape_address(const char *address);
