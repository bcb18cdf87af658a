#include "skin/lr2/dxa.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"

#include <stdint.h>
#include <string.h>

enum { KEY_SIZE = 12, NEWEST_VERSION = 5, LONGEST_PATH = 1000 };

// Where the fields are: in the header, a folder's record, a file's record and packed data.
enum { VERSION_AT = 2, DATA_AT = 8, TABLES_AT = 12, FILES_AT = 16, FOLDERS_AT = 20, HEADER = 24 };
enum { COUNT_AT = 8, FIRST_FILE_AT = 12 };
enum { ATTRIBUTES_AT = 4, OFFSET_AT = 32, SIZE_AT = 36, PACKED_SIZE_AT = 40, IS_FOLDER = 0x10 };
enum { ESCAPE_AT = 8, SHORTEST_COPY = 4 };

static const uint8_t KEYS[][KEY_SIZE] = {
    {0x55, 0xaa, 0x20, 0x55, 0x55, 0x06, 0x55, 0xaa, 0x55, 0xd5, 0x7c, 0x66},
    {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff},
};

// Scrambled bytes. Reading past their end gives zeros, and is remembered.
typedef struct {
    const uint8_t *bytes, *key;
    uint64_t size, phase;
    bool overran;
} Span;

typedef struct {
    uint32_t offset, size, packed_size;
} Member;

struct Dxa {
    char *bytes;
    Span whole;
    uint32_t version, data_start, files_start, folders_start;
    GHashTable *members;
    size_t records;
};

static uint32_t number_at(Span *span, uint64_t offset, int width) {
    uint32_t number = 0;
    span->overran |= offset + (uint64_t)width > span->size;
    for (uint64_t at = offset + (uint64_t)width; at-- > offset && !span->overran;)
        number = number << 8 | (span->bytes[at] ^ span->key[(span->phase + at) % KEY_SIZE]);
    return number;
}

// Version 5 starts the key afresh for each part.
static Span part_at(const Dxa *dxa, uint64_t start, uint64_t phase_in_version_5) {
    start = MIN(start, dxa->whole.size);
    return (Span){dxa->whole.bytes + start, dxa->whole.key, dxa->whole.size - start,
                  .phase = dxa->version == NEWEST_VERSION ? phase_in_version_5 : start};
}

// A name comes after a count of words to skip, which hold it in capitals.
static char *read_name(Span *tables, uint64_t at) {
    at += 4 + 4 * (uint64_t)number_at(tables, at, 2);
    char bytes[LONGEST_PATH];
    size_t length = 0;
    while (length < sizeof bytes && (bytes[length] = (char)number_at(tables, at + length, 1)))
        length++;
    g_autofree char *name = text_decode(bytes, length, NULL, NULL);
    return g_utf8_strdown(name ? name : "", -1);
}

// The limits also end a folder that holds itself.
static bool list_folder(Dxa *dxa, Span *tables, uint64_t folder, const char *prefix) {
    bool can_pack = dxa->version >= 2;
    uint32_t count = number_at(tables, folder + COUNT_AT, 4);
    uint64_t record = (uint64_t)dxa->files_start + number_at(tables, folder + FIRST_FILE_AT, 4);
    for (uint32_t i = 0; i < count; i++, record += PACKED_SIZE_AT + 4 * can_pack) {
        g_autofree char *name = read_name(tables, number_at(tables, record, 4));
        bool is_folder = number_at(tables, record + ATTRIBUTES_AT, 4) & IS_FOLDER;
        g_autofree char *path = g_strconcat(prefix, name, is_folder ? "/" : "", NULL);
        Member member = {number_at(tables, record + OFFSET_AT, 4),
                         number_at(tables, record + SIZE_AT, 4),
                         can_pack ? number_at(tables, record + PACKED_SIZE_AT, 4) : UINT32_MAX};
        if (tables->overran || ++dxa->records > LIMIT_LR2_FILES || strlen(path) > LONGEST_PATH)
            return false;
        if (!is_folder)
            g_hash_table_insert(dxa->members, g_steal_pointer(&path),
                                g_memdup2(&member, sizeof member));
        else if (!list_folder(dxa, tables, (uint64_t)dxa->folders_start + member.offset, path))
            return false;
    }
    return !tables->overran;
}

