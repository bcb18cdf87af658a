#include "platform/platform.h"
#define heap_return_freed_memory platform_return_freed_memory
