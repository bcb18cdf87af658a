#include "platform/platform.h"

#include <sys/resource.h>

void platform_lower_thread_priority(void) {
    enum { NICENESS = 10 };
    setpriority(PRIO_PROCESS, 0, NICENESS); // on Linux, of this thread alone
}
