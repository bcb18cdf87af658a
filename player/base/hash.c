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

// Each step of a hash waits for the one before, which leaves much of the processor idle. Taking
// turns block by block lets it work on both at once.
void hash_md5_and_sha256(const void *bytes, size_t size, char md5_hex[MD5_HEX_SIZE],
                         char sha256_hex[SHA256_HEX_SIZE]) {
    struct md5_ctx md5;
    struct sha256_ctx sha256;
    md5_init(&md5);
    sha256_init(&sha256);
    for (size_t offset = 0; offset < size; offset += MD5_BLOCK_SIZE) {
        const uint8_t *block = (const uint8_t *)bytes + offset;
        size_t length = size - offset < MD5_BLOCK_SIZE ? size - offset : MD5_BLOCK_SIZE;
        md5_update(&md5, length, block);
        sha256_update(&sha256, length, block);
    }
    uint8_t digest[SHA256_DIGEST_SIZE];
    md5_digest(&md5, MD5_DIGEST_SIZE, digest);
    write_hex(md5_hex, digest, MD5_DIGEST_SIZE);
    sha256_digest(&sha256, SHA256_DIGEST_SIZE, digest);
    write_hex(sha256_hex, digest, SHA256_DIGEST_SIZE);
}
