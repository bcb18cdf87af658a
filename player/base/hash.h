// The hashes by which charts are known, in lower-case hexadecimal.
#pragma once

#include <stddef.h>

enum { MD5_HEX_SIZE = 33, SHA256_HEX_SIZE = 65 }; // with the NUL

void hash_md5(const void *bytes, size_t size, char hex[MD5_HEX_SIZE]);
void hash_sha256(const void *bytes, size_t size, char hex[SHA256_HEX_SIZE]);

// Quicker than one after the other.
void hash_md5_and_sha256(const void *bytes, size_t size, char md5_hex[MD5_HEX_SIZE],
                         char sha256_hex[SHA256_HEX_SIZE]);
