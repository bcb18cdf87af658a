// How an axis that is bound as a turntable is read.
#pragma once

#include <stdbool.h>

typedef enum { TURNTABLE_AUTO, TURNTABLE_ANALOG, TURNTABLE_DIGITAL } TurntableKind;

// All zeros is the default.
typedef struct {
    TurntableKind kind;
    int threshold; // steps that make an analog one press; 0 is two
    bool is_reversed;
} TurntableSetup;
