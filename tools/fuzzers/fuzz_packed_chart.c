#include "chart/chart_pack.h"
#include "fuzzer.h"

enum { CHECKSUM_BYTES = 8 };

// The input gets a true checksum, or hardly any would reach the reader.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char checksum[MD5_HEX_SIZE];
    hash_md5(data, size, checksum);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, data, (guint)size);
    g_byte_array_append(bytes, (const uint8_t *)checksum, CHECKSUM_BYTES);
    chart_free(chart_unpack(bytes->data, bytes->len, NULL));
    return 0;
}