static bool read_tables(Dxa *dxa, size_t size, GError **error) {
    Span *whole = &dxa->whole;
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS) && dxa->version == 0; i++) {
        *whole = (Span){(const uint8_t *)dxa->bytes, KEYS[i], .size = size};
        if (size >= HEADER && number_at(whole, 0, 2) == ('X' << 8 | 'D'))
            dxa->version = number_at(whole, VERSION_AT, 2);
    }
    if (dxa->version == 0 || dxa->version > NEWEST_VERSION)
        return error_set(error, ERROR_BAD_INPUT,
                         "it is not a DX archive of version 1 to %d without a password",
                         NEWEST_VERSION);
    dxa->data_start = number_at(whole, DATA_AT, 4);
    dxa->files_start = number_at(whole, FILES_AT, 4);
    dxa->folders_start = number_at(whole, FOLDERS_AT, 4);
    Span tables = part_at(dxa, number_at(whole, TABLES_AT, 4), 0);
    return list_folder(dxa, &tables, dxa->folders_start, "") ||
           error_set(error, ERROR_BAD_INPUT, "its list of files is damaged, or longer than %d",
                     LIMIT_LR2_FILES);
}

Dxa *dxa_open(char *bytes, size_t size, GError **error) {
    g_autoptr(Dxa) dxa = g_new0(Dxa, 1);
    dxa->bytes = bytes;
    dxa->members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return read_tables(dxa, size, error) ? g_steal_pointer(&dxa) : NULL;
}

void dxa_free(Dxa *dxa) {
    if (!dxa)
        return;
    g_hash_table_unref(dxa->members);
    g_free(dxa->bytes);
    g_free(dxa);
}

GHashTable *dxa_members(const Dxa *dxa) {
    return dxa->members;
}

static uint32_t take(Span *span, uint64_t *at, int width) {
    *at += (uint64_t)width;
    return number_at(span, *at - (uint64_t)width, width);
}

// Bytes stand for themselves, but for an escape byte, which starts a copy of earlier ones.
static bool unpack(Span *packed, uint8_t *out, size_t size) {
    uint64_t at = ESCAPE_AT;
    uint32_t escape = take(packed, &at, 1);
    for (size_t done = 0; done < size && !packed->overran;) {
        uint32_t byte = take(packed, &at, 1);
        uint32_t code = byte == escape ? take(packed, &at, 1) : escape;
        if (code == escape) {
            out[done++] = (uint8_t)byte;
            continue;
        }
        code -= code > escape;
        size_t length = SHORTEST_COPY + (code >> 3) + (code & 4 ? take(packed, &at, 1) << 5 : 0);
        uint64_t distance = (uint64_t)take(packed, &at, (int)(code & 3) + 1) + 1;
        if (distance > done || length > size - done)
            return false;
        for (; length > 0; length--, done++)
            out[done] = out[done - distance];
    }
    return !packed->overran;
}

static bool unscramble(Span *stored, uint8_t *out, size_t size) {
    for (size_t i = 0; i < size && !stored->overran; i++)
        out[i] = (uint8_t)number_at(stored, i, 1);
    return !stored->overran;
}

GBytes *dxa_read(const Dxa *dxa, const char *member, size_t limit, GError **error) {
    const Member *found = g_hash_table_lookup(dxa->members, member);
    if (found->size > limit) {
        error_set(error, ERROR_LIMIT, "it unpacks to more than the limit of %zu MB",
                  limit / MEGABYTES(1));
        return NULL;
    }
    Span data = part_at(dxa, (uint64_t)dxa->data_start + found->offset, found->size);
    g_autofree uint8_t *out = g_malloc0((size_t)found->size + 1);
    if ((found->packed_size == UINT32_MAX ? unscramble : unpack)(&data, out, found->size))
        return g_bytes_new_take(g_steal_pointer(&out), found->size);
    error_set(error, ERROR_BAD_INPUT, "it is damaged in its archive");
    return NULL;
}
