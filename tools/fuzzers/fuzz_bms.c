#include "chart_promises.h"
#include "fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chart_promises_check(size % 4 == 0 ? "chart.pms" : "chart.bms", data, size);
    return 0;
}
