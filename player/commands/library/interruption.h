// Lets a command clean up before Ctrl-C, SIGTERM or a closed terminal ends the program.
#pragma once

#include <stdatomic.h>

typedef struct Interruption Interruption;

// Holds those back. Call it while the program has no other thread.
Interruption *interruption_hold(void);

// Becomes true when one arrives.
const atomic_bool *interruption_flag(const Interruption *interruption);

// Frees it. If one has arrived, it ends the program now, as it would have then.
void interruption_release(Interruption *interruption);
