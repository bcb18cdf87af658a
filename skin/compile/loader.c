#include "skin/compile/loader.h"

#include "base/file_finder.h"
#include "base/files.h"

#include <string.h>

enum {
    BLOCK_SIZE = 65536,
    ALLOCATION_OVERHEAD = 24,
    // Finding the nearest name and looking for a file are slow beside other steps.
    STEPS_PER_REPORT = 500,
    STEPS_PER_FILE = 500,
};

typedef struct {
    Severity severity;
    Place place;
    const char *text;
} Message;

Pool pool_new(void) {
    return (Pool){.blocks = g_ptr_array_new_with_free_func(g_free),
                  .strings = g_string_chunk_new(BLOCK_SIZE)};
}

void pool_clear(Pool *pool) {
    g_ptr_array_unref(pool->blocks);
    g_string_chunk_free(pool->strings);
}

static void free_finder(void *finder) {
    file_finder_free(finder);
}

Loader loader_new(const SkinSetup *setup, Diagnostics *diagnostics, GHashTable *reported,
                  Pool *kept) {
    return (Loader){
        .setup = setup,
        .diagnostics = diagnostics,
        .reported = reported,
        .messages = g_array_new(FALSE, FALSE, sizeof(Message)),
        .kept = kept,
        .scratch = g_ptr_array_new_with_free_func(g_free),
        .finders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_finder),
    };
}

static int compare_places(const void *a, const void *b) {
    const Place *left = &((const Message *)a)->place;
    const Place *right = &((const Message *)b)->place;
    int files = strcmp(left->file, right->file);
    return files                       ? files
           : left->line != right->line ? left->line - right->line
                                       : left->column - right->column;
}

void loader_clear(Loader *loader) {
    g_array_sort(loader->messages, compare_places);
    for (guint i = 0; i < loader->messages->len; i++) {
        const Message *message = &g_array_index(loader->messages, Message, i);
        (message->severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warn)(
            loader->diagnostics, message->place, "%s", message->text);
    }
    g_array_unref(loader->messages);
    g_ptr_array_unref(loader->scratch);
    g_hash_table_unref(loader->finders);
}

void *loader_keep(Loader *loader, size_t size) {
    Pool *pool = loader->kept;
    size = (size / sizeof(double) + 1) * sizeof(double);
    if (size > pool->unused_size) {
        pool->unused_size = MAX(size, BLOCK_SIZE);
        pool->unused = g_malloc0(pool->unused_size);
        g_ptr_array_add(pool->blocks, pool->unused);
        loader->bytes += pool->unused_size;
    }
    pool->unused += size;
    pool->unused_size -= size;
    return pool->unused - size;
}

void *loader_scratch(Loader *loader, size_t size) {
    loader->bytes += size + ALLOCATION_OVERHEAD;
    return loader_adopt(loader, g_malloc0(MAX(size, 1)));
}

void *loader_adopt(Loader *loader, void *memory) {
    g_ptr_array_add(loader->scratch, memory);
    return memory;
}

const char *loader_intern(Loader *loader, const char *text) {
    loader->bytes += strlen(text);
    return g_string_chunk_insert_const(loader->kept->strings, text);
}

const char *loader_intern_part(Loader *loader, const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    return loader_intern(loader, copy);
}

G_GNUC_PRINTF(4, 0)
static void report(Loader *loader, Severity severity, Where where, const char *format,
                   va_list arguments) {
    if (loader->stopped)
        return;
    loader->failed |= severity == SEVERITY_ERROR;
    // The column is counted from the line's start, which on one endless line is work too.
    loader->steps += STEPS_PER_REPORT + (size_t)where.offset / STEPS_PER_REPORT;
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    char *key = g_strdup_printf("%s:%d:%d:%s", where.file->path, where.line, where.offset, message);
    if (!g_hash_table_add(loader->reported, key))
        return;

    Message entry = {severity,
                     {loader_intern(loader, where.file->path), where.line, .text = where.line_text},
                     loader_adopt(loader, g_steal_pointer(&message))};
    if (where.line_text)
        entry.place.column = (int)g_utf8_strlen(where.line_text, where.offset) + 1;
    g_array_append_val(loader->messages, entry);
}

void loader_warn(Loader *loader, Where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, SEVERITY_WARNING, where, format, arguments);
    va_end(arguments);
}

void loader_error(Loader *loader, Where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
}

void loader_stop(Loader *loader, Where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, SEVERITY_ERROR, where, format, arguments);
    va_end(arguments);
    loader->stopped = true;
}

bool loader_spend(Loader *loader, Where where, size_t steps) {
    loader->steps += steps;
    if (loader->steps > LIMIT_SKIN_STEPS)
        loader_stop(loader, where, "the skin takes too much work to load (the limit is %d steps)",
                    LIMIT_SKIN_STEPS);
    if (loader->bytes > LIMIT_SKIN_MEMORY)
        loader_stop(loader, where, "the skin takes too much memory (the limit is %zu MB)",
                    LIMIT_SKIN_MEMORY / MEGABYTES(1));
    return !loader->stopped;
}

bool loader_enter(Loader *loader, Where where) {
    if (loader->depth == LIMIT_SKIN_DEPTH)
        loader_stop(loader, where,
                    "nested too deeply (the limit is %d levels); does a component use itself?",
                    LIMIT_SKIN_DEPTH);
    if (!loader_spend(loader, where, 1))
        return false;
    loader->depth++;
    return true;
}

void loader_leave(Loader *loader) {
    loader->depth--;
}

void loader_depend(Loader *loader, const char *path) {
    if (loader->setup->depends_on)
        loader->setup->depends_on(loader->setup->data, path);
}

static char *find_in(Loader *loader, const char *folder, const char *name) {
    const SkinFiles *files = loader->setup->files;
    if (files) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        return files->find(files->data, path);
    }
    FileFinder *finder = g_hash_table_lookup(loader->finders, folder);
    if (!finder) {
        finder = file_finder_new(folder);
        g_hash_table_insert(loader->finders, g_strdup(folder), finder);
    }
    return file_finder_find(finder, name, NULL);
}

const char *loader_find_file(Loader *loader, Where where, const char *name) {
    if (!loader_spend(loader, where, STEPS_PER_FILE))
        return NULL;
    g_autofree char *beside = g_path_get_dirname(where.file->path);
    g_autofree char *path = find_in(loader, where.file->folder, name);
    if (!path)
        path = find_in(loader, beside, name);
    if (!path && file_name_is_absolute(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        path = g_strdup(name);
    if (!path) {
        g_autofree char *expected = g_build_filename(where.file->folder, name, NULL);
        loader_depend(loader, g_strdelimit(expected, "\\", G_DIR_SEPARATOR));
        return NULL;
    }
    loader_depend(loader, path);
    return loader_intern(loader, path);
}
