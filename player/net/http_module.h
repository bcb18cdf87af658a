// The loadable module that holds libcurl (base/module.h).
#pragma once

#include "http.h"

#define HTTP_REFUSAL "a link from the internet may not lead to your own machine or network"

// Whether a request may go to this host, or to this IP address from `own`, which may be NULL.
typedef bool HttpGuard(HttpRequest *request, const char *host, const char *own);

typedef struct {
    // Each returns NULL, or the cause of its failure.
    char *(*get)(HttpRequest *request, HttpGuard *guard);
    char *(*call)(HttpCall *call);
} HttpModule;
