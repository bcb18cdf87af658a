// Moves records between structs and rows. A table of fields describes each kind of record once,
// and inserting, loading, merging and freeing all follow from it.
#pragma once

#include "db/database.h"
#include "db/scores/records.h"

typedef enum {
    FIELD_TEXT,  // const char *
    FIELD_COUNT, // int; SCORE_NONE is NULL
    FIELD_INT64, // int64_t or uint64_t
    FIELD_FLAG,  // bool
    FIELD_REAL,  // double; NAN is NULL
    FIELD_TIME,  // int64_t Unix seconds, kept as ISO 8601; 0 is NULL
    FIELD_BLOB,  // GBytes *, kept in the table `blob`
    FIELD_CHART, // ChartRecord, kept in the table `chart`
} FieldType;

typedef struct {
    const char *column;
    FieldType type;
    size_t offset;
} Field;

// A member that is a column of its name, and one that is the id of a row in another table.
#define COLUMN(Record, member, type) \
    { #member, type, offsetof(Record, member) }
#define REFERENCE(Record, member, type) \
    { #member "_id", type, offsetof(Record, member) }

typedef struct {
    const char *name;
    size_t record_size;
    const Field *fields; // all but `id`, with `uid` first
    size_t field_count;
    GDestroyNotify free;
    void (*after_insert)(Database *db, int64_t id); // or NULL
    int since_version;                              // of the schema; 0 if it was always there
} RecordTable;

// False in a file of an earlier version, such as an old backup.
bool record_table_is_in(Database *db, const RecordTable *table);

bool record_is_known(Database *db, const RecordTable *table, const char *uid);

// Adds the record and returns its id, or 0 if the table has its uid already. The record's chart
// details replace the stored ones if they were read `from_file`.
int64_t record_insert(Database *db, const RecordTable *table, const void *record, bool from_file);

// The id of the record with this uid if it has blobs to keep and lacks its replay, or else 0.
int64_t record_lacking_replay(Database *db, const RecordTable *table, const char *uid);
// Gives the stored record `id` those blobs of `record` that it lacks.
void record_fill_blobs(Database *db, const RecordTable *table, int64_t id, const void *record);

typedef enum { WITHOUT_BLOBS, WITH_BLOBS } BlobLoading;

// The records that `clause` picks ("WHERE ... ORDER BY ..."), in an array that owns them. The
// clause calls the table `record`, and may name the columns of `chart` if the record has one.
GPtrArray *record_select(Database *db, const RecordTable *table, BlobLoading blobs,
                         const char *clause, const DbValue *values);
// The same without blobs, for a clause that may pick any number.
RecordList *record_list_select(Database *db, const RecordTable *table, const char *clause,
                               const DbValue *values);
// One record, or NULL if there is none.
void *record_load(Database *db, const RecordTable *table, BlobLoading blobs, int64_t id);

void record_free(const RecordTable *table, void *record);
