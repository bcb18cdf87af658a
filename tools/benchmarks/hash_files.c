// The least that reading charts can cost: a program that only reads files and takes their MD5 and
// SHA-256, with the fastest hashes at hand.
//
//   hash_files THREADS FILE...

// These calls skip the setting up of providers, which the newer ones would spend a millisecond on.
#define OPENSSL_API_COMPAT 10101

#include <fcntl.h>
#include <openssl/md5.h>
#include <openssl/sha.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 64, BLOCK_BYTES = 1 << 16 };

typedef struct {
    char **paths;
    int count;
    atomic_int next;
    atomic_bool has_failed;
} Files;

static bool hash_file(const char *path) {
    int file = open(path, O_RDONLY);
    if (file < 0)
        return false;
    MD5_CTX md5;
    SHA256_CTX sha256;
    MD5_Init(&md5);
    SHA256_Init(&sha256);
    unsigned char block[BLOCK_BYTES];
    ssize_t size = 0;
    while ((size = read(file, block, sizeof block)) > 0) {
        MD5_Update(&md5, block, (size_t)size);
        SHA256_Update(&sha256, block, (size_t)size);
    }
    MD5_Final(block, &md5);
    SHA256_Final(block, &sha256);
    return close(file) == 0 && size == 0;
}

static void *hash_files(void *data) {
    Files *files = data;
    for (int i = files->next++; i < files->count; i = files->next++)
        if (!hash_file(files->paths[i]))
            files->has_failed = true;
    return NULL;
}

int main(int argc, char **argv) {
    long threads = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (threads < 1 || threads > MOST_THREADS)
        return 2;
    Files files = {.paths = argv + 2, .count = argc - 2};
    pthread_t others[MOST_THREADS];
    for (long i = 1; i < threads; i++)
        if (pthread_create(&others[i], NULL, hash_files, &files) != 0)
            return 1;
    hash_files(&files);
    for (long i = 1; i < threads; i++)
        pthread_join(others[i], NULL);
    return files.has_failed;
}
