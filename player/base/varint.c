#include "base/varint.h"

enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS };

void varint_append(GByteArray *bytes, uint64_t number) {
    do {
        uint8_t byte = (uint8_t)(number >= MORE ? number | MORE : number);
        g_byte_array_append(bytes, &byte, 1);
        number >>= DIGIT_BITS;
    } while (number > 0);
}

size_t varint_read(const uint8_t *bytes, size_t size, uint64_t *number) {
    *number = 0;
    for (size_t i = 0; i < size && i * DIGIT_BITS < 64; i++) {
        *number |= (uint64_t)(bytes[i] % MORE) << (i * DIGIT_BITS);
        if (bytes[i] < MORE)
            return i + 1;
    }
    return 0;
}
