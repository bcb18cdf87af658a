// What the libFuzzer targets share.
#pragma once

#include <stddef.h>
#include <stdint.h>

// libFuzzer calls this with each input.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// For readers that take a path: writes the input as `name` in the current folder, which
// tools/fuzz makes a scratch one. Returns `name`.
const char *fuzzer_write_file(const char *name, const uint8_t *data, size_t size);
