#include "db/scores/record_table.h"

#include "base/hash.h"
#include "base/spool.h"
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

    uLongf packed_size = compressBound((uLong)size);
    g_autofree Bytef *packed = g_malloc(packed_size);
    bool shrank = compress(packed, &packed_size, data, (uLong)size) == Z_OK && packed_size < size;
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
    uLongf unpacked_size = (uLongf)size;
    g_autofree Bytef *unpacked = g_try_malloc(size);
    if (!unpacked || uncompress(unpacked, &unpacked_size, stored.blob, (uLong)stored.size) != Z_OK)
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

int64_t blobs_copy(Database *from, int64_t id, Database *to) {
    g_autoptr(Query) blob = database_query(
        from, "SELECT sha256, size, data FROM blob WHERE id = ?1", DB_VALUES(db_int(id)));
    if (!query_next(blob))
        return 0;
    const DbValue *values =
        DB_VALUES(query_value(blob, 0), query_value(blob, 1), query_value(blob, 2));
    database_run(to, "INSERT OR IGNORE INTO blob (sha256, size, data) VALUES (?1, ?2, ?3)", values);
    return database_number(to, "SELECT id FROM blob WHERE sha256 = ?1", values);
}

void blobs_remove_unused(Database *db) {
    database_run(db,
                 "DELETE FROM blob WHERE id IN (SELECT id FROM blob"
                 " EXCEPT SELECT replay_id FROM play EXCEPT SELECT chart_snapshot_id FROM play"
                 " EXCEPT SELECT replay_id FROM stage_run"
                 " EXCEPT SELECT chart_snapshot_id FROM stage_run"
                 " EXCEPT SELECT stage_snapshot_id FROM stage_run"
                 " EXCEPT SELECT replay_id FROM rival_play EXCEPT SELECT replay_id FROM rival_run"
                 " EXCEPT SELECT chart_snapshot_id FROM rival_play"
                 " EXCEPT SELECT chart_snapshot_id FROM rival_run"
                 " EXCEPT SELECT stage_snapshot_id FROM rival_run)",
                 NULL);
}

#define MEMBER(type, record, field) G_STRUCT_MEMBER(type, record, (field)->offset)

static DbValue field_value(Database *db, const Field *field, const void *record, bool from_file) {
    switch (field->type) {
    case FIELD_TEXT:
        return db_text(MEMBER(const char *, record, field));
    case FIELD_COUNT:
        return MEMBER(int, record, field) == SCORE_NONE ? db_null()
                                                        : db_int(MEMBER(int, record, field));
    case FIELD_INT64:
        return db_int(MEMBER(int64_t, record, field));
    case FIELD_FLAG:
        return db_int(MEMBER(bool, record, field));
    case FIELD_REAL:
        return db_real(MEMBER(double, record, field));
    case FIELD_TIME:
        return MEMBER(int64_t, record, field) ? db_int(MEMBER(int64_t, record, field)) : db_null();
    case FIELD_BLOB:
        return MEMBER(GBytes *, record, field)
                   ? db_int(blobs_intern(db, MEMBER(GBytes *, record, field)))
                   : db_null();
    case FIELD_CHART:
        return db_int(charts_intern(db, &MEMBER(ChartRecord, record, field), from_file));
    }
    g_assert_not_reached();
}

