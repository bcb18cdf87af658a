#include "base/limits.h"
#include "chart/chart.h"

#include <malloc.h>

void chart_expect_many(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, (int)MEGABYTES(16));
    mallopt(M_TRIM_THRESHOLD, (int)MEGABYTES(64));
    mallopt(M_TOP_PAD, (int)MEGABYTES(8));
#endif
}
