#include "chart/json_text.h"

#include "base/error.h"
#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

enum { ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

// A JSON value takes far more memory than its text, so they are counted first.
static bool is_within_limit(const char *text, GError **error) {
    size_t count = 0;
    if (strlen(text) > LIMIT_JSON_VALUES)
        for (; *text != '\0'; text++)
            count += *text == ',' || *text == '{' || *text == '[';
    return count <= LIMIT_JSON_VALUES ||
           error_set(error, ERROR_LIMIT, "the file has more than the limit of %d JSON values",
                     LIMIT_JSON_VALUES);
}

// The UTF-16 unit of the \u escape at `at`, or -1 if there is none.
static int escaped_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return -1;
        unit = unit << 4 | g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

static bool is_high_surrogate(int unit) {
    return unit >= 0xD800 && unit <= 0xDBFF;
}

static bool is_low_surrogate(int unit) {
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

// JSON allows a NUL and half a surrogate pair, which no UTF-8 C string holds.
// Their stand-ins are as long, so an error's column stays right.
static char *replace_odd_escapes(const char *text) {
    char *copy = g_strdup(text);
    for (char *at = strchr(copy, '\\'); at != NULL && at[1] != '\0'; at = strchr(at + 2, '\\')) {
        int unit = escaped_unit(at);
        if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(at + ESCAPE_LENGTH)))
            at += ESCAPE_LENGTH;
        else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit))
            memcpy(at, unit == 0 ? "\\u0020" : "\\uFFFD", ESCAPE_LENGTH);
    }
    return copy;
}

json_t *json_text_parse(const char *text, int *line, int *column, GError **error) {
    if (!is_within_limit(text, error))
        return NULL;
    json_error_t problem;
    g_autofree char *plain = replace_odd_escapes(text);
    json_t *root = json_loads(plain, JSON_DECODE_INT_AS_REAL, &problem);
    if (root != NULL)
        return root;
    g_autofree char *cause = g_utf8_make_valid(problem.text, -1);
    error_set(error, ERROR_BAD_INPUT, "not valid JSON: %s", cause);
    if (line != NULL)
        *line = MAX(problem.line, 0);
    if (column != NULL)
        *column = MAX(problem.column, 1);
    return NULL;
}

// ---- Trees ----

enum { BLOCK_BYTES = 64 << 10, VALUE_ALIGNMENT = _Alignof(cJSON) };

struct JsonTree {
    const cJSON *root;
    GSList *blocks;                 // the newest first
    size_t used_bytes, block_bytes; // of the newest
};

// cJSON's allocator is the whole process's and takes no context. So it serves a tree only on the
// thread that is parsing one, and is malloc() to everyone else.
static _Thread_local JsonTree *growing_tree;

static void *allocate(size_t size) {
    JsonTree *tree = growing_tree;
    if (tree == NULL)
        return malloc(size);
    size = (size + VALUE_ALIGNMENT - 1) / VALUE_ALIGNMENT * VALUE_ALIGNMENT;
    if (tree->blocks == NULL || size > tree->block_bytes - tree->used_bytes) {
        tree->block_bytes = MAX(size, BLOCK_BYTES);
        tree->blocks = g_slist_prepend(tree->blocks, g_malloc(tree->block_bytes));
        tree->used_bytes = 0;
    }
    void *memory = (char *)tree->blocks->data + tree->used_bytes;
    tree->used_bytes += size;
    return memory;
}

static void release(void *memory) {
    if (growing_tree == NULL)
        free(memory);
}

static void *set_allocator(void *unused) {
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = release});
    return NULL;
}

static JsonTree *parse_tree(const char *text) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, set_allocator, NULL);
    g_autoptr(JsonTree) tree = g_new0(JsonTree, 1);
    growing_tree = tree;
    tree->root = cJSON_ParseWithOpts(text, NULL, true);
    growing_tree = NULL;
    return tree->root != NULL ? g_steal_pointer(&tree) : NULL;
}

const cJSON *json_tree_root(const JsonTree *tree) {
    return tree->root;
}

void json_tree_free(JsonTree *tree) {
    if (tree == NULL)
        return;
    g_slist_free_full(tree->blocks, g_free);
    g_free(tree);
}

JsonTree *json_text_parse_quickly(const char *text, int *line, int *column, GError **error) {
    if (!is_within_limit(text, error))
        return NULL;
    g_autofree char *plain = replace_odd_escapes(text);
    JsonTree *tree = parse_tree(plain);
    if (tree != NULL)
        return tree;
    // cJSON names no cause.
    json_t *sound = json_text_parse(text, line, column, error);
    if (sound != NULL)
        error_set(error, ERROR_LIMIT, "the JSON is nested too deeply, or has too long a number");
    json_decref(sound);
    return NULL;
}
