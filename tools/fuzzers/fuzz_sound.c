// Any bytes as a sound file.
#include "audio/sample.h"
#include "fuzzers/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = fuzzer_write_file("sound.wav", data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Sample) sample = sample_load(path, (SampleFormat){.rate_hz = 8000}, NULL, &error);
    g_assert((sample == NULL) == (error != NULL));
    g_assert(sample == NULL || sample->channels == 1 || sample->channels == 2);
    return 0;
}
