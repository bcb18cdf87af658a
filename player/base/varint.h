// Whole numbers of any size in few bytes: seven bits a byte, lowest first, with the top bit set on
// all but the last. Stored replays and charts are made of them.
#pragma once

#include <glib.h>

#include <stdint.h>

void varint_append(GByteArray *bytes, uint64_t number);
// Reads the number that `bytes` begin with. Returns its length, or 0 if it is cut short or too
// long.
size_t varint_read(const uint8_t *bytes, size_t size, uint64_t *number);
