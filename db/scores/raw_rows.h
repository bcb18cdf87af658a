// Reads the rows of a damaged SQLite file straight from its pages.
//
// SQLite finds a row by way of the header, the schema and the inner pages of a tree, so one bad
// page can hide thousands of good ones. This looks at every page on its own. A page does not say
// which table it belongs to: the caller tells that from the values.
#pragma once

#include "db/database.h"

typedef struct {
    int64_t id;
    const DbValue *values; // as stored: an INTEGER PRIMARY KEY is NULL, and a whole REAL is DB_INT
    int count;
    bool is_whole; // otherwise it went on in a page that is lost, and ends in zeros
} RawRow;

// `row` lasts for the call.
typedef void RawRowVisitor(const RawRow *row, void *data);

// Visits every well-formed row, in the order of the file, but for those of tables WITHOUT ROWID,
// which look like the entries of an index. `page_size` is for a file whose header no longer says.
void raw_rows_visit(Database *file, size_t page_size, RawRowVisitor *visit, void *data);
