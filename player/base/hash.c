#include "base/hash.h"

// nettle rather than GChecksum: its SHA-256 is nine times as fast, and a scan is mostly hashing.
#include <nettle/base16.h>
#include <nettle/md5.h>
#include <nettle/sha2.h>

static void write_hex(char *hex, const uint8_t *digest, size_t size) {
    base16_encode_update(hex, size, digest);
    hex[BASE16_ENCODE_LENGTH(size)] = '\0';
}

void hash_md5(const void *bytes, size_t size, char hex[MD5_HEX_SIZE]) {
    struct md5_ctx context;
    uint8_t digest[MD5_DIGEST_SIZE];
    md5_init(&context);
    md5_update(&context, size, bytes);
    md5_digest(&context, sizeof digest, digest);
    write_hex(hex, digest, sizeof digest);
}

void hash_sha256(const void *bytes, size_t size, char hex[SHA256_HEX_SIZE]) {
    struct sha256_ctx context;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&context);
    sha256_update(&context, size, bytes);
    sha256_digest(&context, sizeof digest, digest);
    write_hex(hex, digest, sizeof digest);
}
