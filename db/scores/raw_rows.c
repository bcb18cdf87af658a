// The layout is that of https://sqlite.org/fileformat2.html. Nothing that is read is trusted.
#include "db/scores/raw_rows.h"

#define MAGIC "SQLite format 3"

enum {
    HEADER_BYTES = 100,
    PAGE_SIZE_AT = 16,
    FREE_LIST_AT = 32,
    FREE_COUNT_AT = 36,
    SMALLEST_PAGE = 512,
    LARGEST_PAGE = 65536,
    LINK_BYTES = 4, // a page's number
};

enum { TABLE_LEAF = 13, CELL_COUNT_AT = 3, LEAF_HEADER_BYTES = 8 };
enum { SERIAL_REAL = 7, SERIAL_ZERO = 8, SERIAL_ONE = 9, SERIAL_FIRST_BLOB = 12 };

typedef struct {
    Database *file;
    size_t page_size;
    uint64_t page_count;
    guint8 *page, *other_page;
    GByteArray *payload;
    GArray *values;
    GStringChunk *texts;
    RawRowVisitor *visit;
    void *data;
} Scan;

// Reading past the end gives zeros, and is remembered.
typedef struct {
    const guint8 *bytes;
    size_t size, at;
    bool overran;
} Cursor;

static uint64_t big_endian(const guint8 *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static const guint8 *take(Cursor *cursor, uint64_t size) {
    cursor->overran |= cursor->at > cursor->size || size > cursor->size - cursor->at;
    if (cursor->overran)
        return NULL;
    cursor->at += size;
    return cursor->bytes + cursor->at - size;
}

static uint64_t take_number(Cursor *cursor, size_t size) {
    const guint8 *bytes = take(cursor, size);
    return bytes ? big_endian(bytes, size) : 0;
}

static uint64_t take_varint(Cursor *cursor) {
    uint64_t number = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t byte = take_number(cursor, 1);
        number = number << 7 | (byte & 0x7f);
        if (byte < 0x80)
            return number;
    }
    return number << 8 | take_number(cursor, 1);
}

static bool read_page(Scan *scan, uint64_t number, guint8 *page) {
    return number >= 1 && number <= scan->page_count &&
           database_read_file(scan->file, page, scan->page_size,
                              (int64_t)((number - 1) * scan->page_size));
}

// DB_END if it is malformed.
static DbValue take_value(Scan *scan, Cursor *body, uint64_t serial) {
    static const size_t INTEGER_BYTES[SERIAL_REAL] = {0, 1, 2, 3, 4, 6, 8};
    if (serial == 0)
        return db_null();
    if (serial < SERIAL_REAL) {
        uint64_t sign = (uint64_t)1 << (INTEGER_BYTES[serial] * 8 - 1);
        return db_int((int64_t)((take_number(body, INTEGER_BYTES[serial]) ^ sign) - sign));
    }
    if (serial == SERIAL_REAL) {
        uint64_t bits = take_number(body, sizeof bits);
        double real = 0;
        memcpy(&real, &bits, sizeof real);
        return db_real(real);
    }
    if (serial == SERIAL_ZERO || serial == SERIAL_ONE)
        return db_int(serial == SERIAL_ONE);

    uint64_t size = (serial - SERIAL_FIRST_BLOB) / 2;
    const guint8 *bytes = serial >= SERIAL_FIRST_BLOB ? take(body, size) : NULL;
    if (bytes && serial % 2 == 0)
        return db_blob(bytes, size);
    if (bytes && !memchr(bytes, 0, size))
        return db_text(g_string_chunk_insert_len(scan->texts, (const char *)bytes, (gssize)size));
    return (DbValue){.type = DB_END};
}

// A record is a list of types and then the values, which must fill it exactly.
static bool decode_payload(Scan *scan) {
    g_array_set_size(scan->values, 0);
    g_string_chunk_clear(scan->texts);
    Cursor types = {.bytes = scan->payload->data, .size = scan->payload->len}, body = types;
    body.at = take_varint(&types);
    if (body.at > types.size)
        return false;
    types.size = body.at;
    while (types.at < types.size && !types.overran) {
        DbValue value = take_value(scan, &body, take_varint(&types));
        if (value.type == DB_END || body.overran)
            return false;
        g_array_append_val(scan->values, value);
    }
    return !types.overran && scan->values->len > 0 && body.at == body.size;
}

// How much of a payload lies in the cell itself.
static size_t local_bytes(const Scan *scan, uint64_t size) {
    size_t most = scan->page_size - 35;
    size_t least = (scan->page_size - 12) * 32 / 255 - 23;
    if (size <= most)
        return size;
    size_t filling = least + (size - least) % (scan->page_size - LINK_BYTES);
    return filling <= most ? filling : least;
}

