#include "chart_promises.h"
#include "fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chart_promises_check("chart.bmson", data, size);
    return 0;
}