static char *insert_sql(const RecordTable *table) {
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO %s (id", table->name);
    for (size_t i = 0; i < table->field_count; i++)
        g_string_append_printf(sql, ", %s", table->fields[i].column);
    g_string_append(sql, ") VALUES (NULL");
    for (size_t i = 0; i < table->field_count; i++)
        g_string_append(sql, table->fields[i].type == FIELD_TIME
                                 ? ", strftime('%Y-%m-%dT%H:%M:%SZ', ?, 'unixepoch')"
                                 : ", ?");
    g_string_append_c(sql, ')');
    return g_string_free(sql, FALSE);
}

bool record_table_is_in(Database *db, const RecordTable *table) {
    return table->since_version == 0 ||
           database_number(db, "PRAGMA user_version", NULL) >= table->since_version;
}

bool record_is_known(Database *db, const RecordTable *table, const char *uid) {
    g_autofree char *sql = g_strdup_printf("SELECT 1 FROM %s WHERE uid = ?1", table->name);
    return database_number(db, sql, DB_VALUES(db_text(uid)));
}

int64_t record_insert(Database *db, const RecordTable *table, const void *record, bool from_file) {
    if (record_is_known(db, table, MEMBER(const char *, record, &table->fields[0])))
        return 0;

    g_autofree DbValue *values = g_new0(DbValue, table->field_count + 1);
    for (size_t i = 0; i < table->field_count; i++)
        values[i] = field_value(db, &table->fields[i], record, from_file);
    g_autofree char *sql = insert_sql(table);
    if (!database_run(db, sql, values))
        return 0;
    int64_t id = database_last_id(db);
    if (table->after_insert)
        table->after_insert(db, id);
    return id;
}

int64_t record_lacking_replay(Database *db, const RecordTable *table, const char *uid) {
    bool has_blobs = false;
    for (size_t i = 0; i < table->field_count; i++)
        has_blobs |= table->fields[i].type == FIELD_BLOB;
    if (!has_blobs)
        return 0;
    g_autofree char *sql =
        g_strdup_printf("SELECT id FROM %s WHERE uid = ?1 AND replay_id IS NULL", table->name);
    return database_number(db, sql, DB_VALUES(db_text(uid)));
}

void record_fill_blobs(Database *db, const RecordTable *table, int64_t id, const void *record) {
    int64_t filled = 0;
    for (size_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        if (field->type != FIELD_BLOB || !MEMBER(GBytes *, record, field))
            continue;
        g_autofree char *sql = g_strdup_printf("UPDATE %s SET %s = ?2 WHERE id = ?1 AND %s IS NULL",
                                               table->name, field->column, field->column);
        filled +=
            database_run(db, sql, DB_VALUES(db_int(id), field_value(db, field, record, false)));
    }
    if (!filled)
        return;
    g_autofree char *chart = g_strdup_printf("SELECT chart_id FROM %s WHERE id = ?1", table->name);
    bests_rebuild(db, database_number(db, chart, DB_VALUES(db_int(id))));
}

static char *select_sql(const RecordTable *table, const char *clause) {
    GString *sql = g_string_new("SELECT record.id");
    const char *join = "";
    for (size_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        if (field->type == FIELD_CHART) {
            g_string_append(sql, ", sha256, md5, title, artist, mode, level, subtitle");
            join = "JOIN chart ON chart.id = chart_id";
        } else {
            g_string_append(sql, field->type == FIELD_TIME ? ", strftime('%s', " : ", (");
            g_string_append(sql, field->column);
            g_string_append_c(sql, ')');
        }
    }
    g_string_append_printf(sql, " FROM %s AS record %s %s", table->name, join, clause);
    return g_string_free(sql, FALSE);
}

// Walks along the columns of a row.
typedef struct {
    Database *db;
    Query *query;
    int column;
    BlobLoading blobs;
} RowReader;

static char *read_text(RowReader *reader) {
    return g_strdup(query_text(reader->query, reader->column++));
}

static int64_t read_int64(RowReader *reader) {
    return query_int(reader->query, reader->column++);
}

static int read_count(RowReader *reader) {
    bool unknown = query_is_null(reader->query, reader->column);
    int64_t count = read_int64(reader);
    return unknown ? SCORE_NONE : (int)count;
}

static void read_field(RowReader *reader, const Field *field, void *record) {
    switch (field->type) {
    case FIELD_TEXT:
        MEMBER(const char *, record, field) = read_text(reader);
        break;
    case FIELD_COUNT:
        MEMBER(int, record, field) = read_count(reader);
        break;
    case FIELD_INT64:
    case FIELD_TIME:
        MEMBER(int64_t, record, field) = read_int64(reader);
        break;
    case FIELD_FLAG:
        MEMBER(bool, record, field) = read_int64(reader) != 0;
        break;
    case FIELD_REAL:
        MEMBER(double, record, field) = query_real(reader->query, reader->column++);
        break;
    case FIELD_BLOB: {
        int64_t id = read_int64(reader);
        if (id && reader->blobs == WITH_BLOBS)
            MEMBER(GBytes *, record, field) = blobs_load(reader->db, id);
        break;
    }
    case FIELD_CHART: {
        ChartRecord *chart = &MEMBER(ChartRecord, record, field);
        chart->sha256 = read_text(reader);
        chart->md5 = read_text(reader);
        chart->title = read_text(reader);
        chart->artist = read_text(reader);
        chart->mode = read_text(reader);
        chart->level = read_count(reader);
        chart->subtitle = read_text(reader);
        break;
    }
    }
}

static void *read_record(RowReader reader, const RecordTable *table) {
    void *record = g_malloc0(table->record_size);
    G_STRUCT_MEMBER(int64_t, record, offsetof(RecordHead, id)) = read_int64(&reader);
    for (size_t i = 0; i < table->field_count; i++)
        read_field(&reader, &table->fields[i], record);
    return record;
}

GPtrArray *record_select(Database *db, const RecordTable *table, BlobLoading blobs,
                         const char *clause, const DbValue *values) {
    GPtrArray *records = g_ptr_array_new_with_free_func(table->free);
    g_autofree char *sql = select_sql(table, clause);
    g_autoptr(Query) query = database_query(db, sql, values);
    while (query_next(query))
        g_ptr_array_add(records,
                        read_record((RowReader){.db = db, .query = query, .blobs = blobs}, table));
    return records;
}

void *record_load(Database *db, const RecordTable *table, BlobLoading blobs, int64_t id) {
    g_autoptr(GPtrArray) found =
        record_select(db, table, blobs, "WHERE record.id = ?1", DB_VALUES(db_int(id)));
    return found->len && !database_failed(db) ? g_ptr_array_steal_index(found, 0) : NULL;
}

// Calls `visit` on each text of a loaded record that is not NULL, always in the same order.
static void visit_texts(const RecordTable *table, void *record,
                        void (*visit)(const char **text, void *data), void *data) {
    for (size_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        if (field->type == FIELD_TEXT && MEMBER(const char *, record, field)) {
            visit(&MEMBER(const char *, record, field), data);
        } else if (field->type == FIELD_CHART) {
            ChartRecord *chart = &MEMBER(ChartRecord, record, field);
            const char **texts[] = {&chart->sha256, &chart->md5,  &chart->title,
                                    &chart->artist, &chart->mode, &chart->subtitle};
            for (size_t text = 0; text < G_N_ELEMENTS(texts); text++)
                if (*texts[text])
                    visit(texts[text], data);
        }
    }
}

static void free_text(const char **text, void *unused) {
    g_free((char *)*text);
}

void record_free(const RecordTable *table, void *record) {
    if (!record)
        return;
    visit_texts(table, record, free_text, NULL);
    for (size_t i = 0; i < table->field_count; i++)
        if (table->fields[i].type == FIELD_BLOB)
            g_bytes_unref(MEMBER(GBytes *, record, &table->fields[i]));
    g_free(record);
}

// ---- Lists ----

struct RecordList {
    const RecordTable *table;
    Spool *spool; // each record, followed by its texts
    void *lent;
};

static void append_text(const char **text, void *item) {
    g_string_append_len(item, *text, (gssize)strlen(*text) + 1);
}

RecordList *record_list_select(Database *db, const RecordTable *table, const char *clause,
                               const DbValue *values) {
    RecordList *list = g_new(RecordList, 1);
    *list = (RecordList){table, spool_new(), g_malloc(table->record_size)};
    g_autofree char *sql = select_sql(table, clause);
    g_autoptr(Query) query = database_query(db, sql, values);
    g_autoptr(GString) item = g_string_new(NULL);
    while (query_next(query)) {
        void *record =
            read_record((RowReader){.db = db, .query = query, .blobs = WITHOUT_BLOBS}, table);
        g_string_append_len(g_string_truncate(item, 0), record, (gssize)table->record_size);
        visit_texts(table, record, append_text, item);
        spool_add(list->spool, item->str, item->len);
        record_free(table, record);
    }
    return list;
}

size_t record_list_count(const RecordList *list) {
    return spool_count(list->spool);
}

static void take_next_text(const char **text, void *data) {
    const char **next = data;
    *text = *next;
    *next += strlen(*next) + 1;
}

const void *record_list_get(RecordList *list, size_t index) {
    const char *item = spool_get(list->spool, index);
    const char *texts = item + list->table->record_size;
    memcpy(list->lent, item, list->table->record_size);
    visit_texts(list->table, list->lent, take_next_text, (void *)&texts);
    return list->lent;
}

static void copy_text(const char **text, void *unused) {
    *text = g_strdup(*text);
}

void *record_list_copy(RecordList *list, size_t index) {
    void *record = g_memdup2(record_list_get(list, index), list->table->record_size);
    visit_texts(list->table, record, copy_text, NULL);
    return record;
}

void record_list_free(RecordList *list) {
    if (!list)
        return;
    spool_free(list->spool);
    g_free(list->lent);
    g_free(list);
}