// The rest lies in a chain of pages, each of which starts with the number of the next.
static bool gather_overflow(Scan *scan, uint64_t next, size_t size) {
    while (scan->payload->len < size && read_page(scan, next, scan->other_page)) {
        size_t part = MIN(size - scan->payload->len, scan->page_size - LINK_BYTES);
        g_byte_array_append(scan->payload, scan->other_page + LINK_BYTES, (guint)part);
        next = big_endian(scan->other_page, LINK_BYTES);
    }
    size_t gathered = scan->payload->len;
    g_byte_array_set_size(scan->payload, (guint)size);
    memset(scan->payload->data + gathered, 0, size - gathered);
    return gathered == size && next == 0;
}

static void visit_cell(Scan *scan, Cursor cell) {
    uint64_t size = take_varint(&cell);
    RawRow row = {.id = (int64_t)take_varint(&cell), .is_whole = true};
    if (size == 0 || size > MIN(scan->page_count * scan->page_size, G_MAXINT))
        return;
    size_t local = local_bytes(scan, size);
    const guint8 *start = take(&cell, local);
    uint64_t next = local < size ? take_number(&cell, LINK_BYTES) : 0;
    if (cell.overran)
        return;
    g_byte_array_set_size(scan->payload, 0);
    g_byte_array_append(scan->payload, start, (guint)local);
    if (local < size)
        row.is_whole = gather_overflow(scan, next, size);
    if (!decode_payload(scan))
        return;
    row.values = (const DbValue *)(void *)scan->values->data;
    row.count = (int)scan->values->len;
    scan->visit(&row, scan->data);
}

static void visit_leaf(Scan *scan) {
    Cursor places = {.bytes = scan->page, .size = scan->page_size, .at = LEAF_HEADER_BYTES};
    uint64_t cells = big_endian(scan->page + CELL_COUNT_AT, 2);
    for (uint64_t i = 0; i < cells && !places.overran; i++) {
        size_t at = take_number(&places, 2);
        if (at >= places.at)
            visit_cell(scan, (Cursor){.bytes = scan->page, .size = scan->page_size, .at = at});
    }
}

// Free pages may still hold rows that were deleted. A list that does not add up is not believed.
static bool *find_free_pages(Scan *scan, const guint8 *header) {
    bool *is_free = g_new0(bool, scan->page_count + 1);
    uint64_t trunk = big_endian(header + FREE_LIST_AT, LINK_BYTES), found = 0;
    while (read_page(scan, trunk, scan->page) && !is_free[trunk]) {
        is_free[trunk] = true;
        Cursor list = {.bytes = scan->page, .size = scan->page_size};
        trunk = take_number(&list, LINK_BYTES);
        found++;
        for (uint64_t left = take_number(&list, LINK_BYTES); left && !list.overran; left--) {
            uint64_t leaf = take_number(&list, LINK_BYTES);
            is_free[leaf <= scan->page_count ? leaf : 0] = true;
            found++;
        }
    }
    if (trunk != 0 || is_free[0] || found != big_endian(header + FREE_COUNT_AT, LINK_BYTES))
        memset(is_free, 0, scan->page_count + 1);
    return is_free;
}

static size_t stated_page_size(const guint8 *header) {
    size_t size = big_endian(header + PAGE_SIZE_AT, 2);
    size = size == 1 ? LARGEST_PAGE : size;
    bool is_possible = size >= SMALLEST_PAGE && (size & (size - 1)) == 0;
    return is_possible && memcmp(header, MAGIC, sizeof MAGIC) == 0 ? size : 0;
}

void raw_rows_visit(Database *file, size_t page_size, RawRowVisitor *visit, void *data) {
    guint8 header[HEADER_BYTES] = {0};
    size_t stated =
        database_read_file(file, header, sizeof header, 0) ? stated_page_size(header) : 0;
    page_size = stated > 0 ? stated : MAX(page_size, SMALLEST_PAGE);
    g_autofree guint8 *pages = g_malloc(2 * page_size);
    g_autoptr(GByteArray) payload = g_byte_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(DbValue));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(page_size);
    Scan scan = {.file = file,
                 .page_size = page_size,
                 .page_count = (uint64_t)database_file_size(file) / page_size,
                 .page = pages,
                 .other_page = pages + page_size,
                 .payload = payload,
                 .values = values,
                 .texts = texts,
                 .visit = visit,
                 .data = data};
    g_autofree bool *is_free = find_free_pages(&scan, header);
    for (uint64_t number = 2; number <= scan.page_count; number++) // the first is the schema's
        if (!is_free[number] && read_page(&scan, number, scan.page) && scan.page[0] == TABLE_LEAF)
            visit_leaf(&scan);
}
