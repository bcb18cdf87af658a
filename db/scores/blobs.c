#include "base/hash.h"
#include "db/scores/internal.h"

#include <zlib.h>

// zlib shrinks nothing by more, so a larger stated size is damage and gets no memory.
enum { HIGHEST_COMPRESSION_RATIO = 1100 };

int64_t blobs_intern(Database *db, GBytes *bytes) {
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    if (!data)
        data = "";
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(data, size, sha256);
    int64_t id =
        database_number(db, "SELECT id FROM blob WHERE sha256 = ?1", DB_VALUES(db_text(sha256)));
    if (id)
        return id;

    uLongf packed_size = compressBound(size);
    g_autofree Bytef *packed = g_malloc(packed_size);
    bool shrank = compress(packed, &packed_size, data, size) == Z_OK && packed_size < size;
    database_run(db, "INSERT INTO blob (sha256, size, data) VALUES (?1, ?2, ?3)",
                 DB_VALUES(db_text(sha256), db_int((int64_t)size),
                           shrank ? db_blob(packed, packed_size) : db_blob(data, size)));
    return database_last_id(db);
}

static GBytes *unpack(DbValue stored, uint64_t size) {
    if (stored.type != DB_BLOB || size / HIGHEST_COMPRESSION_RATIO > stored.size)
        return NULL;
    if (stored.size == size)
        return g_bytes_new(stored.blob, size);
    uLongf unpacked_size = size;
    g_autofree Bytef *unpacked = g_try_malloc(size);
    if (!unpacked || uncompress(unpacked, &unpacked_size, stored.blob, stored.size) != Z_OK)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&unpacked), unpacked_size);
}

static bool has_hash(GBytes *bytes, const char *expected) {
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    char sha256[SHA256_HEX_SIZE];
    hash_sha256(data ? data : "", size, sha256);
    return g_strcmp0(sha256, expected) == 0;
}

GBytes *blobs_load(Database *db, int64_t id) {
    g_autoptr(Query) query = database_query(db, "SELECT data, size, sha256 FROM blob WHERE id = ?1",
                                            DB_VALUES(db_int(id)));
    g_autoptr(GBytes) bytes =
        query_next(query) ? unpack(query_value(query, 0), (uint64_t)query_int(query, 1)) : NULL;
    if (bytes && has_hash(bytes, query_text(query, 2)))
        return g_steal_pointer(&bytes);
    database_fail(db, DATABASE_ERROR_DAMAGED, "a stored replay or chart is damaged");
    return NULL;
}
