// Parses a stranger's JSON within a bound on memory: bmson charts and difficulty tables.
#pragma once

#include <cjson/cJSON.h>
#include <glib.h>
#include <jansson.h>

// `text` is UTF-8. Every number is read as a real, and an escaped NUL as a blank. On a syntax error
// `line` and `column`, which may be NULL, say where.
json_t *json_text_parse(const char *text, int *line, int *column, GError **error);

// A document whose values lie in a few large blocks, and are freed together.
typedef struct JsonTree JsonTree;

// The same in under a third of the time, for the many small objects of a chart. Finding a member
// walks through its object, and a repeated one is there twice.
JsonTree *json_text_parse_quickly(const char *text, int *line, int *column, GError **error);

const cJSON *json_tree_root(const JsonTree *tree);
void json_tree_free(JsonTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonTree, json_tree_free)
