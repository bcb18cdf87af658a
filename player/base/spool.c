#include "base/spool.h"

#include "platform/platform.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>

enum { BLOCK_BYTES = 1 << 16, BLOCKS_IN_MEMORY = 16, ALIGNMENT = 8 };
enum { MOST_FILE_BYTES = INT32_MAX }; // as far as fseek() reaches on every system

// Whole items, and then a uint32_t for each that says where it starts.
typedef struct {
    size_t first, count; // of its items
    size_t size;
    char *bytes; // or NULL, if they are in the file at `offset`
    long offset;
} Block;

struct Spool {
    GArray *blocks;
    GString *items; // those that no block holds yet
    GArray *starts; // theirs
    size_t count;

    FILE *file;
    char *path; // while the file has a name
    long file_size;
    bool cannot_write;
    GString *loaded; // the bytes of the block that was last read from the file
    long loaded_offset;
};

Spool *spool_new(void) {
    Spool *spool = g_new(Spool, 1);
    *spool = (Spool){.blocks = g_array_new(FALSE, FALSE, sizeof(Block)),
                     .items = g_string_new(NULL),
                     .starts = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .loaded = g_string_new(NULL),
                     .loaded_offset = -1};
    return spool;
}

void spool_free(Spool *spool) {
    if (!spool)
        return;
    if (spool->file)
        (void)fclose(spool->file);
    if (spool->path)
        g_unlink(spool->path);
    g_free(spool->path);
    for (guint i = 0; i < spool->blocks->len; i++)
        g_free(g_array_index(spool->blocks, Block, i).bytes);
    g_array_unref(spool->blocks);
    g_array_unref(spool->starts);
    g_string_free(spool->items, TRUE);
    g_string_free(spool->loaded, TRUE);
    g_free(spool);
}

// The other temporary folder is often memory itself.
static bool open_file(Spool *spool) {
    g_autofree char *folder = platform_lasting_temporary_folder();
    g_autofree char *path = g_build_filename(folder, "beatfall-spool-XXXXXX", NULL);
    int descriptor = g_mkstemp(path);
    if (descriptor < 0)
        return false;
    g_close(descriptor, NULL);
    spool->file = g_fopen(path, "r+b");
    if (g_unlink(path) != 0) // Windows removes no open file
        spool->path = g_steal_pointer(&path);
    return spool->file && setvbuf(spool->file, NULL, _IONBF, 0) == 0;
}

static bool write_items(Spool *spool) {
    const GString *items = spool->items;
    spool->cannot_write = spool->cannot_write || (!spool->file && !open_file(spool)) ||
                          items->len > (size_t)(MOST_FILE_BYTES - spool->file_size) ||
                          fseek(spool->file, spool->file_size, SEEK_SET) != 0 ||
                          fwrite(items->str, 1, items->len, spool->file) != items->len;
    return !spool->cannot_write;
}

static void close_block(Spool *spool) {
    GArray *starts = spool->starts;
    g_string_append_len(spool->items, starts->data, (gssize)(starts->len * sizeof(uint32_t)));
    Block block = {.first = spool->count - starts->len,
                   .count = starts->len,
                   .size = spool->items->len,
                   .offset = spool->file_size};
    if (spool->blocks->len >= BLOCKS_IN_MEMORY && write_items(spool))
        spool->file_size += (long)block.size;
    else
        block.bytes = g_memdup2(spool->items->str, block.size);
    g_array_append_val(spool->blocks, block);
    g_string_truncate(spool->items, 0);
    g_array_set_size(starts, 0);
}

void spool_add(Spool *spool, const void *item, size_t size) {
    static const char PADDING[ALIGNMENT] = {0};
    uint32_t start = (uint32_t)spool->items->len;
    g_array_append_val(spool->starts, start);
    g_string_append_len(spool->items, item, (gssize)size);
    g_string_append_len(spool->items, PADDING, (gssize)(-size % ALIGNMENT));
    spool->count++;
    if (spool->items->len >= BLOCK_BYTES)
        close_block(spool);
}

size_t spool_count(const Spool *spool) {
    return spool->count;
}

static int compare_with_block(const void *key, const void *element) {
    size_t index = *(const size_t *)key;
    const Block *block = element;
    return index < block->first ? -1 : index >= block->first + block->count;
}

// Like memory that cannot be swapped in again, a failure ends the program.
static const char *load(Spool *spool, const Block *block) {
    if (spool->loaded_offset != block->offset) {
        g_string_set_size(spool->loaded, block->size);
        if (fseek(spool->file, block->offset, SEEK_SET) != 0 ||
            fread(spool->loaded->str, 1, block->size, spool->file) != block->size)
            g_error("a temporary file cannot be read: %s", g_strerror(errno));
        spool->loaded_offset = block->offset;
    }
    return spool->loaded->str;
}

const void *spool_get(Spool *spool, size_t index) {
    g_assert(index < spool->count);
    size_t in_blocks = spool->count - spool->starts->len;
    if (index >= in_blocks)
        return spool->items->str + g_array_index(spool->starts, uint32_t, index - in_blocks);

    const Block *block =
        bsearch(&index, spool->blocks->data, spool->blocks->len, sizeof(Block), compare_with_block);
    const char *bytes = block->bytes ? block->bytes : load(spool, block);
    uint32_t start = 0;
    memcpy(&start, bytes + block->size - (block->first + block->count - index) * sizeof start,
           sizeof start);
    return bytes + start;
}
