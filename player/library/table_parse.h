// A table's JSON, as its site serves it, into a Table.
#pragma once

#include "library/table.h"

#include <jansson.h>

// The form in which a table is stored, and the one that table_parse() reads:
//
//   {"version": 1, "source": ADDRESS, "fetched_at": SECONDS, "header": {...}, "data":
//   [[ROW...]...]}
//
// `header` is the site's own, and `data` has the rows of each of its data files. "from_internet"
// is true if any part came from there; an older file tells only by its source.
#define TABLE_DOCUMENT_VERSION 1

Table *table_parse(const json_t *document, GError **error);

// JSON as sites serve it, with any byte order mark or Japanese encoding. The caller owns the
// result.
json_t *table_parse_json(const void *bytes, size_t size, GError **error);

// The header's address as a table's page gives it, in <meta name="bmstable">; or NULL.
char *table_parse_page(const void *bytes, size_t size);
