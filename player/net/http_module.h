// The loadable module that holds libcurl (base/module.h).
#pragma once

#include "http.h"

typedef struct {
    // Returns NULL, or the cause of its failure.
    char *(*get)(HttpRequest *request);
} HttpModule;
